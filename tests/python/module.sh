#!/usr/bin/env bash
# The Python module, over the install under test. tests/packages has it as pip installs it.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/audit/linked.bash
source "$(dirname "$0")/../audit/linked.bash"

python=${PYTHON:-python3}

# in_python: runs standard input with the module imported. A warning that the code does not catch is an error.
in_python() {
  [[ -d site ]] || make_module site
  cat - > code.txt
  cat - code.txt > case.py << 'END'
import dataclasses, json, os, pathlib, pickle, subprocess, warnings
import rocmprobe

def raised(kind, function, *args, **keywords):
    try:
        function(*args, **keywords)
    except kind as error:
        return error
    raise AssertionError(f"{function.__name__}{args}{keywords} raised nothing")

def refused(status, function, *args, **keywords):
    error = raised(rocmprobe.Error, function, *args, **keywords)
    assert error.status == status and error.findings and "fix: " in str(error), (error.status, error)
    return error
END
  PYTHONPATH=$PWD/site succeeds "$python" -W error case.py
}

test_values_are_typed_and_the_unknown_is_none() {
  fake_machine - 7.99.1 gfx950 gfx942
  in_python << 'END'
report = rocmprobe.probe()
assert report.values["HIP_VERSION_ARR"] == [7, 99, 1]
assert report.values["ROCM_VERSION_MAJOR"] is None
assert [(gpu.arch, gpu.index, gpu.fp8) for gpu in report.devices] == [("gfx950", 0, "ocp"), ("gfx942", 1, "fnuz")]
assert rocmprobe.probe(assume_rocm="10.1", no_runtime=True, timeout=2.5).values["ROCM_VERSION_INT"] == 100100
END
}

test_a_dropped_target_is_one_warning_at_the_callers_line() {
  fake_machine 6.4.3 6.4.43484
  in_python << 'END'
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    gate = rocmprobe.targets(default=["gfx90a", "gfx942"], optional="gfx950")
assert (gate.archs, gate.dropped) == (["gfx90a", "gfx942"], ["gfx950"])
[warning] = caught
assert warning.category is rocmprobe.ROCmProbeWarning and warning.filename.endswith("case.py")
assert str(warning.message).startswith("gfx950 is not built") and "fix: " in str(warning.message)
assert warning.message.finding in gate.findings
assert [f.code for f in refused(1, rocmprobe.targets, "gfx942", optional="gfx950", strict=True).findings][-1] == "strict"
assert rocmprobe.targets(["gfx950"], min="gfx950=hip6.4").archs == ["gfx950"]
END
  expect_eq "" "$out$err"
}

test_an_allowed_drop_and_the_projects_own_setting() {
  fake_machine 6.4.3 6.4.43484
  MY_ARCHS=dcgpu-all in_python << 'END'
gate = rocmprobe.targets(default="gfx942", setting="MY_ARCHS", allow_drop=["gfx950", "gfx1250"], strict=True)
assert (gate.values["TARGET_SOURCE"], gate.dropped) == ("MY_ARCHS", ["gfx950", "gfx1250"])
assert [f.level for f in gate.findings if f.code == "target-dropped"] == ["note", "note"]
assert rocmprobe.targets("gfx942", allow_drop=[]).archs == ["gfx942"]
refused(2, rocmprobe.targets, "gfx942", setting="")
raised(TypeError, rocmprobe.targets, "gfx942", setting=["A", "B"])
END
}

test_an_error_in_the_report_is_a_warning() {
  fake_machine 7.2.4 7.2.53211
  in_python <<< 'assert raised(rocmprobe.ROCmProbeWarning, rocmprobe.probe, root="/absent").finding.level == "error"'
}

test_every_status_but_zero_raises_with_its_findings() {
  fake_machine 6.4.3 6.4.43484 gfx942
  in_python << 'END'
assert "gfx950" in refused(1, rocmprobe.targets, ["gfx950"]).findings[-1].message
assert refused(2, rocmprobe.targets, ["sm_90"]).result is None
assert refused(2, rocmprobe.probe, timeout=-1).findings[0].level == "error"
refused(3, rocmprobe.check, rocm="7", root="/absent")
refused(3, rocmprobe.arch, "gfx1400")
error = refused(1, rocmprobe.check, rocm=["6.4", ">=7.0"], device=["gfx942", "gfx950"], min_devices=1)
assert [each.holds for each in error.result.requirements] == [True, False, True, True]
copy = pickle.loads(pickle.dumps(error))
assert (str(copy), copy.status, copy.findings) == (str(error), 1, error.findings)
END
}

