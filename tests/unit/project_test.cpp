// The comparison of a CMake project's targets with its gates.
#include "build/project/directories.hpp"
#include "build/project/verdict.hpp"
#include "commands/watch.hpp"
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
    top().variables["CMAKE_BINARY_DIR"] = outside("/build");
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

TEST_F(GatedProject, FlagsInAFileCountAndOneThatIsMissingIsADoubt) {
  add_target("k", {{"HIP_ARCHITECTURES", both}, {"COMPILE_OPTIONS", "@" + outside("/outer.rsp")}});
  EXPECT_EQ(codes(), "warning:build-undecided");
  put("/outer.rsp", shell_line({"-O2", "@" + outside("/outer.rsp"), "--config=" + outside("/inner.cfg")}));
  put("/inner.cfg", "# --offload-arch=gfx90a\r\n");
  EXPECT_EQ(codes(), "");
  put("/inner.cfg", "'--no-offload-arch=gfx950'\r\n");
  EXPECT_THAT(only_message(), HasSubstr("lacks gfx950"));
  EXPECT_EQ(verdict().files_read, (Strings{outside("/outer.rsp"), outside("/inner.cfg")}));
  put("/build/generated.rsp", "-O2");  // by the last configure
  put("/inner.cfg", "@" + outside("/build/generated.rsp"));
  EXPECT_EQ(codes(), "warning:build-undecided");
}

TEST_F(GatedProject, CMakePassesARepeatedOptionOnlyTheFirstTime) {
  add_target("k", {{"COMPILE_OPTIONS",
                    "--offload-arch=gfx942;--no-offload-arch=all;--offload-arch=gfx942;--offload-arch=gfx950"}});
  EXPECT_THAT(only_message(), HasSubstr("lacks gfx942"));
}

TEST_F(GatedProject, UnderHipccNoRemovalIsUndone) {
  Properties& properties = add_target("k", {{"SOURCES", "k.cpp"}}).properties;
  properties["COMPILE_OPTIONS"] = "--no-offload-arch=all;--offload-arch=gfx942,gfx950";
  EXPECT_THAT(only_message(), HasSubstr("left to the compiler's default"));
  properties["COMPILE_OPTIONS"] = "--no-offload-arch=gfx950";
  EXPECT_THAT(only_message(), HasSubstr("lacks gfx950"));
}

TEST_F(GatedProject, TheRuleThatCompilesMayHaveFlagsToo) {
  add_target("k", {{"HIP_ARCHITECTURES", both}});
  top().variables["CMAKE_HIP_COMPILE_OBJECT"] =
      "<CMAKE_HIP_COMPILER> <FLAGS> --no-offload-arch=gfx950 -x hip -c <SOURCE>";
  EXPECT_THAT(only_message(), HasSubstr("lacks gfx950"));
}

