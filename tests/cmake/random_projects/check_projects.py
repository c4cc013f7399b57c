"""Configures random projects in the working folder, and compares what rocmprobe said with what CMake generated."""
import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from generated_build import Archs, Build, read_build
from random_project import CACHED_LATE, Filter, Project, Target, make_project

# Every project has the same paths, since CMake's record of the HIP compiler holds one.
SOURCE = Path("project").absolute()
BUILD = SOURCE / "build"
REGENERATIONS = [["cmake", "build"], ["cmake", "--build", "build", "--target", "rebuild_cache"]]
FAILURES_SHOWN_IN_FULL = 3


def archs_in(text: str) -> Archs:
    return frozenset(re.findall(r"\bgfx[0-9a-f]+(?::(?:xnack|sramecc)[+-])*", text))


def shown(archs: Archs) -> str:
    return ", ".join(sorted(archs)) or "the compiler's default"


def mentions(text: str, word: str) -> bool:
    return re.search(rf"\b{word}\b", text) is not None


@dataclass
class Output:
    status: int
    text: str

    def blocks(self, kinds: str) -> list[str]:
        """The bodies of CMake's messages, unwrapped."""
        bodies = re.findall(rf"^CMake (?:{kinds})\b(.*\n(?:(?: .*)?\n)*)", self.text + "\n", re.M)
        return [" ".join(body.split()) for body in bodies]

    def findings(self) -> list[str]:
        return [block.partition("rocmprobe: ")[2] for block in self.blocks("Warning|Error") if "rocmprobe: " in block]

    def notes(self) -> list[str]:
        return re.findall(r"^-- rocmprobe: (?!building for )(.*)", self.text, re.M)

    def announcements(self) -> dict[int, Archs]:
        announced = {}
        for gate, text in re.findall(r"^-- gate (\d+) begins$(.*?)^-- gate \1 ends$", self.text, re.M | re.S):
            for line in re.findall(r"^-- rocmprobe: building for ([^(\n]*)", text, re.M):
                announced[int(gate)] = archs_in(line)
        return announced

    def is_a_stop(self) -> bool:
        """Whether rocmprobe ended the configure and gave a fix, as opposed to anything else going wrong."""
        errors = self.blocks("Error")
        return self.status == 1 and bool(errors) and all("rocmprobe: " in text and "fix: " in text for text in errors)


