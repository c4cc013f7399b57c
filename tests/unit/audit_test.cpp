// The audit's verdicts on releases that are written as tar files.
#include "coverage/audit/audit.hpp"

#include "../audit/in_memory.hpp"
#include "artifacts/file_names.hpp"
#include "commands/audit.hpp"
#include "core/arch_names.hpp"
#include "core/hip_abi.hpp"
#include "core/target_list.hpp"
#include "coverage/audit/pairing.hpp"
#include "coverage/findings/rebuild_advice.hpp"
#include "formats/gpu_code/code_object.hpp"
#include "formats/host_code/kernels.hpp"
#include "report/findings_text.hpp"
#include "report/markdown.hpp"
#include "sample_bytes.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace sample;

// Each is "PATH ARCHS", and a library unless it ends in .co. ARCHS may be "host", for none. Links are as tar() takes
// them.
Parts release(const Strings& files) {
  Parts parts;
  for (const std::string& file : files) {
    const std::string name = file.substr(0, file.find(' '));
    const std::string archs = file.substr(name.size() + 1);
    if (contains(archs, ">")) {
      parts.push_back({file, ""});
    } else {
      parts.push_back({name, archs == "cut"           ? "\177ELF"
                             : archs == "host"        ? host_library({})
                             : ends_with(name, ".co") ? code_object_for(archs)
                                                      : library_for(archs)});
    }
  }
  return parts;
}

// Each finding's code, file and targets.
std::string in_brief(const Audit& audit) {
  Strings lines;
  for (const Finding& finding : audit.findings)
    lines.push_back(join(words(code_name(finding.code) + " " + finding.file + " " + join(finding.archs, ",")), " "));
  return join(lines, "; ");
}

Audit audit_of(const Parts& files, const std::string& expected, bool allow_partial = false) {
  return judge_inventory(scan_memory(tar(files), false, "t"), {ids_of(parse_target_list(expected, "a test"))},
                         {allow_partial});
}

std::string verdict(const Strings& files, const std::string& expected) {
  return in_brief(audit_of(release(files), expected));
}

std::string change(const Strings& old, const Strings& now, bool allow_partial = false) {
  const Inventory baseline = scan_memory(tar(release(old)), false, "old");
  return in_brief(judge_inventory(scan_memory(tar(release(now)), false, "new"), {}, {allow_partial}, &baseline));
}

std::string change_of_parts(const Parts& old, const Parts& now) {
  const Inventory baseline = scan_memory(tar(old), false, "old");
  return in_brief(judge_inventory(scan_memory(tar(now), false, "new"), {}, {}, &baseline));
}

std::string levels_of(const Parts& files, const std::string& expected) {
  return codes_of(audit_of(files, expected).findings);
}

TEST(Verdict, EveryBundleCountsUnlessOneIsEnough) {
  const Parts files = release({"k.so gfx942 gfx950"});
  EXPECT_EQ(in_brief(audit_of(files, "gfx950")), "arch-missing t!k.so gfx950");
  EXPECT_EQ(in_brief(audit_of(files, "gfx950", true)), "");
  EXPECT_EQ(in_brief(audit_of(files, "gfx90a", true)), "arch-missing t!k.so gfx90a");
}

TEST(Pools, EachFolderHasItsOwn) {
  const std::string both = "gfx942,gfx950";
  EXPECT_EQ(verdict({"a/x.co gfx942", "a/y.co gfx950", "b/x.co gfx942", "b/y.co gfx90a"}, both),
            "arch-missing t!b gfx950");
  EXPECT_EQ(verdict({"a/x.co gfx942", "a/y.co gfx950", "b/c/x.co gfx942", "b/c/y.co gfx942"}, both),
            "arch-missing t!b/c gfx950");
  EXPECT_EQ(verdict({"a/x.co gfx942", "a/y.co gfx950", "b/x.co -> ../a/x.co", "b/y.co gfx950"}, both), "");
}

TEST(Pools, ASubfolderForOneProcessorBelongsToItsParent) {
  const std::string both = "gfx942,gfx950";
  EXPECT_EQ(verdict({"k/mi300/gemm/x.co gfx942", "k/mi350/conv/x.co gfx950"}, both), "");
  EXPECT_EQ(verdict({"librocblas.so " + both, "rocblas/library/x.co gfx942", "other/x.co gfx950"}, "gfx950"),
            "arch-missing t!rocblas/library gfx950");
}

TEST(Pools, FoldersThatDifferOnlyByAFamilyAreOne) {
  const Parts files{
      {"images/amd-gfx942/flash/k.aks2", aks2({code_object_for("gfx942")})},
      {"images/amd-gfx120x/flash/k.aks2", aks2({code_object_for("gfx1200"), code_object_for("gfx1201")})}};
  EXPECT_EQ(in_brief(audit_of(files, "gfx942,gfx1201")), "");
  EXPECT_EQ(in_brief(audit_of(files, "gfx950")), "arch-missing t!images gfx950");
}

TEST(Pools, APackageSharesOneOnlyIfItIsNamedForAnArchitecture) {
  const std::string gfx942 = zip(release({"k.co gfx942"}));
  const std::string gfx950 = zip(release({"k.co gfx950"}));
  EXPECT_EQ(in_brief(audit_of({{"a.whl", gfx942}, {"b.whl", gfx950}}, "gfx950")), "arch-missing t!a.whl!k.co gfx950");
  EXPECT_EQ(in_brief(audit_of({{"k_gfx942.whl", gfx942}, {"k_gfx950.whl", gfx950}}, "gfx942,gfx950")), "");
}

TEST(Pools, AFileThatCannotBeReadPutsOnlyItsOwnInDoubt) {
  const Strings files{"a/x.co gfx942", "a/y.co gfx90a", "a/z.co cut", "b/x.co gfx942", "b/y.co gfx90a"};
  EXPECT_EQ(verdict(files, "gfx950"), "arch-missing t!b gfx950; file-unreadable t!a/z.co");
}

TEST(Pools, AFileThatIsNamedForNoArchitectureShouldHaveAll) {
  EXPECT_EQ(verdict({"x_gfx942.co gfx942", "gfx950/x.co gfx950", "shared.co gfx942"}, "gfx942,gfx950"),
            "pool-file-incomplete t!shared.co gfx950");
  EXPECT_EQ(verdict({"x_gfx942.co gfx942", "a.co gfx950", "b.co gfx950"}, "gfx942,gfx950"), "");
}

TEST(Pools, AFileThatIsNamedForAGpuShouldHaveIt) {
  EXPECT_EQ(verdict({"gfx942/x.co gfx942", "gfx950/x.co gfx942", "gfx950/y.co gfx950"}, "gfx942,gfx950"),
            "pool-file-incomplete t!gfx950/x.co gfx950");
  EXPECT_EQ(levels_of(release({"x_gfx942.co gfx942", "x_gfx950.co gfx942", "y_gfx950.co gfx950"}), "gfx950"),
            "error:pool-file-incomplete");
  EXPECT_EQ(verdict({"x_gfx90a.co gfx90a:xnack-", "y_gfx90a.co gfx90a:xnack+"}, "gfx90a"), "");
}

TEST(Pools, AGpuGetsTheLibraryThatIsNamedMostCloselyForIt) {
  const std::string other = "libk_gfx942.so gfx942,gfx1101";
  for (const std::string family : {"gfx110X", "gfx11", "gfx11-generic"}) {
    const std::string lacking = "libk_" + family + ".so gfx1100";
    EXPECT_EQ(verdict({other, lacking}, "gfx1101"), "arch-missing t!libk_*.so gfx1101") << family;
    EXPECT_EQ(verdict({other, lacking, "libk_gfx1101.so gfx1101"}, "gfx1101"), "") << family;
  }
  EXPECT_EQ(verdict({other, "libk_gfx115X.so gfx1150"}, "gfx1101"), "");
}

