"""Puts random projects through every check, in the working folder."""
import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from random import Random

from check_edits import check_edit
from check_gates import check_gates
from check_watch import check_watch
from generated_build import generated_files, read_build
from project_tree import BUILD, Compilers, Tree, Trial
from random_project import make_project

FAILURES_SHOWN_IN_FULL = 3
# How often each must be seen, for each project.
LEAST_SHARES = {"as announced": 0.5, "different": 0.1, "late lists reported": 0.1, "edits that changed the build": 0.1,
                "watches that pass": 0.2, "watches that stop": 0.1}


def check_project(trial: Trial) -> Iterator[str]:
    project = trial.project
    output = trial.configure_new_tree()
    build = None
    if output.is_a_stop():
        trial.outcomes["stopped projects"] += 1
    elif output.status != 0:
        yield f"failure: {output.failure()}"
        return
    else:
        build, files = read_build(BUILD), generated_files(BUILD)
        if project.gates:
            yield from check_gates(trial, output)
        yield from check_watch(trial, build, files)
    if project.earlier_files:
        yield from check_edit(trial, build)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True, help="of the first project")
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--from-scratch", action="store_true", help="let CMake identify the compilers every time")
    options = parser.parse_args()

    start = time.monotonic()
    compilers = None if options.from_scratch else Compilers()
    outcomes: Counter[str] = Counter()
    failed = []
    for seed in range(options.seed, options.seed + options.count):
        project = make_project(seed)
        tree = Tree(project.files)
        problems = list(check_project(Trial(project, tree, compilers, Random(f"checks {seed}"), outcomes)))
        if problems:
            failed.append(seed)
            if len(failed) <= FAILURES_SHOWN_IN_FULL:
                print(f"=== SEED={seed} COUNT=1, whose sources are empty files", *tree.log, sep="\n")
            print(*(f"seed {seed}: {problem}" for problem in problems), sep="\n", flush=True)

    print(f"{options.count} projects in {time.monotonic() - start:.0f} s; {len(failed)} failed: {failed}")
    print("; ".join(f"{outcome}: {count}" for outcome, count in sorted(outcomes.items())))
    rare = [outcome for outcome, share in LEAST_SHARES.items() if outcomes[outcome] < share * options.count]
    rare += ["projects that configure"] * (outcomes["stopped projects"] > options.count / 3)
    # A few projects, as when one seed is repeated, are no sample.
    if options.count >= 10 and rare:
        print(f"The test says little, since it saw too few of these: {', '.join(rare)}.")
        return 1
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