class Tree:
    """One project on disk, with a log of what was run on it."""

    def __init__(self, files: dict[str, str]) -> None:
        shutil.rmtree(SOURCE, ignore_errors=True)
        self.log: list[str] = []
        self.stop = ""
        for name, text in files.items():
            self.write(name, text)
            if text:
                self.log.append(f"--- {name}\n{text}")

    def write(self, name: str, text: str) -> None:
        (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
        (SOURCE / name).write_text(text)

    def run(self, command: list[str], environment: dict[str, str]) -> Output:
        result = subprocess.run(command, cwd=SOURCE, env=os.environ | environment, text=True, timeout=200,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        words = ["env", *(f"{name}={value}" for name, value in environment.items())] * bool(environment) + command
        self.log.append(f"--- {shlex.join(words)}\n{result.stdout}[exit {result.returncode}]\n")
        return Output(result.returncode, result.stdout)


class Compilers:
    """CMake's identification of the compilers, made once. It holds no architecture, and no cache entry of rocmprobe."""

    TEMPLATE = """cmake_minimum_required(VERSION 3.21)
project(template CXX)
find_package(ROCmProbe REQUIRED)
rocmprobe_targets(LIST gfx906)
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  enable_language(HIP)
  find_package(hip REQUIRED CONFIG)
endif()
"""
    CACHED = r"CMAKE_(?:PLATFORM_INFO_INITIALIZED|EXECUTABLE_FORMAT|HAVE_\w+)|HIP_CLANG_SUPPORTS_PARALLEL_JOBS"

    def __init__(self) -> None:
        self.cxx: dict[str, str] = {}
        for cxx in ("g++", "clang++-15"):
            tree = Tree({"CMakeLists.txt": self.TEMPLATE})
            if tree.run(["cmake", "-B", "build"], {"CXX": cxx}).status != 0:
                sys.exit("\n".join(["The simplest project does not configure.", *tree.log]))
            record = next(BUILD.glob("CMakeFiles/*/CMakeCXXCompiler.cmake"))
            self.cxx[cxx] = record.read_text()
        self.folder = record.parent.relative_to(SOURCE)
        self.hip = (record.parent / "CMakeHIPCompiler.cmake").read_text()
        # hipcc runs that clang, and takes six times as long to identify.
        self.cxx["hipcc"] = self.cxx["clang++-15"].replace("/clang++-15", "/hipcc")
        entries = re.findall(rf"^({self.CACHED}):INTERNAL=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)
        self.cache = "".join(f'set({name} "{value}" CACHE INTERNAL "")\n' for name, value in entries)

    def lend(self, tree: Tree, project: Project) -> list[str]:
        """Returns the arguments that make CMake use the records. With no CMakeCache.txt, it is still a first run."""
        tree.write(f"{self.folder}/CMakeCXXCompiler.cmake", self.cxx[project.cxx])
        if project.reuses_hip:
            tree.write(f"{self.folder}/CMakeHIPCompiler.cmake", self.hip)
        tree.write("identified.cmake", self.cache)
        return ["-C", "identified.cmake", f"-DCMAKE_CXX_COMPILER={shutil.which(project.cxx)}"]


def check_request(project: Project, output: Output) -> Iterator[str]:
    """The first gate takes the user's setting or names it, and takes nothing that nobody asked for."""
    announced, gate = output.announcements()[0], project.gates[0]
    requests = [setting.archs for setting in project.settings + project.own_settings]
    if gate.keyword == "LIST" or not requests:
        requests = [gate.archs]
    elif any(setting.way.startswith("toolchain") for setting in project.settings):
        requests.append(gate.archs)  # a gate ahead of project() cannot see the file, and has to say so
    if not any(announced == frozenset(request) for request in requests):
        yield f"request: gate 0 announced {shown(announced)}, which nobody asked for"

    for setting in project.settings:
        asked = frozenset(setting.archs)
        if asked == announced or (gate.keyword == "LIST" and asked <= announced):
            continue
        words = [setting.name] + ["toolchain"] * setting.way.startswith("toolchain")
        if not any(any(mentions(text, word) for word in words) or asked <= archs_in(text)
                   for text in output.findings() + output.notes()):
            yield f"setting: {setting.name}={shown(asked)} ({setting.way}) is neither used nor named"


class Comparison:
    """One configure's words against its build."""

    def __init__(self, project: Project, output: Output, build: Build) -> None:
        self.project = project
        self.build = build
        self.announced = output.announcements()
        self.findings = output.findings()
        self.outcomes: Counter[str] = Counter()

    def result_of(self, condition: Filter) -> Archs:
        return frozenset(arch for arch in self.announced[condition.gate] if arch.split(":")[0] in condition.processors)

    def check_target(self, target: Target) -> Iterator[str]:
        if target.name not in self.build:
            yield f"missing: {target.name} is not in the build"
            return
        lists = set(self.build[target.name].values())
        findings = [text for text in self.findings if mentions(text, target.name)]
        said = " ".join(findings)
        if target.gate is None and lists:
            self.outcomes["outside any gate"] += 1
            if frozenset() in lists and "compiler's default" not in said:
                yield f"silent: no gate covers {target.name}, and no finding says that it has the compiler's default"
            return

        passed = frozenset() if target.gate is None else self.announced[target.gate]
        wanted = frozenset(target.expect or (target.filter and self.result_of(target.filter)) or passed)
        if lists <= {wanted}:
            self.outcomes["as announced" if lists else "host only"] += 1
            # A library may be named as the place that another target's flag came from.
            users = [other.name for other in self.project.targets if target.name in other.links]
            alarms = [text for text in findings if not any(mentions(text, user) for user in users)]
            # EXPECT excuses a loss. Whether it excuses what the gate did not pass is left open.
            if alarms and wanted <= passed:
                yield f"false alarm: {target.name} has {shown(wanted) if lists else 'no HIP'}, but: {alarms[0]}"
            return

        self.outcomes["different"] += 1
        # A list that equals a filter's result cannot be told from that result.
        results = set() if target.filter else {self.result_of(other) for other in self.project.filters}
        for archs in sorted(lists - {wanted}, key=sorted):
            if archs and archs <= passed and archs in results:
                continue
            if not archs and "compiler's default" in said:
                continue
            # What the gate passed and only a filter left out needs a finding, but that may describe it either way.
            difference = ((wanted & passed) - archs) | (archs - passed - wanted)
            if not findings or not difference <= archs_in(said):
                yield (f"silent: {target.name} has {shown(archs)} in place of {shown(wanted)}, and no finding names it"
                       + (f" with {shown(difference - archs_in(said))}" if findings else ""))

    def check(self) -> Iterator[str]:
        for gate, archs in self.announced.items():
            if CACHED_LATE in archs:
                yield f"request: gate {gate} announced {CACHED_LATE}, which was cached after a gate"
        for target in self.project.targets:
            yield from self.check_target(target)


def check_project(project: Project, tree: Tree, arguments: list[str], outcomes: Counter[str]) -> Iterator[str]:
    configure = ["cmake", "-S", ".", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *arguments]
    first: Comparison | None = None
    for command in [configure + project.arguments, *REGENERATIONS]:
        output = tree.run(command, {} if first else project.environment | {"CXX": project.cxx})
        when = f"after `{shlex.join(command)}`, " if first else ""
        if not first and output.is_a_stop():
            outcomes["stopped projects"] += 1
            tree.stop = output.findings()[-1]
            return
        if output.status != 0:
            yield f"failure: {when}CMake failed: {[*output.blocks('Error'), 'with no message'][0][:300]}"
            return
        now = Comparison(project, output, read_build(BUILD))
        if len(now.announced) != len(project.gates):
            yield f"unannounced: {when}only gates {sorted(now.announced)} of {len(project.gates)} announced a list"
            return

        problems = list(now.check())
        if not first:
            first = now
            problems += check_request(project, output)
            outcomes.update(now.outcomes)
        problems += [f"unstable: gate {gate} went from {shown(archs)} to {shown(now.announced[gate])}"
                     for gate, archs in first.announced.items() if archs != now.announced[gate]]
        problems += [f"unstable: {name} went from {[*map(shown, sources.values())]} to "
                     f"{[*map(shown, now.build.get(name, {}).values())]}"
                     for name, sources in first.build.items() if sources != now.build.get(name)]
        if problems:
            yield from (when + problem for problem in problems)
            return


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True, help="of the first project")
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--from-scratch", action="store_true", help="let CMake identify the compilers every time")
    options = parser.parse_args()

    start = time.monotonic()
    compilers = None if options.from_scratch else Compilers()
    outcomes: Counter[str] = Counter()
    failed = []
    for seed in range(options.seed, options.seed + options.count):
        project = make_project(seed)
        tree = Tree(project.files)
        arguments = compilers.lend(tree, project) if compilers and project.reuses_cxx else []
        problems = list(check_project(project, tree, arguments, outcomes))
        if tree.stop:
            print(f"(seed {seed} was stopped: {tree.stop.partition(' fix: ')[0]})")
        if problems:
            failed.append(seed)
            if len(failed) <= FAILURES_SHOWN_IN_FULL:
                print(f"=== SEED={seed} COUNT=1, whose sources are empty files", *tree.log, sep="\n")
            print(*(f"seed {seed}: {problem}" for problem in problems), sep="\n", flush=True)

    print(f"{options.count} projects in {time.monotonic() - start:.0f} s; {len(failed)} failed: {failed}")
    print("; ".join(f"{outcome}: {count}" for outcome, count in sorted(outcomes.items())))
    # A few projects, as when one seed is repeated, are no sample.
    if options.count >= 10 and (outcomes["stopped projects"] > options.count / 4 or not outcomes["different"]
                                or outcomes["as announced"] < options.count / 2):
        print("Too few targets were compared, so the test says little.")
        return 1
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
