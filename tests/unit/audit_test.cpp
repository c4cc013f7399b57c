// The audit's verdicts on releases that are written as tar files.
#include "coverage/audit/audit.hpp"

#include "../audit/in_memory.hpp"
#include "artifacts/file_names.hpp"
#include "core/arch_names.hpp"
#include "core/target_list.hpp"
#include "coverage/audit/pairing.hpp"
#include "coverage/findings/rebuild_advice.hpp"
#include "report/findings_text.hpp"
#include "report/markdown.hpp"
#include "sample_bytes.hpp"
#include "support.hpp"

namespace rocmprobe {
namespace {

using namespace sample;

// Each is "PATH ARCHS", and a library unless it ends in .co. Links are as tar() takes them.
Parts release(const Strings& files) {
  Parts parts;
  for (const std::string& file : files) {
    const std::string name = file.substr(0, file.find(' '));
    const std::string archs = file.substr(name.size() + 1);
    if (contains(archs, ">")) {
      parts.push_back({file, ""});
    } else {
      parts.push_back({name, archs == "cut"           ? "\177ELF"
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

TEST(Markdown, OutsideTextStaysText) {
  EXPECT_EQ(markdown_text("k-1.0.whl!lib/lib_k.so gfx90a:xnack+"), "k-1.0.whl!lib/lib_k.so gfx90a:xnack+");
  EXPECT_EQ(markdown_text("<b>|`&\n"), "&#60;b&#62;&#124;&#96;&#38;\\\\n");
  EXPECT_EQ(markdown_text("![a](http://b) *c* _d_ ~e~ $f$ www.g"),
            "!\\[a\\](http\\://b) \\*c\\* \\_d\\_ \\~e\\~ \\$f\\$ www\\.g");
  EXPECT_EQ(markdown_text("@me #1"), "@&#8288;me #&#8288;1");
}

}  // namespace
}  // namespace rocmprobe
