"""run_job.py WORKFLOW [JOB]: run a workflow's first job, or that one, in the current folder, as GitHub's runner would.

An expression is replaced by its text, as there, so one that lands in a script would be run. Actions that are not in
a folder are passed over. The job's summary goes to ./summary.md, and `vars` and `github` come from the environment.
"""
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]

Texts = dict[str, str]


def expand(text: str, context: Texts) -> str:
    return re.sub(r"\$\{\{ *([\w.()-]+) *\}\}", lambda match: context.get(match[1].lower(), ""), text)


def expand_all(texts: Texts, context: Texts) -> Texts:
    return {name: expand(text, context) for name, text in texts.items()}


def under(prefix: str, texts: Texts) -> Texts:
    return {f"{prefix}.{name}".lower(): text for name, text in texts.items()}


def entries(path: Path) -> Iterator[tuple[str, str]]:
    lines = iter(path.read_text().split("\n"))
    for line in filter(None, lines):
        if match := re.fullmatch(r"(\w+)<<(.+)", line):
            yield match[1], "\n".join(iter(lambda: next(lines), match[2]))
        else:
            name, value = line.split("=", 1)
            yield name, value


def run_script(script: str, env: Texts) -> tuple[int, Texts]:
    folder = Path(tempfile.mkdtemp(dir=os.environ["RUNNER_TEMP"]))
    files = {name: folder / name for name in ("GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_ENV")}
    for file in files.values():
        file.touch()
    status = subprocess.call(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script],
                             env={**os.environ, **env, **{name: str(file) for name, file in files.items()}})
    os.environ.update(entries(files["GITHUB_ENV"]))
    for line in files["GITHUB_PATH"].read_text().splitlines():
        os.environ["PATH"] = f"{line}:{os.environ['PATH']}"
    return status, dict(entries(files["GITHUB_OUTPUT"]))


def run_action(folder: Path, given: Texts, env: Texts) -> tuple[int, Texts]:
    action = read(folder / "action.yml")
    inputs = {name: described["default"] for name, described in action["inputs"].items()}
    # GitHub passes on an input that the action does not declare.
    inputs.update(given)
    context = {**under("inputs", inputs), "tojson(inputs)": json.dumps(inputs, indent=2)}
    status = run_steps(action["runs"]["steps"], context, {**env, "GITHUB_ACTION_PATH": str(folder.absolute())})
    return status, {name: expand(output["value"], context) for name, output in action["outputs"].items()}


def run_steps(steps: list[Any], context: Texts, outer_env: Texts) -> int:
    for step in steps:
        env = {**outer_env, **expand_all(step.get("env", {}), context)}
        if "run" in step:
            status, outputs = run_script(expand(step["run"], context), env)
        elif step["uses"].startswith("./"):
            status, outputs = run_action(Path(step["uses"]), expand_all(step.get("with", {}), context), env)
        else:
            continue
        context.update(under(f"steps.{step.get('id')}.outputs", outputs))
        if status != 0 and "continue-on-error" not in step:
            return status
    return 0


def read(path: Path) -> Any:
    return yaml.load(path.read_text(), yaml.BaseLoader)


def main() -> int:
    jobs = read(Path(sys.argv[1]))["jobs"]
    job = jobs[sys.argv[2] if len(sys.argv) > 2 else next(iter(jobs))]
    context = {**under("vars", dict(os.environ)), "github.ref_name": os.environ.get("GITHUB_REF_NAME", "")}
    env = expand_all(job.get("env", {}), context)
    Path("summary.md").write_text("")
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["GITHUB_WORKSPACE"] = os.getcwd()
        os.environ.update(GITHUB_ACTIONS="true", RUNNER_TEMP=temporary, GITHUB_STEP_SUMMARY=f"{os.getcwd()}/summary.md")
        return run_steps(job["steps"], {**context, **under("env", env)}, env)


if __name__ == "__main__":
    sys.exit(main())
