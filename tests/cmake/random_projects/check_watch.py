"""The watch changes nothing in the build, and stops exactly where the flags lack an expected architecture."""
import re
import shutil
import subprocess
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from random import Random

from generated_build import Archs, Build, generated_files, serves
from project_model import PROCESSORS, TOO_NEW
from project_tree import BUILD, Output, Trial, archs_in, shown

Lacks = dict[str, Archs]  # by target
BUILDABLE = [*PROCESSORS, "gfx90a:xnack+", "gfx90a:xnack-"]


@cache
def ways_to_include() -> list[str]:
    watch = Path(str(shutil.which("rocmprobe"))).parent.parent / "share/cmake/rocmprobe/ROCmProbeWatch.cmake"
    version = [*map(int, re.findall(r"\d+", subprocess.check_output(["cmake", "--version"], text=True)))]
    second = "TOP_LEVEL_INCLUDES" if version >= [3, 24] else "INCLUDE"
    return [f"-DCMAKE_PROJECT_{name}={watch}" for name in ("INCLUDE", second)]


def lacks_in(build: Build, expected: list[str]) -> Lacks:
    lacks = {name: frozenset(arch for arch in expected for archs in sources.values() if not serves(archs, arch))
             for name, sources in build.items()}
    return {name: archs for name, archs in lacks.items() if archs}


def choose_expectation(random: Random, build: Build) -> list[str]:
    everywhere = [arch for arch in BUILDABLE if not lacks_in(build, [arch])]
    pool = everywhere if everywhere and random.random() < 0.45 else BUILDABLE
    # No list may have both gfx90a and gfx90a:xnack+.
    expected = {arch.split(":")[0]: arch for arch in random.choices(pool, k=random.randint(1, 3))}
    return [*expected.values()] + [random.choice(TOO_NEW)] * (random.random() < 0.05)


def choose_exemptions(random: Random, build: Build, lacks: Lacks) -> list[str]:
    some = random.choice(sorted(build))
    return random.choice([[], [], [], [some], [f"t*{some[-1]}", "other"], ["target?"], sorted(lacks), sorted(lacks)])


def lacks_named(texts: list[str]) -> Lacks:
    named: Lacks = {}
    pattern = r"GPU code of ((?:target\d+(?:, | and )?)+) lacks ([^.;]*?), which ROCMPROBE_EXPECT"
    for targets, archs in re.findall(pattern, " ".join(texts)):
        for name in re.findall(r"target\d+", targets):
            named[name] = named.get(name, frozenset()) | archs_in(archs)
    return named


def compare_lacks(kind: str, texts: list[str], lacks: Lacks) -> Iterator[str]:
    named = lacks_named(texts)
    for name in sorted(named | lacks):
        if named.get(name) != lacks.get(name):
            yield (f"watch: {name} should have {kind} for {sorted(lacks.get(name, []))}, "
                   f"and has one for {sorted(named.get(name, []))}")


def check_stop(output: Output, words: str) -> Iterator[str]:
    if not output.is_a_stop() or not any(words in text for text in output.blocks("Error")):
        yield f"watch: there is no stop that says '{words}'"


def check_watch(trial: Trial, build: Build, files: dict[str, bytes]) -> Iterator[str]:
    """`build` and `files` are those of a new tree without the watch."""
    expected = choose_expectation(trial.random, build)
    lacks = lacks_in(build, expected)
    globs = choose_exemptions(trial.random, build, lacks)
    exempt = {name: archs for name, archs in lacks.items() if any(fnmatchcase(name, glob) for glob in globs)}
    refused = {name: archs for name, archs in lacks.items() if name not in exempt}
    arguments = [trial.random.choice(ways_to_include()), f"-DROCMPROBE_EXPECT={','.join(expected)}"]
    output = trial.configure_new_tree(*arguments, *[f"-DROCMPROBE_EXEMPT={';'.join(globs)}"] * bool(globs))

    if not any(build.values()) or expected[-1] in TOO_NEW:
        trial.outcomes["watches with no HIP, or too old a ROCm"] += 1
        yield from check_stop(output, expected[-1] if any(build.values()) else "no target compiles HIP")
        return
    trial.outcomes["watches that stop" if refused else "watches that pass"] += 1
    trial.outcomes["watches with an exempt target"] += bool(exempt)
    yield from compare_lacks("a stop", output.blocks("Error"), refused)
    yield from compare_lacks("a note", output.notes(), exempt)
    if refused:
        yield from check_stop(output, "ROCMPROBE_EXEMPT")
    elif any(not any(serves(archs, arch) for sources in build.values() for archs in sources.values())
             for arch in expected):
        yield from check_stop(output, "nothing at all is built")
    elif output.status != 0:
        yield f"watch: nothing lacks {shown(frozenset(expected))}, but {output.failure()}"
    else:
        watched = generated_files(BUILD)
        for name in sorted(files | watched):
            if files.get(name) != watched.get(name):
                yield f"watch: it changed {name}"
