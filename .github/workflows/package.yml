name: package
on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the packages for Linux and for Windows
        run: ./dev package
      - name: Try the tarball on the sample machine
        uses: ./
        env:
          ROCMPROBE_SYSROOT: examples/sample-mi355x
        with:
          package: build/dist/*.tar.gz
          rocm: '7.0'
          device: gfx950
      - name: The tag must be the version
        run: diff <(echo "rocmprobe ${GITHUB_REF_NAME#v}") <(rocmprobe --version)
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist
          if-no-files-found: error

  # The jobs that can write are apart from the build, and run none of the repository's code.
  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - name: Put both systems' packages under one list of checksums
        run: |
          cd dist
          cat windows/SHA256SUMS >> SHA256SUMS
          mv windows/rocmprobe* .
          sha256sum --check SHA256SUMS
      - name: Attach them to the release, which may exist already
        run: |
          gh release view "$GITHUB_REF_NAME" > /dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "rocmprobe ${GITHUB_REF_NAME#v}" \
              --notes "[What is new, and how to upgrade]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md)"
          gh release upload "$GITHUB_REF_NAME" dist/rocmprobe* dist/SHA256SUMS --clobber

  # Off until the repository's owner turns it on, as docs/development.md says.
  publish:
    needs: release
    if: vars.PUBLISH_WHEELS == 'true'
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - name: Take only the wheels
        run: mkdir wheels && mv dist/*.whl dist/windows/*.whl wheels
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
