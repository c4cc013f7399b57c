"""Which ROCm, HIP and GPUs a machine has, which architectures to build, and whether the result will run.

Each function runs the command of its name, and takes that command's options as keywords. A warning becomes a
ROCmProbeWarning, and any exit status but 0 raises Error.
"""
from __future__ import annotations

import typing as _typing

from . import _arguments as _as
from ._arguments import Off, Options, Texts
from ._command import Error, ROCmProbeWarning, ask as _ask, packaged as _packaged
from ._results import (Arch, Archs as _Archs, Audit, AuditedDevice, AuditedFile, Bundle, Check, Device, DeviceVerdict,
                       Finding, Library, LibraryVerdict, Libs, LoadedFile, MissingKernel, NeededLibrary, Report,
                       Requirement, Runs, StartingPoint, StartVerdict, System, Targets, TargetValues, Values)

if _typing.TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "probe", "targets", "check", "audit", "runs", "libs", "archs", "arch", "cmake_dir",
    "Error", "ROCmProbeWarning", "Options",
    "Arch", "Audit", "AuditedDevice", "AuditedFile", "Bundle", "Check", "Device", "DeviceVerdict", "Finding", "Library",
    "LibraryVerdict", "Libs", "LoadedFile", "MissingKernel", "NeededLibrary", "Report", "Requirement", "Runs",
    "StartingPoint", "StartVerdict", "System", "Targets", "TargetValues", "Values",
]


def probe(**options: Unpack[Options]) -> Report:
    """All that is known of the machine, as `rocmprobe report` gives it. A value that is unknown is None."""
    return _ask(Report, "report", _as.common(options))


def targets(archs: Texts | Off = None, *, default: Texts | Off = None, optional: Texts | Off = None,
            supported: Texts | Off = None, drop_unsupported: bool = False, min: Texts | Off = None,
            needs: Texts | Off = None, compile: bool = False, allow_drop: Texts | Off = None,
            setting: str | Off = None, **options: Unpack[Options]) -> Targets:
    """The architectures to build: `archs`, else the user's setting, else `default`, else the visible GPUs."""
    arguments = _as.given(default=default, optional=optional, supported=supported, min=min, needs=needs)
    arguments += _as.exceptions(allow_drop=allow_drop) + _as.single(setting=setting)
    arguments += _as.switches(drop_unsupported=drop_unsupported, compile=compile)
    names = _as.flattened("archs", [archs]) if _as.is_given(archs) else []
    return _ask(Targets, "targets", arguments + _as.common(options), names)


def check(*, rocm: Texts | Off = None, hip: Texts | Off = None, device: Texts | Off = None, fp8: Texts | Off = None,
          min_devices: int | Off = None, lib: Texts | Off = None, torch: Texts | Off = None, launch: bool = False,
          **options: Unpack[Options]) -> Check:
    """Raise Error unless every requirement holds. A list of devices asks for any one of them."""
    any_device = ",".join(_as.texts("device", device)) if _as.is_given(device) else None
    arguments = _as.given(rocm=rocm, hip=hip, device=any_device, fp8=fp8, lib=lib, torch=torch)
    arguments += _as.switches(launch=launch)
    return _ask(Check, "check", arguments + _as.numbers(min_devices=min_devices) + _as.common(options))


def audit(*paths: Texts, expect: Texts | Off = None, allow_partial: bool = False, kernels: bool = False,
          allow_kernel: Texts | Off = None, ignore: Texts | Off = None, baseline: Texts | Off = None,
          for_hip: Texts | Off = None, sizes: bool = False, **options: Unpack[Options]) -> Audit:
    """The GPU code in built files, folders and packages. Raise Error if some that is expected is missing."""
    arguments = _as.given(expect=expect, baseline=baseline, for_hip=for_hip)
    arguments += _as.exceptions(allow_kernel=allow_kernel, ignore=ignore)
    arguments += _as.switches(allow_partial=allow_partial, kernels=kernels, sizes=sizes)
    return _ask(Audit, "audit", arguments + _as.common(options), _as.flattened("paths", paths))


def runs(*paths: Texts, on: Texts | Off = None, kernels: bool = False, allow_kernel: Texts | Off = None,
         ignore: Texts | Off = None, launch: bool = False, **options: Unpack[Options]) -> Runs:
    """Raise Error unless these programs or folders will run on the visible GPUs, or on each one of `on`."""
    arguments = _as.given(on=on) + _as.exceptions(allow_kernel=allow_kernel, ignore=ignore)
    arguments += _as.switches(kernels=kernels, launch=launch)
    return _ask(Runs, "runs", arguments + _as.common(options), _as.flattened("paths", paths))


def libs(*names: Texts, **options: Unpack[Options]) -> Libs:
    """These libraries of the install, or all of them, with the GPUs that each serves."""
    return _ask(Libs, "libs", _as.common(options), _as.flattened("names", names))


def archs(*names: Texts) -> list[Arch]:
    """The rows of the table for these architectures, families and products, or all of them."""
    return _ask(_Archs, "archs", [], _as.flattened("names", names)).archs


def arch(name: str) -> Arch:
    """The row of the table for one architecture, target ID or product."""
    rows = archs(name)
    if len(rows) != 1:
        raise ValueError(f"{name!r} stands for {', '.join(row.arch for row in rows)}: archs() gives several")
    return rows[0]


def cmake_dir() -> str:
    """The folder of the CMake package, for -DROCmProbe_DIR."""
    return str(_packaged("share/cmake/rocmprobe"))
