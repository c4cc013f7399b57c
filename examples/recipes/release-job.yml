# A GitHub workflow that audits a release's tarball before it is published. rocmprobe is a submodule; the runner has gh.
name: release
on:
  push:
    tags: ['v*']

jobs:
  release:
    runs-on: [self-hosted, linux]
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Install rocmprobe
        uses: ./third_party/rocmprobe
        with:
          package: ${{ vars.ROCMPROBE_PACKAGE }}
          need: none
      - name: Build the tarball
        run: make dist
      - name: Fetch the last release
        run: gh release download --pattern '*.tar.gz' --dir last
      - name: Audit
        run: rocmprobe audit dist --baseline last --expect gfx942,gfx950 --format markdown >> "$GITHUB_STEP_SUMMARY"
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" dist/*.tar.gz
