"""Builds a program, launches its kernels under the simulated driver, and asks rocmprobe the same question.

Building needs this machine's clang. Launching may happen in a chroot, so the two are separate steps.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
DRIVER = HERE.parents[1] / "driver"
NAMES = "abcdefgh"  # of a program's units, in order
MAY_HAVE_XNACK = {"gfx90a", "gfx90c", "gfx942", "gfx950"}  # any other GPU makes the real driver refuse it


@dataclass(frozen=True)
class Unit:
    """A source file, and so a bundle, with one kernel."""

    archs: str
    version: int = 4  # of its code objects
    compression: int = 0  # the version of that format
    flags: str = ""


@dataclass(frozen=True)
class File:
    units: tuple[Unit, ...]
    rdc_archs: str = ""  # if it is built with -fgpu-rdc, what it is linked for
    folder: str = "lib"


@dataclass(frozen=True)
class Case:
    program: tuple[Unit, ...]
    libraries: tuple[File, ...]
    gpus: tuple[str, ...]
    env: str = ""
    without_atomics: tuple[int, ...] = ()  # nodes; the first GPU is node 1
    without_ecc: tuple[int, ...] = ()


@dataclass(frozen=True)
class Answer:
    runs: bool | None
    warns: bool


def digest(*parts: object) -> str:
    return hashlib.sha1(repr(parts).encode()).hexdigest()[:12]


def make(path: Path, command: list[str], compression: int = 0) -> str:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([*command, "-o", str(path)], check=True,
                       env={**os.environ, "COMPRESSED_BUNDLE_FORMAT_VERSION": str(compression or 2)})
    return str(path.absolute())


def clang_for(unit: Unit, archs: str) -> list[str]:
    return ["clang++-15" if unit.version == 3 else "clang++-22", "-O1", "-w", "-fPIC", "-nogpuinc", "-nogpulib",
            f"-mcode-object-version={unit.version}", *(f"--offload-arch={arch}" for arch in archs.split(",")),
            *["--offload-compress"] * bool(unit.compression), *["-use-spirv-backend"] * ("spirv" in archs),
            *unit.flags.split()]


def compile_unit(unit: Unit, name: str, is_rdc: bool = False) -> str:
    command = [*clang_for(unit, unit.archs), *["-fgpu-rdc"] * is_rdc, f"-DNAME={name}", "-c", str(HERE / "unit.hip")]
    return make(Path("objects", digest(command, unit) + ".o"), command, unit.compression)


def build_library(library: File, names: str, path: Path, hip: list[str]) -> str:
    objects = [compile_unit(unit, name, bool(library.rdc_archs)) for unit, name in zip(library.units, names)]
    first = library.units[0]
    linker = [*clang_for(first, library.rdc_archs), "--hip-link", "-fgpu-rdc", "-no-hip-rt"]
    return make(path, [*(linker if library.rdc_archs else ["cc"]), "-shared", *objects, *hip], first.compression)


def libraries_of(case: Case) -> list[Path]:
    return [Path(library.folder, f"lib{digest(case.program, case.libraries, number)}.so").absolute()
            for number, library in enumerate(case.libraries)]


def program_of(case: Case) -> Path:
    return Path("programs", digest(case.program, case.libraries)).absolute()


def kernels_of(case: Case) -> str:
    return NAMES[:len(case.program) + sum(len(library.units) for library in case.libraries)]


def build(case: Case, runtime: str, folder_when_run: str) -> None:
    """`runtime` is the libamdhip64 to link."""
    hip = [f"-Wl,--no-as-needed,--allow-shlib-undefined,--unresolved-symbols=ignore-all,{runtime}",
           f"-Wl,-rpath,{folder_when_run}"]
    inputs = [compile_unit(unit, name) for unit, name in zip(case.program, NAMES)]
    names = NAMES[len(inputs):]
    for library, path in zip(case.libraries, libraries_of(case)):
        inputs.append(build_library(library, names, path, hip))
        names = names[len(library.units):]
    caller = make(Path("objects/caller.o"), ["cc", "-D_GNU_SOURCE", "-fPIC", "-c", str(HERE / "caller.c")])
    make(program_of(case), ["cc", "-rdynamic", "-Wl,--no-as-needed", caller, *inputs, *hip])


def edit(path: Path, pattern: str, replacement: str) -> None:
    path.write_text(re.sub(pattern, replacement, path.read_text(), flags=re.MULTILINE))


def topology_of(case: Case) -> Path:
    folder = Path("machines", digest(case.gpus, case.without_atomics, case.without_ecc)).absolute()
    if not folder.exists():
        subprocess.run([DRIVER / "make-topology", folder, *case.gpus], check=True)
        if set(case.gpus) <= MAY_HAVE_XNACK:
            (folder / "xnack_allowed").write_text("1\n")
        for node in case.without_atomics:
            edit(folder / f"nodes/{node}/io_links/0/properties", "^flags 1$", "flags 13")
        for node in case.without_ecc:
            edit(folder / f"nodes/{node}/properties", r"^capability \d+$", f"capability {0x2877a280}")
    return folder


def run_on(case: Case, *command: object) -> "subprocess.CompletedProcess[str]":
    # A runtime that crashes leaves its temporary files behind.
    scratch = tempfile.mkdtemp(dir=Path.cwd())
    words = [DRIVER / "with-fake-gpus", topology_of(case), "env", f"TMPDIR={scratch}", *case.env.split(), *command]
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, errors="replace", timeout=120)
    shutil.rmtree(scratch)
    return done


def launched(case: Case, node: int) -> str:
    """The kernels that HIP reports no error for, and that reach that GPU. After a failure, a new process goes on."""
    log = Path("dispatches").absolute()
    good = ""
    left = kernels_of(case)
    while left:
        log.write_text("")
        ran = run_on(case, f"FAKEKFD_LOG={log}", program_of(case), node, *(f"run_{name}" for name in left))
        ended_well = re.findall(r"^run_(\w)$", ran.stdout, re.MULTILINE)
        dispatched = re.findall(rf"^dispatch node={node} .* kernel=kernel_(\w)$", log.read_text(), re.MULTILINE)
        good += "".join(name for name in ended_well if name in dispatched)
        left = left[len(ended_well) + 1:]
    return good


def ask(case: Case, *command: object) -> dict[int, Answer]:
    """What that rocmprobe command says of each visible GPU, by its node."""
    asked = run_on(case, "rocmprobe", *command, "--format", "json")
    assert asked.returncode in (0, 1, 3), asked.stderr
    report = json.loads(asked.stdout)
    answers = {}
    for device in report["devices"]:
        warns = any(library["status"] == "warning" for library in device.get("libraries", []))
        assert asked.returncode != 0 or device["runs"], f"exit 0, though a GPU does not run: {case}"
        answers[int(device["uuid"][-1], 16)] = Answer(device["runs"], warns)
    return answers


def fault_of(case: Case, answer: Answer, launched: str) -> str:
    if answer.runs is False and launched == kernels_of(case):
        return "rocmprobe says no, and every kernel launches"
    if answer.runs and not answer.warns and launched != kernels_of(case):
        return f"rocmprobe says yes, and only '{launched}' launch"
    # Kernels that the runtime refuses for their arguments draw a warning, however many they are.
    if answer.runs and not launched and not re.search("-DHOSTCALL|-O0", repr(case)):
        return "rocmprobe only warns, and no kernel launches"
    return ""
