// The tools around us: CI runners, pip and uv, and CTest.
#include <nlohmann/json.hpp>

#include "host/build_frontend.hpp"
#include "report/ci_log.hpp"
#include "report/findings_text.hpp"
#include "requirements/lease/ctest_resources.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

TEST(CiLog, EachMarkOfACommandIsSpelledOut) {
  const std::pair<const char*, const char*> rows[] = {
      {"lib/a##[error]b.so", "lib/a##\\x5berror]b.so"},
      {"###[group]##[endgroup]", "###\\x5bgroup]##\\x5bendgroup]"},
      {"##vso[task.complete]", "##vso\\x5btask.complete]"},
      {"::error::x", "\\x3a:error::x"},
      {":::error::x", "\\x3a::error::x"},
      {"a\n  ::stop-commands::x", "a\n  \\x3a:stop-commands::x"},
      {"wrapped ::error file=a::x", "wrapped \\x3a:error file=a::x"},
      {"\u3000::error::x", "\u3000\\x3a:error::x"},
  };
  for (const auto& [text, inert] : rows) {
    EXPECT_EQ(inert_text(text), inert);
    EXPECT_EQ(inert_text(inert), inert);
  }
}

TEST(CiLog, OrdinaryTextStaysAsItIs) {
  for (const char* text : {"void ns::inner::k<(anonymous namespace)::T>(int[4])", "using ::abort;\nstd::x",
                           "#[a] ## [b]", "gfx90a:xnack+", "[", "::", ""})
    EXPECT_EQ(inert_text(text), text);
}

TEST(CiLog, JsonKeepsItsValues) {
  const nlohmann::json document{{"a##[b]", {"##vso[c]", "\\##[d", "##"}}, {"##", {1, 2}}};
  const std::string inert = inert_json(document.dump());
  EXPECT_EQ(nlohmann::json::parse(inert), document);
  EXPECT_FALSE(contains(inert, "##[") || contains(inert, "##vso[")) << inert;
}

TEST(CiLog, OnlyAnAnnotationsOwnStartIsACommand) {
  const Findings findings{warning(Code::usage, "::error::a\n::error::b", "##[c]", "##vso[d]")};
  EXPECT_EQ(
      render_annotations({"", {"GITHUB_ACTIONS=true"}}, findings),
      "::warning title=rocmprobe usage::\\x3a:error::a\\n::error::b%0A  from: ##vso\\x5bd]%0A   fix: ##\\x5bc]\n");
}

// "NAME SCRATCH", or "none".
std::string frontend_of(const Strings& environment, const std::vector<Strings>& ancestors = {}) {
  const auto frontend = build_frontend({"", environment}, ancestors);
  return frontend ? frontend->name + " " + frontend->scratch : "none";
}

TEST(BuildFrontend, PipIsKnownByItsTracker) {
  EXPECT_EQ(frontend_of({"PIP_BUILD_TRACKER=/tmp/pip-build-tracker-x"}), "pip /tmp/pip-build-tracker-x");
  EXPECT_EQ(frontend_of({"PIP_REQ_TRACKER=/tmp/pip-req-tracker-x"}), "pip /tmp/pip-req-tracker-x");
  EXPECT_EQ(frontend_of({"PIP_BUILD_TRACKER=/home/me/kept"}), "pip ");
}

TEST(BuildFrontend, UvIsKnownByItsScriptOrItsVariable) {
  const std::string script =
      "sys.path = [\"/src/be\"] + sys.path\nimport be as backend\n\nname = "
      "backend.build_wheel(\"/c/builds-v0/.tmpW\")\n"
      "with open(\"/c/builds-v0/.tmpX/build_wheel.txt\", \"w\") as fp:\n";
  EXPECT_EQ(frontend_of({}, {{"cmake"}, {}, {"python", "-c", script}, {"uv", "build"}}), "uv /c/builds-v0/.tmpX");
  EXPECT_EQ(frontend_of({"UV_INTERNAL__BUILD_DIR=/src"}), "uv ");
}

TEST(BuildFrontend, ToolsThatHideNothingAreNone) {
  EXPECT_EQ(frontend_of({"_PYPROJECT_HOOKS_BUILD_BACKEND=be", "PIP_INDEX_URL=x", "PIP_BUILD_TRACKER="}), "none");
  EXPECT_EQ(frontend_of({"UV=/bin/uv"}, {{"python", "-c", "import keras.backend as backend\n"}, {"uv", "run"}}),
            "none");
}

std::string gpu_resource_among(const Strings& groups) {
  Machine machine{"", {"CTEST_RESOURCE_GROUP_COUNT=" + std::to_string(groups.size())}};
  for (std::size_t i = 0; i < groups.size(); ++i)
    set_variable(machine, "CTEST_RESOURCE_GROUP_" + std::to_string(i), groups[i]);
  return allocated_gpu_resource(machine).value_or("none");
}

TEST(CtestResources, OnlyATypeThatIsNamedForGpusCounts) {
  for (const char* type : {"gpu", "gpus", "amdgpu", "amd_gpus", "gpu_memory", "gpu0", "rocm", "hip_devices", "gfx90a",
                           "gfx1400", "big_gfx942", "mi300x"})
    EXPECT_EQ(gpu_resource_among({type}), type);
  for (const char* type : {"cpus", "cores", "mem_64", "ports", "chips", "crypto_chips", "hip_compile_jobs", "devices",
                           "nvidia_gpus", "gfx", "numa0", "_"})
    EXPECT_EQ(gpu_resource_among({type}), "none") << type;
}

TEST(CtestResources, EveryTypeOfEveryGroupIsRead) {
  EXPECT_EQ(gpu_resource_among({"cpus", "cpus,gpus"}), "gpus");
  EXPECT_EQ(gpu_resource_among({}), "none");
  EXPECT_FALSE(allocated_gpu_resource({"", {"CTEST_RESOURCE_GROUP_COUNT=0", "CTEST_RESOURCE_GROUP_0=gpus"}}));
}

}  // namespace
}  // namespace rocmprobe
