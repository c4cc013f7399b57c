#!/usr/bin/env bash
# The libraries that `runs` finds are those that the real dynamic loader finds.
# shellcheck disable=SC2016 # $ORIGIN and $LIB are the loader's
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

rpath=-Wl,--disable-new-dtags,-rpath
runpath=-Wl,--enable-new-dtags,-rpath

# Both filters give a line "PROGRAM FILE" for each library, with "absent:NAME" for one that is not found. Only the
# loader itself is left out, which ldd lists whether or not anything needs it.
from_ldd() {
  awk '/^\// { program = substr($0, 1, length($0) - 1); next }
    $3 == "not" { print program, "absent:" $1; next }
    $2 == "=>" { print program, $3; next }
    $1 !~ /^(linux-vdso|statically)/ { print program, $1 }' | canonical
}

from_runs() {
  jq -r '.files[] | .loaded_by + " " + (.needs[] | .path // "absent:" + .name)' | canonical
}

canonical() {
  sed '/\/ld-linux[^/]*$/d' > pairs
  cut -d' ' -f2 pairs | xargs -r realpath -m --relative-base="$PWD" | paste -d' ' <(cut -d' ' -f1 pairs) - | sort -u
}

ask_runs() {
  rocmprobe runs "$@" --on gfx942 --format json || (($? == 1 || $? == 3))
}

# agree PROGRAM FILE...: the two lists are the same, and have these files. That shows that the tree tests its rule.
agree() {
  local file program
  program=$(realpath "$1")
  { echo "$program:" && ldd "$program"; } | from_ldd > real
  ask_runs "$1" | jq '.files[].loaded_by = $program' --arg program "$program" | from_runs | diff real -
  for file in "${@:2}"; do grep -qxF "$program $file" real || fail "the loader does not take $file: $(< real)"; done
}

# copies NAME FOLDER...
copies() {
  local folder
  for folder in "${@:2}"; do library "$folder/$1"; done
}

