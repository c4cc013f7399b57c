#include "core/pins.hpp"

#include "support.hpp"

namespace rocmprobe {
namespace {

using Examples = std::initializer_list<std::pair<const char*, const char*>>;

void expect_readings(Examples examples) {
  for (const auto& [pin, wanted] : examples) {
    Strings versions;
    for (const WrittenVersion& written : versions_in_pin(pin))
      versions.push_back(to_string(written.version, written.parts));
    EXPECT_EQ(join(versions, " "), wanted) << pin;
  }
}

TEST(Pins, TagsFoldersAndJobs) {
  expect_readings({{"engine-1.2.0%2Brocm6.4.1.git12ab-cp312-cp312-linux_x86_64.whl", "6.4.1"},
                   {"rocm/6.2.4", "6.2.4"},
                   {"C:\\AMD\\ROCm\\6.2\\bin", "6.2"},
                   {"/opt/rocm-3.5.0", "3.5.0"},
                   {"/opt/rocm/core-7.12", "7.12"},
                   {"engine-b12-bin-ubuntu-rocm-7.2-x64.tar.gz", "7.2"},
                   {"arrays-rocm-5-7", "5.7"},
                   {"rocm7-22.04", "7"},
                   {"rocm10-8gpu", "10"},
                   {"roc-6.3.x", "6.3"},
                   {"rocmPackages_6.clr", "6"},
                   {"hip@6.4.3", "6.4.3"},
                   {"ROCM_VERSION=\"6.4\"", "6.4"},
                   {"rocm-version: '6.4'", "6.4"},
                   {"2.4.0+rocm6.2.41134", "6.2"},
                   {"jax-rocm60-plugin==0.4.1", "6"}});
}

TEST(Pins, AmdsRepositoriesAndPackages) {
  expect_readings({{"example.org/rocm/apt/6.4.3 noble main", "6.4.3"},
                   {"example.org/rocm/apt/.apt_6.1/", "6.1"},
                   {"example.org/rocm/yum/5.7.1/main", "5.7.1"},
                   {"example.org/rocm/zyp/7.1/main", "7.1"},
                   {"example.org/rocm/el9.4/6.4.1/main", "6.4.1"},
                   {"example.org/rocm/rhel8/6.2/main", "6.2"},
                   {"example.org/amdgpu/6.3.4/rhel/9.5/main", "6.3.4"},
                   {"example.org/graphics/7.0.1/ubuntu", "7.0.1"},
                   {"example.org/amdgpu-install/6.4/ubuntu/amdgpu-install_6.4.60400-1_all.deb", "6.4.0"},
                   {"amdgpu-install-7.2.1.70201-1.el10.noarch.rpm", "7.2.1"},
                   {"amdgpu-install_22.20.50200-1_all.deb", "5.2.0"},
                   {"hip-runtime-amd=7.2.53211.70201-81~24.04", "7.2.1"},
                   {"rocm-hip-sdk6.1.0", "6.1.0"},
                   {"rocm-core_6.3.2.60302-66~24.04_amd64.deb", "6.3.2"}});
}

TEST(Pins, TheRocksTarballsAndPackages) {
  expect_readings({{"therock-dist-linux-gfx94X-dcgpu-7.12.0a20260202.tar.gz", "7.12.0"},
                   {"therock-dist-windows-gfx1151-10.1.0.tar.gz", "10.1.0"},
                   {"release/therock-7.14", "7.14"},
                   {"amdrocm-core-devel10.0-gfx1151", "10.0"},
                   {"rocm_sdk_libraries_gfx110x_dgpu-7.9.0rc1-py3-none-linux_x86_64.whl", "7.9.0"}});
}

TEST(Pins, DigitsWithoutDotsAreReadAsARealRelease) {
  expect_readings({{"rocm723", "7.2.3"},
                   {"v0.5-rocm700-mi30x", "7.0.0"},
                   {"rocm64", "6.4"},
                   {"rocm712", "7.12"},
                   {"rocm7140", "7.14.0"},
                   {"rocm101", "10.1"},
                   {"rocm1010", "10.1.0"},
                   {"rocm60204", "6.2.4"},
                   {"rocm711", "7.1.1 7.11"},
                   {"rocm710", "7.1.0 7.10"},
                   {"rocm/7.1.1/rocm711", "7.1.1"},
                   {"rocm999", ""},
                   {"rocm64bit", ""}});
}

TEST(Pins, AnotherVersionIsNeverRocms) {
  expect_readings({{"engine_rocm-6.1.0-cp312-cp312-linux_x86_64.whl", ""},
                   {"rocm-rel-6.4.1/engine_rocm-1.21.0-cp312-cp312-linux_x86_64.whl", "6.4.1"},
                   {"engine-rocm==6.1.0", ""},
                   {"engine-rocm-3.2.0", ""},
                   {"libengine-rocm_5.1-1_amd64.deb", ""},
                   {"engine-rocm-5.1-1.x86_64.rpm", ""},
                   {"example/engine-rocm:6.1", ""},
                   {"ci-rocm-22.04", ""},
                   {"mpi-rocm/5.0.3", ""},
                   {"hip@7.2.53150", ""},
                   {"rocm-smi-lib-7.5.0", ""},
                   {"example.org/amdgpu/30.10.1/el/9.7/main", ""},
                   {"amdgpu-install_31.30.313000-1_all.deb", ""},
                   {"example.org/rocm/0.14.0/", ""},
                   {"example.org/rocm/rhel9/latest/main", ""}});
}

}  // namespace
}  // namespace rocmprobe
