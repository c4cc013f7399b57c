# A GitHub workflow for a ROCm job. rocmprobe is a submodule of the project, which calls rocmprobe_add_test().
name: rocm
on: [push, pull_request]

jobs:
  test:
    runs-on: [self-hosted, linux]
    container:
      image: example/builder:rocm7.0.1
      options: --device /dev/kfd --device /dev/dri
    env:
      IMAGE: example/builder:rocm7.0.1
      ROCMPROBE_REQUIRE_GPU: 1
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Install rocmprobe, and check the image and the GPU
        id: rocm
        uses: ./third_party/rocmprobe
        with:
          package: ${{ vars.ROCMPROBE_PACKAGE }}
          rocm: ${{ env.IMAGE }}
          device: gfx942
      - name: Build
        env:
          HIP_VERSION: ${{ steps.rocm.outputs.HIP_VERSION }}
        run: echo "building with HIP $HIP_VERSION" && cmake -B build && cmake --build build
      - name: Test, and fail if no GPU test could run
        run: ctest --test-dir build --no-tests=error --output-on-failure
