// How the table of what a runtime loads is applied. The stack tests compare its cells with real launches.
#include "core/arch.hpp"
#include "runs_machine.hpp"

namespace rocmprobe {
namespace {

using testing::Not;

std::string entry_id(const std::string& arch) { return "hipv4-amdgcn-amd-amdhsa--" + arch; }

// With one symbol, and one note.
std::string detailed_code(const std::string& arch, const std::string& symbol, const std::string& note = {}) {
  const std::string symbols = std::string(24, '\0') + sample::number(1, 24);
  return sample::elf(224, find_arch(arch)->elf_number,
                     {{".dynsym", symbols, 11, 2}, {".dynstr", '\0' + symbol + '\0', 3}, {".note", note, 7}});
}

std::string bundle_with(const std::string& archs, const std::string& symbol = "k.kd", const std::string& note = {}) {
  sample::Parts entries;
  for (const std::string& arch : split(archs, ','))
    entries.push_back({entry_id(arch), detailed_code(arch, symbol, note)});
  return sample::bundle(entries);
}

class Launches : public Runs {
 protected:
  // With no version of its own, the runtime can be taken for any.
  void use_hip(const std::string& version) {
    erase("/rocm/lib/libamdhip64.so.7.2.53211");
    erase("/rocm/lib/" + std::string(hip_soname));
    put("/rocm/lib/" + std::string(hip_soname), sample::linked(sample::host_library({}), hip_soname, {}));
    options.assume_hip = parse_version(version);
  }

  // /k.so has these bundles, is mapped at an address, and imports the function that registers managed variables.
  void put_bundles(const std::string& bundles, const std::string& path = "/k.so") {
    std::string file = sample::host_library({{".hip_fatbin", bundles, 1, 0, 2},
                                             {".dynsym", std::string(24, '\0'), 11, 3},
                                             {".dynstr", std::string("\0__hipRegisterManagedVar\0", 25), 3}});
    file = sample::patched(file, file.size() - 4 * 64 + 16, 0x1000, 8);
    put(path, sample::linked(file, file_name(path), {{hip_soname}}));
  }

  // "gfx900 gfx1030!": one that ends in ! has no PCIe atomics.
  void put_gpus(const std::string& gpus) {
    const std::string nodes = "/sys/class/kfd/kfd/topology/nodes/";
    erase(nodes);
    put("/dev/kfd");
    put(nodes + "0/properties", "simd_count 0\n");
    int node = 0;
    for (const std::string& gpu : words(gpus)) {
      const std::string_view name = trim(gpu, "!");
      const auto digit = [name](std::size_t from_end) {
        return parse_unsigned(name.substr(name.size() - from_end, 1), 16).value();
      };
      const std::string folder = nodes + std::to_string(++node);
      put(folder + "/properties",
          "simd_count 4\ngfx_target_version " + std::to_string(arch_major(name) * 10000 + digit(2) * 100 + digit(1)));
      put(folder + "/io_links/0/properties", "node_to 0\nflags " + std::string(name == gpu ? "1" : "13"));
    }
  }