TEST(Packages, OneWithBinariesAndNoGpuCodeIsNamedBesideOthers) {
  const Part good{"linux/k.whl", zip(release({"k.so gfx942"}))};
  const Part host_only{"windows/k.zip", zip({{"k", host_library({})}})};
  const Part scripts{"tools.whl", zip({{"bin/k", "import k"}})};
  EXPECT_EQ(in_brief(audit_of({good, host_only, scripts}, "gfx942")), "package-host-only t!windows/k.zip gfx942");
  EXPECT_EQ(in_brief(audit_of({{"k.so", library_for("gfx942")}, host_only}, "gfx942")), "");
}

// The findings on a package with these files, beside one that has GPU code.
std::string beside(const std::string& good, const std::string& name, const Parts& files = release({"k.so host"})) {
  return levels_of({{good, zip(release({"k.so gfx942"}))}, {name, zip(files)}}, "gfx942");
}

TEST(Packages, OneWithoutGpuCodeFailsIfAnotherBuildOfItsReleaseHasSome) {
  const std::pair<const char*, const char*> builds[] = {
      {"k_ext-1.0-cp311-cp311-linux_x86_64.whl", "other/K.Ext-1.0.0-2-cp312-abi3-manylinux_2_28_x86_64.whl"},
      {"k-1.0+rocm6.4-cp312-cp312-linux_x86_64.whl", "k-1.0+rocm7.2-cp312-cp312-win_amd64.whl"},
      {"k-1.0-cp311-cp311-linux_aarch64.whl", "k-1.0-cp312-cp312-linux_aarch64.whl"},
      {"arm-1.0-cp311-cp311-linux_x86_64.whl", "arm-1.0-cp312-cp312-linux_x86_64.whl"},
      {"libk1_1.0-1~22.04_amd64.deb", "libk1_2%3a1.0-1~24.04_amd64.deb"},
      {"k-2d-1.0-1.el8.x86_64.rpm", "k-2d-1.0-1.el9.x86_64.rpm"},
      {"k_1.0-1_amd64.deb", "k-1.0-1.fc42.x86_64.rpm"},
      {"k-1.0-rocm63_py311h0a1b2c3_0.conda", "k-1.0-rocm63_py312hfedcba9_0.tar.bz2"},
      {"k-v1.0-linux-x86_64-gfx942.tar.gz", "k-v1.0-win-x64-rocm.zip"},
      {"k-b7500-ubuntu22.04.tgz", "k-b7500-ubuntu24.04.tgz"},
      {"k_1.0-1_amd64.deb", "k-rocm7.2_1.0-1_amd64.deb"},
      {"k-1.0-jammy.tar.gz", "k-1.0-noble.tar.gz"},
      {"k-1.0-almalinux8.tgz", "k-1.0-azurelinux3.tgz"},
      {"k-ubuntu22.04-1.0.tgz", "k-ubuntu24.04-1.0.tgz"},
      {"k-ubuntu-22.04-1.0.tgz", "k-ubuntu-24.04-1.0.tgz"},
      {"k-linux-x86_64.tar.gz", "k-windows.zip"},
      {"cuda-k-1.0-jammy.tgz", "cuda-k-1.0-noble.tgz"},
      {"k-1.0+gabc1234-cp311-cp311-linux_x86_64.whl", "k-1.0+gabc1234.d20261230-cp312-cp312-linux_x86_64.whl"},
      {"k-1.0.0rc1-cp311-cp311-linux_x86_64.whl", "k_1.0.0~rc1-1_amd64.deb"},
      {"k-1.0-cp311-cp311-linux_x86_64.whl", "k-1.0+rocm7.2-cp311-cp311-linux_x86_64.whl"}};
  for (const auto& [good, name] : builds) EXPECT_EQ(beside(good, name), "error:package-host-only") << name;
}

TEST(Packages, AnotherReleaseVariantOrPlatformOnlyWarns) {
  const std::pair<const char*, const char*> builds[] = {
      {"k-1.0-cp312-cp312-linux_x86_64.whl", "k-1.1-cp312-cp312-linux_x86_64.whl"},
      {"k-1.0-cp312-cp312-linux_x86_64.whl", "k_tools-1.0-cp312-cp312-linux_x86_64.whl"},
      {"k-1.0-cp312-cp312-linux_x86_64.whl", "k-1.0+cpu-cp312-cp312-linux_x86_64.whl"},
      {"k-1.0+rocm7.2-cp312-cp312-linux_x86_64.whl", "k-1.0+cu124-cp312-cp312-linux_x86_64.whl"},
      {"k-1.0-cp312-cp312-linux_x86_64.whl", "k-1.0-cp312-cp312-manylinux2014_aarch64.whl"},
      {"k_1.0-1_amd64.deb", "k_1.0-1_arm64.deb"},
      {"k-1.0-1.x86_64.rpm", "k-1.0-1.src.rpm"},
      {"k-1.0-rocm_py312_0.conda", "k-1.0-cpu_py312_0.conda"},
      {"linux-64/k-1.0-py312_0.conda", "linux-aarch64/k-1.0-py312_0.conda"},
      {"k-b7500-bin-ubuntu-rocm-x64.zip", "k-b7500-bin-ubuntu-x64.zip"},
      {"hip_k-1.0-cp312-cp312-linux_x86_64.whl", "hip_k-1.0+cpu-cp312-cp312-linux_x86_64.whl"}};
  for (const auto& [good, name] : builds) EXPECT_EQ(beside(good, name), "warning:package-host-only") << name;
}

TEST(Packages, OnlyAWheelForAPlatformWithRocmNeedsBinaries) {
  const std::string good = "k-1.0-cp311-cp311-linux_x86_64.whl";
  const Parts python{{"k/__init__.py", "import os"}};
  EXPECT_EQ(beside(good, "k-1.0-cp312-cp312-linux_x86_64.whl", python), "error:package-host-only");
  for (const char* name : {"k-1.0-py3-none-any.whl", "k-1.0-cp312-cp312-macosx_11_0_x86_64.whl", "k-1.0.tar.gz"})
    EXPECT_EQ(beside(good, name, python), "") << name;
  EXPECT_EQ(beside("k-1.0+rocm7-cp311-cp311-linux_x86_64.whl", "k-1.0+rocm7-py3-none-any.whl", python),
            "error:package-host-only");
  EXPECT_EQ(beside(good, "k-1.0.zip", {{"k-1.0/PKG-INFO", "Name: k"}, {"k-1.0/tests/program", host_library({})}}),
            "warning:package-host-only");
}

TEST(Packages, CodeThatCameReadyMadeDoesNotShowThatHipWasOn) {
  const std::string good = "k-1.0-cp311-cp311-linux_x86_64.whl";
  const std::string name = "k-1.0-cp312-cp312-linux_x86_64.whl";
  for (const char* file : {"k.co gfx942", "lib/librocrand.so.1 gfx942", "k.libs/libmagma-1a2b3c4d.so gfx942"})
    EXPECT_EQ(beside(good, name, release({file})), "error:package-host-only") << file;
  EXPECT_EQ(beside(good, name, release({"k.so cut"})), "error:file-unreadable");
}

Part packed_as(const std::string& name, const Strings& files) { return {name, zip(release(files))}; }

const std::string cp311 = "k-1.0-cp311-cp311-linux_x86_64.whl";
const std::string cp312 = "k-1.0-cp312-cp312-linux_x86_64.whl";