test_annotations_still_reach_the_job() {
  fake_machine 6.4.3 6.4.43484
  GITHUB_ACTIONS=true in_python <<< 'refused(1, rocmprobe.check, rocm="7.0")'
  expect_has "$err" "::error title=rocmprobe requirement-unmet::"
}

test_nothing_that_is_given_is_passed_over() {
  need_program clang++-22
  fake_machine 7.1.0 7.1.25424 gfx942
  hip k.so gfx942
  in_python << 'END'
for function, keywords in [(rocmprobe.audit, "expect baseline"), (rocmprobe.runs, "on")]:
    for keyword in keywords.split():
        refused(2, function, "k.so", **{keyword: []})
for keyword in "rocm hip device fp8 lib torch".split():
    refused(2, rocmprobe.check, **{keyword: []})
    refused(2, rocmprobe.check, **{keyword: ""})
refused(2, rocmprobe.targets, [], default="gfx942")
assert "empty" in str(refused(2, rocmprobe.audit, "k.so", pathlib.Path("dist").glob("*.whl"), expect="gfx942"))
refused(2, rocmprobe.archs, [])
refused(2, rocmprobe.libs, [])
rocmprobe.audit("k.so", expect={"gfx942"}, ignore=[], allow_kernel=[])
assert "7.1" in str(raised(TypeError, rocmprobe.check, rocm=7.10))
raised(TypeError, rocmprobe.audit, "k.so", expect=True)
raised(TypeError, rocmprobe.audit, "k.so", expects=["gfx950"])
raised(TypeError, rocmprobe.check, format="text")
raised(TypeError, rocmprobe.check, assume_hip=["6.4", "7.1"])
refused(1, rocmprobe.audit, "k.so", for_hip=["5.2", "7.2"])
END
}

test_a_switch_takes_only_a_bool_and_false_leaves_any_option_out() {
  fake_machine 7.1.0 7.1.25424 gfx942
  in_python << 'END'
import inspect
def outcome(function, *args, **keywords):
    try:
        return function(*args, **keywords)
    except rocmprobe.Error as error:
        return str(error)

for name, args in dict(probe=[], targets=[], check=[], audit=["absent"], runs=["absent"], libs=[]).items():
    function = getattr(rocmprobe, name)
    defaults = {p.name: p.default for p in inspect.signature(function).parameters.values() if p.default is not p.empty}
    everything = dict.fromkeys([*defaults, *rocmprobe.Options.__annotations__], False)
    assert outcome(function, *args, **everything) == outcome(function, *args), name
    for switch in [keyword for keyword in defaults if defaults[keyword] is False] + ["strict", "no_runtime"]:
        for value in "0", "", 1, []:
            assert switch in str(raised(TypeError, function, *args, **{switch: value}))
END
}

test_the_status_is_right_where_sigchld_is_ignored() {
  fake_machine 6.4.3 6.4.43484 gfx942
  in_python << 'END'
import signal
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
assert refused(1, rocmprobe.check, rocm="7.0").result.requirements[0].holds is False
refused(2, rocmprobe.targets, "sm_90")
refused(3, rocmprobe.arch, "gfx1400")
rocmprobe.check(rocm="6.4")
END
}

test_text_stays_text() {
  need_program clang++-22
  hip k.so gfx942
  in_python << 'END'
for name in ["--help", "-x", "a b;$(touch c)", "lease", "[a,b]", "{}", "++", "--expect=", "--offload-arch=x", os.fsdecode(b"\xff.so")]:
    os.link("k.so", name)
    assert rocmprobe.audit(name, expect="gfx942").archs == ["gfx942"], name
    refused(1, rocmprobe.audit, pathlib.Path(name), expect="gfx950")
refused(2, rocmprobe.targets, "--version")
END
}

