#include "commands/targets.hpp"

#include "core/arch.hpp"
#include "core/target_list.hpp"
#include "fake_machine.hpp"

namespace rocmprobe {
namespace {

std::string canonical(const std::string& text) {
  return join(to_strings(ids_of(parse_target_list(text, "test"))), ";");
}

TEST(TargetList, ReadsListsAsPeopleTypeThem) {
  EXPECT_EQ(canonical(" \"GFX950, gfx950;gfx000 'gfx90a:XNACK+:sramecc-';\"\r\n"), "gfx950;gfx90a:sramecc-:xnack+");
  EXPECT_EQ(canonical("--offload-arch=gfx942 amdgcn-amd-amdhsa--gfx11-generic"), "gfx942;gfx11-generic");
  EXPECT_EQ(canonical("gfx120x-ALL,gfx1200,amdgcnspirv,gfx1250-strict"), "gfx1200;gfx1201;amdgcnspirv;gfx1250-strict");
  EXPECT_EQ(canonical("gfx1400:xnack+"), "gfx1400:xnack+");
}

TEST(TargetList, TakesOtherToolsSpellings) {
  EXPECT_EQ(canonical("gfx1100\\;gfx1030\\\\;gfx90a"), "gfx1100;gfx1030;gfx90a");
  EXPECT_EQ(canonical("gfx94x gfx120X gfx90X-dcgpu"), "gfx942;gfx1200;gfx1201;gfx906;gfx908;gfx90a");
  EXPECT_EQ(canonical("AMD_GFX942 Kokkos_ARCH_AMD_GFX90A amdgpu_targets_gfx1030"), "gfx942;gfx90a;gfx1030");
  EXPECT_EQ(canonical("gfx906-xnack- gfx942-sramecc--xnack+"), "gfx906:xnack-;gfx942:sramecc-:xnack+");
}

TEST(TargetId, TheFeaturesOfAGfx1250AreLeftToTheCompilerAndXnackIsOn) {
  EXPECT_EQ(canonical("gfx1250:xnack+ gfx1251:sramecc-"), "gfx1250:xnack+;gfx1251:sramecc-");
  EXPECT_TRUE(can_load(parse_target_id("gfx1250:xnack+", "test"), {"gfx1250"}));
  EXPECT_FALSE(can_load(parse_target_id("gfx950:xnack+", "test"), {"gfx950"}));
}

TEST(TargetList, ANamedMemberOfAFamilyIsRequired) {
  const TargetList list = parse_target_list("gfx120X-all,gfx1201", "test");
  ASSERT_EQ(list.size(), 2U);
  EXPECT_TRUE(list[0].droppable);
  EXPECT_FALSE(list[1].droppable);
}

TEST(TargetList, AMalformedEntryGetsAHint) {
  const std::pair<const char*, const char*> cases[] = {{"gfx1030gfx1100", "gfx1030,gfx1100"},
                                                       {"MI355X", "gfx950"},
                                                       {"mi300", "gfx942"},
                                                       {"942", "gfx942"},
                                                       {"sm_90", "NVIDIA"},
                                                       {"AMD_GFX942_APU", "write gfx942"},
                                                       {"-amdgpu_targets_gfx1030", "leave it out"},
                                                       {"Kokkos_ARCH_AMD_GFX942=OFF", "leave it out"},
                                                       {"-mcpu=gfx942", "write gfx942"},
                                                       {"gfx10_3_generic", "write gfx10-3-generic"},
                                                       {"VEGA90A", "write gfx90a"},
                                                       {"10.3.0", "write gfx1030"},
                                                       {"gfx906+xnack", "write gfx906:xnack+"},
                                                       {"gfx906-xnack", "+ or a -"},
                                                       {"gfx99X", "family"},
                                                       {"gfx9\xff"
                                                        "42",
                                                        "rocmprobe archs"},
                                                       {"gfx94", "rocmprobe archs"},
                                                       {"gfx9g0", "rocmprobe archs"},
                                                       {"gfx999X-all", "family"},
                                                       {"gfx1100:xnack-", "has no xnack"},
                                                       {"gfx90a:xnack", "+ or a -"},
                                                       {"gfx90a:xnack+:xnack+", "twice"},
                                                       {"gfx90a:cumode+", "only features"},
                                                       {"gfx90a:gfx942", "commas"}};
  for (const auto& example : cases) {
    const Finding finding = refusal_of([&] { canonical(example.first); });
    EXPECT_EQ(finding.exit, Exit::bad_input) << example.first;
    EXPECT_THAT((finding.message + finding.fix).rendered(), HasSubstr(example.second));
  }
}

TEST(TargetList, AFeatureIsNamedInEveryIdOfAProcessorOrInNone) {
  const auto check = [](const char* text) { refuse_conflicts(ids_of(parse_target_list(text, "test")), "test"); };
  EXPECT_NO_THROW(check("gfx90a:xnack+,gfx90a:xnack-,gfx942"));
  for (const char* text :
       {"gfx90a,gfx90a:xnack+", "gfx90a:xnack+,gfx90a:sramecc+", "gfx90a:xnack+,gfx90a:sramecc+:xnack-"}) {
    EXPECT_EQ(refusal_of([&] { check(text); }).code, Code::target_conflict) << text;
  }
}

// A ROCm that cannot build gfx950.
class OldRocmGate : public FakeMachine {
 protected:
  OldRocmGate() {
    put_rocm("/opt/rocm", "6.4.3");
    put_hip("/opt/rocm", "6.4.43484");
  }

