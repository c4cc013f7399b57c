#!/usr/bin/env bash
# The jobs that follow the build of a tag's packages. tests/packages/action.sh has that one.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/action/job.bash
source "$(dirname "$0")/job.bash"

workflow=$ROCMPROBE_SOURCE/.github/workflows/package.yml

# As `./dev package` lays them out.
download_the_packages() {
  rm -rf dist
  mkdir -p dist/windows
  touch dist/rocmprobe{-linux.whl,.tar.gz,.deb} dist/windows/rocmprobe{-win.whl,.zip}
  for folder in dist dist/windows; do (cd $folder && sha256sum rocmprobe* > SHA256SUMS); done
}

test_every_package_is_attached_to_a_new_or_an_existing_release() {
  mkdir bin
  cat > bin/gh << 'END'
#!/bin/sh -e
case $2 in
  view) test -d "../release-$3" ;;
  create) mkdir "../release-$3" ;;
  upload) tag=$3 && shift 3 && for file; do [ "$file" = --clobber ] || cp "$file" "../release-$tag"; done ;;
esac
END
  chmod +x bin/gh
  export PATH=$PWD/bin:$PATH GITHUB_REF_NAME=v1.2.0
  mkdir work
  cd work || return
  for _ in new existing; do
    download_the_packages
    succeeds run_job "$workflow" release
    succeeds env -C ../release-v1.2.0 sha256sum --check SHA256SUMS
    expect_eq 5 "$(grep -c ': OK' <<< "$out")"
  done
  download_the_packages
  echo damaged > dist/windows/rocmprobe.zip
  GITHUB_REF_NAME=v1.2.1 fails run_job "$workflow" release
  [[ ! -e ../release-v1.2.1 ]]
}

test_only_the_wheels_are_published() {
  download_the_packages
  succeeds run_job "$workflow" publish
  expect_eq "wheels/rocmprobe-linux.whl wheels/rocmprobe-win.whl" "$(echo wheels/*)"
}

run_test "$@"