TEST(Packages, ABinaryMustHaveGpuCodeIfItsCounterpartHas) {
  const std::string bundled = "k/lib/libtorch_hip.so gfx942";
  const std::pair<std::string, std::string> counterparts[] = {
      {"k/_C.cpython-311-x86_64-linux-gnu.so", "k/_C.cp312-win_amd64.pyd"},
      {"k-1.0/lib/libk.so.1", "usr/lib64/libk.so.1.0"},
      {"lib/libk.so", "bin/K.dll"},
      {"bin/k", "k.exe"}};
  for (const auto& [good, lacking] : counterparts) {
    const Audit audit = audit_of(
        {packed_as(cp311, {good + " gfx942", bundled}), packed_as(cp312, {lacking + " host", bundled})}, "gfx942");
    ASSERT_EQ(codes_of(audit.findings), "error:package-host-only") << lacking;
    EXPECT_THAT(shown(audit.findings[0].message), HasSubstr(lacking + " has no GPU code, though"));
  }
  const Strings both{"k/cpu/_C.so host", "k/rocm/_C.so gfx942"};
  EXPECT_EQ(levels_of({packed_as(cp311, both), packed_as(cp312, both)}, "gfx942"), "");
  EXPECT_EQ(levels_of({packed_as(cp311, {"_C.so gfx942", bundled}), packed_as(cp312, {"_C.so gfx942"})}, "gfx942"), "");
  EXPECT_EQ(levels_of({packed_as(cp311, {"_C.so gfx942"}),
                       packed_as("k-1.1-cp312-cp312-linux_x86_64.whl", {"_C.so host", bundled})},
                      "gfx942"),
            "warning:package-host-only");
}

TEST(Packages, TheOtherPartsOfASplitReleaseDoNotFail) {
  const Part whole = packed_as("k-1.0-Linux.tgz", {"bin/k host", "lib/libk.so gfx942", "lib/libz.so host"});
  const auto with = [&whole](const std::string& name, const Strings& files) {
    return levels_of({whole, packed_as(name, files)}, "gfx942");
  };
  EXPECT_EQ(with("k-1.0.tar.gz", {"third_party/tool host"}), "warning:package-host-only");
  EXPECT_EQ(with("k-1.0-Linux-tools.deb", {"bin/tool host", "lib/libz.so host"}), "warning:package-host-only");
  EXPECT_EQ(with("k-1.0-extras.tgz", {"bin/k host", "lib/libextra.so gfx942"}), "");
  EXPECT_EQ(levels_of({packed_as("k-1.0.tgz", {"libk.so host", "libj.so gfx942"}),
                       packed_as("k-1.0-addon.tgz", {"libk_rocm70.so gfx942", "libk_gfx942.so gfx942"})},
                      "gfx942"),
            "");
  // It is the same package, but for the library that HIP builds.
  EXPECT_EQ(with("k-1.0-noble.tgz", {"lib/libz.so host"}), "error:package-host-only");
  EXPECT_EQ(with("k-1.0-win64.zip", {"k.exe host", "vcruntime140.dll host"}), "error:package-host-only");
}

TEST(Packages, AnyVerdictFailsOneThatWasBuiltWithHipOffAndAListingWarns) {
  const Inventory inventory =
      scan_memory(tar({packed_as(cp311, {"_C.so gfx942"}), packed_as(cp312, {"_C.so host"})}), false);
  Question for_hip;
  for_hip.for_hip = {{7, 2}};
  EXPECT_EQ(codes_of(judge_inventory(inventory, for_hip, {}).findings), "error:package-host-only");
  EXPECT_EQ(codes_of(judge_inventory(inventory, {}, {false, true}).findings), "error:package-host-only");
  EXPECT_EQ(codes_of(judge_inventory(inventory, {}, {}, &inventory).findings), "error:package-host-only");
  EXPECT_EQ(codes_of(judge_inventory(inventory, {}, {}).findings), "warning:package-host-only");
}

TEST(Pools, WhatIsNamedForAnExpectedGpuMustHaveGpuCode) {
  const std::string both = "gfx942,gfx1100";
  const std::string full = "libk_gfx942.so " + both;
  EXPECT_EQ(verdict({full, "libk_gfx1100.so host"}, both), "pool-file-incomplete t!libk_gfx1100.so gfx1100");
  EXPECT_EQ(verdict({"gfx942/k " + both, "gfx110X/k host"}, both), "pool-file-incomplete t!gfx110X/k gfx1100");
  EXPECT_EQ(verdict({"libk_rocm62.so " + both, "libk_rocm64.so host"}, both), "pool-file-incomplete t!libk_rocm64.so");
  EXPECT_EQ(verdict({"rocm-6.2/libk.so " + both, "rocm-6.4/libk.so host"}, both), "");
  EXPECT_EQ(verdict({full, "libk_gfx1100.so host"}, "gfx942"), "");
  EXPECT_EQ(verdict({full, "libk_gfx110X.so host", "libk_gfx1100.so gfx1100"}, both), "");
  EXPECT_EQ(verdict({full, "gfx942/tool host", "gfx1100/tool host"}, both), "");
  const Parts packages{packed_as("k-1.0-gfx942.tgz", {"k.so " + both}), {"k-1.0-gfx1100.tgz", zip({{"README", "k"}})}};
  EXPECT_EQ(in_brief(audit_of(packages, both)), "pool-file-incomplete t!k-1.0-gfx1100.tgz gfx1100");
  EXPECT_EQ(in_brief(audit_of(packages, "gfx942")), "");
}

TEST(Verdict, CodeInDataDoesNotStandInForKernelsAndTheMessageSaysSo) {
  Inventory inventory = scan_memory(library_for("gfx942 gfx942,gfx1100"), false);
  inventory.binaries.at(0).contents.bundles.at(1).is_embedded = true;
  const Findings findings = judge_inventory(inventory, {{{"gfx1100"}}}, {}).findings;
  EXPECT_THAT(shown(findings.at(0).message), HasSubstr("has no code for gfx1100 in its own kernels (only the code"));
}

Parts kernel_folder(const std::string& folder, Parts more = {}) {
  more.push_back({folder + "/TensileLibrary_lazy_gfx942.dat", "\x80"});
  more.push_back({folder + "/Kernels.so-000-gfx942.hsaco", code_object_for("gfx942")});
  return more;
}

TEST(AbsentFolder, RocblasCannotBeJudgedAndAnOptionalLibraryWarns) {
  for (const char* name : {"lib/librocblas.so.5", "bin/ROCBLAS.DLL", "k.libs/librocblas-1a2b3c4d.so.5"}) {
    const Findings findings = audit_of({{name, library_for("gfx942")}}, "gfx942").findings;
    EXPECT_EQ(codes_of(findings), "error:kernel-folder-absent") << name;
    EXPECT_EQ(exit_status(findings), Exit::cannot_tell) << name;
  }
  for (const char* name : {"libhipblaslt.so.1", "libhipsparselt.so.0", "libhipblaslt.dll"})
    EXPECT_EQ(levels_of({{"k.so", library_for("gfx942")}, {name, host_library({})}}, "gfx942"),
              "warning:kernel-folder-absent");
  EXPECT_EQ(verdict({"k.so gfx942", "librocblas.so -> k.so.5", "k.so.5 gfx942"}, "gfx942"), "");

  AuditRules rules;
  rules.is_being_built = true;
  const Inventory linked_now = scan_memory(library_for("gfx942"), false, "librocblas.so.5");
  EXPECT_EQ(in_brief(judge_inventory(linked_now, {{{"gfx942"}}}, rules)), "");
}

