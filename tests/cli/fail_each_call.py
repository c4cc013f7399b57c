"""Runs a command once for each of its file-system calls, with strace making that one call fail.

Exit 1 if a run gives another answer than the undisturbed one and does not say why, or if it crashes.
"""

import argparse
import collections
import concurrent.futures
import json
import os
import re
import subprocess
import sys
import tempfile
from typing import NamedTuple

CALLS = "%file,%fstat,getdents64,read,pread64"
REASONS = {"EIO": "Input/output error", "EACCES": "Permission denied"}
# The loader's own calls end with this one, which protects the last of what it has relocated.
LOADED = "munmap"


class Run(NamedTuple):
    status: int
    out: str
    err: str
    trace: list[str]


def traced(command: list[str], options: list[str]) -> Run:
    with tempfile.NamedTemporaryFile("r", errors="replace") as log:
        done = subprocess.run(["strace", "-qq", "-o", log.name, *options, *command], stdin=subprocess.DEVNULL,
                              capture_output=True, text=True, timeout=60)
        return Run(done.returncode, done.stdout, done.stderr, log.read().splitlines())


def own_calls(trace: list[str], only: str) -> list[tuple[str, int]]:
    """Each call after the loader's that mentions `only`, as its name and its number among the calls of that name."""
    counts: collections.Counter[str] = collections.Counter()
    calls = []
    is_loaded = False
    for match in filter(None, (re.match(r"(\w+)\(", line) for line in trace)):
        counts[match[1]] += 1
        # AddressSanitizer reads its options from /proc/self/environ.
        is_wanted = only in match.string and not re.search(r"/proc/\w+/environ", match.string)
        if is_loaded and match[1] != LOADED and is_wanted:
            calls.append((match[1], counts[match[1]]))
        is_loaded = is_loaded or match[1] == LOADED
    return calls


def answer_of(report: Run) -> tuple[int, object, object]:
    fields = json.loads(report.out)
    return report.status, fields["values"], fields["devices"]


def judge(right: Run, run: Run, error: str) -> str:
    if not any("INJECTED" in line for line in run.trace):
        return "not reached"
    if not 0 <= run.status <= 3:
        return "WRONG: it crashed"
    if (run.status, run.out) == (right.status, right.out):
        return "right"
    said = run.out + run.err
    # The report's system decides nothing, so a note will do for it.
    if REASONS[error] in said and '"system"' in run.out and answer_of(run) == answer_of(right):
        return "reported"
    if REASONS[error] not in said or not re.search(r"warning|error", said.replace(REASONS[error], "")):
        return "WRONG: another answer, with no finding that gives the reason"
    return "unknown" if run.status == 3 else "reported"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--env", action="append", default=[], help="NAME=VALUE for the command, and not for strace")
    parser.add_argument("--errors", default=",".join(REASONS))
    parser.add_argument("--only", default="", help="fail only the calls whose path has this text")
    parser.add_argument("command", nargs="+")
    arguments = parser.parse_args()
    variables = [f"--env={entry}" for entry in arguments.env]
    right = traced(arguments.command, [*variables, "--decode-fds=path", f"--trace={CALLS},{LOADED}"])
    if "warning" in right.out + right.err or right.status > 1:
        sys.exit(f"the undisturbed run must have a plain answer:\n{right.out}{right.err}")

    def disturb(case: tuple[str, int, str]) -> str:
        name, number, error = case
        run = traced(arguments.command, [*variables, f"--trace={name}", f"--inject={name}:error={error}:when={number}"])
        verdict = judge(right, run, error)
        if verdict.startswith("WRONG"):
            print(verdict, *(line for line in run.trace if "INJECTED" in line), run.out, run.err, sep="\n")
        return verdict

    calls = own_calls(right.trace, arguments.only)
    cases = [(name, number, error) for name, number in calls for error in arguments.errors.split(",")]
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = collections.Counter(pool.map(disturb, cases))
    print(" ".join(arguments.command), dict(verdicts))
    if verdicts["unknown"] + verdicts["reported"] == 0 or verdicts["not reached"] > len(cases) / 10:
        sys.exit("too few failures were felt for this to prove anything")
    return any(verdict.startswith("WRONG") for verdict in verdicts)


if __name__ == "__main__":
    sys.exit(main())
