"""Runs CMake on a project in the working folder, and reads what it printed."""
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

from generated_build import Archs, Build
from project_model import Project

# Every project has the same paths, since CMake's record of the HIP compiler holds one.
SOURCE = Path("project").absolute()
BUILD = SOURCE / "build"


def archs_in(text: str) -> Archs:
    return frozenset(re.findall(r"\bgfx[0-9a-f]+(?::(?:xnack|sramecc)[+-])*", text))


def shown(archs: Archs) -> str:
    return ", ".join(sorted(archs)) or "the compiler's default"


def mentions(text: str, word: str) -> bool:
    return re.search(rf"\b{word}\b", text) is not None


def differences(build: Build, new_trees: Build) -> list[str]:
    return [f"{name} has {[*map(shown, build.get(name, {}).values())]}, and in a new tree "
            f"{[*map(shown, new_trees.get(name, {}).values())]}"
            for name in sorted(build | new_trees) if build.get(name) != new_trees.get(name)]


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
        has_failed = self.status in (1, 2)  # the second is make's
        return has_failed and bool(errors) and all("rocmprobe: " in text and "fix: " in text for text in errors)

    def failure(self) -> str:
        return "CMake failed: " + [*self.blocks("Error"), "with no message"][0][:300]


class Tree:
    """The project on disk, with a log of what was done to it."""

    def __init__(self, files: dict[str, str]) -> None:
        shutil.rmtree(SOURCE, ignore_errors=True)
        self.log: list[str] = []
        self.files: dict[str, str] = {}
        self.edit(files)

    def edit(self, files: dict[str, str]) -> None:
        for name, text in files.items():
            if self.files.get(name) != text:
                self.write(name, text)
                self.log += [f"--- {name}\n{text}"] * bool(text or name in self.files)
        self.files |= files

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
        return ["-C", str(SOURCE / "identified.cmake"), f"-DCMAKE_CXX_COMPILER={shutil.which(project.cxx)}"]


@dataclass
class Trial:
    """One project, with what all of its checks share."""
    project: Project
    tree: Tree
    compilers: Compilers | None
    random: Random
    outcomes: Counter[str]

    def configure_new_tree(self, *more: str) -> Output:
        shutil.rmtree(BUILD, ignore_errors=True)
        self.tree.log.append("--- rm -rf build")
        project = self.project
        lent = self.compilers.lend(self.tree, project) if self.compilers and project.reuses_cxx else []
        command = ["cmake", "-S", ".", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *lent, *project.arguments]
        return self.tree.run([*command, *more], project.environment | {"CXX": project.cxx})
