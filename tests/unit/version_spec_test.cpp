#include "core/version_spec.hpp"

#include "core/releases.hpp"
#include "requirements/torch.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

std::optional<bool> fits(const Version& version, const char* spec) {
  return satisfies(version, parse_version_spec(spec, Component::rocm, "test"));
}
std::optional<bool> fits(const char* version, const char* spec) { return fits(parse_version(version).value(), spec); }

TEST(VersionSpec, ComparesAsManyNumbersAsItGives) {
  for (const char* spec :
       {"7", "7.0", "7.0.2", "7.0.*", "==7.0", ">=6.4, <10", "<=7.0", "!=7.0.1", "rocm[devel]==7.0.2rc1"}) {
    EXPECT_EQ(fits("7.0.2", spec), true) << spec;
  }
  for (const char* spec : {"7.0.1", ">7.0", "<7", "!=7", ">=10", ">=6.4,<7"})
    EXPECT_EQ(fits("7.0.2", spec), false) << spec;
  EXPECT_EQ(fits("7.10.0", "7.1"), false);
}

TEST(VersionSpec, ReadsPinsAsCiFilesSpellThem) {
  for (const char* pin :
       {"https://example.org/whl/nightly/rocm10.1/", "pytorch/manylinux2_28-builder:rocm10.1",
        "2.9.0+rocm10.1.0a20260811", "rocm/dev-ubuntu-24.04:10.1-complete",
        "example.org:5000/rocm/dev-almalinux-8:10.1@sha256:12ab",
        "rocm/pytorch:rocm10.1_ubuntu24.04_py3.12_pytorch_release_2.9.0", "manywheel-py3_10-rocm10_1-test",
        "https://example.org/rocm/manylinux/rocm-rel-10.1/", "/opt/rocm-10.1.0", "ROCm 10.1", "rocm10.1"}) {
    EXPECT_EQ(fits("10.1.0", pin), true) << pin;
    EXPECT_EQ(fits("10.0.0", pin), false) << pin;
  }
}

TEST(VersionSpec, ReadsRequirementsOnRocmsOwnPackages) {
  for (const char* spec :
       {"rocm-sdk-core==7.13.0", "rocm[libraries,devel]>=7.9,<8", "rocm~=7.10", "rocm_sdk_devel ~= 7.13.0",
        "rocm[devel]==7.13.0a20260430 ; sys_platform == 'linux'", "rocm==7.13.*  # nightly", "rocm-core=7.13"}) {
    EXPECT_EQ(fits("7.13.0", spec), true) << spec;
    EXPECT_EQ(fits("10.0.0", spec), false) << spec;
  }
  EXPECT_EQ(fits("7.14.0", "rocm~=7.13.0"), false);
  EXPECT_EQ(fits("7.9.0", "rocm~=7.10"), false);
}

TEST(VersionSpec, RefusesWhatStatesNoOneVersion) {
  for (const char* spec : {"",
                           "latest",
                           ">=",
                           "=>7",
                           "7,0",
                           "6.4-7.2",
                           "7.0,",
                           "~=7",
                           ">=6.4 <8",
                           "2.9.0+cpu",
                           "rocm99",
                           "2.9.0+rocmsdk20251207",
                           "rocm/dev-ubuntu-24.04:latest",
                           "rocm/vllm:0.9",
                           "noble-rocm-n-py3",
                           "rocm6.4-to-rocm7.0",
                           "rocm6.4;rocm7.0",
                           "rocm6.4+",
                           "rocm7.0-7.2",
                           "ROCm 7.2 - 7.4",
                           "ROCm 6.4\xe2\x80\x93 7.0",
                           "rocm7.2_to_7.4",
                           "rocm-6.4.1..7.0",
                           "ROCm 7.0 or 6.4",
                           "ROCm 7.0 or newer",
                           "rocm7.0 and up",
                           "hip@6.4:7.0",
                           "rocm-core@6.4:",
                           "rocm7.",
                           "rocm7.$MINOR",
                           "rocm7${MINOR}",
                           "torch>=2.9.0+rocm7.0",
                           "tensorflow-rocm>=7.0"}) {
    EXPECT_EQ(refusal_of([&] { fits("7.0.2", spec); }).code, Code::spec_malformed) << spec;
  }
  EXPECT_THAT(refusal_of([] { parse_version_spec("builder:rocm7.0", Component::hip, "--hip"); }).fix.rendered(),
              HasSubstr("--rocm"));
}

TEST(VersionSpec, APatchThatNothingStatesSettlesNothing) {
  for (const Version& version : {infer_rocm({6, 4, 43484}).value(), parse_version("6.4").value()}) {
    for (const char* spec : {"6.4.0", "6.4.2", "6.4.3", ">=6.4.1", "!=6.4.9"})
      EXPECT_EQ(fits(version, spec), std::nullopt) << spec;
    for (const char* spec : {"6.4", ">=6.4.0", ">6.3.3"}) EXPECT_EQ(fits(version, spec), true) << spec;
    EXPECT_EQ(fits(version, "7.0.2"), false);
  }
}

std::string torch(const std::string& text) {
  const auto build = parse_torch_version(text);
  if (!build) return "unreadable";
  return (build->rocm ? to_string(*build->rocm) : "-") + " " + (build->hip ? to_string(*build->hip) : "-");
}

TEST(Torch, EveryFormOfItsVersionFile) {
  EXPECT_EQ(torch("__version__ = '2.9.0+rocm7.0'\nhip: Optional[str] = '7.0.51831-a3e3'\n"), "7.0.0 7.0.51831");
  EXPECT_EQ(torch("__version__ = \"2.1.0a0\"\nhip = \"5.7.31921\"  # built here"), "- 5.7.31921");
  EXPECT_EQ(
      torch("__version__ = '2.12.0+rocm10.1.0'\nhip: Optional[str] = '7.16.26385'\nrocm: Optional[str] = '10.1.0'"),
      "10.1.0 7.16.26385");
  EXPECT_EQ(torch("__version__ = '2.10.0+rocmsdk20251107'\nhip: Optional[str] = '7.10.0'\n"), "7.10.0 -");
  EXPECT_EQ(torch("__version__ = '2.9.0+cu128'\nhip: Optional[str] = None\n"), "- -");
  EXPECT_EQ(torch("__version__ = '2.9.0'\nhip = compute()\n"), "unreadable");
}

}  // namespace
}  // namespace rocmprobe
