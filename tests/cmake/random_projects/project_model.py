"""What the checks know of a random project."""
from dataclasses import dataclass, field

PROCESSORS = ["gfx906", "gfx908", "gfx90a", "gfx1030"]
TOO_NEW = ["gfx942", "gfx950"]
# Only what is cached under a gate has this one, so a gate that announces it has taken such an entry for the request.
CACHED_LATE = "gfx900"
BREAKAGE = "a mistake in the project"


@dataclass
class Gate:
    keyword: str  # LIST, DEFAULT or nothing
    archs: list[str]  # what it announces when left to itself


@dataclass
class Filter:
    condition: str
    processors: list[str]  # those that meet it
    gate: int


@dataclass
class Target:
    name: str
    kind: str  # of library, or nothing for a program
    gate: int | None
    links: set[str] = field(default_factory=set)  # also through other libraries
    filter: Filter | None = None
    expect: list[str] | None = None
    lender: int | None = None  # the gate of a dependency, whose list it is to get


@dataclass
class Setting:
    name: str
    archs: list[str]
    way: str


@dataclass
class LateSetting(Setting):
    """One that follows a gate."""
    path: str
    gate: int | None  # the one in scope
    gates_before: int
    targets_before: int
    is_void: bool = False  # by CMake's own rules: it is overwritten, or is a default for an entry that exists


@dataclass
class Project:
    cxx: str = ""
    reuses_cxx: bool = False  # whether an earlier identification of that compiler may stand in for CMake's own
    reuses_hip: bool = False
    files: dict[str, str] = field(default_factory=dict)
    # The files that differed before the edit that led to `files`, and in a failed configure between the two.
    earlier_files: dict[str, str] = field(default_factory=dict)
    broken_files: dict[str, str] = field(default_factory=dict)
    arguments: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    settings: list[Setting] = field(default_factory=list)  # the user's
    own_settings: list[Setting] = field(default_factory=list)  # the project's, ahead of its first gate
    late_settings: list[LateSetting] = field(default_factory=list)
    gates: list[Gate] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
