"""Compares what the gates said with what CMake generated, in a new tree and when it is configured again unchanged."""
import shlex
from collections import Counter
from collections.abc import Iterator

from generated_build import Archs, Build, read_build
from project_model import CACHED_LATE, Filter, LateSetting, Project, Target
from project_tree import BUILD, Output, Trial, archs_in, differences, mentions, shown

REGENERATIONS = [["cmake", "build"], ["cmake", "--build", "build", "--target", "rebuild_cache"]]


def check_request(project: Project, output: Output) -> Iterator[str]:
    """The first gate takes the user's setting or names it, and takes nothing that nobody asked for."""
    announced, gate = output.announcements()[0], project.gates[0]
    requests = [setting.archs for setting in project.settings + project.own_settings if setting.archs]
    if gate.keyword == "LIST" or not requests:
        requests = [gate.archs]
    elif any(setting.way.startswith("toolchain") for setting in project.settings):
        requests.append(gate.archs)  # a gate ahead of project() cannot see the file, and has to say so
    if not any(announced == frozenset(request) for request in requests):
        yield f"request: gate 0 announced {shown(announced)}, which nobody asked for"

    for setting in project.settings:
        asked = frozenset(setting.archs)
        if asked == announced or (gate.keyword == "LIST" and asked <= announced):
            continue
        words = [setting.name] + ["toolchain"] * setting.way.startswith("toolchain")
        if not any(any(mentions(text, word) for word in words) or asked <= archs_in(text)
                   for text in output.findings() + output.notes()):
            yield f"setting: {setting.name}={shown(asked)} ({setting.way}) is neither used nor named"


class Comparison:
    """One configure's words against its build."""

    def __init__(self, project: Project, output: Output, build: Build) -> None:
        self.project = project
        self.build = build
        self.announced = output.announcements()
        self.findings = output.findings()
        self.notes = output.notes()
        self.outcomes: Counter[str] = Counter()

    def result_of(self, condition: Filter) -> Archs:
        return frozenset(arch for arch in self.announced[condition.gate] if arch.split(":")[0] in condition.processors)

    def check_lent(self, name: str, lists: set[Archs], lent: Archs) -> Iterator[str]:
        """A parent with no gate gets its dependency's list, unless it has one of its own."""
        project = self.project
        settings = [*project.settings, *project.own_settings, *project.late_settings]
        own = {frozenset(setting.archs) for setting in settings
               if setting.name == "CMAKE_HIP_ARCHITECTURES" and setting.way != "environment" and setting.archs}
        self.outcomes["lent lists"] += lists == {lent}
        if not lists or not lists <= own | {lent}:
            yield f"not lent: {name} has {[*map(shown, lists)]}, after a gate that announced {shown(lent)}"

    def check_late_setting(self, late: LateSetting) -> Iterator[str]:
        archs = frozenset(late.archs)
        first_gate = late.gates_before - 1 if late.gate is None else late.gate
        built = [passed for gate, passed in self.announced.items() if gate == first_gate or gate >= late.gates_before]
        for target in self.project.targets[late.targets_before:]:
            built += self.build.get(target.name, {}).values()
        if any(mentions(text, late.name) and archs <= archs_in(text) for text in self.findings + self.notes):
            self.outcomes["late lists reported"] += 1
        elif any(archs <= other for other in built):
            self.outcomes["late lists built"] += 1
        elif not late.is_void:
            yield f"lost: {late.name}={shown(archs)} ({late.way}, in ./{late.path}) is neither built nor reported"

    def check_target(self, target: Target) -> Iterator[str]:
        if target.name not in self.build:
            yield f"missing: {target.name} is not in the build"
            return
        lists = set(self.build[target.name].values())
        findings = [text for text in self.findings if mentions(text, target.name)]
        said = " ".join(findings)
        if target.lender is not None:
            yield from self.check_lent(target.name, lists, self.announced[target.lender])
        if target.gate is None and lists:
            self.outcomes["outside any gate"] += 1
            if frozenset() in lists and "compiler's default" not in said:
                yield f"silent: no gate covers {target.name}, and no finding says that it has the compiler's default"
            return

        passed = frozenset() if target.gate is None else self.announced[target.gate]
        wanted = frozenset(target.expect or (target.filter and self.result_of(target.filter)) or passed)
        if lists <= {wanted}:
            self.outcomes["as announced" if lists else "host only"] += 1
            # A library may be named as the place that another target's flag came from.
            users = [other.name for other in self.project.targets if target.name in other.links]
            alarms = [text for text in findings if not any(mentions(text, user) for user in users)]
            # EXPECT excuses a loss. Whether it excuses what the gate did not pass is left open.
            if alarms and wanted <= passed:
                yield f"false alarm: {target.name} has {shown(wanted) if lists else 'no HIP'}, but: {alarms[0]}"
            return

        self.outcomes["different"] += 1
        # A list that equals a filter's result cannot be told from that result.
        results = set() if target.filter else {self.result_of(other) for other in self.project.filters}
        for archs in sorted(lists - {wanted}, key=sorted):
            if archs and archs <= passed and archs in results:
                continue
            if not archs and "compiler's default" in said:
                continue
            # What the gate passed and only a filter left out needs a finding, but that may describe it either way.
            difference = ((wanted & passed) - archs) | (archs - passed - wanted)
            # With EXPECT, more of the gate's list is no fault, and a lack outside that list is the audit's to find.
            is_excused = target.expect and not difference
            if not is_excused and (not findings or not difference <= archs_in(said)):
                yield (f"silent: {target.name} has {shown(archs)} in place of {shown(wanted)}, and no finding names it"
                       + (f" with {shown(difference - archs_in(said))}" if findings else ""))

    def check(self) -> Iterator[str]:
        for gate, archs in self.announced.items():
            if CACHED_LATE in archs:
                yield f"request: gate {gate} announced {CACHED_LATE}, which was cached after a gate"
        for target in self.project.targets:
            yield from self.check_target(target)
        for late in self.project.late_settings:
            yield from self.check_late_setting(late)


def check_gates(trial: Trial, output: Output) -> Iterator[str]:
    """The tree is new, and `output` is that of its configure."""
    project = trial.project
    first = Comparison(project, output, read_build(BUILD))
    if len(first.announced) != len(project.gates):
        yield f"unannounced: only gates {sorted(first.announced)} of {len(project.gates)} announced a list"
        return
    problems = [*first.check(), *check_request(project, output)]
    trial.outcomes.update(first.outcomes)
    yield from problems

    for command in [] if problems else trial.random.sample(REGENERATIONS, trial.random.choice([1, 1, 2])):
        output = trial.tree.run(command, {})
        now = Comparison(project, output, read_build(BUILD))
        if output.status != 0:
            problems = [f"failure: {output.failure()}"]
        elif now.announced != first.announced:
            problems = [f"unstable: gate {gate} went from {shown(archs)} to {now.announced.get(gate)}"
                        for gate, archs in first.announced.items() if archs != now.announced.get(gate)]
        else:
            problems = [*now.check(), *(f"unstable: {text}" for text in differences(now.build, first.build))]
        if problems:
            yield from (f"after `{shlex.join(command)}`, {problem}" for problem in problems)
            return