test_files_with_one_cause_are_one_message_and_a_finding_each() {
  need_program clang++-22
  hip lib/a.so gfx942
  cp lib/a.so lib/b.so
  in_python << 'END'
error = refused(1, rocmprobe.audit, "lib", expect=["gfx942", "gfx950"])
assert str(error).count("error: ") == 1
assert [(f.file, f.archs) for f in error.findings] == [("lib/a.so", ["gfx950"]), ("lib/b.so", ["gfx950"])]
assert error.result.files[0].bundles[0].archs == ["gfx942"]
END
}

test_a_result_has_exactly_the_fields_of_the_json() {
  need_program clang++-22
  fake_machine 7.2.4 7.2.53211 gfx942
  runtime machine/opt/rocm/lib 7.2.53211
  rocblas machine/opt/rocm/lib gfx942 gfx942 "$runtime"
  hip k.so gfx942,gfx950 -DFAULT
  in_python << 'END'
def compare(value, parsed):
    if dataclasses.is_dataclass(value):
        fields = {name.rstrip("_"): field for name, field in vars(value).items()}
        parsed.pop("schema", None)
        assert set(parsed) <= set(fields), set(parsed) - set(fields)
        seen.add(type(value).__name__)
        for name, field in parsed.items():
            compare(fields[name], field)
    elif isinstance(value, list):
        assert len(value) == len(parsed)
        for pair in zip(value, parsed):
            compare(*pair)
    else:
        assert value == parsed and (not isinstance(value, dict) or all(k.isupper() or "gfx" in k for k in value)), value

def of(command):
    return json.loads(subprocess.run(f"rocmprobe {command} --format json".split(), capture_output=True).stdout)

seen = {"Error", "ROCmProbeWarning", "Options", "Values", "TargetValues"}
compare(rocmprobe.probe(), of("report"))
compare(rocmprobe.targets(), of("targets"))
compare(rocmprobe.check(), of("check"))
compare(rocmprobe.libs(), of("libs"))
compare(rocmprobe.archs(), of("archs")["archs"])
compare(rocmprobe.runs("/opt/rocm/lib"), of("runs /opt/rocm/lib"))
compare(rocmprobe.audit("k.so", expect="native", sizes=True), of("audit k.so --expect native --sizes"))
compare(refused(1, rocmprobe.audit, "k.so", kernels=True).result, of("audit k.so --kernels"))
assert seen == {name for name in rocmprobe.__all__ if name[0].isupper()}, seen
assert list(rocmprobe.Values.__annotations__) == list(of("report")["values"])
assert list(rocmprobe.TargetValues.__annotations__) == list(of("targets")["values"])
END
}

test_every_option_of_a_command_is_a_keyword() {
  in_python << 'END'
import inspect, re
for command in "report targets check audit runs libs".split():
    shown = subprocess.check_output(["rocmprobe", command, "--help"]) + subprocess.check_output(["rocmprobe", "--help"])
    options = {name.replace("-", "_") for name in re.findall(r"(?m)^ +--([a-z0-9-]+)", shown.decode())}
    function = getattr(rocmprobe, command.replace("report", "probe"))
    keywords = {p.name for p in inspect.signature(function).parameters.values() if p.kind == p.KEYWORD_ONLY}
    assert options - {"format", "sep", "version"} == keywords | set(rocmprobe.Options.__annotations__), command
END
}

test_one_architecture() {
  in_python << 'END'
assert rocmprobe.arch("gfx950").fp8 == "ocp" and rocmprobe.arch("gfx942:sramecc+:xnack-").fp8 == "fnuz"
assert rocmprobe.arch("MI355X").arch == "gfx950"
assert [row.fp8 for row in rocmprobe.archs(["gfx942", "gfx950"])] == ["fnuz", "ocp"]
assert "gfx1200, gfx1201" in str(raised(ValueError, rocmprobe.arch, "gfx120X"))
END
}

test_cmake_finds_the_package_in_cmake_dir() {
  fake_machine 7.2.4 7.2.53211
  in_python <<< 'print(rocmprobe.cmake_dir())'
  cmake_project NONE <<< 'find_package(ROCmProbe 1.1 REQUIRED NO_DEFAULT_PATH)'
  succeeds configure -DROCmProbe_DIR="$out"
}

