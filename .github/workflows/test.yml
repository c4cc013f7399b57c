name: test
on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests on real HIP count on Debian 12's packages.
    container: debian:12
    env:
      ROCMPROBE_NO_SKIP: 1
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test