TEST(AbsentFolder, OnlyOneThatTheLibraryWouldFindCounts) {
  const std::string absent = "error:kernel-folder-absent";
  const auto with = [](const std::string& folder, const Strings& files) {
    return levels_of(kernel_folder(folder, release(files)), "gfx942");
  };
  EXPECT_EQ(with("bin/rocblas/library", {"bin/rocblas.dll gfx942"}), "");
  EXPECT_EQ(with("share/rocblas/library", {"lib/librocblas.so gfx942"}), absent);
  EXPECT_EQ(with("share/rocblas/library", {"lib/librocblas.so gfx942", "lib/rocblas -> ../share/rocblas"}), "");
  EXPECT_EQ(with("k.libs/rocblas/library", {"k.libs/librocblas-1a2b3c4d.so.5 gfx942"}), absent);
  EXPECT_EQ(with("opt/rocm/lib/rocblas/library", {"k.libs/librocblas-1a2b3c4d.so.5 gfx942"}), "");

  const Parts library = release({"lib/librocblas.so gfx942"});
  const Part lacking{"a.whl", zip(library)};
  EXPECT_EQ(levels_of({lacking, {"b.whl", zip(kernel_folder("lib/rocblas/library"))}}, "gfx942"), "");
  EXPECT_EQ(levels_of({lacking, {"b.whl", zip(kernel_folder("lib/rocblas/library", library))}}, "gfx942"), absent);
}

TEST(KernelFolder, AnEarlySteppingsSubfolderIsPartOfIt) {
  const auto stepping = [](const std::string& name) {
    const std::string folder = "hipblaslt/library/" + name;
    return Parts{{folder + "/TensileLibrary_lazy_gfx1250.dat", "\x80"},
                 {folder + "/Kernels.so-000-gfx1250.hsaco", code_object_for("gfx1250")}};
  };
  Parts files = kernel_folder("hipblaslt/library/gfx942", stepping("gfx1250"));
  append(files, stepping("gfx1250v0"));
  EXPECT_EQ(in_brief(audit_of(files, "gfx942,gfx1250")), "");
  files.pop_back();
  EXPECT_EQ(in_brief(audit_of(files, "gfx942,gfx1250")), "optional-gap t!hipblaslt/library gfx1250");
}

// Each is "PATH NEEDED", "PATH text", or only a path for a file that needs nothing. One in a wheel has "NAME.whl!"
// before its path.
std::string for_hip(const Strings& files, const Version& hip) {
  Parts parts{{"gpu.co", code_object_for("gfx942")}};
  std::map<std::string, Parts> wheels;
  for (const std::string& file : files) {
    const Strings given = words(file);
    const Strings names = split(given[0], '!');
    (names.size() > 1 ? wheels[names[0]] : parts)
        .push_back({names.back(), given.back() == "text"
                                      ? "not a library at all"
                                      : linked(host_library({}), "", {{given.begin() + 1, given.end()}})});
  }
  for (const auto& [name, members] : wheels) parts.push_back({name, zip(members)});
  const std::string bytes = tar(parts);
  MemoryBytes store(bytes);
  WalkOptions options;
  options.hip_links = true;
  Question question;
  question.for_hip = {hip};
  return codes_of(judge_inventory(take_inventory({read_root("t", store.span(), options)}, {}), question, {}).findings);
}

TEST(Links, AFileMustLinkTheHipThatItIsHeldAgainst) {
  const std::string fails = "error:hip-link-unmet";
  EXPECT_EQ(for_hip({"k.so libamdhip64.so.7"}, {6, 4}), fails);
  EXPECT_EQ(for_hip({"k.so libamdhip64.so.6"}, {7, 2}), fails);
  EXPECT_EQ(for_hip({"program libhiprtc.so.6"}, {7, 2}), fails);
  EXPECT_EQ(for_hip({"k.so libamdhip64.so.7 libz.so.1", "j.so libamdhip64.so"}, {7, 16}), "");
}

TEST(Links, AReleaseMayBringItsRuntimeOrALibraryForEachRocm) {
  const std::string brings = "note:hip-link-unmet";
  EXPECT_EQ(for_hip({"k.so libamdhip64-1a2b3c4d.so.7", "k.libs/libamdhip64-1a2b3c4d.so.7"}, {6, 4}), brings);
  EXPECT_EQ(for_hip({"a.whl!k.so libamdhip64.so.7", "b.whl!libamdhip64.so.7"}, {6, 4}), brings);
  EXPECT_EQ(for_hip({"k.so libamdhip64.so.7", "libamdhip64.so.6"}, {6, 4}), "error:hip-link-unmet");
  EXPECT_EQ(for_hip({"a.whl!k.so libamdhip64.so.7", "b.whl!k.so libamdhip64.so.7", "b.whl!libamdhip64.so.7"}, {6, 4}),
            "error:hip-link-unmet " + brings);
  const Strings alternatives{"libk_rocm64.so libamdhip64.so.6", "libk_rocm70.so libamdhip64.so.7"};
  EXPECT_EQ(for_hip(alternatives, {6, 4}), "");
  EXPECT_EQ(for_hip(alternatives, {8, 0}), "error:hip-link-unmet");
  EXPECT_EQ(for_hip({"libk.so.1 libamdhip64.so.6", "libk.so.2 libamdhip64.so.7"}, {6, 4}), "error:hip-link-unmet");
}

TEST(Links, OnlyARealLibraryThatIsInstalledWithTheFileIsItsHip) {
  const std::string fails = "error:hip-link-unmet";
  const std::string user = "k-1.0.tgz!k.so libamdhip64.so.7";
  EXPECT_EQ(for_hip({"k.so libamdhip64.so.7", "libamdhip64.so.7 text"}, {6, 4}), fails);
  EXPECT_EQ(for_hip({user, "other-2.0.tgz!libamdhip64.so.7"}, {6, 4}), fails);
  EXPECT_EQ(for_hip({"k.so libamdhip64.so.7", "other-2.0.tgz!libamdhip64.so.7"}, {6, 4}), fails);
  EXPECT_EQ(for_hip({user, "k-runtime-1.0.tgz!libamdhip64.so.7"}, {6, 4}), "note:hip-link-unmet");
}

TEST(Alternatives, TheOneThatIsNamedMostCloselyForTheHipCounts) {
  const std::string fails = "error:hip-link-unmet";
  const Strings swapped{"libk_rocm62.so libamdhip64.so.7", "libk_rocm70.so libamdhip64.so.6"};
  EXPECT_EQ(for_hip(swapped, {6, 2}), fails);
  EXPECT_EQ(for_hip(swapped, {7, 0}), fails);
  const Strings one_wrong{"libk_rocm62.so libamdhip64.so.6", "libk_rocm64.so libamdhip64.so.7"};
  EXPECT_EQ(for_hip(one_wrong, {6, 4}), fails);
  for (const Version hip : {Version{6, 0}, Version{6, 2}, Version{6, 3}}) EXPECT_EQ(for_hip(one_wrong, hip), "");
  // ROCm 10.1 has HIP 7.16.
  EXPECT_EQ(for_hip({"k_rocm72.so libamdhip64.so.7", "k_rocm714.so libamdhip64.so.6"}, {7, 13}), "");
  EXPECT_EQ(for_hip({"k_rocm72.so libamdhip64.so.7", "k_rocm714.so libamdhip64.so.6"}, {7, 14}), fails);
  EXPECT_EQ(for_hip({"k_rocm72.so libamdhip64.so.7", "k_rocm10.1.so libamdhip64.so.6"}, {7, 15}), "");
  EXPECT_EQ(for_hip({"k_rocm72.so libamdhip64.so.7", "k_rocm101.so libamdhip64.so.6"}, {7, 16}), fails);
}