TEST_F(GatedProject, DefinitionsThatMayHaveRunBeforeRocmprobeAreADoubt) {
  add_target("k", {{"HIP_ARCHITECTURES", both}});
  top().list_file = outside("/CMakeLists.txt");
  top().began_unseen = true;
  put("/CMakeLists.txt", "if(A)\nadd_definitions(-DA)\nendif()\nfind_package(ROCmProbe)");
  add_unseen_definitions(project);
  EXPECT_EQ(codes(), "");
  put("/CMakeLists.txt", "if(A)\nadd_definitions(--no-offload-arch=gfx950)\nendif()\nfind_package(ROCmProbe)");
  add_unseen_definitions(project);
  EXPECT_EQ(codes(), "warning:build-undecided");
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
  const auto [changes, findings, files_read] = verdict();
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

// The same, with a subdirectory under the gate.
class GatedSubdirectory : public GatedProject {
 protected:
  GatedSubdirectory() {
    project.gates[0].list_file = outside("/CMakeLists.txt");
    project.directories.push_back({"sub", top().variables, {}, "0", "top", "sub/CMakeLists.txt"});
  }
  Directory& sub() { return project.directories[1]; }
};

TEST_F(GatedSubdirectory, AListThatIsSetThereIsReportedUnlessItIsBuiltOrGated) {
  EXPECT_EQ(codes(), "");
  sub().variables["GPU_TARGETS"] = "gfx942";
  EXPECT_THAT(only_message(), HasSubstr("GPU_TARGETS is set to 'gfx942' after rocmprobe_targets(), which chose"));
  EXPECT_EQ(verdict().findings.at(0).from, "sub/CMakeLists.txt");

  sub().targets.push_back({"k", {{"SOURCES", "k.hip"}, {"HIP_ARCHITECTURES", "gfx942"}}, {}, 0});
  EXPECT_EQ(codes(), "warning:build-differs");
  sub().targets.clear();
  project.directories.push_back({"inner", {}, {}, "", "sub"});
  project.gates.push_back({"1", {"gfx942"}, "inner"});
  project.gates[1].given["GPU_TARGETS"] = "gfx942";
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedSubdirectory, AForcedListIsAWarningAndADefaultANote) {
  project.cache_writes = {{"AMDGPU_TARGETS", "gfx950,gfx942", "dep.cmake", "0", true}};
  EXPECT_EQ(codes(), "");
  project.cache_writes[0].value = "gfx1100";
  EXPECT_EQ(codes(), "warning:gate-overridden");
  project.cache_writes[0].is_forced = false;
  EXPECT_EQ(codes(), "note:defaults-displaced");
}

TEST_F(GatedSubdirectory, ADefaultThatDidNothingIsReadFromItsFile) {
  project.gates[0].files = {outside("/dep.cmake")};
  project.gates[0].held = {"GPU_TARGETS"};
  for (const char* value : {"gfx942", "all", "\"\"", "${AMDGPU_TARGETS}"}) {
    put("/dep.cmake", std::string("set(GPU_TARGETS ") + value + " CACHE STRING help)");
    EXPECT_EQ(codes(), "") << value;
  }
  put("/dep.cmake", "set(GPU_TARGETS gfx942 gfx1100 CACHE STRING help)");
  EXPECT_THAT(only_message(), HasSubstr("is given the default 'gfx942;gfx1100'"));
  project.gates[0].held.clear();
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedSubdirectory, AParentsListThatTheGateHasNotSeenIsReported) {
  project.gates[0].called_in = "sub";
  top().gate.clear();
  top().variables = {{"GPU_TARGETS", "gfx942"}};
  EXPECT_EQ(codes(), "");
  top().variables["GPU_TARGETS"] = "gfx942;gfx90a";
  EXPECT_EQ(codes(), "note:setting-ignored");
  sub().targets.push_back({"k", {{"SOURCES", "k.hip"}, {"HIP_ARCHITECTURES", both}}, {}, 0});
  EXPECT_EQ(codes(), "warning:setting-ignored");
  project.directories.push_back({"sibling", {{"AMDGPU_TARGETS", "gfx90a"}}, {}, "", "top"});
  EXPECT_EQ(codes(), "warning:setting-ignored note:setting-ignored");
  project.gates[0].dropped = {"gfx90a"};
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedSubdirectory, WithTwoGatesAFindingSaysWhich) {
  add_target("k", {{"HIP_ARCHITECTURES", "gfx942"}});
  project.gates.push_back({"1", {"gfx942"}, "elsewhere", 0, "0", "dep.cmake"});
  EXPECT_THAT(only_message(), HasSubstr("which rocmprobe_targets() in " + outside("/CMakeLists.txt") + " chose"));
  project.gates[1].list_file = project.gates[0].list_file;
  EXPECT_THAT(only_message(), HasSubstr("which rocmprobe_targets() number 1 in"));
}

TEST_F(GatedProject, TheFlagsOfADirectoryAndOfAFileSetCount) {
  Target& target = add_target("k", {{"HIP_ARCHITECTURES", both}});
  top().definitions = " -DX --no-offload-arch=gfx950 ";
  EXPECT_THAT(only_message(), HasSubstr("lacks gfx950"));
  target.sources.push_back({"k.hip", {{"FILE_SET_OPTIONS", "--offload-arch=gfx950"}}});
  EXPECT_EQ(codes(), "");
}

TEST_F(GatedProject, HostOnlyFilesUnderHipccAreCountedUnlessTheyAreMarked) {
  top().list_file = outside("/CMakeLists.txt");
  put("/a.cpp", "int a();");
  put("/b.cpp", "int b();");
  put("/k.cpp", "__global__ void k();");
  Target& target = add_target("k", {{"SOURCES", "a.cpp;b.cpp;k.cpp"}});
  EXPECT_THAT(only_message(), HasSubstr("2 host-only files for every GPU too (2 architectures): a.cpp and b.cpp"));
  for (const char* name : {"a.cpp", "b.cpp"}) target.sources.push_back({name, {{"COMPILE_OPTIONS", "-xc++"}}});
  EXPECT_EQ(codes(), "");
}

// The same project, as one that has no gate.
class WatchedProject : public GatedProject {
 protected:
  WatchedProject() {
    project.gates.clear();
    options.compiler = "none";
    put("/opt/rocm/share/hip/version", "HIP_VERSION_MAJOR=6\nHIP_VERSION_MINOR=4\nHIP_VERSION_PATCH=43484\n");
  }
  std::string watched(const std::string& expect, const std::vector<UserSetting>& settings = {}) {
    set("ROCMPROBE_EXPECT", expect);
    return codes_of(without_notes(run_watch(options, settings, project).findings));
  }
};

TEST_F(WatchedProject, EachHipTargetMustServeWhatIsExpected) {
  Properties& properties = add_target("k", {}).properties;
  const std::tuple<const char*, const char*, bool> rows[] = {
      {"gfx942", "gfx90a;gfx942", true},  {"gfx90a,gfx942", "gfx942", false}, {"gfx942", "OFF", false},
      {"gfx90a:xnack+", "gfx90a", true},  {"gfx90a", "gfx90a:xnack+", false}, {"gfx1100", "gfx11-generic", true},
      {"gfx11-generic", "gfx1100", false}};
  for (const auto& [expected, built, holds] : rows) {
    properties["HIP_ARCHITECTURES"] = built;
    EXPECT_EQ(watched(expected), holds ? "" : "error:expected-not-built") << expected << " in " << built;
  }
  set("ROCMPROBE_EXEMPT", "other,k*");
  EXPECT_EQ(watched("gfx942"), "error:expected-not-built") << "no target has it";
  add_target("full", {{"HIP_ARCHITECTURES", "gfx942"}});
  EXPECT_EQ(watched("gfx942"), "");
}

TEST_F(WatchedProject, UnderHipccATargetWithNoGpuCodeNeedsNoArchitecture) {
  top().list_file = outside("/CMakeLists.txt");
  add_target("k", {{"HIP_ARCHITECTURES", "gfx942"}});
  top().targets.push_back({"headers", {{"INTERFACE_INCLUDE_DIRECTORIES", outside("/include")}}});
  add_target("tool", {{"SOURCES", "tool.cpp"}, {"LINK_LIBRARIES", "headers"}});
  put("/include/lib/outer.h", "#include \"inner.h\"\n#include <lib/outer.h>\n");
  put("/include/lib/inner.h", "int f();");
  put("/include/hip/hip_runtime.h", "#define __global__");
  put("/include/hip/hip_version.h", "#define HIP_VERSION_MAJOR 6");
  put("/hip/own_kernels.h", "__global__ void k();");
  put("/include/k.h", "__global__ void k();");
  const std::pair<const char*, bool> rows[] = {
      {"#include <vector>\n#include <windows.h>\n # include <lib/outer.h>", true},
      {"", false},
      {"#include CHOSEN", false},
      {"auto text = R\"(\n#include \"printed.h\"\n)\";", true},
      {"auto text = R\"(\n)\";\n#include \"generated.h\"", false},
      {"#include <hip/own_kernels.h>", false},
      {"#include \"yet_to_be_generated.h\"", false},
      {"/* as in #include \"example.h\" */", true},
      {"#include <hip/hip_runtime.h>\nint n = hipInit(0);", true},
      {"\xEF\xBB\xBF#include <k.h>", false},
      {"/* x */ #include <k.h>", false},
      {"void f() { k<<<1, 1>>>(); }", false}};
  for (const auto& [text, is_host_only] : rows) {
    put("/tool.cpp", text);
    EXPECT_EQ(watched("gfx942"), is_host_only ? "" : "error:expected-not-built") << text;
  }
  put("/tool.cpp", rows[0].first);
  top().targets[1].properties["INTERFACE_PRECOMPILE_HEADERS"] = "<k.h>";
  EXPECT_EQ(watched("gfx942"), "error:expected-not-built");
  top().targets[1].properties.erase("INTERFACE_PRECOMPILE_HEADERS");
  put("/include/lib/inner.h", "__global__ void k();");
  EXPECT_EQ(watched("gfx942"), "error:expected-not-built");
}

TEST_F(WatchedProject, UnderHipccAHeaderThatTheBuildWillWriteMayHaveAKernel) {
  top().variables["CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES"] = outside("/usr/include");
  top().list_file = outside("/CMakeLists.txt");
  add_target("k", {{"HIP_ARCHITECTURES", "gfx942"}});
  add_target("tool", {{"SOURCES", "tool.cpp"}, {"INCLUDE_DIRECTORIES", outside("/build/include")}});
  put("/build/include/Kernels", "__global__ void k();");
  put("/build/include/guarded.h", "#ifndef G\n#define G\n#include <generated.h>\n#endif");
  const std::pair<const char*, bool> rows[] = {{"#include <vector>\n#ifdef _WIN32\n#include <windows.h>\n#endif", true},
                                               {"#ifndef _WIN32\n#else\n#include <windows.h>\n#endif", true},
                                               {"#if W\n#include <guarded.h>\n#endif", true},
                                               {"#include <guarded.h>", false},
                                               {"#include <Kernels>", false}};
  for (const auto& [text, is_host_only] : rows) {
    put("/tool.cpp", text);
    EXPECT_EQ(watched("gfx942"), is_host_only ? "" : "error:expected-not-built") << text;
  }
  put("/tool.cpp", "KERNEL void k();");
  top().variables["COMPILE_DEFINITIONS"] = "KERNEL=__global__";
  EXPECT_EQ(watched("gfx942"), "error:expected-not-built");
}

TEST_F(WatchedProject, ASourceOfUnknownLanguageIsADoubtOnlyWhereItWouldLackSomething) {
  top().variables["CMAKE_CXX_COMPILER"] = "c++";
  add_target("k", {{"HIP_ARCHITECTURES", "gfx942"}});
  top().targets.push_back({"shared", {{"INTERFACE_SOURCES", "/shared.cpp"}}});
  Target& other = add_target("other", {{"SOURCES", "main.cpp"}, {"HIP_ARCHITECTURES", "gfx90a"}});
  EXPECT_EQ(watched("gfx942"), "");
  other.properties["LINK_LIBRARIES"] = "shared";
  EXPECT_EQ(watched("gfx942"), "error:build-undecided");
  other.properties["HIP_ARCHITECTURES"] = "gfx942";
  EXPECT_EQ(watched("gfx942"), "");
}

TEST_F(WatchedProject, ThisRocmMustBeAbleToBuildIt) {
  add_target("k", {{"HIP_ARCHITECTURES", both}});
  EXPECT_EQ(watched("gfx942,gfx950"), "error:target-unbuildable");
}

TEST_F(WatchedProject, TheUsersSettingIsExpectedWhereNothingElseIs) {
  EXPECT_EQ(watched(""), "");
  EXPECT_EQ(watched("", {{"CMAKE_HIP_ARCHITECTURES", "OFF", "it"}}), "");
  EXPECT_EQ(watched("", {{"GPU_TARGETS", "gfx90a", "it"}}), "error:no-hip-target");
  add_target("k", {{"HIP_ARCHITECTURES", "gfx942"}});
  EXPECT_EQ(watched("", {{"GPU_TARGETS", "gfx90a", "it"}}), "error:expected-not-built");
  EXPECT_EQ(watched("", {{"GPU_TARGETS", "all", "it"}}), "error:target-undecided");
  EXPECT_EQ(watched("gfx942", {{"GPU_TARGETS", "gfx90a", "it"}}), "");
}

}  // namespace

}  // namespace rocmprobe
