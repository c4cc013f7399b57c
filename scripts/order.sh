#!/usr/bin/env bash
# ./dev order: write down the functions that a short command runs, for the linker to put side by side.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=scripts/packages.sh
source "$source_dir/scripts/packages.sh"

need_test_packages valgrind
# valgrind names only the functions in .text, so this build has no order.
cd "$source_dir" || exit
cmake --preset release -B build/order -DROCMPROBE_LINKER_TAKES_ORDER=OFF >&2
cmake --build build/order --target rocmprobe --parallel "$jobs" >&2
cd build/order || exit
for key in HIP_VERSION ROCM_VERSION; do
  valgrind --quiet --tool=callgrind --demangle=no --compress-strings=no --callgrind-out-file="$key.calls" \
    bin/rocmprobe get "$key" --timeout 5
done

# A function's section may have the name of another of its constructors or destructors, or of a clone.
sections() {
  awk -F = '$1 == "ob" { ours = $2 ~ /bin\/rocmprobe$/ } $1 == "fn" && ours && $2 ~ /^_[Z_]/ { print $2 }' ./*.calls |
    sed -E "s/['.].*//; s/([CD])[012]([EI])/\\1?\\2/g; s/^(.{1,100}).*/    *(.text.\\1*)/" | LC_ALL=C sort -u
}

list=$(sections)
[[ $list == *run_get* ]] || die "valgrind did not name the functions that ran: see $PWD/HIP_VERSION.calls"
cat > "$source_dir/probe/apps/rocmprobe/order.ld" << END
/* The functions that a short command runs. \`./dev order\` writes this file. */
SECTIONS {
  .text.short_commands : {
    *crt1.o(.text) *crtbegin*.o(.text) *(.text.startup .text.startup.*)
$list
  }
} INSERT BEFORE .text;
END