TEST(Alternatives, PackagesAndFormatsAreTreatedAlike) {
  const Strings wheels{"k-1.0+rocm6.2.whl!k.so libamdhip64.so.6", "k-1.0+rocm7.0.whl!k.so libamdhip64.so.7",
                       "k-1.0+rocm7.0.whl!only_here.so libamdhip64.so.7"};
  EXPECT_EQ(for_hip(wheels, {6, 2}), "");
  EXPECT_EQ(for_hip(wheels, {7, 0}), "");
  const auto formats = [](const Parts& files) {
    Question question;
    question.for_hip = {{6, 2}, {7, 0}};
    return in_brief(judge_inventory(scan_memory(tar(files), false, "t"), question, {}));
  };
  EXPECT_EQ(formats(release({"k_rocm62.so gfx1100", "k_rocm70.so gfx11-generic"})), "");
  EXPECT_EQ(formats(release({"k_rocm62.so gfx11-generic", "k_rocm70.so gfx1100"})), "format-not-loaded t!k_rocm62.so");
  EXPECT_EQ(formats({packed_as("k-rocm6.2.zip", {"k.so gfx1100"}), packed_as("k-rocm7.0.zip", {"k.so gfx11-generic"})}),
            "");
}

TEST(ForHip, AVersionOfRocmIsRefusedWithItsHip) {
  const auto refusal = [](const std::string& version) {
    return refusal_of([&version] { run_audit({}, {{}, {}, {}, {}, {version}}); });
  };
  EXPECT_EQ(refusal("10.2").exit, Exit::bad_input);
  EXPECT_THAT(shown(refusal("10.2").fix), HasSubstr("give 7.17"));
  EXPECT_THAT(shown(refusal("11.0.1").fix), HasSubstr("get HIP_VERSION"));
}

TEST(Links, DllsAndSymbolVersionsHaveTheirReleases) {
  EXPECT_EQ(hip_has_library("AMDHIP64_6.DLL", {6, 4}), Truth::yes);
  EXPECT_EQ(hip_has_library("amdhip64_7.dll", {6, 4}), Truth::no);
  EXPECT_EQ(hip_has_library("amdhip64.dll", {5, 7}), Truth::yes);
  EXPECT_EQ(hip_has_library("amdhip64.dll", {6, 1}), Truth::unknown);
  EXPECT_EQ(hip_has_library("amdhip64.dll", {6, 2}), Truth::no);
  EXPECT_TRUE(hip_has_symbol_version("hip_6.4", {6, 4}));
  EXPECT_TRUE(hip_has_symbol_version("hip_7.2", {7, 14}));
  EXPECT_FALSE(hip_has_symbol_version("hip_6.4", {6, 2}));
  EXPECT_FALSE(hip_has_symbol_version("hip_6.1", {6, 1}));
}

TEST(Pools, LibrariesWhoseNamesDifferOnlyByAnArchitectureAreOne) {
  const std::string both = "gfx942,gfx1100";
  EXPECT_EQ(verdict({"libk_gfx942.so gfx942", "libk_gfx110X.so gfx1100,gfx1101"}, both), "");
  EXPECT_EQ(verdict({"libk_gfx942.so gfx942", "libk_gfx1100.so gfx1100"}, "gfx950"), "arch-missing t!libk_*.so gfx950");
  EXPECT_EQ(verdict({"libk_gfx942.so gfx942", "libj_gfx1100.so " + both}, both),
            "arch-missing t!libk_gfx942.so gfx1100");
  EXPECT_EQ(verdict({"a/libk_gfx942.so gfx942", "b/libk_gfx1100.so " + both}, both),
            "arch-missing t!a/libk_gfx942.so gfx1100");
  // The one that is named for a GPU is the one that it gets.
  EXPECT_EQ(verdict({"libk_gfx942.so " + both, "libk_gfx1100.so gfx1100 gfx942"}, both),
            "arch-missing t!libk_*.so gfx1100");
  EXPECT_EQ(verdict({"libk_gfx942.so gfx942", "libk_gfx1100.so cut"}, both), "file-unreadable t!libk_gfx1100.so");
}

TEST(ArchNames, AreFoundAsFilesSpellThem) {
  const std::pair<const char*, const char*> cases[] = {
      {"Kernels.so-000-gfx90a-xnack-.hsaco", "Kernels.so-000-*.hsaco gfx90a"},
      {"k_gfx942:sramecc+:xnack+.kpack", "k_*.kpack gfx942"},
      {"dist-gfx94X-dcgpu-7.1", "dist-*-7.1 gfx94x"},
      {"k-gfx10-3-generic.co", "k-*.co gfx10-3-generic"},
      {"gfx1100-allreduce.co", "*-allreduce.co gfx1100"},
      {"libgfx.so.gfxa", "libgfx.so.gfxa "}};
  for (const auto& [name, wanted] : cases) {
    const ArchInName found = find_arch_in_name(name);
    EXPECT_EQ(found.pattern + " " + found.processor, wanted);
  }
}

TEST(Kpack, OnlyAnArchiveThatTheLoaderOpensCounts) {
  const auto with = [](const std::string& label, const std::string& arch, const std::string& expected) {
    return in_brief(audit_of(
        {{"k.so", kpack_library("k_@GFXARCH@.kpack")}, {"k_" + label + ".kpack", kpack_archive(arch, {"lib#0"})}},
        expected));
  };
  EXPECT_EQ(with("gfx1100", "gfx1100", "gfx1100"), "");
  EXPECT_EQ(with("gfx11-generic", "gfx11-generic", "gfx1100"), "");
  EXPECT_EQ(with("gfx110X", "gfx1100", "gfx1100"), "file-unreadable t!k.so gfx1100");
  EXPECT_EQ(with("gfx1101", "gfx1100", "gfx1100"), "file-unreadable t!k.so gfx1100");
  EXPECT_EQ(with("gfx90a:xnack+", "gfx90a", "gfx90a"), "file-unreadable t!k.so gfx90a");
  EXPECT_EQ(with("amdgcnspirv", "amdgcnspirv", "amdgcnspirv"), "file-unreadable t!k.so amdgcnspirv");
}

TEST(Kpack, TheNumbersOfAPartialArchitectureCannotBeTrusted) {
  const auto files = [](bool is_rdc) {
    return Parts{{"k.so", kpack_library("k_@GFXARCH@.kpack", 2, is_rdc)},
                 {"k_gfx950.kpack", kpack_archive("gfx950", {"lib#0"})}};
  };
  EXPECT_EQ(exit_status(audit_of(files(false), "gfx950").findings), Exit::no);
  EXPECT_EQ(exit_status(audit_of(files(false), "gfx950", true).findings), Exit::cannot_tell);
  EXPECT_EQ(in_brief(audit_of(files(true), "gfx950")), "");
}

TEST(Kpack, AMoreSpecificArchiveStandsBeforeTheFullOne) {
  const Parts files{{"k.so", kpack_library("k_@GFXARCH@.kpack")},
                    {"k_gfx90a.kpack", kpack_archive("gfx90a", {"lib#0"})},
                    {"k_gfx90a:xnack-.kpack", kpack_archive("gfx90a:xnack-", {"other#0"})}};
  EXPECT_EQ(in_brief(audit_of(files, "gfx90a")), "kpack-shadowed t!k.so gfx90a");
  EXPECT_EQ(in_brief(audit_of(files, "gfx90a:xnack+")), "");
}

