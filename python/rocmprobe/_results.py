"""The command's JSON as typed values. Each field has its name there, and None stands for null."""
import dataclasses
import functools
from dataclasses import dataclass
from typing import Any, Optional, TypedDict, Union, get_args, get_origin, get_type_hints


class Values(TypedDict):
    """The keys that describe a machine. A value that is unknown is None."""

    ROCM_ROOT: Optional[str]
    HIP_COMPILER_PATH: Optional[str]
    HIP_BITCODE_DIR: Optional[str]
    ROCM_VERSION: Optional[str]
    ROCM_VERSION_MAJOR: Optional[int]
    ROCM_VERSION_MINOR: Optional[int]
    ROCM_VERSION_PATCH: Optional[int]
    ROCM_VERSION_ARR: Optional[list[int]]
    ROCM_VERSION_INT: Optional[int]
    ROCM_VERSION_SOURCE: Optional[str]
    HIP_VERSION: Optional[str]
    HIP_VERSION_MAJOR: Optional[int]
    HIP_VERSION_MINOR: Optional[int]
    HIP_VERSION_PATCH: Optional[int]
    HIP_VERSION_ARR: Optional[list[int]]
    HIP_VERSION_INT: Optional[int]
    HIP_VERSION_SOURCE: Optional[str]
    HIP_RUNTIME_VERSION: Optional[str]
    DEVICE_STATUS: str
    DEVICE_COUNT: Optional[int]
    DEVICE_ARCHS: Optional[list[str]]
    DEVICE_FP8: Optional[str]


class TargetValues(TypedDict):
    """The keys of the gate."""

    TARGET_ARCHS: list[str]
    TARGET_ARCHS_DROPPED: list[str]
    TARGET_SOURCE: str
    TARGET_FP8: str
    TARGET_ARCHS_FP8_OCP: list[str]
    TARGET_ARCHS_FP8_FNUZ: list[str]
    TARGET_WAVE_SIZES: Optional[list[int]]
    TARGET_FLAGS: list[str]
    TARGET_COMPILER: Optional[str]
    TARGET_COMPILE_FLAGS: Optional[list[str]]
    TARGET_LINK_FLAGS: Optional[list[str]]


@dataclass(frozen=True)
class Finding:
    """A note, a warning or an error. Only those of `audit` and `runs` have a file or architectures."""

    level: str
    code: str
    message: str
    fix: str
    from_: Optional[str]
    file: Optional[str] = None
    archs: list[str] = dataclasses.field(default_factory=list)


@dataclass(frozen=True)
class Device:
    arch: str
    target_id: str
    physical_arch: Optional[str]
    visible: bool
    index: Optional[int]
    hidden_by: Optional[str]
    fp8: str
    virtual_function: Optional[bool]
    product: Optional[str]
    uuid: Optional[str]


@dataclass(frozen=True)
class System:
    """What ROCm runs on. `driver` is "in-tree", "separate" or "not-loaded", and only a separate one has a version."""

    os: Optional[str]
    linux_release: Optional[str]
    driver: Optional[str]
    driver_version: Optional[str]


@dataclass(frozen=True)
class Report:
    values: Values
    system: System
    devices: list[Device]
    findings: list[Finding]


@dataclass(frozen=True)
class Targets:
    values: TargetValues
    findings: list[Finding]

    @property
    def archs(self) -> list[str]:
        return self.values["TARGET_ARCHS"]

    @property
    def dropped(self) -> list[str]:
        return self.values["TARGET_ARCHS_DROPPED"]


@dataclass(frozen=True)
class Requirement:
    wanted: str
    found: str
    holds: Optional[bool]


@dataclass(frozen=True)
class Check:
    requirements: list[Requirement]
    findings: list[Finding]


@dataclass(frozen=True)
class Bundle:
    archs: list[str]
    member: Optional[str]


@dataclass(frozen=True)
class MissingKernel:
    name: str
    symbol: str
    archs: list[str]


@dataclass(frozen=True)
class AuditedFile:
    path: str
    archs: list[str]
    code_objects: int
    bundles: list[Bundle]
    min_hip: Optional[str]
    readable: bool
    kernels_checked: bool
    missing_kernels: list[MissingKernel]
    sizes: Optional[dict[str, int]] = None


@dataclass(frozen=True)
class AuditedDevice(Device):
    runs: Optional[bool]


@dataclass(frozen=True)
class Audit:
    archs: list[str]
    code_objects: int
    bundle_count: int
    ignored_files: int
    files: list[AuditedFile]
    devices: list[AuditedDevice]
    findings: list[Finding]
    sizes: Optional[dict[str, int]] = None


@dataclass(frozen=True)
class LibraryVerdict:
    name: str
    path: Optional[str]
    status: str
    detail: str


@dataclass(frozen=True)
class StartVerdict:
    name: str
    runs: Optional[bool]


@dataclass(frozen=True)
class DeviceVerdict(Device):
    runs: Optional[bool]
    launched: Optional[bool]
    has_gaps: bool
    starting_points: list[StartVerdict]
    libraries: list[LibraryVerdict]
    fixes: list[str]


@dataclass(frozen=True)
class NeededLibrary:
    name: str
    path: Optional[str]


@dataclass(frozen=True)
class LoadedFile:
    path: str
    loaded_by: str
    starting_point: str
    needs: list[NeededLibrary]


@dataclass(frozen=True)
class StartingPoint:
    name: str
    path: str
    loads: Optional[bool]


@dataclass(frozen=True)
class Runs:
    devices: list[DeviceVerdict]
    starting_points: list[StartingPoint]
    files: list[LoadedFile]
    ignored_files: int
    findings: list[Finding]


@dataclass(frozen=True)
class Library:
    name: str
    version: Optional[str]
    version_source: Optional[str]
    library: Optional[str]
    include_dir: Optional[str]
    serves: str
    archs: Optional[list[str]]


@dataclass(frozen=True)
class Libs:
    libs: list[Library]
    findings: list[Finding]


@dataclass(frozen=True)
class Arch:
    arch: str
    generation: str
    products: list[str]
    wave: Optional[int]
    xnack: bool
    sramecc: bool
    features_vary: bool
    fp8: str
    matrix: str
    generic: Optional[str]
    since: Optional[str]
    removed_in: Optional[str]
    families: list[str]


@dataclass(frozen=True)
class Archs:
    archs: list[Arch]


Result = Union[Report, Targets, Check, Audit, Runs, Libs, Archs]

_fields_of = functools.lru_cache(maxsize=None)(get_type_hints)


def typed(kind: Any, value: Any) -> Any:
    """Turn parsed JSON into a value of that type."""
    if get_origin(kind) is list:
        return [typed(get_args(kind)[0], item) for item in value]
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        return value
    # A field that is named like a keyword ends in an underscore.
    return kind(**{name: typed(field, value[name.rstrip("_")])
                   for name, field in _fields_of(kind).items() if name.rstrip("_") in value})
