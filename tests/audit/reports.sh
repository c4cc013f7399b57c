#!/usr/bin/env bash
# rocmprobe audit: its text, Markdown and JSON, with --ignore, --baseline and --sizes.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/samples.bash
source "$(dirname "$0")/samples.bash"

test_one_cause_is_one_error_and_the_text_fits_100_columns() {
  need_program clang++-22
  local archs long
  archs=$(echo gfx{803,900,906,908,90a,90c,942,950} gfx10{10,11,12,30,31,32,33,34,35,36} gfx11{00,01,02,03,50,51} gfx1200)
  long=d/$(printf 'folder%d/' {1..20})
  hip "$long/k.so" "${archs// /,}"
  for n in {1..24}; do cp "$long/k.so" "d/lib$n.so"; done
  hip d/a-good.so gfx1201
  GITHUB_ACTIONS=true exits 1 rocmprobe audit d --expect gfx1201 --sizes
  expect_eq "MISSING  gfx1201" "$(head -n 1 <<< "$out")"
  expect_has "$out" "d/lib24.so holds ${archs// /, } ok d/a-good.so" folder20/k.so
  expect_eq "" "$(awk 'length > 100' <<< "$out")"
  expect_eq "1 1" "$(grep -c '^error' <<< "$err") $(grep -c '^::error' <<< "$err")"
  expect_has "$err" "each of 25 files lacks gfx1201" "and 17 more"

  exits 1 rocmprobe audit d --expect gfx1201 --format json
  expect_eq '25 d/lib24.so ["gfx1201"]' "$(jq -r '.findings | "\(length) \(last.file) \(last.archs)"' <<< "$out")"
  fake_machine 7.0.2 7.0.51831
  succeeds rocmprobe targets "$(jq -r '.findings[0].fix' <<< "$out" | cut -d "'" -f 2)"
  expect_eq "${archs// /;};gfx1201" "$out"
}