TEST(Kpack, OneReleaseDoesNotLendItsArchivesToAnother) {
  const Part library{"k.so", kpack_library("k_@GFXARCH@.kpack")};
  const Part gfx942{"k_gfx942.kpack", kpack_archive("gfx942", {"lib#0"})};
  const Part gfx950{"k_gfx950.kpack", kpack_archive("gfx950", {"lib#0"})};
  const Part lacking{"a.whl", zip({library, gfx942})};
  EXPECT_EQ(in_brief(audit_of({lacking, {"b.whl", zip({gfx950})}}, "gfx950")), "");
  EXPECT_EQ(in_brief(audit_of({lacking, {"b.whl", zip({library, gfx950})}}, "gfx950")),
            "file-unreadable t!a.whl!k.so gfx950");
}

TEST(Baseline, AFileMustServeEveryGpuThatItDid) {
  EXPECT_EQ(change({"k.so gfx906,gfx942"}, {"k.so gfx942,gfx950"}), "arch-lost new!k.so gfx906");
  EXPECT_EQ(change({"k.so gfx1100,gfx90a:xnack-"}, {"k.so gfx11-generic,gfx90a"}), "");
  EXPECT_EQ(change({"k.so gfx12-generic"}, {"k.so gfx1201"}), "arch-lost new!k.so gfx1200");
  EXPECT_EQ(change({"k.so gfx90a"}, {"k.so gfx90a:xnack-"}), "arch-lost new!k.so gfx90a:xnack+");
  EXPECT_EQ(change({"k.so gfx942,gfx950"}, {"k.so gfx942,gfx950 gfx942"}), "arch-lost new!k.so gfx950");
  EXPECT_EQ(change({"k.so gfx942,gfx950"}, {"k.so gfx942,gfx950 gfx942"}, true), "");
  EXPECT_EQ(change({"k.so gfx942,gfx950 gfx942"}, {"k.so gfx942"}), "arch-lost new!k.so gfx950");
}

TEST(Baseline, AFileMayNotGo) {
  EXPECT_EQ(change({"a.so gfx942", "b.so gfx942"}, {"a.so gfx942", "c.so gfx942"}), "file-gone old!b.so gfx942");
  EXPECT_EQ(change({"k-gfx906.co gfx906", "k-gfx942.co gfx942"}, {"k-gfx942.co gfx942", "j-gfx906.co gfx906"}),
            "file-gone old!k-gfx906.co gfx906");
  EXPECT_EQ(change({"k-gfx906.so gfx906", "k-gfx942.so gfx942"}, {"k.so gfx906,gfx942"}), "");
  EXPECT_EQ(change({"a.so gfx942", "b.so gfx942"}, {"a.so gfx942", "b.so => a.so"}), "");
  EXPECT_EQ(change({"a/k.so.1 gfx942", "b/k.so.1 gfx942"}, {"a/k.so.1 gfx942", "a/k.so -> k.so.1"}),
            "file-gone old!b/k.so.1 gfx942");
}

TEST(Baseline, OfFilesThatCountAsOneTheRightOneIsBlamed) {
  const Strings old{"k-gfx942.so gfx942", "k-gfx1100.so gfx1100"};
  EXPECT_EQ(change(old, {"k-gfx942.so gfx1100", "k-gfx1100.so gfx942"}),
            "arch-lost new!k-gfx942.so gfx942; arch-lost new!k-gfx1100.so gfx1100");
  EXPECT_EQ(change(old, {"k-gfx942.so gfx942", "k-gfx110X.so gfx1101"}), "arch-lost new!k-gfx110X.so gfx1100");
  EXPECT_EQ(change(old, {"k.so gfx942"}), "arch-lost new!k.so gfx1100");
}

TEST(Baseline, ALeftoverCopyDoesNotHideALoss) {
  EXPECT_EQ(change({"k.so.1 gfx906,gfx942"}, {"k.so.1 gfx906,gfx942", "k.so.2 gfx942", "other/k.so gfx942"}),
            "arch-lost new!k.so.2 gfx906");
}

TEST(Baseline, ALeftoverCopyDoesNotHideTheLossOfAllGpuCode) {
  const std::string kept = "k.so.1 gfx942";
  EXPECT_EQ(change({kept}, {kept, "k.so.2 host", "k.so -> k.so.2"}), "arch-lost new!k.so.2 gfx942");
  EXPECT_EQ(change({kept, "k.so.0 host"}, {kept, "k.so.0 host"}), "");
  EXPECT_EQ(change({"k_rocm64.so gfx942"}, {"k_rocm64.so gfx942", "k.so host"}), "");

  const Part old = packed_as("k-1.0-linux.tgz", {"k host", "libk.so gfx942"});
  const auto adding = [&old](const std::string& name, const Strings& files) {
    const Inventory baseline = scan_memory(tar({old}), false, "old");
    return in_brief(judge_inventory(scan_memory(tar({old, packed_as(name, files)}), false, "new"), {}, {}, &baseline));
  };
  EXPECT_EQ(adding("k-1.1-linux.tgz", {"k host", "libk.so host"}), "arch-lost new!k-1.1-linux.tgz!libk.so gfx942");
  EXPECT_EQ(adding("k-1.1-linux.tgz", {"k host", "libmagma.so gfx942"}), "arch-lost new!k-1.1-linux.tgz gfx942");
  EXPECT_EQ(adding("k-1.1-linux.tgz", {"k host", "lib64/libk.so.2 gfx942"}), "");
  EXPECT_EQ(adding("k-1.0-linux-cpu.tgz", {"k host", "libk.so host"}), "");
  EXPECT_EQ(adding("k-1.1-linux-cpu.tgz", {"k host", "libk.so host"}), "file-gone old!k-1.0-linux.tgz!libk.so gfx942");
  const std::string same = tar({old, packed_as("k-1.1-linux.tgz", {"k host"})});
  const Inventory baseline = scan_memory(same, false, "old");
  EXPECT_EQ(in_brief(judge_inventory(scan_memory(same, false, "new"), {}, {}, &baseline)), "");
}

TEST(Baseline, AReleaseThatIsThereBothPackedAndUnpackedMustKeepItsGpusInBoth) {
  const Strings old{"k-1.0/libk.so gfx906,gfx942", "k-1.0/libx.so gfx942"};
  const auto beside = [&old](const Strings& packed, const Strings& unpacked, const std::string& old_name) {
    Parts now = release(unpacked);
    now.push_back(packed_as("k-1.1.zip", packed));
    return change_of_parts({packed_as(old_name, old)}, now);
  };
  const std::string k = "k-1.1/libk.so gfx906,gfx942";
  const std::string x = "k-1.1/libx.so gfx942";
  for (const char* name : {"old.zip", "k-1.0.zip"}) {
    EXPECT_EQ(beside({k, x}, old, name), "");
    EXPECT_EQ(beside({"k-1.1/libk.so gfx942", x}, old, name), "arch-lost new!k-1.1.zip!k-1.1/libk.so gfx906");
    EXPECT_EQ(beside({k, "k-1.1/libx.so host"}, old, name), "arch-lost new!k-1.1.zip!k-1.1/libx.so gfx942");
    EXPECT_EQ(beside({k}, old, name), "arch-lost new!k-1.1.zip gfx942");
    EXPECT_EQ(beside(old, {"k-1.1/libk.so gfx942", x}, name), "arch-lost new!k-1.1/libk.so gfx906");
    EXPECT_EQ(beside(old, {"out/" + k}, name), "arch-lost new!out/k-1.1 gfx942");
    // One file that was unpacked to look at, one that only has the same name, and a release in two parts.
    EXPECT_EQ(beside({k, x}, {k}, name), "");
    EXPECT_EQ(beside({k, x}, {"debug/libk.so gfx942"}, name), "");
    EXPECT_EQ(beside({k}, {x}, name), "");
  }
}

