// The comparison of a CMake project's targets with its gates.
#include "build/project/verdict.hpp"
#include "fake_machine.hpp"

namespace rocmprobe {
namespace {

// One directory, with the HIP language and a gate that chose gfx942 and gfx950.
class GatedProject : public FakeMachine {
 protected:
  GatedProject() {
    project.gates.push_back({"0", {"gfx942", "gfx950"}, "top"});
    project.gates[0].compilers = {outside("/hipcc")};  // so that it is not run
    put("/hipcc");
    project.directories.push_back(
        {"top", {{"CMAKE_HIP_COMPILER_LOADED", "1"}, {"CMAKE_CXX_COMPILER", outside("/hipcc")}}, {}, "0"});
    for (const char* name : {"CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"}) top().variables[name] = both;
  }
  Directory& top() { return project.directories[0]; }
  Target& add_target(const std::string& name, Properties properties) {
    properties.emplace("SOURCES", "k.hip");
    return top().targets.emplace_back(Target{name, properties, {}, top().targets.size()});
  }
  [[nodiscard]] ProjectVerdict verdict() const { return judge_project(Survey(options, scope::install), project); }
  [[nodiscard]] std::string codes() const { return codes_of(verdict().findings); }
  [[nodiscard]] std::string only_message() const {
    const Findings findings = verdict().findings;
    return findings.size() == 1 ? findings[0].message.rendered() : codes_of(findings);
  }