# pip_sdk SITE VERSION
pip_sdk() {
  mkdir -p "$1/_rocm_sdk_core/.info"
  echo "$2" > "$1/_rocm_sdk_core/.info/version"
}

# venv_with_sdk FOLDER VERSION
venv_with_sdk() {
  "$python" -m venv --without-pip "$1"
  pip_sdk "$1"/lib/python*/site-packages "$2"
}

test_an_environment_is_searched_without_being_activated() {
  venv_with_sdk venv 7.14.0
  python=venv/bin/python in_python << 'END'
warnings.simplefilter("ignore")
assert rocmprobe.probe(devices_from="none").values["ROCM_VERSION"] == "7.14.0"
END
  expect_eq 7.14.0 "$(PYTHONPATH=site venv/bin/python -m rocmprobe get ROCM_VERSION)"
  cp "$ROCMPROBE_PREFIX/bin/rocmprobe" venv/bin
  expect_eq 7.14.0 "$(venv/bin/rocmprobe get ROCM_VERSION)"
  # A plain prefix, such as ~/.local, keeps its own place in the search.
  rm venv/pyvenv.cfg
  run venv/bin/rocmprobe get ROCM_VERSION
  expect_lacks "$out" 7.14.0
}

test_the_sdk_that_python_imports_is_used_or_named() {
  make_module site
  pip_sdk target 7.13.0
  venv_with_sdk venv 7.14.0
  export PYTHONPATH=site:target
  expect_eq 7.13.0 "$("$python" -m rocmprobe get ROCM_VERSION)"
  Python_EXECUTABLE=$PWD/venv/bin/python succeeds "$python" -m rocmprobe get ROCM_VERSION
  expect_eq 7.14.0 "$out"
  expect_has "$err" "Python's sys.path leads to ROCm 7.13.0"
}

test_the_cmake_package_of_a_wheel_searches_where_the_module_does() {
  local prefix
  venv_with_sdk venv 7.14.0
  pip_sdk target 7.13.0
  mkdir target/rocmprobe
  touch target/rocmprobe/__init__.py
  cmake_project NONE <<< 'find_package(ROCmProbe REQUIRED)'
  for prefix in venv=7.14.0 target/rocmprobe=7.13.0; do
    cp -r "$ROCMPROBE_PREFIX"/{libexec,share} "${prefix%=*}"
    rm -rf build
    succeeds configure -DROCmProbe_DIR="$PWD/${prefix%=*}/share/cmake/rocmprobe" -DROCMPROBE_ASSUME_HIP=7.14
    expect_has "$out" "ROCm ${prefix#*=}"
  done
}

test_python_m_is_the_command() {
  fake_machine 7.2.4 7.2.53211 gfx942
  make_module site
  export PYTHONPATH=$PWD/site
  expect_eq "$(rocmprobe env)" "$("$python" -m rocmprobe env)"
  exits 1 "$python" -m rocmprobe check --rocm 6
  expect_has "$err" "this needs ROCm 6"
}

test_an_editable_install_finds_what_was_built() {
  fake_machine 7.2.4 7.2.53211
  make_module site
  mkdir -p built/rocmprobe built/rocmprobe-1.1.0.dist-info
  mv site/rocmprobe/bin built/rocmprobe
  expect_eq 7.2.4 "$(PYTHONPATH=site:built "$python" -m rocmprobe get ROCM_VERSION)"
}

test_a_command_that_gives_no_answer_is_an_error() {
  make_module site
  rm site/rocmprobe/bin
  in_python <<< 'assert "install it with pip" in str(raised(FileNotFoundError, rocmprobe.probe))'
  mkdir site/rocmprobe/bin
  printf '#!/bin/sh\nkill -KILL $$\n' > site/rocmprobe/bin/rocmprobe
  chmod +x site/rocmprobe/bin/rocmprobe
  in_python <<< 'assert "without an answer: Killed" in str(raised(rocmprobe.Error, rocmprobe.probe))'
  printf '#!/bin/sh\n%q "$@" | head -n -1\n' "$ROCMPROBE_PREFIX/bin/rocmprobe" > site/rocmprobe/bin/rocmprobe
  in_python <<< 'assert raised(rocmprobe.Error, rocmprobe.archs).status == 3'
}

run_test "$@"