TEST(Baseline, AnUnpackedCopyDoesNotStandInForAWholePackage) {
  const auto with = [](const Strings& unpacked, const Strings& packages) {
    Parts parts = release(unpacked);
    for (const std::string& name : packages) parts.push_back(packed_as(name, {"lib/libk.so gfx942"}));
    return parts;
  };
  const Strings both{"k-1.0.zip", "k-1.0.whl"};
  for (const char* copy : {"k/lib/libk.so gfx942", "stage/usr/lib64/libk.so.1 gfx942"}) {
    EXPECT_EQ(change_of_parts(with({}, both), with({copy}, {"k-1.1.zip"})),
              "file-gone old!k-1.0.whl!lib/libk.so gfx942");
    EXPECT_EQ(change_of_parts(with({}, both), with({copy}, {"k-1.1.zip", "k-1.1.whl"})), "");
    EXPECT_EQ(change_of_parts(with({copy}, {"k-1.0.zip"}), with({copy}, {"k-1.1.zip"})), "");
    EXPECT_EQ(change_of_parts(with({}, {"k-1.0.zip"}), with({copy}, {})), "");
    EXPECT_EQ(change_of_parts(with({}, both), {{"artifact.tar", tar(with({copy}, {"k-1.1.zip"}))}}),
              "file-gone old!k-1.0.whl!lib/libk.so gfx942");
    const Strings image{copy, "opt/libk.so gfx942"};
    EXPECT_EQ(change_of_parts(with(image, {}), with(image, {"k-1.1.zip"})), "");
  }
}

TEST(Baseline, APackageThatWasLeftInAnImageIsNoPartOfWhatIsInstalled) {
  const Strings installed{"usr/lib/libk.so gfx942", "usr/lib/libx.so gfx942"};
  const auto leaving = [&installed](const Strings& packed, const Strings& unpacked) {
    Parts now = release(unpacked);
    now.push_back(packed_as("tmp/k.zip", packed));
    return change_of_parts(release(installed), now);
  };
  EXPECT_EQ(leaving({installed[0]}, installed), "");
  EXPECT_EQ(leaving(installed, {installed[0]}), "arch-lost new!usr gfx942");
}

TEST(Baseline, AnOlderPackageDoesNotStandInForOneThatTheLatestVersionLacks) {
  const auto flavour = [](const std::string& version, const std::string& gpu) {
    return packed_as("k-" + version + "-" + gpu + ".zip", {"libk.so " + gpu});
  };
  Parts all{flavour("1.9", "gfx906"), flavour("1.9", "gfx942")};
  const Parts old = all;
  all.push_back(flavour("1.10", "gfx906"));
  EXPECT_EQ(change_of_parts(old, all), "file-gone old!k-1.9-gfx942.zip!libk.so gfx942");
  all.push_back(flavour("1.10", "gfx942"));
  EXPECT_EQ(change_of_parts(old, all), "");
  EXPECT_EQ(change_of_parts(all, all), "");

  const Strings both{"libk.so gfx942", "libx.so gfx942"};
  const auto beside = [&both](const std::string& whole, const std::string& lacking) {
    return change_of_parts({packed_as("k-1.0.zip", both)}, {packed_as(whole, both), packed_as(lacking, {both[0]})});
  };
  for (const char* earlier : {"k-1.1rc1.zip", "k-1.1.dev3+g1a2b3c4.zip", "k_1.1~beta.zip", "k-1.0-Linux.zip"})
    EXPECT_EQ(beside(earlier, "k-1.1-x86_64.zip"), "file-gone old!k-1.0.zip!libx.so gfx942") << earlier;
  EXPECT_EQ(beside("k-1.1.zip", "k-1.1-dev.zip"), "");
  EXPECT_EQ(beside("k-1.1-dev.zip", "k-1.1-lite.zip"), "");
  EXPECT_EQ(beside("k-1.1.zip", "k-tools-2.0.zip"), "");
}

TEST(Baseline, ABuildForOneGpuMayBeAddedBesideTheOneForAll) {
  const Strings all{"libk.so gfx906,gfx942"};
  const Part added = packed_as("k-1.1-gfx942.zip", {"libk.so gfx942"});
  const Part old = packed_as("k-1.0.zip", all);
  EXPECT_EQ(change_of_parts({old}, {added, packed_as("k-1.1.zip", all)}), "");
  EXPECT_EQ(change_of_parts({old}, {added, old}), "file-gone old!k-1.0.zip!libk.so gfx906");
}

TEST(Baseline, OnlyABuildForAnotherRocmMayLackWhatTheKeptOneHas) {
  const auto adding = [](const Strings& old, const std::string& file) {
    Strings now = old;
    now.push_back(file);
    const Inventory baseline = scan_memory(tar(release(old)), false, "old");
    return codes_of(judge_inventory(scan_memory(tar(release(now)), false, "new"), {}, {}, &baseline).findings);
  };
  EXPECT_EQ(adding({"k.so.1 gfx906,gfx942"}, "k.so.2 gfx942"), "error:arch-lost");
  EXPECT_EQ(adding({"k-1.0+rocm6.4/k.so gfx906,gfx942"}, "k-1.1+rocm7.0/k.so gfx942"), "error:arch-lost");
  EXPECT_EQ(adding({"k-1.0+rocm6.4/k.so gfx906,gfx942"}, "k-1.0+rocm7.0/k.so gfx942"), "warning:arch-lost");
  EXPECT_EQ(adding({"k_1.co gfx906"}, "k_2.co gfx942"), "warning:arch-lost");
  EXPECT_EQ(
      adding({"k+rocm6.4-cp312/k.so gfx906,gfx942", "k+rocm7.0-cp312/k.so gfx942"}, "k+rocm7.0-cp313/k.so gfx942"), "");
}

TEST(Baseline, WhatCannotBeReadIsNeitherLostNorKept) {
  EXPECT_EQ(change({"k.so gfx942"}, {"k.so cut"}), "file-unreadable new!k.so");
  EXPECT_EQ(change({"k.so cut"}, {"k.so gfx942"}), "baseline-unreadable old!k.so");
  EXPECT_EQ(change({}, {"k.so gfx942"}), "baseline-unreadable old");
}

TEST(Pairing, OnlyVersionsAndHashesMayDiffer) {
  const auto pair_up = [](const std::string& old, const std::string& now) {
    return pair_paths({old}, {now})[0].has_value();
  };
  EXPECT_TRUE(pair_up("k-1.0/lib/libk.so.1.0", "k-1.1rc2/lib64/libk.so.2"));
  EXPECT_TRUE(pair_up("k.libs/libz-3f2a91bc.so.1", "k.libs/libz-deadbeef.so.1"));
  EXPECT_TRUE(pair_up("_C.cp311-win_amd64.pyd", "_C.cp312-win_amd64.pyd"));
  EXPECT_TRUE(pair_up("libk1.9.so", "libk2.0.so"));
  EXPECT_TRUE(pair_up("amdhip64_6.dll", "amdhip64_7.dll"));
  EXPECT_TRUE(pair_up("_C.cpython-311-x86_64-linux-gnu.so", "_C.abi3.so"));
  EXPECT_FALSE(pair_up("libgemm_fp8.so", "libgemm_fp16.so"));
  EXPECT_FALSE(pair_up("libk.so", "libk.a"));
}

