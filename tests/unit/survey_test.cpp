// What a survey holds, and which of its findings a command reports.
#include "machine/survey.hpp"

#include "commands/policy.hpp"
#include "commands/targets.hpp"
#include "commands/values.hpp"
#include "fake_machine.hpp"
#include "machine/keys.hpp"

namespace rocmprobe {
namespace {

// ROCm's version has a false claim, HIP's has a damaged file, and there is no driver.
class FlawedMachine : public FakeMachine {
 protected:
  FlawedMachine() {
    put("/usr/.info/version", "7.0.2");
    put("/usr/share/hip/version", "damaged");
    put("/usr/bin/.hipVersion", "HIP_VERSION_MAJOR=7\nHIP_VERSION_MINOR=0");
    set("BUILD_ROCM_VERSION", "6.4");
  }
};

TEST_F(FlawedMachine, ASurveyHasOnlyWhatIsNeeded) {
  EXPECT_EQ(codes_of(Survey(options, scope::install).findings()), "");
  EXPECT_EQ(codes_of(Survey(options, scope::rocm).findings()), "warning:version-claim-false");
  EXPECT_EQ(codes_of(Survey(options, scope::device_list).findings()), "note:no-driver");
  EXPECT_EQ(codes_of(Survey(options, scope::devices).findings()), "warning:version-unreadable note:no-driver");
  EXPECT_THROW(static_cast<void>(Survey(options, scope::hip).version(Component::rocm)), std::bad_optional_access);
}

TEST_F(FlawedMachine, EachKeyNeedsAllThatItReads) {
  const Values all = survey_values(Survey(options, scope::everything));
  ASSERT_EQ(all.size(), 22U);
  for (const Value& value : all) {
    const SurveyKey& key = *find_survey_key(value.key);
    const Survey survey(options, key.group.scope);
    EXPECT_EQ(key.read(survey), value.items) << value.key;
    EXPECT_TRUE(value.items || key.group.why_unknown(survey).exit == Exit::cannot_tell) << value.key;
  }
}

TEST_F(FlawedMachine, TheGateReportsOnlyTheVersionsThatItCompares) {
  const auto warnings = [this](const char* list, std::optional<GivenText> floors) {
    TargetQuery query;
    query.list = {"test", list};
    query.floors = std::move(floors);
    return codes_of(without_notes(run_targets(options, query).findings));
  };
  EXPECT_EQ(warnings("gfx90a", {}), "");
  EXPECT_EQ(warnings("gfx950", {}), "warning:version-unreadable");
  EXPECT_EQ(warnings("gfx950", GivenText{"test", "gfx950=rocm7.0"}), "warning:version-claim-false");
}

class BitcodeKey : public FakeMachine {
 protected:
  BitcodeKey() { put_rocm("/opt/rocm", "7.2.4"); }

  // The folder, or why it is unknown.
  std::string answer() {
    const GetResult result = run_get(options, "HIP_BITCODE_DIR");
    if (result.value.items) return result.value.items->at(0);
    return "unknown: " + result.findings.back().message.rendered();
  }
};

TEST_F(BitcodeKey, IsTheFolderThatTheCompilerIsGiven) {
  put("/opt/rocm/amdgcn/bitcode/ocml.bc");
  EXPECT_EQ(answer(), "/opt/rocm/amdgcn/bitcode");
  put_program("/opt/rocm/lib/llvm/bin/clang++");
  put("/opt/rocm/lib/llvm/lib/clang/22/lib/amdgcn/bitcode/ocml.bc");
  EXPECT_EQ(answer(), "/opt/rocm/lib/llvm/lib/clang/22/lib/amdgcn/bitcode");
  put("/by-variable/ocml.bc");
  set("HIP_DEVICE_LIB_PATH", "/by-variable");
  EXPECT_EQ(answer(), "/by-variable");
  put("/by-flag/ocml.bc");
  set("HIPFLAGS", "-O2 --rocm-device-lib-path=/by-flag");
  EXPECT_EQ(answer(), "/by-flag");
}

TEST_F(BitcodeKey, IsUnknownUnlessThatFolderIsThere) {
  EXPECT_THAT(answer(), HasSubstr("unknown: no device libraries were found"));
  put("/opt/rocm/amdgcn/bitcode/ocml.bc");
  put_link("/dead", "/absent");
  for (const char* path : {"/absent", "/dead", "/opt/rocm/amdgcn/bitcode/ocml.bc"}) {
    set("HIP_DEVICE_LIB_PATH", path);
    EXPECT_THAT(answer(), HasSubstr("unknown: HIP_DEVICE_LIB_PATH names " + in_quotes(path)));
  }
  set("HIP_DEVICE_LIB_PATH", "");
  set("HIPCXX", "/absent/clang++");
  EXPECT_THAT(answer(), HasSubstr("unknown: HIPCXX names"));
}

TEST(Policy, ChoosesByTopicAndThenAppliesStrictMode) {
  const Findings surveyed{warning(Code::version_conflict, "a", "fix"), note(Code::no_driver, "b", "fix"),
                          warning(Code::override_active, "c", "fix")};
  Options strict;
  strict.strict = true;
  EXPECT_EQ(codes_of(conclude({}, policy::report, surveyed)),
            "warning:version-conflict note:no-driver warning:override-active");
  EXPECT_EQ(codes_of(conclude(strict, policy::after_find_package, surveyed)), "warning:override-active error:strict");
  EXPECT_EQ(codes_of(conclude(strict, policy::package_without_devices, {surveyed[2]})), "note:override-active");
  EXPECT_EQ(codes_of(conclude(strict, policy::own_only, surveyed)), "");
  EXPECT_EQ(exit_status(conclude(strict, policy::gpu_test, surveyed)), Exit::yes);
}

TEST(Policy, AnErrorTakesThePlaceOfTheWarningThatSaysTheSame) {
  const Finding hidden = warning(Code::mask_hides_all, "a", "fix");
  EXPECT_EQ(codes_of(conclude({}, policy::verdict, {hidden}, {at_level(hidden, Level::error)})),
            "error:mask-hides-all");
}

}  // namespace
}  // namespace rocmprobe