  [[nodiscard]] RunsResult here(const std::string& path = "/k.so") const { return run_runs(options, {{path}, {}, {}}); }
  // For each GPU yes, gaps, no or unknown.
  [[nodiscard]] std::string verdicts(const std::string& path = "/k.so") const {
    Strings all;
    for (const GpuResult& gpu : here(path).gpus) {
      const bool warns =
          any_of(gpu.libraries, [](const LibraryResult& library) { return library.status == Status::warning; });
      all.emplace_back(gpu.runs == Truth::no ? "no" : gpu.runs == Truth::unknown ? "unknown" : warns ? "gaps" : "yes");
    }
    return join(all, " ");
  }
  [[nodiscard]] std::string told(const std::string& path = "/k.so") const {
    std::string text;
    for (const Finding& finding : here(path).findings)
      text += (finding.message + " => " + finding.fix).rendered() + "\n";
    return text;
  }
};

TEST_F(Launches, AnEmptyCodeObjectServesNoGpuAndIsInNobodysWay) {
  put_bundles(sample::bundle(
      {{entry_id("gfx900"), sample::code_object(0)}, {entry_id("gfx1030"), sample::code_object_for("gfx1030")}}));
  put_gpus("gfx900 gfx1030");
  EXPECT_EQ(verdicts(), "no yes");
  EXPECT_THAT(told(), HasSubstr("with -fgpu-rdc"));
  EXPECT_EQ(audit("/k.so", "gfx900"), "error:arch-missing");
}

TEST_F(Launches, AnEmptyCodeObjectIsFoundAtTheEndOfALargeCompressedBundle) {
  const std::string large = sample::code_object_for("gfx900") + std::string(200000, 'x');
  put_bundles(sample::compressed_bundle(
      sample::bundle({{entry_id("gfx900"), large}, {entry_id("gfx1030"), sample::code_object(0)}}), 3, true));
  EXPECT_EQ(runs("/k.so", "gfx900,gfx1030"), "yes no error:arch-missing");
}

TEST_F(Launches, AnEmptyCodeObjectHidesAGenericTargetButFromOneHip) {
  put_bundles(sample::bundle({{entry_id("gfx10-3-generic"), sample::code_object_for("gfx10-3-generic")},
                              {entry_id("gfx1030"), sample::code_object(0)}}));
  EXPECT_EQ(runs("/k.so", "gfx1030,gfx1031"), "no yes error:arch-missing");
  EXPECT_EQ(audit("/k.so", "gfx1030"), "error:arch-missing");
  use_hip("6.4.43484");
  EXPECT_EQ(runs("/k.so", "gfx1030"), "yes");
  put_gpus("gfx1030 gfx1031");
  EXPECT_EQ(verdicts(), "unknown yes");

  put_bundles(sample::bundle(
      {{entry_id("gfx9-generic"), sample::code_object(0)}, {entry_id("gfx1030"), sample::code_object_for("gfx1030")}}));
  put_gpus("gfx900 gfx1030");
  EXPECT_EQ(verdicts(), "no no");
  use_hip("7.2.53211");
  EXPECT_EQ(verdicts(), "no yes");
}

TEST_F(Launches, GenericCodeIsJudgedForEachMember) {
  put_bundles(bundle_with("gfx9-generic,gfx11-generic"));
  const auto members = [this] { return runs("/k.so", "gfx900,gfx906,gfx1151,gfx1152"); };
  EXPECT_EQ(members(), "yes no yes yes error:format-not-loaded");
  put_gpus("gfx906");
  EXPECT_THAT(told(), Not(HasSubstr("or newer")));
  use_hip("6.4.43484");
  EXPECT_EQ(members(), "yes yes yes no error:format-not-loaded");
  use_hip("7.0.51831");
  EXPECT_EQ(members(), "yes unknown yes unknown error:load-undecided error:load-undecided");
}

TEST_F(Launches, TheOrderOfGpusIsJudgedForEachBundle) {
  put_bundles(bundle_with("gfx900,gfx1030") + bundle_with("gfx1030"));
  put_gpus("gfx1030 gfx900 gfx1030");
  EXPECT_EQ(verdicts(), "yes gaps gaps");
  EXPECT_THAT(told(), HasSubstr("for the gfx900 before that GPU => hide the gfx900 with HIP_VISIBLE_DEVICES=0,2"));
  put_bundles(bundle_with("gfx900") + bundle_with("gfx1030"));
  EXPECT_EQ(verdicts(), "gaps no no");
}

TEST_F(Launches, AGpuWhoseCodeIsPassedOverHasNone) {
  put_bundles(bundle_with("gfx9-generic,gfx1030"));
  put_gpus("gfx906 gfx1030");
  EXPECT_EQ(verdicts(), "no no");
  use_hip("7.0.51831");
  EXPECT_EQ(verdicts(), "unknown unknown");
}

TEST_F(Launches, SomeRuntimesGoOnPastAGapInACompressedBundle) {
  put_bundles(sample::compressed_bundle(bundle_with("gfx1030"), 2, true));
  put_gpus("gfx900 gfx1030");
  EXPECT_EQ(verdicts(), "no no");
  use_hip("6.3.42134");
  EXPECT_EQ(verdicts(), "no yes");
}

TEST_F(Launches, OnHip60AnyGapOrAThirdArchitectureStopsEveryGpu) {
  use_hip("6.0.32831");
  put_bundles(bundle_with("gfx900,gfx906,gfx1030") + bundle_with("gfx906,gfx1030"));
  put_gpus("gfx1030 gfx900");
  EXPECT_EQ(verdicts(), "no no");
  put_gpus("gfx1030 gfx906 gfx1030");
  EXPECT_EQ(verdicts(), "yes yes yes");
  put_bundles(bundle_with("gfx900,gfx906,gfx1030"));
  put_gpus("gfx1030 gfx906 gfx900");
  EXPECT_EQ(verdicts(), "no no no");
  EXPECT_THAT(told(), HasSubstr("three architectures"));
}

TEST_F(Launches, CodeThatGpusWithAndWithoutEccShareMayServeOnlyOne) {
  put_gpus("gfx90a gfx90a");
  const std::string gfx90a = "simd_count 4\ngfx_target_version 90010\ncapability ";
  put("/sys/class/kfd/kfd/topology/nodes/1/properties", gfx90a + "0");
  put("/sys/class/kfd/kfd/topology/nodes/2/properties", gfx90a + std::to_string(1U << 26U));
  put_library("/k.so", "gfx90a");
  EXPECT_EQ(verdicts(), "unknown unknown");
  EXPECT_THAT(told(), HasSubstr("hide the gfx90a:sramecc-:xnack- with HIP_VISIBLE_DEVICES=1"));
  put_library("/k.so", "gfx90a:sramecc+,gfx90a:sramecc-");
  EXPECT_EQ(verdicts(), "yes yes");
}

TEST_F(Launches, AManagedVariableMakesItsOwnBundlesGapFatal) {
  put_bundles(bundle_with("gfx900,gfx1030", "v.managed") + bundle_with("gfx1030"));
  EXPECT_EQ(runs("/k.so", "gfx900"), "yes warning:arch-partial");
  put_bundles(bundle_with("gfx900,gfx1030") + bundle_with("gfx1030", "v.managed"));
  EXPECT_EQ(runs("/k.so", "gfx900,gfx1030"), "no yes warning:arch-partial error:format-not-loaded");
  put_gpus("gfx1030 gfx900 gfx1030");
  EXPECT_EQ(verdicts(), "yes no no");
  EXPECT_THAT(told(), HasSubstr(", in a bundle with a __managed__ variable"));
  AuditQuery query{{outside("/k.so")}, GivenText{"--expect", "gfx900"}, {}};
  query.rules.allow_partial = true;
  EXPECT_EQ(codes_of(run_audit(options, query).findings), "error:format-not-loaded");
}

TEST_F(Launches, AManagedVariableMayStartTheRuntimeBeforeAnotherBundleComes) {
  put_bundles(bundle_with("gfx900,gfx1030", "v.managed") + bundle_with("gfx1030"));
  put_gpus("gfx1030 gfx900");
  EXPECT_EQ(verdicts(), "yes gaps");
  use_hip("6.4.43484");
  EXPECT_EQ(verdicts(), "gaps gaps");
  use_hip("6.0.32831");
  EXPECT_EQ(verdicts(), "unknown no");
  put_gpus("gfx900 gfx1030");
  EXPECT_THAT(told(), testing::AllOf(HasSubstr("gives up on /k.so"), Not(HasSubstr("__managed__"))));
}

TEST_F(Launches, CodeWithoutItsSymbolsOrItsLinkIsNotLoaded) {
  const auto with_segments = [](const std::vector<sample::ElfSection>& sections) {
    return sample::patched(sample::elf(224, sample::gfx942_flags, sections), 56, 1, 2);
  };
  put_bundles(sample::bundle({{entry_id("gfx942"), with_segments({{".symtab", std::string(24, '\0'), 2}})}}));
  put_program("/app", {{"/k.so"}});
  EXPECT_EQ(runs("/app", "gfx942"), "yes");
  put_bundles(sample::bundle({{entry_id("gfx942"), with_segments({})}}));
  EXPECT_EQ(runs("/app", "gfx942"), "no error:format-not-loaded");
  EXPECT_EQ(audit("/k.so", "gfx942"), "error:format-not-loaded");
  put_library("/loose/host.so", "");
  put("/loose/k.hsaco", sample::patched(sample::code_object_for("gfx942"), 16, 1, 2));
  EXPECT_EQ(runs("/loose/host.so|/loose/k.hsaco", "gfx942"), "no error:format-not-loaded");
}

TEST_F(Launches, ALinkThatLeftOutRdcCodeIsAGap) {
  const auto put_linked = [this](const std::string& imports) {
    const std::string names = '\0' + imports + '\0';
    put("/k.so",
        sample::linked(sample::host_library({{".dynsym", std::string(24, '\0'), 11, 2},
                                             {".dynstr", names, 3},
                                             {"llvm_offload_entries", sample::patched(std::string(56, '\0'), 10, 4, 2)},
                                             {".hip_fatbin", bundle_with("gfx942")}}),
                       "k.so", {{hip_soname}}));
  };
  put_linked("__hipPopCallConfiguration __hipRegisterTexture");
  EXPECT_EQ(audit("/k.so", "gfx942"), "");
  put_linked("__hipPopCallConfiguration");
  EXPECT_EQ(audit("/k.so", "gfx942"), "error:arch-missing");
  use_hip("6.0.32831");
  put_gpus("gfx942");
  EXPECT_EQ(verdicts(), "gaps");
  EXPECT_THAT(told(), HasSubstr("-fgpu-rdc --hip-link"));
}

TEST_F(Launches, OnlyTheLibrariesOfAPoolThatAProgramLinksCount) {
  put_library("/env/gfx900/libk.so", "gfx900");
  put_library("/env/gfx1030/libk.so", "gfx1030");
  put_library("/env/gfx900/plugin.so", "", {{"libk.so"}, "$ORIGIN"});
  EXPECT_EQ(runs("/env", "gfx900,gfx1030"), "yes yes");
  put_library("/env/app.so", "", {{"libk.so"}, "$ORIGIN/gfx900"});
  EXPECT_EQ(runs("/env", "gfx900,gfx1030"), "yes no error:arch-missing");

  put_bundles(bundle_with("gfx900", "v.managed"), "/both/libk_gfx900.so");
  put_bundles(bundle_with("gfx1030"), "/both/libk_gfx1030.so");
  put_library("/both/app.so", "", {{"libk_gfx900.so", "libk_gfx1030.so"}, "$ORIGIN"});
  EXPECT_EQ(runs("/both", "gfx900,gfx1030"), "yes no error:format-not-loaded");
}

TEST_F(Launches, AGpuThatOnlyHsaKnowsKeepsItsIndex) {
  put_library("/k.so", "gfx1030");
  put_gpus("gfx950 gfx1030");
  use_hip("6.3.42134");
  EXPECT_THAT(told(), HasSubstr("HIP_VISIBLE_DEVICES=0"));
  use_hip("6.4.43484");
  EXPECT_THAT(told(), HasSubstr("HIP_VISIBLE_DEVICES=1"));
  set("HIP_VISIBLE_DEVICES", "0");
  EXPECT_EQ(verdicts(), "no");
  set("HIP_VISIBLE_DEVICES", "1");
  EXPECT_EQ(verdicts(), "yes");
  EXPECT_THAT(audit("/k.so", "native"), Not(HasSubstr("error:device-not-drivable")));
}

TEST_F(Launches, EagerLoadingMakesAnyGapFatalForEveryGpu) {
  put_bundles(bundle_with("gfx900,gfx1030") + bundle_with("gfx1030"));
  put_gpus("gfx1030 gfx900");
  for (const char* zero : {"0", "", "false", "true"}) {
    set("HIP_ENABLE_DEFERRED_LOADING", zero);
    EXPECT_EQ(verdicts(), "no no") << zero;
  }
  EXPECT_EQ(runs("/k.so", "gfx1030"), "yes");
  set("HIP_ENABLE_DEFERRED_LOADING", "1");
  EXPECT_EQ(verdicts(), "yes gaps");
}

TEST_F(Launches, ForcedSpirvPassesOverTheCodeOfBundles) {
  put_bundles(bundle_with("gfx1030"));
  put("/spirv.so",
      sample::linked(
          sample::host_library(
              {{".hip_fatbin", sample::bundle({{entry_id("gfx1030"), sample::code_object_for("gfx1030")},
                                               {"hip-spirv64-amd-amdhsa--amdgcnspirv",
                                                std::string("\x03\x02\x23\x07") + std::string(60, '\0')}})}}),
          "spirv.so", {{hip_soname}}));
  put("/bare/k.hsaco", sample::code_object_for("gfx1030"));
  put_library("/bare/host.so", "");
  set("HIP_FORCE_SPIRV_CODEOBJECT", "true");
  EXPECT_EQ(runs("/k.so", "gfx1030"), "no error:format-not-loaded");
  put_program("/app", {{"/spirv.so"}});
  EXPECT_EQ(runs("/app", "gfx1030"), "unknown error:load-undecided");
  EXPECT_EQ(runs("/bare", "gfx1030"), "yes");
  use_hip("6.3.42134");
  EXPECT_EQ(runs("/k.so", "gfx1030"), "yes");
}

TEST_F(Launches, ASpaceCountsInTheRealPath) {
  put_bundles(bundle_with("gfx1030"), "/my disk/k.so");
  put_link("/k.so", "my disk/k.so");
  put_gpus("gfx1030");
  EXPECT_EQ(verdicts(), "yes");
  use_hip("6.2.41134");
  EXPECT_EQ(verdicts(), "no");
  EXPECT_THAT(told(), HasSubstr("use HIP 6.4 or newer"));
}

TEST_F(Launches, TheFirstVariableThatIsSetNamesTheTemporaryFolder) {
  need_linux_for("its own variables");
  put("/file");
  const auto closed = [](const Strings& environment) {
    return runtime_settings({"", environment}).closed_temporary_folder.value_or(GivenText{}).origin;
  };
  EXPECT_EQ(closed({"TMPDIR=" + outside("/"), "TMP=" + outside("/none")}), "");
  EXPECT_EQ(closed({"TEMP=" + outside("/none")}), "TEMP");
  EXPECT_EQ(closed({"TMPDIR=" + outside("/file")}), "TMPDIR");
  set("TMPDIR", "/none");
  EXPECT_FALSE(runtime_settings(options.machine).closed_temporary_folder);
}

TEST_F(Launches, OnlyAKernelThatCallsTheHostNeedsAtomics) {
  put_gpus("gfx1030! gfx1030");
  put_bundles(bundle_with("gfx1030"));
  EXPECT_EQ(verdicts(), "yes yes");
  put_bundles(sample::compressed_bundle(bundle_with("gfx900,gfx1030", "k.kd", "hidden_hostcall_buffer"), 3, true));
  EXPECT_EQ(verdicts(), "gaps yes");
  EXPECT_EQ(codes_of(here().findings), "warning:kernels-refused");
  put("/sys/class/kfd/kfd/topology/nodes/1/io_links/0/properties", "node_to 2\nflags 13");
  EXPECT_EQ(verdicts(), "yes yes");
}

TEST_F(Launches, AKernelIsMissedOnlyInTheCodeThatTheGpuGets) {
  const MissingKernel kernel{"k", {{"gfx11-generic"}}, {{"gfx1100"}}};
  EXPECT_FALSE(lacks_kernel(kernel, {"gfx1100"}, {}));
  EXPECT_TRUE(lacks_kernel(kernel, {"gfx1101"}, {}));
  EXPECT_TRUE(lacks_kernel({"k", kernel.kept_for, kernel.targets}, {"gfx1100"}, {}));
  const Runtime hip64{Version{6, 4}};
  EXPECT_TRUE(lacks_kernel(kernel, {"gfx1100"}, hip64));
  EXPECT_FALSE(lacks_kernel({"k", kernel.kept_for, kernel.targets}, {"gfx1100"}, hip64));
  EXPECT_FALSE(lacks_kernel({"k", kernel.targets, kernel.kept_for, true}, {"gfx1100"}, hip64));
}

TEST_F(Launches, TheKpackVariablesNameTheArchives) {
  use_hip("7.16.1");
  put("/k.so", sample::linked(sample::kpack_library("own_@GFXARCH@.kpack"), "k.so", {{hip_soname}}));
  put("/own_gfx942.kpack", sample::kpack_archive("gfx942", {"lib#0"}));
  put("/other.kpack", sample::kpack_archive("gfx950", {"lib#0"}));
  const auto both = [this] { return runs("/k.so", "gfx942,gfx950"); };
  EXPECT_EQ(both(), "yes no error:arch-missing");
  set("ROCM_KPACK_PATH_PREFIX", "/none.kpack:/other.kpack");
  EXPECT_EQ(both(), "yes yes");
  set("ROCM_KPACK_PATH", "/other.kpack");
  EXPECT_EQ(both(), "no yes error:arch-missing");
  put_gpus("gfx942");
  EXPECT_THAT(told(), HasSubstr("unset ROCM_KPACK_PATH"));
  EXPECT_THAT(
      codes_of(
          run_audit(options, {{outside("/k.so"), outside("/own_gfx942.kpack")}, GivenText{"--expect", "native"}, {}})
              .findings),
      HasSubstr("error:load-undecided"));
  set("ROCM_KPACK_DISABLE", "0");
  EXPECT_EQ(runs("/k.so", "gfx950"), "yes");
  set("ROCM_KPACK_DISABLE", "no");
  EXPECT_EQ(runs("/k.so", "gfx950"), "no error:format-not-loaded");
}

TEST_F(Launches, DebiansFallbacksAreKnownByThePackagesRecord) {
  need_linux_for("symbolic links");
  const std::string folder = "/usr/lib/x86_64-linux-gnu";
  put_runtime(folder, "5.7.31921");
  set("LD_LIBRARY_PATH", folder);
  put_library(folder + "/librocblas.so.0", "gfx900,gfx1030");
  for (const char* arch : {"gfx900", "gfx1030"}) put_kernel_folder(folder + "/rocblas/library", arch);
  put_library("/k.so", "gfx900,gfx1012,gfx1031");
  const auto with_record = [&](const std::string& version, const std::string& path, const std::string& on) {
    put("/var/lib/dpkg/status", "Package: libamdhip64-5\nStatus: install ok installed\nVersion: " + version + "\n");
    return runs(path, on);
  };
  EXPECT_EQ(with_record("5.7.1-6+deb13u1", "/k.so", "gfx906,gfx90c,gfx1010,gfx1036"),
            "yes yes no yes error:arch-missing");
  EXPECT_EQ(with_record("5.7.1-3", folder + "/librocblas.so.0", "gfx1032"), "yes");
  EXPECT_THAT(with_record("5.7.1-3", folder + "/librocblas.so.0", "gfx906"), testing::StartsWith("no "));
  EXPECT_EQ(with_record("5.2.3-12ubuntu1", "/k.so", "gfx1036"), "yes");
  EXPECT_EQ(with_record("5.2.3-8+deb12u1", "/k.so", "gfx1036"), "no error:arch-missing");
  put_runtime("/opt/rocm/lib", "5.7.31921");
  set("LD_LIBRARY_PATH", "/opt/rocm/lib");
  EXPECT_EQ(with_record("5.7.1-3", "/k.so", "gfx1036"), "no error:arch-missing");
}

TEST_F(Launches, AnOverrideMindsTheRegisterFile) {
  const auto advice = [this](const std::string& gpu, const std::string& archs) {
    put_bundles(bundle_with(archs));
    return result_of("/k.so", gpu).gpus.at(0).workaround.value_or("none").rendered();
  };
  for (const char* small : {"gfx1103", "gfx1150"}) {
    EXPECT_THAT(advice(small, "gfx1100,gfx1102"), testing::AllOf(HasSubstr("=11.0.2"), Not(HasSubstr("may fail"))));
    EXPECT_THAT(advice(small, "gfx1100"), testing::AllOf(HasSubstr("=11.0.0"), HasSubstr("some kernels may fail")));
  }
  EXPECT_THAT(advice("gfx1151", "gfx1102,gfx1150,gfx1101"), HasSubstr("=11.0.1"));
  EXPECT_THAT(advice("gfx1152", "gfx1102,gfx1150"), HasSubstr("=11.5.0"));
  EXPECT_EQ(advice("gfx1103", "gfx1150"), "none");
  put_bundles(bundle_with("gfx1100"));
  set("HSA_OVERRIDE_GFX_VERSION", "11.0.0");
  EXPECT_EQ(runs("/k.so", "gfx1151"), "yes warning:override-active");
  EXPECT_EQ(runs("/k.so", "gfx1103"), "yes warning:override-active warning:override-registers");
}

}  // namespace
}  // namespace rocmprobe
