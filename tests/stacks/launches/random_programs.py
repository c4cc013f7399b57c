"""random_programs.py build LIBAMDHIP64 FOLDER | compare: random programs on random machines, against real launches.

HIP is the runtime's version, as 6.4. SEED is the first case, and COUNT says how many.
"""

import os
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import rig
from rig import Case, File, Unit

# Each with the first HIP that drives it, and its generic target.
GPUS = {
    "gfx900": ((5, 2), "gfx9-generic"),
    "gfx906": ((5, 2), "gfx9-generic"),
    "gfx90c": ((5, 2), "gfx9-generic"),
    "gfx908": ((5, 2), ""),
    "gfx90a": ((5, 2), ""),
    "gfx942": ((6, 0), "gfx9-4-generic"),
    "gfx950": ((7, 0), "gfx9-4-generic"),
    "gfx1010": ((5, 2), "gfx10-1-generic"),
    "gfx1030": ((5, 2), "gfx10-3-generic"),
    "gfx1032": ((5, 2), "gfx10-3-generic"),
    "gfx1100": ((6, 0), "gfx11-generic"),
    "gfx1103": ((6, 0), "gfx11-generic"),
    "gfx1151": ((6, 1), "gfx11-generic"),
    "gfx1152": ((6, 4), "gfx11-generic"),
    "gfx1201": ((6, 3), "gfx12-generic"),
}
WITH_SRAMECC = ("gfx906", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx9-4-generic")
OVERRIDES = {"gfx90c": ("9.0.0", "gfx900"), "gfx1032": ("10.3.0", "gfx1030"), "gfx1103": ("11.0.0", "gfx1100"),
             "gfx1151": ("11.0.0", "gfx1100")}
VARIABLES = ("HIP_ENABLE_DEFERRED_LOADING=0",) * 4 + ("HSA_XNACK=1",) * 3 + ("HIP_FORCE_SPIRV_CODEOBJECT=1",) * 2 + (
    "HIP_ENABLE_DEFERRED_LOADING=1", "HIP_FORCE_SPIRV_CODEOBJECT=0", "TMPDIR=/no/such/folder")


class Maker:
    """Leans to what this HIP can run, so that a case seldom has more than one or two faults."""

    def __init__(self, seed: int, hip: tuple[int, ...]) -> None:
        self.random = Random(seed)
        self.hip = hip
        self.wanted: list[str] = []  # the processors that the runtime will see

    def one_in(self, count: int) -> bool:
        return self.random.randrange(count) == 0

    def tries(self, since: tuple[int, int], one_in: int) -> bool:
        return self.one_in(one_in if self.hip >= since else 8 * one_in)

    def with_features(self, arch: str) -> list[str]:
        choices = []
        if arch.startswith(("gfx9", "gfx101", "gfx10-1")):
            choices += [[":xnack+"], [":xnack-"], [":xnack+", ":xnack-"]]
        if arch in WITH_SRAMECC:
            choices += [[":sramecc+"], [":sramecc-"], [":sramecc+:xnack-", ":sramecc-:xnack-"]]
        return [arch + end for end in self.random.choice(choices)] if choices and self.one_in(4) else [arch]

    def archs(self) -> str:
        names = []
        for gpu in self.wanted:
            generic = GPUS[gpu][1]
            if generic and self.tries((6, 4), 4):
                names += [generic, gpu] if self.one_in(3) else [generic]
            elif not self.one_in(6):
                names.append(gpu)
        if not names or self.one_in(4):
            names.append(self.random.choice(list(GPUS)))
        if self.one_in(25):
            names.append("amdgcnspirv")
        return ",".join(arch for name in sorted(set(names)) for arch in self.with_features(name))

    def unit(self, archs: str) -> Unit:
        version = 6 if "generic" in archs or self.tries((6, 3), 3) else 5 if self.tries((6, 0), 2) else 4
        compression = 3 if self.tries((6, 4), 6) else 2 if self.tries((6, 3), 4) else 0
        lost = self.random.choice(archs.split(",")).split(":")[0].replace("-", "_")
        rare_flags = {"-DMANAGED": 6, "-DHOSTCALL": 8, f"-DLOST=__{lost}__": 14, "--offload-new-driver": 8}
        flags = [flag for flag, one_in in rare_flags.items() if self.one_in(one_in) and "spirv" not in archs]
        return Unit(archs, version, compression, " ".join(flags))

    def units(self, least: int, usual_archs: str) -> tuple[Unit, ...]:
        count = self.random.randint(least, 2)
        return tuple(self.unit(self.archs() if self.one_in(3) else usual_archs) for _ in range(count))

    def library(self, usual_archs: str) -> File:
        library = File(self.units(1, usual_archs), folder="my lib" if self.one_in(12) else "lib")
        if not self.one_in(3):
            return library
        # One link takes one version and one driver, and no mix of a processor's features.
        lists = [self.archs() if self.one_in(4) else usual_archs for _ in range(len(library.units) + 1)]
        *compiled, linked = [",".join(sorted({arch.split(":")[0] for arch in archs.split(",")} - {"amdgcnspirv"}))
                             for archs in lists]
        version = 6 if "generic" in "".join(lists) else library.units[0].version
        driver = " --offload-new-driver" * self.one_in(4)
        units = [replace(unit, archs=archs, version=version,
                         flags=unit.flags.replace("--offload-new-driver", "") + driver)
                 for unit, archs in zip(library.units, compiled)]
        return replace(library, units=tuple(units), rdc_archs=linked)

    def settings(self, gpus: list[str]) -> str:
        settings = [self.random.choice(VARIABLES)] if self.one_in(3) else []
        self.wanted = list(dict.fromkeys(gpus))
        if len(gpus) > 1 and self.one_in(4):
            chosen = self.random.sample(range(len(gpus)), self.random.randint(1, len(gpus)))
            settings.append(self.random.choice(["HIP", "ROCR"]) + "_VISIBLE_DEVICES=" + ",".join(map(str, chosen)))
        if gpus[0] in OVERRIDES and self.one_in(3):
            value, treated = OVERRIDES[gpus[0]]
            settings.append("HSA_OVERRIDE_GFX_VERSION=" + value)
            self.wanted = [treated] if not self.one_in(5) else self.wanted
        # The real driver turns it on unasked there, and the simulated one does not.
        if set(gpus) == {"gfx90c"} and "HSA_XNACK=1" not in settings:
            settings.append("HSA_XNACK=0")
        return " ".join(settings)

    def case(self) -> Case:
        driven = [gpu for gpu, (since, _) in GPUS.items() if since <= self.hip]
        gpus = self.random.choices(driven, k=self.random.choice([1, 1, 2, 2, 3]))
        env = self.settings(gpus)
        usual_archs = self.archs()
        libraries = tuple(self.library(usual_archs) for _ in range(self.random.choice([0, 0, 1, 1, 2])))
        nodes = range(1, len(gpus) + 1)
        return Case(self.units(0 if libraries else 1, usual_archs), libraries, tuple(gpus), env,
                    tuple(node for node in nodes if self.one_in(6)), tuple(node for node in nodes if self.one_in(6)))


def compare(cases: dict[int, Case]) -> int:
    tally: Counter[str] = Counter()
    for seed, case in cases.items():
        for node, answer in rig.ask(case, "runs", rig.program_of(case), "--kernels").items():
            fault = rig.fault_of(case, answer, rig.launched(case, node))
            if fault:
                print(f"SEED={seed}, node {node}: {fault}\n  {case}", flush=True)
            said = "cannot tell" if answer.runs is None else "no" if not answer.runs else "yes"
            tally["wrong" if fault else said + " with a warning" * (said == "yes" and answer.warns)] += 1
    print(", ".join(f"{said}: {count}" for said, count in sorted(tally.items())))
    # Doubt is never wrong, so it must stay rare for the test to say anything.
    says_little = len(cases) >= 10 and (not tally["yes"] or not tally["no"] or tally["cannot tell"] * 4 > tally.total())
    return int(bool(tally["wrong"]) or says_little)


def main() -> int:
    hip = tuple(map(int, os.environ["HIP"].split(".")))
    first = int(os.environ["SEED"])
    cases = {seed: Maker(seed, hip).case() for seed in range(first, first + int(os.environ["COUNT"]))}
    if sys.argv[1] == "compare":
        return compare(cases)
    for case in cases.values():
        rig.build(case, *sys.argv[2:])
    return 0


if __name__ == "__main__":
    sys.exit(main())
