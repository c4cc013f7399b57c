"""load_table.py build LIBAMDHIP64 FOLDER | compare: the manual's table of what a runtime loads, against real launches.

HIP is the runtime's version, as 6.4. Both `runs` and `audit` must give the same answers.
"""

import os
import sys
from dataclasses import dataclass

import rig
from rig import Case, File, Unit

GPU, OTHER, GENERIC = "gfx1030", "gfx900", "gfx10-3-generic"
BOTH = f"{GPU},{OTHER}"
EAGER, SPIRV = "HIP_ENABLE_DEFERRED_LOADING=0", "HIP_FORCE_SPIRV_CODEOBJECT=1"


@dataclass(frozen=True)
class Row:
    """Its cell is yes if kernel a launches on that node."""

    case: Case
    node: int = 1


def program(*units: Unit, gpus: str = GPU, env: str = "", node: int = 1) -> Row:
    return Row(Case(units, (), tuple(gpus.split()), env), node)


def library(unit: Unit, folder: str = "lib", rdc_archs: str = "", gpu: str = GPU) -> Row:
    return Row(Case((), (File((unit,), rdc_archs, folder),), (gpu,)))


# load_table.sh turns the libraries in the folders v7, v1 and kpack into what no compiler here makes.
ROWS = {
    **{f"code object v{version}": program(Unit(GPU, version)) for version in (3, 4, 5, 6)},
    "a later code object": library(Unit(GPU, 6), "v7"),
    "compressed bundle v1": library(Unit(GPU), "v1"),
    **{f"compressed bundle v{version}": program(Unit(GPU, 4, version)) for version in (2, 3)},
    "kpack archives": library(Unit(GPU), "kpack"),
    "SPIR-V": program(Unit("amdgcnspirv")),
    "a generic target": program(Unit(GENERIC, 6)),
    "gfx9-generic, on a gfx906": program(Unit("gfx9-generic", 6), gpus="gfx906"),
    "gfx11-generic, on a gfx1152 or gfx1153": program(Unit("gfx11-generic", 6), gpus="gfx1152"),
    "stripped of its symbols": program(Unit(GPU, flags="-Xoffload-linker --strip-all")),
    "an empty code object": library(Unit(OTHER), rdc_archs=BOTH),
    "a generic target, behind an empty code object": library(Unit(GENERIC, 6), rdc_archs=f"{GENERIC},{GPU}"),
    "the same, compressed": library(Unit(GENERIC, 6, 2), rdc_archs=f"{GENERIC},{GPU}"),
    "gfx1030 code, on a gfx1032": program(Unit(GPU), gpus="gfx1032"),
    "a space in the file's path": library(Unit(GPU), "my lib"),
    "another bundle lacks the GPU": program(Unit(GPU), Unit(OTHER)),
    "and has a `__managed__` variable": program(Unit(GPU), Unit(OTHER, flags="-DMANAGED")),
    "the bundle lacks a later GPU": program(Unit(GPU), gpus=f"{GPU} {OTHER}"),
    "the bundle lacks an earlier GPU": program(Unit(GPU), gpus=f"{OTHER} {GPU}", node=2),
    "and is compressed": program(Unit(GPU, 4, 2), gpus=f"{OTHER} {GPU}", node=2),
    "and has a generic target": program(Unit(f"{GPU},gfx11-generic", 6), gpus=f"{OTHER} {GPU}", node=2),
    "the bundle lacks a later GPU, and another has a `__managed__` variable":
        Row(Case((Unit(GPU),), (File((Unit(BOTH, flags="-DMANAGED"),)),), (GPU, OTHER))),
    "its code is also for a GPU with the other ECC setting":
        Row(Case((Unit("gfx90a"),), (), ("gfx90a", "gfx90a"), without_ecc=(1,))),
    f"`{EAGER}`": program(Unit(BOTH), Unit(GPU), gpus=f"{GPU} {OTHER}", env=EAGER),
    f"`{SPIRV}`": program(Unit(GPU), env=SPIRV),
    "with a compressed bundle": program(Unit(GPU, 4, 2), env=SPIRV),
    "GPUs of three architectures or more": program(Unit(f"{BOTH},gfx906"), gpus=f"{GPU} {OTHER} gfx906"),
    "`TMPDIR` cannot be written": program(Unit(GPU), env="TMPDIR=/no/such/folder"),
    "a kernel that can call the host": Row(Case((Unit(GPU, flags="-DHOSTCALL"),), (), (GPU,), without_atomics=(1,))),
    "a kernel that was built with `-O0`": program(Unit(GPU, flags="-O0")),
}


