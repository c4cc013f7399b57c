// Which install is found, and what is said of the others.
#include "commands/check.hpp"
#include "commands/targets.hpp"
#include "commands/values.hpp"
#include "fake_machine.hpp"
#include "machine/install/search.hpp"
#include "machine/install/versions.hpp"

namespace rocmprobe {
namespace {

class InstallSearch : public FakeMachine {
 protected:
  // The root or the error, and then the findings.
  [[nodiscard]] std::string found(const std::string& root = {}) const {
    const Install install = find_install(options.machine, root, {});
    const std::string answer = install.failure        ? code_name(install.failure->code)
                               : install.root.empty() ? "none"
                                                      : join(install_parts(install), "+");
    return std::string(trim(answer + " " + codes_of(install.findings)));
  }
  [[nodiscard]] std::string version(Component component) const {
    const auto known = find_version(options.machine, find_install(options.machine, {}, {}), component, {}).known;
    return known ? to_string(known->version) + " " + known->source : "unknown";
  }
};

TEST_F(InstallSearch, EachStepBeatsThoseAfterIt) {
  const std::string sdk = "/lib/python3.12/site-packages/_rocm_sdk_devel";
  const struct {
    std::string root;
    std::string variable{};
    std::string value{};
  } last_to_first[] = {{"/usr/lib64/rocm/rocm-7.0"},
                       {"/home/u/.local" + sdk, "HOME", "/home/u"},
                       {"/usr/local/rocm"},
                       {"/usr"},
                       {"/usr/local"},
                       {"/opt/rocm-7.0.2"},
                       {"/opt/rocm"},
                       {"/tools", "PATH", "/tools/bin"},
                       {"/conda", "CONDA_PREFIX", "/conda"},
                       {"/python" + sdk, "Python_EXECUTABLE", "/python/bin/hipcc"},
                       {"/venv" + sdk, "VIRTUAL_ENV", "/venv"},
                       {"/cxx", "CMAKE_CXX_COMPILER", "/cxx/bin/hipcc"},
                       {"/hipcxx", "HIPCXX", "/hipcxx/bin/hipcc -O2"},
                       {"/prefix", "CMAKE_PREFIX_PATH", "/nothing:/prefix/lib/cmake"},
                       {"/root", "hip_ROOT", "/root"},
                       {"/package", "hip_DIR", "/package/bin"},
                       {"/hip", "HIP_PATH", "/hip"},
                       {"/home-of-rocm", "ROCM_HOME", "/home-of-rocm"},
                       {"/named", "ROCM_PATH", "/named"}};
  put_program("/python/bin/hipcc");
  EXPECT_EQ(found(), "none");
  for (const auto& [root, variable, value] : last_to_first) {
    put_hip(root, "7.0.51831");
    put_program(root + "/bin/hipcc");
    if (!variable.empty()) set(variable, value);
    EXPECT_EQ(find_install(options.machine, {}, {}).root, root);
  }
  EXPECT_EQ(find_install(options.machine, "/usr", {}).root, "/usr");
}

TEST_F(InstallSearch, AWrongSettingEndsTheSearch) {
  put_rocm("/opt/rocm", "7.0.2");
  put("/opt/rocm/bin/hipcc");
  for (const char* wrong : {"/absent", "/opt/rocm/bin", "/opt/rocm/bin/hipcc"}) {
    set("ROCM_PATH", wrong);
    EXPECT_EQ(found(), "install-invalid") << wrong;
  }
  EXPECT_EQ(found("/opt/rocm"), "/opt/rocm");
}

TEST_F(InstallSearch, NothingIsChosenAmongSeveralUnlessALinkChooses) {
  put_rocm("/opt/rocm-6.4.3", "6.4.3");
  put_rocm("/opt/rocm-7.0.2", "7.0.2");
  put_rocm("/usr", "6.1.2");
  EXPECT_EQ(found(), "install-ambiguous");
  put_link("/opt/rocm", "rocm-6.4.3");
  EXPECT_EQ(found(), "/opt/rocm-6.4.3");
}

TEST_F(InstallSearch, ACoreFolderIsTheInstall) {
  put_rocm("/opt/rocm/core-asan-7.13", "7.13.0");
  put_rocm("/opt/rocm/core-7.12", "7.12.0");
  EXPECT_EQ(found(), "/opt/rocm/core-7.12");
  put_rocm("/opt/rocm/core-7.13", "7.13.0");
  EXPECT_EQ(found(), "install-ambiguous");
  put("/opt/rocm/core-7.13/bin/hipcc");
  put_link("/opt/rocm/bin", "core-7.13/bin");
  EXPECT_EQ(found(), "/opt/rocm/core-7.13");
  put_link("/opt/rocm/core", "core-7.12");
  EXPECT_EQ(found(), "/opt/rocm/core-7.12");
}

TEST_F(InstallSearch, ThePipSdkIsItsDevelopmentPartOnceThatIsUnpacked) {
  const std::string site = "/venv/lib/python3.12/site-packages/";
  set("ROCM_PATH", "/venv");
  put_hip(site + "_rocm_sdk_core", "7.14.60850");
  EXPECT_EQ(found(), site + "_rocm_sdk_core note:pip-devel-missing");
  put(site + "rocm_sdk_devel/_devel.tar");
  EXPECT_EQ(found(), site + "_rocm_sdk_core warning:pip-devel-packed");
  put_hip(site + "_rocm_sdk_devel", "7.14.60850");
  EXPECT_EQ(found(), site + "_rocm_sdk_devel");
}

TEST_F(InstallSearch, OnlyPartsOfOneReleaseMakeASplitInstall) {
  put_rocm("/core", "6.4.3");
  set("CMAKE_PREFIX_PATH", "/core:/hip");
  put_hip("/hip", "6.4.43484");
  EXPECT_EQ(found(), "/core+/hip");
  put_hip("/hip", "6.2.41134");
  EXPECT_EQ(found(), "/core warning:install-passed-over");
}

TEST_F(InstallSearch, ASecondSettingIsAWarningOnlyIfItIsWrongOrDisagrees) {
  put_hip("/a", "7.0.51831");
  put_hip("/same", "7.0.51831");
  put_hip("/other", "6.4.43484");
  set("ROCM_PATH", "/a");
  const std::pair<const char*, const char*> cases[] = {{"/a", "/a"},
                                                       {"/same", "/a"},
                                                       {"/other", "/a warning:install-passed-over"},
                                                       {"/absent", "/a warning:install-invalid"}};
  for (const auto& [second, answer] : cases) {
    set("ROCM_HOME", second);
    EXPECT_EQ(found(), answer) << second;
  }
}

TEST_F(InstallSearch, ACompilerInUsrChoosesNothing) {
  put_hip("/usr", "5.7.31921");
  put_hip("/opt/rocm", "7.0.51831");
  put_program("/usr/bin/c++");
  set("CMAKE_CXX_COMPILER", "/usr/bin/c++");
  EXPECT_EQ(found(), "/opt/rocm");
}

TEST_F(InstallSearch, ARelativeEntryCountsWhereItDoesForCMake) {
  put_hip("/relative", "6.4.43484");
  put_program("/relative/bin/hipcc");
  put_hip("/opt/rocm", "7.0.51831");
  set("PATH", "relative/bin");
  EXPECT_EQ(found(), "/opt/rocm");
  set("CMAKE_PREFIX_PATH", ":relative");
  EXPECT_EQ(found(), "/relative");
}

TEST_F(InstallSearch, AWrapperLeadsToTheInstallThatItNamesOrElseToTheNextOnPath) {
  for (const std::string root : {"/opt/rocm", "/named", "/next", "/usr"}) {
    put_hip(root, "7.0.51831");
    put_program(root + "/bin/hipcc");
  }
  put_program("/wrappers/bin/hipcc");
  set("PATH", "/wrappers/bin:/next/bin:/usr/bin");
  EXPECT_EQ(found(), "/next");
  for (const std::string body :
       {"# was /usr/bin/hipcc\nreal=\"/named/bin/hipcc\"\nexec $real \"$@\"",
        "R=/named; exec /usr/bin/env $R/bin/hipcc", "PATH=/next/bin ${REAL:-/named/bin/hipcc}",
        "os.execv('/named/bin/hipcc', sys.argv)", "\"$(dirname \"$0\")/../../named/bin/hipcc\""}) {
    put("/wrappers/bin/hipcc", "#!/bin/sh\n" + body);
    EXPECT_EQ(found(), "/named") << body;
  }
  put("/wrappers/bin/hipcc", "#!/bin/sh\n[ $NEW ] && R=/next || R=/named");
  EXPECT_EQ(found(), "install-ambiguous");
  set("PATH", "/usr/bin:/next/bin");  // a distribution's hipcc is no wrapper
  EXPECT_EQ(found(), "/opt/rocm warning:foreign-hipcc");
}

TEST_F(InstallSearch, ACompilerCacheLeadsToTheCompilersInstall) {
  put_hip("/usr", "5.7.31921");
  put_hip("/apps/rocm", "7.0.51831");
  put_program("/apps/rocm/llvm/bin/clang++");
  put_program("/usr/bin/ccache");
  put_link("/usr/lib/ccache/clang++", "../../bin/ccache");
  set("PATH", "/usr/lib/ccache:/apps/rocm/llvm/bin:/usr/bin");
  for (const char* compiler : {"ccache /apps/rocm/llvm/bin/clang++", "/usr/bin/ccache  clang++ -O2", "clang++"}) {
    set("HIPCXX", compiler);
    EXPECT_EQ(found(), "/apps/rocm") << compiler;
  }
}

TEST_F(InstallSearch, ASettingMayNameASitePackages) {
  put_hip("/site/_rocm_sdk_devel", "7.12.60610");
  EXPECT_EQ(found("/site"), "/site/_rocm_sdk_devel");
}

TEST_F(InstallSearch, ADeadLinkIsAWarningOnTheWayAndAnErrorWhereItIsNamed) {
  put_hip("/usr", "5.7.31921");
  put_link("/opt/rocm", "gone");
  EXPECT_EQ(found(), "/usr warning:place-unreadable");
  EXPECT_EQ(found("/opt/rocm"), "install-invalid");
}

TEST_F(InstallSearch, ADeadFolderOnPathCountsOnlyIfItIsNamedForRocm) {
  put_link("/profile", "gone");
  put_link("/rocm-tools", "gone");
  set("PATH", "/profile/bin");
  EXPECT_EQ(found(), "none");
  set("PATH", "/rocm-tools/bin");
  EXPECT_EQ(found(), "none warning:place-unreadable");
}

TEST_F(InstallSearch, RocmsVersionIsStatedThenInferredThenClaimed) {
  put_hip("/opt/rocm", "7.9.1");
  EXPECT_EQ(version(Component::rocm), "unknown");
  set("BUILD_ROCM_VERSION", "7.9");
  EXPECT_EQ(version(Component::rocm), "7.9.0 BUILD_ROCM_VERSION");
  put_hip("/opt/rocm", "6.2.41134");
  EXPECT_EQ(version(Component::rocm), "6.2.1 inferred");
  put("/opt/rocm/lib/libamdhip64.so.6.2.60204");
  EXPECT_EQ(version(Component::rocm), "6.2.4 /opt/rocm/lib/libamdhip64.so.6.2.60204");
  put_rocm("/opt/rocm", "6.2.2-116");
  EXPECT_EQ(version(Component::rocm), "6.2.2 /opt/rocm/.info/version");
  EXPECT_EQ(version(Component::hip), "6.2.41134 /opt/rocm/share/hip/version");
}

TEST_F(InstallSearch, DpkgsRecordOfThisHipGivesRocmsVersion) {
  const auto record = [](const std::string& name, const std::string& version, const std::string& state = "installed") {
    return "Package: " + name + "\nStatus: hold ok " + state + "\nDescription: HIP\n Version: 1\nVersion: " + version +
           "\n\n";
  };
  const std::string path = "/var/lib/dpkg/status";
  const std::string unrelated = record("hipcc", "6.4.1+dfsg-3") + record("libamdhip64-5", "5.7.1-6") +
                                record("libamdhip64-doc", "6.4.0-1") + record("libamdhip64-7", "7.2.4-1");
  put_hip("/usr", "6.4.43484");
  for (const char* stated : {"6.4.3-5", "1:6.4.3+dfsg-1~exp1", "7.0.2+really6.4.3-1"}) {
    put(path, unrelated + record("libamdhip64-6", stated));
    EXPECT_EQ(version(Component::rocm), "6.4.3 " + path) << stated;
  }
  put(path, unrelated + record("libamdhip64-6", "6.4.3-5", "config-files"));
  EXPECT_EQ(version(Component::rocm), "6.4.2 inferred");
  put(path + ".d/libamdhip64-6", "Package: libamdhip64-6\nVersion: 6.4.4-1\n");
  EXPECT_EQ(version(Component::rocm), "6.4.4 " + path + ".d/libamdhip64-6");
  put_hip("/opt/rocm", "6.4.43484");  // which dpkg did not install
  EXPECT_EQ(version(Component::rocm), "6.4.2 inferred");
}

TEST_F(InstallSearch, CondasRecordOfThisHipGivesRocmsVersion) {
  set("CONDA_PREFIX", "/env");
  put("/env/conda-meta/hip-python-7.1.1-py312_0.json");
  put("/env/conda-meta/hip-runtime-amd-7.1.1-h0_2.json");
  put_hip("/env", "7.1.99999");
  EXPECT_EQ(version(Component::rocm), "7.1.1 /env/conda-meta/hip-runtime-amd-7.1.1-h0_2.json");
  put_hip("/env", "7.2.53211");  // built into the environment by hand
  EXPECT_EQ(version(Component::rocm), "7.2.1 inferred");
}

TEST_F(InstallSearch, WhatIsAssumedBeatsWhatIsFoundInTheGate) {
  TargetQuery query;
  query.list = {"test", "gfx950"};
  put_hip("/opt/rocm", "7.0.51831");
  options.assume_rocm = {6, 2};
  EXPECT_EQ(exit_status(run_targets(options, query).findings), Exit::no);
  EXPECT_EQ(Survey(options, scope::stack_version).stack_version().value().component, Component::rocm);
  options.assume_hip = {7, 0};
  EXPECT_EQ(exit_status(run_targets(options, query).findings), Exit::yes);
}

TEST_F(InstallSearch, ADamagedFileIsNoSource) {
  put_rocm("/opt/rocm", std::string("6.1\0"
                                    "2.0\n",
                                    8));
  const Findings findings = run_get(options, "ROCM_VERSION").findings;
  ASSERT_EQ(codes_of(findings), "warning:version-unreadable error:version-unknown");
  EXPECT_THAT(findings[0].message.rendered(), HasSubstr("zero byte"));
}

TEST_F(InstallSearch, HipsPatchIsUnknownUnlessASourceStatesIt) {
  put("/opt/rocm/lib/libamdhip64.so.6.2.60204");
  CheckQuery query;
  query.hip = {{"test", "<6.2.41000"}};
  EXPECT_EQ(codes_of(run_check(options, query).findings), "error:requirement-undecided");
  EXPECT_EQ(codes_of(run_get(options, "HIP_VERSION_PATCH").findings), "error:value-unknown");
  EXPECT_EQ(version(Component::hip), "6.2.0 /opt/rocm/lib/libamdhip64.so.6.2.60204");
  put("/opt/rocm/lib/cmake/hip/hip-config-version.cmake", "set(PACKAGE_VERSION 6.2.41134)");
  EXPECT_EQ(version(Component::hip), "6.2.41134 /opt/rocm/lib/cmake/hip/hip-config-version.cmake");
}

}  // namespace

}  // namespace rocmprobe
