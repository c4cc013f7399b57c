"""Reads what a generated build would compile for. It knows nothing of rocmprobe."""
import json
import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Archs = frozenset[str]
# For each target, the architectures of each source that is compiled as HIP. None at all means the compiler's default.
Build = dict[str, dict[str, Archs]]


def archs_of(arguments: list[str]) -> Archs:
    """Applies the flags in order, as clang and hipcc do."""
    archs: set[str] = set()
    for argument in arguments:
        option, _, value = argument.partition("=")
        if option in ("--offload-arch", "--cuda-gpu-arch", "--amdgpu-target"):
            archs.update(value.split(","))
        elif option in ("--no-offload-arch", "--no-cuda-gpu-arch"):
            archs = set() if value == "all" else archs - set(value.split(","))
    return frozenset(archs)


def compiles_hip(arguments: list[str]) -> bool:
    return Path(arguments[0]).name == "hipcc" or ("-x", "hip") in zip(arguments, arguments[1:])


def target_of(path: str) -> str:
    return str(re.findall(r"CMakeFiles/([^/]+)\.dir/", path)[-1])


def compile_commands(folder: Path) -> Iterator[str]:
    database = folder / "compile_commands.json"
    for entry in json.loads(database.read_text()) if database.exists() else []:
        yield entry["command"]

    # With Makefiles, CMake 3.21 leaves the HIP language out of that file.
    for flags in folder.glob("**/CMakeFiles/*.dir/flags.make"):
        for value in re.findall(r"^HIP_FLAGS = (.*)", flags.read_text(), re.M):
            rules = flags.with_name("build.make").read_text()
            for command in re.findall(r"^\t(?:cd \S+ && )?(.*\$\(HIP_FLAGS\).* -c .*)", rules, re.M):
                yield command.replace("$(HIP_FLAGS)", value)


def read_build(folder: Path) -> Build:
    build: Build = defaultdict(dict)
    for command in compile_commands(folder):
        arguments = shlex.split(command)
        sources = build[target_of(arguments[arguments.index("-o") + 1])]
        if compiles_hip(arguments):
            sources[Path(arguments[arguments.index("-c") + 1]).name] = archs_of(arguments)

    # FindHIP compiles each source by a script of its own. These projects have no build type, which it takes for Debug.
    for script in folder.glob("**/CMakeFiles/*.dir/**/*_generated_*.cmake"):
        lists = re.findall(r"^set\(HIP_(?:HIPCC|CLANG)_FLAGS(?:_DEBUG|_Debug)? (.*)\)$", script.read_text(), re.M)
        build[target_of(str(script))][script.name] = archs_of(re.split(r'[;\s"]+', " ".join(lists)))
    return dict(build)


def serves(archs: Archs, wanted: str) -> bool:
    """Code that names no xnack mode runs in both, and a GPU that names none has it off."""
    processor = wanted.split(":")[0]
    return processor in archs or (f"{processor}:xnack-" if wanted == processor else wanted) in archs


def generated_files(folder: Path) -> dict[str, bytes]:
    """All but the cache, the logs, and the list of the files on which regenerating depends."""
    left_out = ("CMakeCache.txt", "CMakeOutput.log", "CMakeError.log", "CMakeConfigureLog.yaml")
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*")
             if path.is_file() and path.name not in left_out}
    rule = "CMakeFiles/Makefile.cmake"
    files[rule] = re.sub(rb"set\(CMAKE_MAKEFILE_DEPENDS\n.*?\n  \)", b"", files[rule], flags=re.S)
    return files