test_the_manual_shows_what_is_printed() {
  need_program clang++-22
  local all=gfx90a,gfx942,gfx950,gfx1201
  hip a.o gfx90a,gfx942,gfx950
  hip b.o gfx90a,gfx942
  hip lib/libutil.so $all
  for arch in ${all//,/ }; do hip "lib/kernels/k-$arch.hsaco" "$arch"; done
  clang++-22 -shared a.o b.o -o lib/libk.so.1
  touch lib/{1,2,3}.txt
  tar czf k-1.1.tar.gz lib
  exits 1 rocmprobe audit k-1.1.tar.gz --expect $all
  expect_eq "$(sed -n '/^MISSING/,/code objects in/p' "$ROCMPROBE_SOURCE/docs/reference/audit.md")" "$out"
}

test_ignored_files_are_counted() {
  need_program clang++-22
  hip d/libk.so gfx942,gfx1100
  hip d/opt/libck.so gfx942
  echo text > d/opt/README
  : > d/opt/empty.so
  tar czf d.tgz d
  write_sample zip deflate d.whl d/libk.so d/opt/*
  for path in d d.tgz d.whl; do
    exits 3 rocmprobe audit $path --expect gfx1100 --ignore '*/libck.so'
    succeeds rocmprobe audit $path --expect gfx1100 --ignore opt
    expect_has "$out" "in 1 of 1 file; 3 files ignored"
    exits 1 rocmprobe audit $path --expect gfx1100 --ignore '*.so'
    expect_has "$err" "holds no GPU code, once --ignore is applied"
  done
  succeeds rocmprobe audit d/libk.so d/opt/libck.so --expect gfx1100 --ignore libck.so --format json
  expect_eq 1 "$(jq .ignored_files <<< "$out")"
  exits 1 rocmprobe audit d/libk.so --expect gfx1100 --ignore libk.so
  exits 2 rocmprobe audit d --ignore ""
}

test_a_baseline_may_be_any_path() {
  need_program clang++-22
  hip k-1.0/lib/libk.so.1.0 gfx906,gfx942
  hip k-1.0/lib/libgone.so gfx942
  hip usr/lib/libk.so.1.1 gfx942,gfx950
  tar czf k-1.0.tgz k-1.0
  deb k.deb usr
  for old in k-1.0 k-1.0.tgz; do
    exits 1 rocmprobe audit k.deb --baseline $old
    expect_has "$out" "LOST gfx906 in k.deb!lib/libk.so.1.1 holds gfx942, gfx950 GONE gfx942 with"
    expect_has "$err" "k.deb!lib/libk.so.1.1 no longer serves gfx906" "libgone.so is in the baseline, and is now gone"
    succeeds rocmprobe audit k-1.0.tgz --baseline $old --strict
  done
  exits 1 rocmprobe audit usr/lib/libk.so.1.1 --baseline k-1.0/lib/libk.so.1.0
  succeeds rocmprobe audit usr/lib/libk.so.1.1 --baseline k-1.0/lib/libgone.so
  succeeds rocmprobe audit k-1.0.tgz --baseline k-1.0 --ignore libgone.so
  exits 2 rocmprobe audit k.deb --baseline absent.tgz
  head -c 900 k.deb > cut.deb
  exits 3 rocmprobe audit cut.deb --baseline k-1.0
  exits 3 rocmprobe audit k.deb --baseline cut.deb
}

test_packages_for_each_architecture_are_compared_together() {
  need_program clang++-22
  mkdir old new
  for arch in gfx942 gfx950; do
    hip k.so $arch
    tar cf old/k-1-$arch.tar k.so
    tar cf new/k-2-$arch.tar k.so
  done
  succeeds rocmprobe audit new/* --baseline old
  exits 1 rocmprobe audit new/k-2-gfx942.tar --baseline old
  expect_has "$out" "GONE gfx950" "old/k-1-gfx950.tar!k.so"
}

test_sizes_are_those_of_the_unpacked_code_objects() {
  need_program llvm-objdump-22
  hip k.so gfx942,gfx950 --offload-compress
  hip k.hsaco gfx950
  llvm-objdump-22 --offloading k.so > /dev/null
  local gfx942 gfx950
  gfx942=$(stat -c %s k.so.*gfx942)
  gfx950=$(cat k.so.*gfx950 k.hsaco | wc -c)
  succeeds rocmprobe audit k.so k.hsaco --sizes --format json
  expect_eq "{\"gfx942\":$gfx942,\"gfx950\":$gfx950} $(stat -c %s k.hsaco)" \
    "$(jq -r '"\(.sizes) \(.files[1].sizes.gfx950)"' <<< "$out")"
  succeeds rocmprobe audit k.so k.hsaco --sizes
  expect_has "$out" "gfx942 $gfx942" "all $((gfx942 + gfx950))" 33% 67%
}

test_a_member_s_name_stays_text_in_markdown() {
  need_program clang++-22
  need_program cmark-gfm
  hip k.so gfx942
  # shellcheck disable=SC2016
  local name='a|b\|`c` <img src=x> [d](e) **f** _g_ ~~h~~ &amp; https:i.org www.j.org k@l.org.so'
  mv k.so "$name"$'\n# m'
  tar cf w.tar --no-unquote "$name"*
  exits 1 rocmprobe audit w.tar --expect gfx950 --sizes --format markdown
  expect_has "$err" "has no code for gfx950"
  cmark-gfm --unsafe -e table -e autolink -e strikethrough <<< "$out" > page
  expect_eq "h3 li p strong table tbody td th thead tr ul" "$(grep -oP '<\K\w+' page | sort -u | xargs)"
  python3 -c 'import html, sys; print(html.unescape(sys.stdin.read()).replace("\u2060", ""))' < page > text
  expect_has "$(< text)" "audit: failed" "<td>MISSING gfx950</td> <td>w.tar!$name\\n# m</td> <td>gfx942</td>" \
    "</strong>: w.tar!$name\\n# m has no code"
}

test_markdown_says_passed_only_if_something_was_expected() {
  need_program clang++-22
  hip k.so gfx942
  succeeds rocmprobe audit k.so --format markdown
  expect_has "$out" "only a list"
  expect_lacks "$out" passed
  succeeds rocmprobe audit k.so --expect gfx942 --format markdown
  expect_has "$out" "audit: passed"
}

run_test "$@"
