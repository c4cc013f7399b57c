#!/usr/bin/env bash
# A build tree notices that ROCm has been upgraded. verify.sh has what an upgrade does to a finished build.
# shellcheck source=tests/cmake/cases.bash
source "$(dirname "$0")/cases.bash"

# also with: ninja cmake321 cmake321.ninja cmake44 cmake44.ninja
test_an_upgrade_makes_the_build_configure_again() {
  copy_project gate
  # Each way of upgrading, on an install that /opt/rocm links to.
  for way in in_place with_old_times by_the_link; do
    fake_machine 6.4.3 6.4.43484
    mv machine/opt/rocm machine/opt/first
    find machine -exec touch -d '-2 hours' {} +
    ln -s first machine/opt/rocm
    gives gfx942
    find build -exec touch -d '-1 hour' {} +
    touch -d '-2 hours' CMakeLists.txt
    succeeds cmake --build build
    header=machine/opt/first/include/hip/hip_version.h
    sed 's/MAJOR 6/MAJOR 7/' $header > new.h
    case $way in
      in_place) cat new.h > $header ;;
      with_old_times) touch -d '-1 year' new.h && mv new.h $header ;;
      by_the_link)
        cp -r machine/opt/{first,second}
        cp new.h "${header/first/second}"
        ln -sfn second machine/opt/rocm
        ;;
    esac
    succeeds cmake --build build
    expect_result "gfx942;gfx950"
  done
}

run_test "$@"