def documented_cells(hip: str) -> dict[str, str]:
    page = (rig.HERE.parents[2] / "docs/runtime-rules.md").read_text()
    cells = {}
    for line in page.splitlines():
        fields = [field.strip() for field in line.split("|")[1:-1]]
        if "7.2" in fields:
            column = fields.index(hip)
        elif len(fields) > 9 and fields[0] != "---" and "†" not in fields[0]:
            cells[fields[0].split(":")[0]] = fields[column]
    return cells


def generic_members(hip: str) -> dict[str, Row]:
    """The generic target of each GPU that this HIP drives, where no row has that GPU."""
    if hip not in ("6.4", "7.2"):
        return {}
    families = {"gfx9-generic": "900 902 904 90c", "gfx9-4-generic": "942" + " 950" * (hip == "7.2"),
                "gfx10-1-generic": "1010 1011 1012 1013", GENERIC: "1031 1032 1033 1034 1035 1036",
                "gfx11-generic": "1100 1101 1102 1103 1150 1151 1153", "gfx12-generic": "1200 1201"}
    return {f"{generic} on gfx{number}": program(Unit(generic, 6), gpus=f"gfx{number}")
            for generic, numbers in families.items() for number in numbers.split()}


def faults_of(row: Row, cell: str | None) -> list[str]:
    case = row.case
    launched = rig.launched(case, row.node)
    files = [file for path in rig.libraries_of(case) for file in (path, *path.parent.glob("*.kpack"))]
    runs = rig.ask(case, "runs", rig.program_of(case))[row.node]
    files += [rig.program_of(case)] * bool(case.program)
    audit = rig.ask(case, "audit", *files, "--expect", "native", "--allow-partial")[row.node]
    faults = [rig.fault_of(case, runs, launched)]
    if case.without_atomics and rig.ask(case, "runs", rig.program_of(case), "--devices-from", "hip")[row.node] != runs:
        faults.append("runs says otherwise of the runtime's own list of GPUs")
    if cell not in (None, "?") and (cell == "yes") != ("a" in launched):
        faults.append(f"the manual says {cell}")
    if (runs.runs is None) != (cell == "?") or (runs.warns and launched == rig.kernels_of(case)):
        faults.append(f"runs says {runs}")
    if audit.runs != runs.runs:
        faults.append(f"audit says {audit.runs}, and runs {runs.runs}")
    return [f"{fault}; launched: '{launched}'" for fault in faults if fault]


def numbering_faults() -> list[str]:
    """Whether a GPU that may be too new for this HIP takes an index in the mask."""
    faults = []
    for new_gpu in ("gfx950", "gfx1150", "gfx1152"):
        case = Case((Unit(GPU),), (), (new_gpu, GPU), "HIP_VISIBLE_DEVICES=1")
        if bool(rig.launched(case, 2)) != (2 in rig.ask(case, "runs", rig.program_of(case))):
            faults.append(f"a {new_gpu}: rocmprobe and the runtime count it differently")
    return faults


def main() -> int:
    hip = os.environ["HIP"]
    rows = ROWS | generic_members(hip)
    if sys.argv[1] == "build":
        for row in rows.values():
            rig.build(row.case, *sys.argv[2:])
        return 0
    cells = documented_cells(hip)
    faults = [f"{name}: in only one of the manual and this test" for name in set(cells) ^ set(ROWS)]
    faults += [f"{name}: {fault}" for name, row in rows.items() for fault in faults_of(row, cells.get(name))]
    faults += numbering_faults()
    print("\n".join(faults) or f"{len(rows)} rows agree")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