  static GivenText given(const char* text) { return {"test", text}; }
  Gate gate() { return run_targets(options, query).gate; }
  std::string request() { return gate().source + " " + join(to_strings(gate().kept), ","); }
  Findings findings() {
    Findings all = run_targets(options, query).findings;
    erase_where(all, [](const Finding& finding) { return finding.code == Code::compiler_not_asked; });
    return all;
  }
  std::string codes() { return codes_of(findings()); }
  std::string last_fix() { return findings().back().fix.rendered(); }
  Exit refusal() {
    return refusal_of([this] { gate(); }).exit;
  }

  TargetQuery query;
};

TEST_F(OldRocmGate, AFixIsOneThatWhoeverRunsTheBuildCanApplyOrElseSaysThatTheProjectMustChange) {
  using testing::EndsWith;
  query.defaults = {"DEFAULT", "gfx942,gfx950"};
  EXPECT_THAT(last_fix(), EndsWith("; or name the architectures that you want in GPU_TARGETS"));
  query.setting = "MY_ARCHS";
  EXPECT_THAT(last_fix(), EndsWith("; or name the architectures that you want in MY_ARCHS"));
  set("MY_ARCHS", "gfx942");
  EXPECT_EQ(request(), "MY_ARCHS gfx942");

  query.supported = {"SUPPORTED", "gfx90a"};
  EXPECT_THAT(last_fix(), testing::AllOf(testing::StartsWith("use a version of the project"),
                                         EndsWith("; or set MY_ARCHS to a list without it")));
  query = {};
  query.list = {"LIST", "gfx950"};
  EXPECT_THAT(last_fix(), EndsWith("; or change the project to take it out of LIST"));
}

TEST_F(OldRocmGate, AnAllowedDropIsANoteAndTheOptionAndTheVariableAddUp) {
  options.strict = true;
  query.list = given("gfx942");
  query.optional = given("gfx950,gfx1250");
  query.allow_drop = given("gfx950");
  EXPECT_EQ(codes(), "note:target-dropped warning:target-dropped error:strict");
  EXPECT_THAT(findings()[1].fix.rendered(), HasSubstr("adding gfx1250 to ROCMPROBE_ALLOW_DROP"));
  set("ROCMPROBE_ALLOW_DROP", "gfx1250");
  EXPECT_EQ(codes(), "note:target-dropped note:target-dropped");
  EXPECT_EQ(to_strings(gate().dropped), (Strings{"gfx950", "gfx1250"}));
}

TEST_F(OldRocmGate, AnAllowedEntryCoversTheIdsThatHaveItsFeatures) {
  query.list = given("gfx942");
  query.optional = given("gfx950:sramecc+:xnack-");
  for (const char* entry : {"gfx950", "gfx950:xnack-", "GFX950:xnack-:sramecc+", "dcgpu-all", "all"}) {
    query.allow_drop = given(entry);
    EXPECT_EQ(codes(), "note:target-dropped") << entry;
  }
  for (const char* entry : {"gfx942", "gfx950:xnack+", "gfx950:sramecc-", "gfx110X-all"}) {
    query.allow_drop = given(entry);
    EXPECT_EQ(codes(), "warning:target-dropped") << entry;
  }
  query.optional = given("gfx950");
  query.allow_drop = given("gfx950:xnack-");
  EXPECT_EQ(codes(), "warning:target-dropped");
}

TEST_F(OldRocmGate, EveryKindOfDropCanBeAllowed) {
  set("ROCMPROBE_ALLOW_DROP", "gfx950,gfx1250,gfx900");
  query.list = given("dcgpu-all");
  EXPECT_EQ(codes(), "note:target-dropped note:target-dropped");
  query.list = given("all");
  query.supported = given("gfx942,gfx950");
  EXPECT_EQ(codes(), "note:target-dropped");
  query.list.reset();
  query.inherited = {"default", "gfx942;gfx950", "the earlier list"};
  EXPECT_EQ(codes(), "note:target-dropped");
  query.inherited.reset();
  query.drop_unsupported = true;
  set("GPU_TARGETS", "gfx900;gfx942");
  EXPECT_EQ(codes(), "note:target-dropped");
}

TEST_F(OldRocmGate, AllowingADropExcusesNoError) {
  query.allow_drop = given("gfx950");
  query.list = given("gfx942,gfx950");
  EXPECT_EQ(codes(), "error:target-unbuildable");
  query.list.reset();
  query.optional = given("gfx950");
  EXPECT_EQ(codes(), "warning:target-dropped error:no-targets");
  query.optional = given("gfx90a,gfx950");
  erase("/opt/rocm");
  EXPECT_EQ(codes(), "error:target-undecided");
}

TEST_F(OldRocmGate, AMalformedAllowanceIsRefusedThoughNothingIsDropped) {
  query.list = given("gfx942");
  for (const char* text : {"MI355X", ""}) {
    query.allow_drop = given(text);
    EXPECT_EQ(refusal(), Exit::bad_input) << text;
  }
  query.allow_drop.reset();
  set("ROCMPROBE_ALLOW_DROP", "gfx95");
  EXPECT_EQ(refusal(), Exit::bad_input);
}

TEST_F(OldRocmGate, RocmprobeNeedsIsRequireOrWarn) {
  query.list = given("gfx942");
  for (const char* value : {"", "require", " WARN"}) {
    set("ROCMPROBE_NEEDS", value);
    EXPECT_EQ(codes(), "") << value;
  }
  set("ROCMPROBE_NEEDS", "rocblas");
  EXPECT_EQ(refusal(), Exit::bad_input);
}

TEST_F(OldRocmGate, TheProjectsOwnSettingIsFirstInTheEnvironmentWhichComesAfterCMake) {
  query.setting = "MY_ARCHS";
  set("CMAKE_HIP_ARCHITECTURES", "gfx908");
  EXPECT_EQ(request(), "CMAKE_HIP_ARCHITECTURES gfx908");
  set("MY_ARCHS", "gfx90a");
  EXPECT_EQ(request(), "MY_ARCHS gfx90a");
  EXPECT_EQ(codes(), "warning:settings-disagree");
  query.cmake_settings = {{"GPU_TARGETS", "gfx942", "GPU_TARGETS"}};
  EXPECT_EQ(request(), "GPU_TARGETS gfx942");
}

TEST_F(OldRocmGate, TheOwnSettingMayHaveAStandardNameOrAnotherTools) {
  set("GPU_TARGETS", "gfx908");
  set("PYTORCH_ROCM_ARCH", "gfx90a");
  query.setting = "PYTORCH_ROCM_ARCH";
  EXPECT_EQ(request(), "PYTORCH_ROCM_ARCH gfx90a");
  query.list = given("gfx908");
  EXPECT_EQ(codes(), "warning:setting-overruled");
  set("PYTORCH_ROCM_ARCH", "");
  set("GPU_ARCHS", "gfx942");
  query.setting = "GPU_ARCHS";
  EXPECT_EQ(codes(), "warning:setting-overruled");
}

TEST_F(OldRocmGate, FixesNameTheOwnSetting) {
  query.setting = "MY_ARCHS";
  EXPECT_THAT(last_fix(), HasSubstr("as in MY_ARCHS=gfx942"));
  query.optional = given("gfx950");
  EXPECT_THAT(last_fix(), HasSubstr("another architecture with MY_ARCHS"));
  query.optional = given("gfx942");
  set("GPU_ARCHS", "gfx908");
  EXPECT_THAT(last_fix(), HasSubstr("give the targets with MY_ARCHS"));
  query.inherited = {"default", "gfx90a", "the earlier list"};
  EXPECT_THAT(last_fix(), HasSubstr("to build more, set MY_ARCHS"));
}

TEST_F(OldRocmGate, ASettingThatIsNoVariablesNameIsRefused) {
  query.list = given("gfx942");
  for (const char* name : {"MY ARCHS", " ", "1ST", "$MY_ARCHS", "A=gfx942", "gfx90a;gfx942"}) {
    query.setting = name;
    EXPECT_EQ(refusal(), Exit::bad_input) << name;
  }
}

TEST(ArchTable, EveryRowIsWellFormed) {
  for (const Arch& arch : arch_table()) {
    EXPECT_TRUE(is_processor_name(arch.name)) << arch.name;
    EXPECT_EQ(find_arch(arch.name), &arch) << arch.name << " has two rows";
    EXPECT_TRUE(arch.generic.empty() || find_arch(arch.generic) != nullptr) << arch.name;
    for (const std::string& family : words(arch.families))
      EXPECT_THAT(canonical(family), HasSubstr(std::string(arch.name)));
  }
}

TEST(ArchTable, TheSteppingIsHexadecimal) { EXPECT_EQ(arch_name(9, 0, 10), "gfx90a"); }

TEST(ArchTable, TheFp8OfAList) {
  EXPECT_EQ(fp8_of_all({}), Fp8::none);
  EXPECT_EQ(fp8_of_all({"gfx90a", "gfx942"}), Fp8::fnuz);
  EXPECT_EQ(fp8_of_all({"gfx950", "gfx1201"}), Fp8::ocp);
  EXPECT_EQ(fp8_of_all({"gfx950", "gfx1400"}), Fp8::unknown);
  EXPECT_EQ(fp8_of_all({"gfx950", "gfx1400", "gfx942"}), Fp8::mixed);
}

TEST(ArchTable, ProductsAreFoundAsPeopleWriteThem) {
  EXPECT_EQ(product_archs("AMD Instinct MI300X"), Strings{"gfx942"});
  EXPECT_EQ(product_archs("Radeon RX 7900 XTX"), Strings{"gfx1100"});
  EXPECT_EQ(product_archs("rx6900"), Strings{"gfx1030"});
  EXPECT_EQ(product_archs("MI25"), Strings{"gfx900"});
  EXPECT_EQ(product_archs("H100"), Strings{});
}

}  // namespace
}  // namespace rocmprobe
