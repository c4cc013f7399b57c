# A GitHub workflow for a ROCm job. The image has rocmprobe installed, and the project calls rocmprobe_add_test().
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
      - name: Check the image and the GPU
        run: rocmprobe check --rocm "$IMAGE" --device gfx942
      - name: Give later steps the versions
        run: rocmprobe env --format dotenv >> "$GITHUB_ENV"
      - name: Build
        run: cmake -B "build-$ROCM_VERSION" && cmake --build "build-$ROCM_VERSION"
      - name: Test, and fail if no GPU test could run
        run: ctest --test-dir "build-$ROCM_VERSION" --no-tests=error --output-on-failure