test_every_program_of_the_system() {
  local programs
  lines_of programs bash -c 'realpath -qe /usr/bin/* | sort -u | while read -r file; do
    [[ -f $file ]] && read -rn 4 magic < "$file" && [[ $magic == ?ELF ]] && echo "$file"; done; true'
  ((${#programs[@]} > 200))
  { ldd "${programs[@]}" 2> static.log || true; } | from_ldd > real
  grep -q libhsa-runtime64.so real
  ask_runs "${programs[@]}" | from_runs | diff real -
  echo "${#programs[@]} programs need $(wc -l < real) libraries"
}

test_an_rpath_serves_the_whole_chain() {
  copies libc3.so top middle
  library middle/libb.so top/libc3.so
  library top/liba.so middle/libb.so "$rpath,$PWD/middle"
  program app top/liba.so "$rpath,$PWD/top"
  agree app middle/libc3.so
  rm middle/libc3.so
  agree app top/libc3.so
}

test_a_runpath_serves_only_its_own_file_and_ends_the_chain() {
  copies libb.so top
  library top/liba.so top/libb.so
  program app top/liba.so "$runpath,$PWD/top"
  agree app top/liba.so absent:libb.so
  library top/liba.so top/libb.so "$runpath,$PWD/elsewhere"
  program app top/liba.so "$rpath,$PWD/top"
  agree app absent:libb.so
}

test_ld_library_path_comes_after_rpath_and_before_runpath() {
  copies liba.so own variable .
  program old own/liba.so "$rpath,$PWD/own"
  program new own/liba.so "$runpath,$PWD/own"
  LD_LIBRARY_PATH=$PWD/variable agree old own/liba.so
  LD_LIBRARY_PATH="/absent;$PWD/variable" agree new variable/liba.so
  LD_LIBRARY_PATH=:$PWD/variable agree new liba.so
  LD_LIBRARY_PATH='$ORIGIN/variable' agree new variable/liba.so
}

test_origin_is_a_programs_real_folder_and_the_folder_where_a_library_was_found() {
  copies libb.so store pkg/lib
  library store/liba.so store/libb.so "$runpath"',${ORIGIN}'
  ln -s ../../store/liba.so pkg/lib
  program pkg/bin/app store/liba.so "$runpath"',$ORIGIN/../lib'
  ln -s pkg/bin/app link
  agree link store/liba.so pkg/lib/libb.so
}

test_lib_is_the_distributions_own_folder() {
  local multiarch
  multiarch=$(cc -print-multiarch)
  copies liba.so lib lib64 "lib/$multiarch"
  program app lib/liba.so "$runpath"',$ORIGIN/$LIB'
  agree app "lib/$multiarch/liba.so"
}

test_another_machines_library_is_passed_over() {
  copies liba.so class32 arm right
  printf '\1' | dd of=class32/liba.so bs=1 seek=4 conv=notrunc status=none
  printf '\267' | dd of=arm/liba.so bs=1 seek=18 conv=notrunc status=none
  program app right/liba.so "$runpath,$PWD/class32:$PWD/arm:$PWD/right"
  agree app right/liba.so
}

test_a_library_that_is_loaded_already_is_not_searched_for() {
  copies libb.so first second
  library first/liba.so second/libb.so "$runpath,$PWD/second"
  program app first/liba.so first/libb.so "$runpath,$PWD/first"
  agree app first/libb.so
  LD_PRELOAD=$PWD/second/libb.so agree app second/libb.so
}

test_a_name_with_a_slash_is_a_path() {
  library sub/liba.so -Wl,-soname,'$ORIGIN/sub/liba.so'
  program app sub/liba.so
  agree app sub/liba.so
}

test_libraries_that_need_themselves_or_each_other() {
  copies liba.so first
  library libb.so first/liba.so "$beside"
  library liba.so first/liba.so libb.so "$beside"
  program app liba.so "$beside"
  agree app liba.so libb.so
}

test_a_loop_of_links_ends_that_list() {
  copies liba.so later variable
  mkdir loop
  ln -s liba.so loop/liba.so
  program app later/liba.so "$rpath,$PWD/loop:$PWD/later"
  agree app absent:liba.so
  LD_LIBRARY_PATH=$PWD/variable agree app variable/liba.so
}

test_nodefaultlib_leaves_out_the_systems_folders() {
  library liba.so -lm -Wl,-z,nodefaultlib
  program app liba.so "$beside"
  agree app absent:libm.so.6
}

# In a system of its own, whose cache the real ldconfig writes.
test_ld_so_conf() {
  local loader needed as_root=()
  ((EUID == 0)) || as_root=(unshare --map-root-user)
  copies liba.so root/opt/{a,b,unlisted}
  program root/app root/opt/a/liba.so
  lines_of needed grep -oE '/[^ ]+' <(ldd root/app)
  loader=$(realpath "${needed[-1]}")
  cp --parents "${needed[0]}" "$loader" root
  mkdir -p root/etc/ld.so.conf.d "root${needed[-1]%/*}"
  ln -s "$loader" "root${needed[-1]}"
  printf '# the folders\ninclude ld.so.conf.d/*.conf\n/opt/a\n' > root/etc/ld.so.conf
  echo '/opt/b  # first' > root/etc/ld.so.conf.d/b.conf
  ask_runs --sysroot root /app | from_runs > without_cache
  "${as_root[@]}" /sbin/ldconfig -r root
  { echo /app: && "${as_root[@]}" /usr/sbin/chroot root "$loader" --list /app; } | from_ldd > real
  grep -qx '/app /opt/b/liba.so' real
  ask_runs --sysroot root /app | from_runs | diff real -
  diff real without_cache
  # The loader reads only the cache.
  echo /opt/unlisted > root/etc/ld.so.conf
  rm root/opt/{a,b}/liba.so
  run "${as_root[@]}" /usr/sbin/chroot root /app
  expect_has "$err" "liba.so: cannot open shared object file"
  exits 1 rocmprobe runs --sysroot root /app --on gfx942
  expect_has "$err" "/opt/unlisted/liba.so is not in /etc/ld.so.cache"
}

run_test "$@"
