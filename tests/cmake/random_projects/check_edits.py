"""A tree that is configured again after an edit builds what a new tree would."""
import re
from collections.abc import Iterator

from generated_build import Build, read_build
from project_model import BREAKAGE, Project
from project_tree import BUILD, Output, Trial, differences

# What make does before it builds anything.
START_OF_BUILD = ["cmake", "--build", "build", "--target", "cmake_check_build_system"]
REPEAT = "the build will begin by configuring again"
RETRY = "fix: configure again"


def has_orphaned_list(project: Project) -> bool:
    """Whether the broken version caches a list that the final one does not.

    If it fails ahead of rocmprobe, the cache then looks just as if the user had given that list with -D."""
    def cached(files: dict[str, str]) -> set[str]:
        return set(re.findall(r'^set\(\w+_(?:TARGETS|ARCHITECTURES) "[^"]+" CACHE', "\n".join(files.values()), re.M))

    return not cached(project.broken_files) <= cached(project.files)


def check_edit(trial: Trial, new_trees: Build | None) -> Iterator[str]:
    """`new_trees` is the build of a new tree, or None if that is stopped."""
    project, tree = trial.project, trial.tree
    tree.edit(project.earlier_files)
    output = trial.configure_new_tree()
    if output.status != 0 and not output.is_a_stop():
        yield f"failure: before the edit, {output.failure()}"
        return
    earlier = read_build(BUILD) if output.status == 0 else None

    def configure_with(files: dict[str, str]) -> Output:
        is_seen_by_make = earlier is not None and any(tree.files[name] != text for name, text in files.items())
        tree.edit(files)
        return tree.run(START_OF_BUILD if is_seen_by_make and trial.random.random() < 0.4 else ["cmake", "build"], {})

    if project.broken_files:
        output = configure_with(project.broken_files)
        if BREAKAGE not in output.text and not output.is_a_stop():
            yield f"failure: the broken project did not reach its mistake: {output.failure()}"
            return
        if "rocmprobe: " not in output.text and has_orphaned_list(project):
            trial.outcomes["edits that nothing can tell from the user's -D"] += 1
            return
        trial.outcomes["edits after a failed configure"] += 1
    output = configure_with(project.files)
    if project.broken_files and output.is_a_stop() and RETRY in output.findings()[-1]:
        trial.outcomes["edits with a stop that asks for a repeat"] += 1
        output = tree.run(["cmake", "build"], {})
    if REPEAT in output.text and output.status == 0:
        trial.outcomes["edits with a repeat"] += 1
        if "cmake_check_build_system" in tree.log[-1].partition("\n")[0]:
            yield "repeat: make has run this configure, and will build without another"
            return
        output = tree.run(START_OF_BUILD, {})
        if "Configuring " not in output.text or REPEAT in output.text:
            yield "repeat: the build tool did not configure exactly once more"
            return

    trial.outcomes["edits that changed the build" if earlier != new_trees else "edits that changed nothing"] += 1
    if new_trees is None:
        if not output.is_a_stop():
            yield "stale: a new tree is stopped, and the edited one is not"
    elif "HIP_ARCHITECTURES is empty" in output.text and "covers" in " ".join(output.findings()):
        # A new tree gets CMake's guess for a target outside any gate, but CMake guesses only in a new tree.
        trial.outcomes["edits that leave CMake with no list"] += 1
    elif output.status != 0:
        yield f"stale: a new tree configures, but after the edit {output.failure()}"
    else:
        yield from (f"stale: after the edit, {text}" for text in differences(read_build(BUILD), new_trees))