TEST(Pairing, TheNearestPathWinsAndEachIsGivenOnce) {
  using Pairs = std::vector<std::optional<std::size_t>>;
  EXPECT_EQ(pair_paths({"r-1/a/k.so", "r-1/b/k.so"}, {"r-2/b/k.so", "r-2/a/k.so"}), (Pairs{1, 0}));
  EXPECT_EQ(pair_paths({"k.so.1", "k.so.2"}, {"k.so.2"}), (Pairs{std::nullopt, 0}));
  EXPECT_EQ(pair_paths({"r-1/v6/k.so", "r-1/v7/k.so"}, {"r-2/v7/k.so"}), (Pairs{std::nullopt, 0}));
  EXPECT_EQ(pair_paths({"k-1.0+rocm6.4.whl!/k.so", "k-1.0+rocm7.0.whl!/k.so"},
                       {"k-1.1+rocm7.0.whl!/k.so", "k-1.1+rocm7.1.whl!/k.so"}),
            (Pairs{1, 0}));
  EXPECT_EQ(pair_paths({"a-1.zip!/lib/k.so"}, {"b-2.zip!/lib/k.so", "a-2.zip!/lib64/k.so"}), Pairs{1});
}

TEST(Ignore, AGlobMatchesFromAnyNameBelowThePath) {
  for (const char* glob : {"*/libck.so", "libck.so", "opt", "./opt/", "w.whl", "w.whl!opt/*", "dist/w.whl!*.so"})
    EXPECT_TRUE(is_ignored({glob}, "dist/", "w.whl!/opt/libck.so")) << glob;
  for (const char* glob : {"ck.so", "libck", "op", "home", "*.a"})
    EXPECT_FALSE(is_ignored({glob}, "/home/dist/", "w.whl!/opt/libck.so")) << glob;
}

TEST(RebuildAdvice, ItsListIsOneThatTheGateTakes) {
  TargetIds held;
  for (const char* id : {"gfx90a", "gfx90a:xnack+", "gfx908:xnack-", "gfx1030:xnack-", "gfx1250:xnack+", "gfx940",
                         "gfx942:xnack+", "gfx1400"})
    held.push_back(read_target_id(id).value());
  const std::string advice = rebuild_advice(held, {{"gfx942", FeatureState::on, FeatureState::off}});
  EXPECT_THAT(advice, HasSubstr("'gfx908:xnack-;gfx90a;gfx942;gfx1030;gfx1250'"));
  EXPECT_THAT(advice, HasSubstr("add gfx940 and gfx1400 if"));
}

TEST(RebuildAdvice, NoListIsAdvisedThatTheGateChoseAlready) {
  const auto fix_for = [](const std::string& expected, const Strings& chosen) {
    AuditRules rules;
    rules.chosen = chosen;
    const Audit audit = judge_inventory(scan_memory(library_for("gfx942"), false),
                                        {ids_of(parse_target_list(expected, "a test"))}, rules);
    return shown(audit.findings.at(0).fix);
  };
  EXPECT_THAT(fix_for("gfx942,gfx950", {"gfx942", "gfx950"}), HasSubstr("rocmprobe_targets() chose gfx950, so look"));
  EXPECT_THAT(fix_for("gfx950,gfx1100", {"gfx942", "gfx950"}), HasSubstr("GPU_TARGETS='gfx942;gfx950;gfx1100'"));
  EXPECT_THAT(fix_for("gfx950", {}), HasSubstr("GPU_TARGETS='gfx942;gfx950'"));
}

TEST(Kernels, UnaskedAMissingOneWarnsAndAnUnreadableOneDrawsNothing) {
  const auto judged = [](const KernelCheck& check, bool only_warn, const Strings& allowed = {}) {
    Inventory inventory = scan_memory(library_for("gfx942,gfx950"), false);
    inventory.binaries.at(0).contents.kernels = check;
    AuditRules rules{false, true, allowed};
    rules.kernels_only_warn = only_warn;
    const Audit audit = judge_inventory(inventory, {{{"gfx942"}, {"gfx950"}}}, rules);
    return std::pair(in_brief(audit), exit_status(audit.findings));
  };
  using Result = std::pair<std::string, Exit>;
  const KernelCheck missing{1, {{"scale", {{"gfx950"}}}}, {}};
  const KernelCheck unreadable{0, {}, "its host code is not x86-64"};
  EXPECT_EQ(judged(missing, true), Result("kernel-missing sample gfx950", Exit::yes));
  EXPECT_EQ(judged(missing, false), Result("kernel-missing sample gfx950", Exit::no));
  EXPECT_EQ(judged(missing, true, {"sca*"}), Result("", Exit::yes));
  EXPECT_EQ(judged(unreadable, true), Result("", Exit::yes));
  EXPECT_EQ(judged(unreadable, false), Result("kernels-unreadable sample", Exit::cannot_tell));
}

TEST(Kernels, OneThatRelocatableCodeMadeUniqueIsAllowedByItsBareName) {
  const auto is_allowed = [](const std::string& symbol, const std::string& glob) {
    Inventory inventory = scan_memory(library_for("gfx942"), false);
    inventory.binaries.at(0).contents.kernels = {1, {{symbol, {{"gfx942"}}}}, {}};
    return judge_inventory(inventory, {}, {false, true, {glob}}).findings.empty();
  };
  EXPECT_TRUE(is_allowed("_ZN12_GLOBAL__N_16reduceIiEEvPT_.intern.3f2a91bc", "reduce"));
  EXPECT_TRUE(is_allowed("_ZL6reducePi.intern.3f2a91bc", "reduce"));
  EXPECT_TRUE(is_allowed("_ZN2ns12_GLOBAL__N_16reduceEPi.static.3f2a91bc", "ns::reduce"));
  EXPECT_FALSE(is_allowed("_ZL7reduce2Pi.intern.3f2a91bc", "reduce"));
}

TEST(Kernels, AnUnpairedOneIsInDoubtOnlyWhereAnotherBundleCouldMaskItsLoss) {
  // Each bundle has gfx942 and gfx950, and says for each whether it has the kernel.
  const auto checked = [](const Strings& bundles, std::size_t registrations) -> std::string {
    Contents contents;
    for (const std::string& has : bundles) {
      const auto kernels = [](char answer) {
        return std::vector<std::size_t>(answer == 'y' ? 1 : 0, kernel_hash("k"));
      };
      contents.bundles.emplace_back().objects = {{{"gfx942"}, 0, kernels(has[0])}, {{"gfx950"}, 0, kernels(has[1])}};
    }
    const KernelCheck check = check_kernels({{}, true, true, {Section{}}}, contents, [&](const ObjectFile&) {
      return Registrations{std::vector<Registration>(registrations, {"k", std::nullopt})};
    });
    return !check.missing.empty() ? "missing" : check.problem ? "unknown" : "ok";
  };
  EXPECT_EQ(checked({"yy", "nn"}, 1), "ok");
  EXPECT_EQ(checked({"yy", "yy"}, 2), "ok");
  EXPECT_EQ(checked({"yy"}, 2), "ok");
  EXPECT_EQ(checked({"yn", "nn"}, 1), "missing");
  EXPECT_EQ(checked({"yy", "yn"}, 2), "unknown");
  EXPECT_EQ(checked({"yy", "nn"}, 2), "unknown");
}

TEST(Markdown, OutsideTextStaysText) {
  EXPECT_EQ(markdown_text("k-1.0.whl!lib/lib_k.so gfx90a:xnack+"), "k-1.0.whl!lib/lib_k.so gfx90a:xnack+");
  EXPECT_EQ(markdown_text("<b>|`&\n"), "&#60;b&#62;&#124;&#96;&#38;\\\\n");
  EXPECT_EQ(markdown_text("![a](http://b) *c* _d_ ~e~ $f$ www.g"),
            "!\\[a\\](http\\://b) \\*c\\* \\_d\\_ \\~e\\~ \\$f\\$ www\\.g");
  EXPECT_EQ(markdown_text("@me #1"), "@&#8288;me #&#8288;1");
}

}  // namespace
}  // namespace rocmprobe
