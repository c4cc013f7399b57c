"""What `rocmprobe runs` says of loading."""

import json
import os
import subprocess
from dataclasses import dataclass


@dataclass
class Answer:
    loads: dict[str, bool | None]  # by starting point
    files: dict[str, set[str]]  # by starting point
    errors: set[str]  # the codes
    text: str


def ask(arguments: list[str], env: dict[str, str]) -> Answer:
    command = ["rocmprobe", "runs", *arguments, "--on", "gfx942", "--format", "json"]
    result = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    if result.returncode not in (0, 1, 3):
        raise RuntimeError(f"exit {result.returncode} from {' '.join(command)[:500]}:\n{result.stderr}")
    report = json.loads(result.stdout)
    loads = {start["name"]: start["loads"] for start in report["starting_points"]}
    files: dict[str, set[str]] = {name: set() for name in loads}
    for file in report["files"]:
        files[file["starting_point"]] |= {each["path"] for each in [file, *file["needs"]] if each["path"]}
    errors = {finding["code"] for finding in report["findings"] if finding["level"] == "error"}
    return Answer(loads, files, errors, result.stderr)
