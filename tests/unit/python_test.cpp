// `runs` on Python environments. tests/stacks has a real interpreter as the judge.
#include "runs_machine.hpp"

namespace rocmprobe {
namespace {

const std::string site = "/v/lib/python3.12/site-packages";

class PythonRuns : public Runs {
 protected:
  PythonRuns() {
    set("LD_LIBRARY_PATH", "");
    put("/v/pyvenv.cfg", "home = /usr/bin\nversion = 3.12.3\n");
  }
  // With its own HIP, which nothing else finds.
  void put_torch(const std::string& archs, const std::string& in = site) {
    put(in + "/torch/version.py", "hip = '7.1.52802'\n");
    put_runtime(in + "/torch/lib", "7.1.52802");
    put_library(in + "/torch/lib/libtorch_hip.so", archs, {{}, "$ORIGIN", "", {"c10_there"}});
  }
  void put_sdk() {
    put_runtime(site + "/_rocm_sdk_core/lib", "7.14.60850");
    put_library(site + "/_rocm_sdk_libraries/lib/librocrand.so.1", "gfx942", {{}, "$ORIGIN/../../_rocm_sdk_core/lib"});
    put_library(site + "/_rocm_sdk_devel/lib/librocrand.so.1", "gfx90a");
  }
};

TEST_F(PythonRuns, EachPackageIsAStartingPointAndGetsWhatTorchHasLoaded) {
  put_torch("gfx942,gfx950");
  put_library(site + "/torch/lib/libunused.so", "gfx90a");
  put_library(site + "/vision/_C.so", "gfx942", {{"libtorch_hip.so"}, "", "", {}, {"c10_there"}});
  put_plain(site + "/numpy/core.so", {{"libabsent.so"}});
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  EXPECT_EQ(starts("/v", "gfx950"), "torch:yes vision:no");
  EXPECT_EQ(starts(site, "gfx950"), "torch:yes vision:no");
  EXPECT_EQ(starts(site + "/vision", "gfx942"), "vision:yes");
  EXPECT_EQ(runs(site + "/vision/_C.so", "gfx942"), "yes");
  EXPECT_THAT(said("/v", "gfx950"), HasSubstr("install a build of vision that has gfx950"));
  put(site + "/vision_rocm-1.0.dist-info/RECORD", "vision/__init__.py,,\nvision/_C.so,sha256=1,2\n");
  EXPECT_THAT(said("/v", "gfx950"), HasSubstr("install a build of vision-rocm that has gfx950"));
  rules.ignored = {"vision"};
  EXPECT_EQ(runs("/v", "gfx950"), "yes");
}

TEST_F(PythonRuns, AnIgnoredTorchIsLoadedOnlyByThePackagesThatLinkIt) {
  put_torch("gfx90a");
  put_library(site + "/ops.cpython-312-x86_64-linux-gnu.so", "gfx942", {{"libtorch_hip.so"}});
  put_library(site + "/jax/plugin.so", "gfx942");
  rules.ignored = {"torch"};
  EXPECT_EQ(starts("/v", "gfx942"), "jax:no ops:yes");
  rules.ignored = {"torch", "jax", "ops"};
  EXPECT_EQ(runs("/v", "gfx942"), "unknown error:no-hip-use");
}

TEST_F(PythonRuns, EnvironmentsThatLinkToEachOtherAreReadOnce) {
  put("/w/pyvenv.cfg", "");
  put_link("/v/next", "/w");
  put_link("/w/next", "/v");
  EXPECT_EQ(runs("/v", "gfx942"), "unknown error:no-hip-use");
}

TEST_F(PythonRuns, OnPythonpathOnlyWhatLooksLikeAPackageCounts) {
  put_torch("gfx942");
  put_library("/app/ns/ext/_C.so", "gfx942");
  put_library("/app/data/old/lib/libk.so", "gfx90a");
  set("PYTHONPATH", "/app");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes ns:yes");
}

TEST_F(PythonRuns, WhatNoImportCanNameIsLeftOut) {
  put_torch("gfx942");
  for (const char* path : {"/~llm/_C.so", "/vllm.bak/_C.so", "/vllm/~ib/_C.so"}) put_library(site + path, "gfx90a");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes");
}

TEST_F(PythonRuns, PackagesForAnotherPythonThanTheInterpretersCannotBeImported) {
  put_torch("gfx942");
  put_plain(site + "/torch/_C.cpython-311-x86_64-linux-gnu.so");
  EXPECT_THAT(said("/v", "gfx942"), HasSubstr("is built for another Python, and this one is 3.12"));
  put_plain(site + "/torch/_C.cpython-312-x86_64-linux-gnu.so");
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  put_program("/usr/bin/python3.13", {});
  put_link("/v/bin/python3", "/usr/bin/python3.13");
  EXPECT_THAT(said("/v", "gfx942"), HasSubstr("make the environment again"));
}

TEST_F(PythonRuns, NoOtherPackageLendsALibrary) {
  put_torch("gfx942");
  put_library(site + "/a/lib/libk.so", "gfx942");
  put_library(site + "/a/_C.so", "", {{"libk.so"}, "$ORIGIN/lib"});
  put_library(site + "/b/_C.so", "", {{"libk.so"}});
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes a:yes b:no");
}

TEST_F(PythonRuns, APackagesOwnLibrariesAndProgramsCountWhateverOthersNeed) {
  put_torch("gfx942");
  put_library(site + "/a/libk.so", "gfx942");
  put_library(site + "/a/_C.so", "", {{"libk.so"}, "$ORIGIN"});
  put_library(site + "/b/libk.so", "gfx90a");
  put_program(site + "/a/server", {{"libk.so"}, "$ORIGIN/../b:/rocm/lib"});
  put_library(site + "/c/libx.so", "gfx90a", {{"liby.so"}, "$ORIGIN"});
  put_library(site + "/c/liby.so", "", {{"libx.so"}, "$ORIGIN"});
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes a:yes a/server:no b:no c:no");
  put(site + "/torch/__init__.py", "CDLL('libtorch_global_deps.so')\n");
  EXPECT_THAT(starts("/v", "gfx942"), testing::StartsWith("torch:unknown"));
}

TEST_F(PythonRuns, APackagesCodeMayOpenItsOwnLibraryFirst) {
  put_torch("gfx942");
  put_library(site + "/audio/lib/libaudio.so", "gfx942");
  put_library(site + "/audio/_audio.so", "", {{"libaudio.so"}});
  EXPECT_EQ(runs("/v", "gfx942"), "no error:library-missing");
  put(site + "/audio/_extension.py", "_load_lib(\"libaudio\")\ndef sox():\n  _load_lib(f'libsox_{version}')\n");
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  put_library(site + "/audio/lib/libsox_2.so", "", {{"libcodec.so"}});
  put_library(site + "/audio/_sox.so", "", {{"libsox_2.so"}});
  EXPECT_EQ(runs("/v", "gfx942"), "yes warning:library-missing");
  put(site + "/audio/__init__.py", "from . import _sox\n");
  EXPECT_EQ(runs("/v", "gfx942"), "no error:library-missing");
}

TEST_F(PythonRuns, ALibraryWithNoGpuCodeThatMissesACodecIsSpare) {
  put_torch("gfx942");
  put_library(site + "/io/libio_ffmpeg5.so", "", {{"libavcodec.so.59"}});
  EXPECT_EQ(runs("/v", "gfx942"), "no error:library-missing");
  put_library(site + "/io/libio_ffmpeg6.so", "", {{"libavcodec.so.60"}});
  EXPECT_EQ(runs("/v", "gfx942"), "yes warning:library-missing warning:library-missing");
  put_plain("/usr/lib/libavcodec.so.60");
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
}

TEST_F(PythonRuns, AnExtensionForAnotherTorchOrPythonCannotBeLoaded) {
  put_torch("gfx942");
  put_library(site + "/vision/_C.so", "gfx942", {{"libtorch_hip.so"}, "", "", {}, {"c10_gone"}});
  put_library(site + "/old/_C.cpython-310-x86_64-linux-gnu.so", "gfx942");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes old:no vision:no");
  put_library(site + "/old/_C.cpython-312-x86_64-linux-gnu.so", "gfx942");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes old:yes vision:no");
}

TEST_F(PythonRuns, OfLibrariesForSeveralRocmsTheOneForThisRuntimeIsJudged) {
  put_torch("gfx942,gfx950");
  put_plain(site + "/bnb/libbnb_cuda126.so", {{"libcudart.so.12"}});
  put_library(site + "/bnb/libbnb_rocm63.so", "gfx90a", {{"libhipblas.so.2"}});
  put_library(site + "/bnb/libbnb_rocm71.so", "gfx942");
  put_library(site + "/bnb/libbnb_rocm72.so", "gfx950");
  EXPECT_EQ(runs("/v", "gfx942,gfx950"), "yes no error:arch-missing");
}

TEST_F(PythonRuns, BitsandbytesOpensItsLibraryByAnExactName) {
  put_torch("gfx942");
  put_library(site + "/bitsandbytes/libbitsandbytes_rocm70.so", "gfx942");
  put_library(site + "/bitsandbytes/libbitsandbytes_rocm72.so", "gfx950");
  EXPECT_EQ(runs("/v", "gfx942"), "yes warning:library-missing");
  set("BNB_ROCM_VERSION", "72");
  EXPECT_EQ(runs("/v", "gfx942"), "no error:arch-missing");
}

TEST_F(PythonRuns, ATorchOrAnExtensionThatIsNotForRocmIsNamedAsThat) {
  put(site + "/torch/version.py", "__version__ = '2.9.1'\ncuda = None\nhip = None\n");
  put_library(site + "/bitsandbytes/libbitsandbytes_rocm72.so", "gfx942", {{}, "/rocm/lib"});
  put_library(site + "/monitor/_C.so", "", {{}, "/rocm/lib"});
  put_library(site + "/vision/_C.so", "gfx942", {{"libtorch_hip.so"}, "/rocm/lib"});
  EXPECT_EQ(runs("/v", "gfx942"), "no error:package-not-for-rocm");
  rules.ignored = {"bitsandbytes", "monitor", "vision"};
  put_library(site + "/jax/plugin.so", "gfx942", {{}, "/rocm/lib"});
  EXPECT_EQ(runs("/v", "gfx942"), "yes warning:package-not-for-rocm");
  put(site + "/torch/version.py", "__version__ = '2.9.1'\ncuda = '12.8'\nhip = None\n");
  EXPECT_EQ(starts("/v", "gfx942"), "jax:yes torch:no");

  put_torch("gfx942");
  put_plain(site + "/nvidia/cublas/lib/libcublas.so.12", {{"libcudart.so.12"}});
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  put_plain(site + "/vllm/_C.abi3.so", {{"libcudart.so.12"}});
  EXPECT_THAT(said("/v", "gfx942"), HasSubstr("error: vllm is built for CUDA"));
}

TEST_F(PythonRuns, AnExtensionsBuildForTheCpuIsAGap) {
  put_torch("gfx942");
  put_library(site + "/torch/lib/libtorch.so", "", {{"libtorch_hip.so"}, "$ORIGIN"});
  put_plain(site + "/torchaudio/libtorchaudio.so", {{"libtorch.so"}, "$ORIGIN/../torch/lib"});
  put(site + "/torchaudio/version.py", "__version__ = '2.9.1+rocm7.1'\n");
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  put(site + "/torchaudio/version.py", "__version__ = '2.9.1+cpu'\n");
  EXPECT_EQ(runs("/v", "gfx942"), "yes warning:package-not-for-rocm");

  rules.ignored = {"torchaudio"};
  put_plain(site + "/torchvision/_C.so", {{"libtorch.so"}, "$ORIGIN/../torch/lib"});
  EXPECT_THAT(said("/v", "gfx942"), HasSubstr("torchvision is built for the CPU alone"));
  put_library(site + "/torchvision/_C.so", "gfx942", {{"libtorch.so"}, "$ORIGIN/../torch/lib"});
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
}

TEST_F(PythonRuns, TheSdkIsLentOnlyToAPackageThatInitialisesIt) {
  put_sdk();
  put_library(site + "/_rocm_sdk_libraries/lib/librocalution.so.1", "gfx950", {{}, "$ORIGIN/../../_rocm_sdk_core/lib"});
  EXPECT_EQ(starts("/v", "gfx942"),
            "_rocm_sdk_libraries/lib/librocalution.so.1:no _rocm_sdk_libraries/lib/librocrand.so.1:yes");
  put_library(site + "/pkg/_C.so", "gfx942,gfx950", {{"librocrand.so.1"}});
  EXPECT_THAT(starts("/v", "gfx942"), testing::StartsWith("pkg:no"));
  put(site + "/pkg/_rocm_init.py", "");
  EXPECT_EQ(starts("/v", "gfx942"), "pkg:yes");
  EXPECT_THAT(said("/v", "gfx950"), HasSubstr("pip install 'rocm[device-gfx950]'"));
  put(site + "/pkg/_rocm_init.py", "initialize_process(preload_shortnames=['amdhip64', 'rocalution'])\n");
  EXPECT_EQ(starts("/v", "gfx942"), "pkg:no");
  put(site + "/pkg/_rocm_init.py", "initialize_process(preload_shortnames=['amdhip64', 'hipblas'])\n");
  EXPECT_THAT(said("/v", "gfx942"), HasSubstr("pip install 'rocm[libraries]'"));
  put(site + "/pkg/_rocm_init.py", "");
  put_library(site + "/warp/warp.so", "gfx942");
  put(site + "/warp/__init__.py", "rocm_sdk.initialize_process(preload_shortnames=['amdhip64'])\n");
  EXPECT_EQ(starts("/v", "gfx942"), "pkg:yes warp:yes");
}

TEST_F(PythonRuns, TheSdksFamiliesServeTogether) {
  put_runtime(site + "/_rocm_sdk_core/lib", "7.14.60850");
  put_library(site + "/_rocm_sdk_libraries_gfx94X_dcgpu/lib/librocrand.so.1", "gfx942");
  put_library(site + "/_rocm_sdk_libraries_gfx110X_all/lib/librocrand.so.1", "gfx1100");
  put_library(site + "/pkg/_C.so", "", {{"librocrand.so.1"}});
  put(site + "/pkg/_rocm_init.py", "");
  EXPECT_EQ(runs("/v", "gfx942,gfx1100,gfx950"), "yes yes no error:arch-missing");
}

TEST_F(PythonRuns, PthFilesAndEditableInstallsCountButNotTheirBuildTrees) {
  put_torch("gfx942,gfx950");
  put(site + "/a.pth", "# a comment\r\n/src/a\r\n");
  put("/src/a/setup.py", "");
  put("/src/a/ext_a/__init__.py", "");
  put_library("/src/a/ext_a/_C.so", "gfx942");
  put_library("/src/a/build/lib/ext_a/_C.so", "gfx90a");
  put(site + "/b.pth", "import __editable___b_finder; __editable___b_finder.install()\n");
  put(site + "/__editable___b_finder.py", "MAPPING: dict[str, str] = {'ext_b': '/src/b/ext_b'}\n");
  put_library("/src/b/ext_b/_C.so", "gfx950");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes ext_a:yes ext_b:no");
}

TEST_F(PythonRuns, AnEditableInstallsFinderLeadsToItsModulesWhereverTheyAre) {
  put_torch("gfx942");
  put(site + "/_a_editable.pth", "import _a_editable\n/src/a\n");
  put(site + "/_a_editable.py", "install({'a': '/src/a/a/__init__.py'}, {'a._C': 'a/_C.so'})\n");
  put("/src/a/a/__init__.py", "");
  put_library(site + "/a/_C.so", "gfx90a");
  put(site + "/b.pth", "import _editable_impl_b\n");
  put(site + "/_editable_impl_b.py", "F.map_module('b', '/src/b/__init__.py')\n");
  put_library("/src/b/_C.so", "gfx90a");
  put(site + "/c.pth", "import _c_editable_loader\n");
  put(site + "/_c_editable_loader.py", "install('c', {'c'}, '/src/c/build/cp312', ['ninja'])\n");
  put_library("/src/c/build/cp312/_C.so", "gfx90a");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes a:no b:no c:no");
}

TEST_F(PythonRuns, AnInstalledPackageWhosePlaceIsNotThereCannotBeJudged) {
  put_torch("gfx942");
  put(site + "/own.pth", "own/lib\n");
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  const auto expect_doubt_unless_ignored = [this](const std::string& name) {
    EXPECT_EQ(runs("/v", "gfx942"), "unknown error:file-unreadable") << name;
    EXPECT_THAT(said("/v", "gfx942"), HasSubstr("--ignore " + name));
    rules.ignored.push_back(name);
    EXPECT_EQ(runs("/v", "gfx942"), "yes") << name;
  };
  put(site + "/a.pth", "/src/a\n");
  expect_doubt_unless_ignored("a.pth");
  put(site + "/b.pth", "import __editable___b_finder; __editable___b_finder.install()\n");
  put(site + "/__editable___b_finder.py", "MAPPING = {'b': '/src/b/b'}\n");
  expect_doubt_unless_ignored("b.pth");
  put_link(site + "/c", "/src/c");
  expect_doubt_unless_ignored("c");
  rules.ignored = {"c"};
  put("/src/a/a.py", "");
  put("/src/b/b.py", "");
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
}

TEST_F(PythonRuns, AModuleThatIsADeadLinkCannotBeJudgedAndALibrarysIsAWarning) {
  put_torch("gfx942");
  put_link(site + "/ext/libext.so", "libext.so.1");
  EXPECT_EQ(runs("/v", "gfx942"), "yes warning:file-passed-over");
  put_link(site + "/ext/_C.so", "gone.so");
  EXPECT_THAT(runs("/v", "gfx942"), testing::StartsWith("unknown"));
}

TEST_F(PythonRuns, AModuleAtTheTopOfTheSiteGoesWithThePackageThatInstalledIt) {
  put_torch("gfx942,gfx950");
  put(site + "/flash_attn/__init__.py", "");
  put_library(site + "/flash_cuda.so", "gfx942", {{"libtorch_hip.so"}});
  put_library(site + "/other.so", "gfx950", {{"libtorch_hip.so"}});
  put(site + "/flash_attn-2.8.dist-info/RECORD", "flash_attn/__init__.py,,\nflash_cuda.so,,\n");
  EXPECT_EQ(starts(site + "/flash_attn", "gfx950"), "flash_cuda:no");
  for (const char* name : {"flash_attn", "flash-attn"}) {
    rules.ignored = {name};
    EXPECT_EQ(starts("/v", "gfx950"), "torch:yes other:yes") << name;
  }
}

TEST_F(PythonRuns, AnAssumedHipMustBeOfTheMajorVersionThatIsLoaded) {
  put_torch("gfx942");
  options.assume_hip = Version{7, 2};
  EXPECT_EQ(runs("/v", "gfx942"), "yes");
  options.assume_hip = Version{6, 4};
  EXPECT_EQ(refusal_of([this] { static_cast<void>(runs("/v", "gfx942")); }).exit, Exit::cannot_tell);
}

TEST_F(PythonRuns, TheSystemsPackagesCountWhereTheEnvironmentSaysSoAndNothingHidesThem) {
  put(site + "/six.py", "");
  put_torch("gfx90a", "/usr/lib/python3/dist-packages");
  EXPECT_EQ(runs("/v", "gfx942"), "unknown error:no-hip-use");
  put("/v/pyvenv.cfg", "home = /usr/bin\ninclude-system-site-packages = true\nversion = 3.12.3\n");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:no");
  put_torch("gfx942");
  EXPECT_EQ(starts("/v", "gfx942"), "torch:yes");
}

TEST_F(PythonRuns, TheInterpretersRpathServesThePackagesAndTheUsersSiteComesBeforeCondas) {
  const std::string condas = "/conda/lib/python3.12/site-packages";
  put("/conda/conda-meta/history", "");
  put_program("/conda/bin/python3.12", {{}, "$ORIGIN/../lib"});
  put_runtime("/conda/lib", "7.2.53211");
  put_library("/conda/lib/libunused.so", "gfx90a");
  put_library(condas + "/ext/_C.so", "gfx942");
  put(condas + "/ext/__init__.py", "");
  EXPECT_EQ(starts("/conda", "gfx942"), "ext:yes");
  EXPECT_EQ(starts("/conda/bin/python3.12", "gfx942"), "/conda/bin/python3.12:yes ext:yes");
  put("/conda/bin/serve", "#!/conda/bin/python3.12\n");
  EXPECT_EQ(starts("/conda/bin/serve", "gfx942"), "ext:yes");
  set("HOME", "/home");
  put_library("/home/.local/lib/python3.12/site-packages/ext/_C.so", "gfx950");
  put("/home/.local/lib/python3.12/site-packages/ext/__init__.py", "");
  EXPECT_EQ(starts("/conda", "gfx942"), "ext:no");
}

}  // namespace
}  // namespace rocmprobe