  const std::string both = "gfx942;gfx950";
  Project project;
};

TEST_F(GatedProject, ATargetMustHaveJustTheGatesArchitectures) {
  Properties& properties = add_target("k", {{"HIP_ARCHITECTURES", "gfx950;gfx942"}}).properties;
  EXPECT_EQ(codes(), "");
  properties["HIP_ARCHITECTURES"] = "gfx942;gfx90a";
  EXPECT_EQ(codes(), "warning:build-differs");
  EXPECT_THAT(only_message(), testing::AllOf(HasSubstr("lacks gfx950"), HasSubstr("has gfx90a")));
}

TEST_F(GatedProject, FlagsCountInTheOrderOfTheCommandLine) {
  Target& target = add_target("k", {{"HIP_ARCHITECTURES", both}, {"COMPILE_OPTIONS", "--no-offload-arch=all"}});
  EXPECT_THAT(only_message(), HasSubstr("left to the compiler's default"));
  target.sources.push_back({"k.hip", {{"COMPILE_FLAGS", "--offload-arch=gfx942,gfx950"}}});
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedProject, AConditionThatCannotBeEvaluatedIsTriedBothWays) {
  Properties& properties = add_target("k", {{"HIP_ARCHITECTURES", both}}).properties;
  properties["COMPILE_OPTIONS"] = "$<$<COMPILE_LANGUAGE:CXX>:--offload-arch=gfx90a>";
  EXPECT_EQ(codes(), "");
  properties["COMPILE_OPTIONS"] = "$<$<TARGET_EXISTS:x>:--offload-arch=gfx90a>";
  EXPECT_THAT(only_message(), HasSubstr("has gfx90a"));
}

TEST_F(GatedProject, OptionsComeThroughTheLibrariesThatATargetLinks) {
  top().targets.push_back({"far", {{"INTERFACE_COMPILE_OPTIONS", "--offload-arch=gfx90a"}}});
  top().targets.push_back({"near", {{"INTERFACE_LINK_LIBRARIES", "far"}}});
  add_target("k", {{"HIP_ARCHITECTURES", both}, {"LINK_LIBRARIES", "near"}});
  EXPECT_THAT(verdict().findings.at(0).from, HasSubstr("the options of far"));
  top().targets[1].properties["INTERFACE_LINK_LIBRARIES"] = "$<LINK_ONLY:far>";
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedProject, TargetsThatDifferAlikeShareOneFinding) {
  for (const char* name : {"a", "b"}) add_target(name, {{"HIP_ARCHITECTURES", "gfx942"}});
  EXPECT_THAT(only_message(), HasSubstr("of a and b lacks gfx950"));
  add_target("c", {{"HIP_ARCHITECTURES", "gfx950"}});
  EXPECT_EQ(codes(), "warning:build-differs warning:build-differs");
}

TEST_F(GatedProject, AFilterOrAnExpectationExcusesAShorterList) {
  Target& target = add_target("k", {{"HIP_ARCHITECTURES", "gfx950"}});
  EXPECT_EQ(codes(), "warning:build-differs");
  target.narrowed = {"gfx950"};
  EXPECT_EQ(codes(), "");
  target.narrowed.clear();
  target.expected = "gfx950";
  EXPECT_EQ(codes(), "");
  target.expected.clear();
  project.gates[0].filtered = {"{gfx950}"};
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedProject, AGateThatCannotHaveReachedATargetIsAnError) {
  GateCall& gate = project.gates[0];
  add_target("k", {{"HIP_ARCHITECTURES", "gfx906"}});
  gate.position = 1;
  gate.earlier_archs = {"gfx906"};
  EXPECT_EQ(codes(), "error:gate-misplaced");
  EXPECT_THAT(only_message(), HasSubstr("k was made before"));

  gate.position = 0;
  top().gate.clear();
  top().variables["CMAKE_HIP_ARCHITECTURES"] = "gfx906";
  EXPECT_THAT(only_message(), HasSubstr("inside a function"));
}

TEST_F(GatedProject, AGateAfterHipsPackageIsAnError) {
  top().targets.push_back({"hip::device", {{"INTERFACE_COMPILE_OPTIONS", "-xhip;--offload-arch=gfx906"}}});
  add_target("k", {{"SOURCES", "k.cpp"}, {"LINK_LIBRARIES", "hip::device"}});
  EXPECT_EQ(codes(), "warning:build-differs");
  project.gates[0].is_after_hip = true;
  EXPECT_EQ(codes(), "error:gate-misplaced");
}

TEST_F(GatedProject, WithNoGateOnlyAListThatNobodyChoseIsAWarning) {
  project.gates.clear();
  add_target("k", {{"HIP_ARCHITECTURES", "gfx906"}});
  EXPECT_EQ(codes(), "");
  top().guessed_archs = {"gfx906"};
  EXPECT_EQ(codes(), "warning:build-not-gated");
}

TEST_F(GatedProject, HipccIsGivenTheGatesArchitecturesWhereItHasNone) {
  add_target("host", {{"SOURCES", "h.cpp"}, {"COMPILE_OPTIONS", "-xc++"}});
  add_target("k", {{"SOURCES", "k.cpp"}});
  const auto [changes, findings] = verdict();
  EXPECT_EQ(codes_of(findings), "");
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].target, "k");
  EXPECT_EQ(changes[0].flags, (Strings{"--offload-arch=gfx942", "--offload-arch=gfx950"}));
}

TEST_F(GatedProject, ARelocatableLinkMustHaveTheArchitecturesToo) {
  Target& target = add_target("k", {{"HIP_ARCHITECTURES", both}, {"LINK_OPTIONS", "--no-offload-arch=gfx950"}});
  target.is_linked = true;
  EXPECT_EQ(codes(), "");
  target.properties["LINK_FLAGS"] = "-fgpu-rdc";
  EXPECT_THAT(only_message(), HasSubstr("lacks gfx950"));
}

TEST_F(GatedProject, AVariableMayGainNothingAfterTheGateAndLoseNothingInSilence) {
  top().variables["GPU_TARGETS"] = both + ";gfx90a";
  EXPECT_EQ(codes(), "error:gate-overridden");
  top().variables["GPU_TARGETS"] = "gfx942";
  EXPECT_EQ(codes(), "warning:gate-overridden");
  top().variables["HIP_PLATFORM"] = "nvidia";
  EXPECT_EQ(codes(), "");
}

}  // namespace

}  // namespace rocmprobe
