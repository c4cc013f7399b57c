# shellcheck shell=bash disable=SC2154
# For the tests that compare each row of the architecture table with a real tool.

# rows FILTER: one line for each row, from a jq filter over `rocmprobe archs`.
rows() {
  rocmprobe archs --format json | jq -r ".archs[] | $1"
}

# compare ARCH COLUMN OURS REAL
compare() {
  echo "$1 $2" >> compared
  [[ $3 == "$4" ]] || echo "$1 $2: the table says $3, and the tool $4" >> differences
}

# expect_only_these_differences: standard input has a line "ARCH COLUMN # reason" for each. One that is gone fails too.
expect_only_these_differences() {
  touch differences
  sed 's/ *#.*//' | sort > excused
  cut -d: -f1 differences | sort | diff excused - || fail "the differences are not the excused ones: $(cat differences)"
  expect_eq "$(rows .arch | sort | xargs)" "$(cut -d' ' -f1 compared | sort -u | xargs)"
}

# code_object CLANG ARCH OUT: a bare one, with no ROCm involved.
code_object() {
  echo '__attribute__((global)) void k(int* p) { *p = 1; }' > k.hip
  "$1" -nogpuinc -nogpulib --cuda-device-only --no-gpu-bundle-output --offload-arch="$2" k.hip -o "$3"
}

newest_clang() {
  printf '%s\n' /usr/bin/clang++-* | sort -V | tail -1
}
