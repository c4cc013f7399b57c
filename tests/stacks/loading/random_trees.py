"""random_trees.py SYSTEM: random trees of programs, libraries and plugins, against the real loader of SYSTEM's glibc.

SEED is the first tree, and COUNT says how many. The last tree is left in ./root. It must be able to call chroot.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from random import Random

from answers import Answer, ask
from trees import HIP, LOADER, PLAIN_HOST, RELEASES, SYSTEM, Binary, System, Tree, symbol

NAMES = ("liba.so", "libb.so.1", "libd.so.2", "libe.so")
PLUGINS = "/app/plugins"
FOLDERS = ("/app/lib", PLUGINS, "/opt/one/lib", "/opt/two/lib", "/usr/local/lib", SYSTEM, "/usr/lib")
HELPER = "libhelper.so"  # in PLUGINS, and through it a plugin uses HIP
OWN = "program"  # stands for a library's name in the symbols that the program has

# The loader's words for each refusal, and the codes that may say the same.
REFUSALS = {
    "cannot open shared object file": ("library-missing",),
    "' not found (required by": ("symbol-version-missing",),
    "undefined symbol": ("symbol-missing",),
    "cannot enable executable stack": ("stack-executable",),
    # An older loader stops itself where a versioned symbol is in a library that has no table of versions.
    "check_match: Assertion": ("symbol-version-missing", "symbol-missing"),
}

# Rules that a tree which loads can show, each with its sign in the loader's account of a search, which LD_DEBUG gives.
LAST_PLACE = r".*\n(?![\s\S]*search (path|cache)=)"
RULES = {
    "by RPATH": r"\(RPATH from file" + LAST_PLACE,
    "by RUNPATH": r"\(RUNPATH from file" + LAST_PLACE,
    "by LD_LIBRARY_PATH": r"\(LD_LIBRARY_PATH\)" + LAST_PLACE,
    "by the cache": r"search cache=.*\n.*trying file=/(app|opt|usr/local)" + LAST_PLACE,
    "past a stale cache": r"search cache=.*\n.*trying file=[\s\S]*system search path",
    "a glibc-hwcaps copy": r"calling init: .*/glibc-hwcaps/",
    "a symbol of the program": r"/bin/app \[0\]: normal symbol `program_",
}


@dataclass
class Case:
    tree: Tree
    program: str
    library: str  # one to name
    plugins: list[str]  # the starting points in PLUGINS


class Maker:
    """Leans to trees that load, so that a tree seldom has more than one or two faults."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.tree = Tree()
        self.names = NAMES[:self.random.randint(2, len(NAMES))]
        self.usual_release = {name: self.random.choice(["plain", "1", "2", "2"]) for name in self.names}
        self.folders = {name: self.random.sample(FOLDERS, self.random.choice([1, 2, 2, 3])) for name in self.names}
        self.relies_on_cache = self.one_in(3)

    def one_in(self, count: int) -> bool:
        return self.random.randrange(count) == 0

    def some(self, names: tuple[str, ...], most: int) -> list[str]:
        return self.random.sample(names, self.random.randint(0, min(most, len(names))))

    def use(self, library: str, letter: str) -> tuple[str, str]:
        ways = ["reads"] * 3 + ["reads weakly"] if letter == "d" else ["calls"] * 4 + ["calls weakly", "points to"]
        return self.random.choice(ways), symbol(library, letter)

    def search_flags(self, binary: Binary) -> list[str]:
        folders = [self.random.choice(self.folders[name]) for name in binary.needs if not self.one_in(5)]
        folders += self.some(FOLDERS + ("/absent",), 1 if binary.kind == "library" else 3)
        if self.relies_on_cache and not self.one_in(5):
            folders = []
        self.random.shuffle(folders)
        origin = os.path.dirname(binary.link if binary.link and binary.kind == "library" else binary.path)
        entries = [self.random.choice([folder, folder + "/", f"$ORIGIN/{os.path.relpath(folder, origin)}",
                                       f"${{ORIGIN}}/{os.path.relpath(folder, origin)}"]) for folder in folders]
        entries = ["$ORIGIN"] * (os.path.basename(binary.path).startswith("indirect")) + entries
        tag = self.random.choice(["--enable-new-dtags", "--disable-new-dtags"])
        return [tag, "-rpath=" + ":".join(entries)] if entries else []

    def finished(self, binary: Binary, needs: list[str]) -> Binary:
        for name in needs:
            release = self.random.choice(["plain", "1", "2"]) if self.one_in(6) else self.usual_release[name]
            binary.needs[name] = release
            binary.uses += [self.use(name, letter) for letter in self.some(("f", "g", "d"), 3)]
        if binary.kind == "library":
            # A symbol that it counts on another file to bring.
            if self.one_in(7):
                binary.uses.append(self.use(self.random.choice([OWN, OWN, *self.names]), self.random.choice("fgd")))
            binary.with_libc = not self.one_in(5)
            binary.flags += ["-znodefaultlib"] * self.one_in(25)
        binary.flags += self.search_flags(binary)
        binary.flags += ["-znow"] * self.one_in(4)
        binary.flags += ["-zexecstack"] * self.one_in(7 if binary.path.startswith(PLUGINS) else 16)
        binary.flags += ["--hash-style=" + self.random.choice(["gnu", "gnu", "sysv", "both"])]
        binary.with_stack_header = not self.one_in(50)
        return binary

    def copy(self, name: str, folder: str) -> Binary:
        release = self.random.choice(list(RELEASES)) if self.one_in(3) else self.usual_release[name]
        binary = Binary(f"{folder}/{name}", soname="" if self.one_in(15) else name, exports={name: release})
        if self.one_in(4):
            elsewhere = f"/store/{folder.replace('/', '-')}/{name}"
            binary.link, binary.path = binary.path, elsewhere if self.one_in(2) else binary.path + ".0"
        other = self.random.choice(self.names)
        if other != name and self.one_in(10):
            binary.exports[other] = self.usual_release[other]
        later = self.names[self.names.index(name) + 1:]
        return self.finished(binary, self.some(self.names if self.one_in(10) else later, 2))

    def add_libraries(self) -> None:
        tree = self.tree
        if self.relies_on_cache:
            tree.cached_folders = self.random.sample(FOLDERS, len(FOLDERS) - self.one_in(3))
        elif not self.one_in(3):
            tree.cached_folders = self.some(FOLDERS, 5)
        for name, folders in self.folders.items():
            if self.one_in(5):
                variants = self.random.sample([2, 3, 4], self.random.randint(1, 2))
                folders = folders + [f"{folders[0]}/glibc-hwcaps/x86-64-v{level}" for level in variants]
            for folder in folders:
                stale = tree.added_after_ldconfig if self.one_in(3) else tree.removed_after_ldconfig
                (stale if len(folders) > 1 and self.one_in(4) else tree.binaries).append(self.copy(name, folder))

    def preloads(self) -> list[str]:
        return [name if self.one_in(3) else f"{self.random.choice(self.folders[name])}/{name}"
                for name in self.random.sample(self.names, self.random.choice([1, 1, 2]))]

    def add_settings(self) -> None:
        if self.one_in(3):
            self.tree.env["LD_LIBRARY_PATH"] = ":".join(self.random.sample(FOLDERS, self.random.randint(1, 4)))
        if self.one_in(7):
            self.tree.env["LD_PRELOAD"] = self.random.choice(": ").join(self.preloads())
        if self.one_in(8):
            self.tree.preload_file = self.preloads()
        if self.one_in(10):
            self.tree.env["LD_BIND_NOW"] = self.random.choice(["1", "1", ""])

    def add_program(self) -> str:
        program = Binary("/app/bin/app", self.random.choice(["pie", "pie", "fixed"]), exports={OWN: "plain"})
        program.link = "/usr/bin/app" * self.one_in(5)
        program.flags += ["--export-dynamic"] * (not self.one_in(3))
        self.tree.binaries.append(self.finished(program, self.some(self.names, 2)))
        return program.link or program.path

    def add_plugins(self) -> list[str]:
        ways = self.random.sample(["direct", "direct2", "indirect"], self.random.randint(1, 2))
        paths = [f"{PLUGINS}/{way}.so" for way in ways]
        for way, path in zip(ways, paths):
            plugin = self.finished(Binary(path), self.some(self.names, 2))
            plugin.needs[HELPER if way == "indirect" else HIP] = "plain"
            self.tree.binaries.append(plugin)
        if "indirect" in ways:
            self.tree.binaries.append(Binary(f"{PLUGINS}/{HELPER}", soname=HELPER, needs={HIP: "plain"}))
        return paths

    def case(self) -> Case:
        self.add_libraries()
        self.add_settings()
        libraries = [binary.link or binary.path for binary in self.tree.binaries]
        program, plugins = self.add_program(), self.add_plugins()
        return Case(self.tree, program, self.random.choice(libraries + plugins), plugins)


@dataclass
class Outcome:
    codes: tuple[str, ...]  # none if it loads
    files: set[str]
    words: str


class Judge:
    def __init__(self, system: System) -> None:
        self.system = system
        self.tally: Counter[str] = Counter()
        self.met: Counter[str] = Counter()  # of RULES

    def chosen(self, paths: set[str]) -> set[str]:
        """Without those that every process has, whatever it needs."""
        given = {self.system.real_path(path) for path in (LOADER, f"{SYSTEM}/libc.so.6")}
        return {self.system.real_path(path) for path in paths} - given

    def really(self, command: list[str], env: dict[str, str]) -> Outcome:
        result = self.system.run(command, env)
        if result.returncode == 0:
            searches = self.system.run(command, env | {"LD_DEBUG": "libs,bindings"}).stderr.split("find library=")
            self.met.update(rule for rule, sign in RULES.items() if any(re.search(sign, each) for each in searches))
            mapped = {line for line in result.stdout.splitlines() if line.startswith("/")} | {command[0]}
            return Outcome((), self.chosen(mapped - {PLAIN_HOST}), "it loads")
        words = [line for line in result.stderr.splitlines()
                 if not line.endswith("ignored.") and "weak version" not in line]
        for phrase, codes in REFUSALS.items():
            if any(phrase in line for line in words):
                return Outcome(codes, set(), " | ".join(words))
        raise RuntimeError(f"{command} ended with {result.returncode}, for no known reason: {result.stderr}")

    def fault(self, answer: Answer, command: list[str], real: Outcome) -> str:
        name = command[-1]
        if answer.loads[name] is not (not real.codes):
            return f"verdict: loads is {answer.loads[name]} for {name}, but the loader says: {real.words}"
        if real.codes:
            named = answer.errors.intersection(real.codes)
            return "" if named else f"cause: the errors are {answer.errors}, but the loader says: {real.words}"
        ours = self.chosen({path for start in command for path in answer.files.get(start, ())})
        if ours != real.files:
            return f"files: for {name}, only we take {ours - real.files}, and only the loader {real.files - ours}"
        return ""

    def faults(self, case: Case) -> Iterator[str]:
        program, library, env = case.program, case.library, case.tree.env
        plugin = case.plugins[0] if len(case.plugins) > 1 else library
        questions = [
            ([program], [[program]]),
            ([library], [[PLAIN_HOST, library]]),
            ([program, plugin], [[program], [program, plugin]]),
            ([program, PLUGINS], [[program]] + [[program, each] for each in case.plugins]),
        ]
        outcomes: dict[str, Outcome] = {}
        for paths, commands in questions:
            answer = ask(["--sysroot", str(self.system.root), *paths], env)
            for command in commands:
                if str(command) not in outcomes:
                    outcomes[str(command)] = real = self.really(command, env)
                    self.tally[real.codes[0] if real.codes else "loads"] += 1
            reals = [outcomes[str(command)] for command in commands]
            if set(answer.loads) != {command[-1] for command in commands}:
                found = [f"starting points: they are {list(answer.loads)}"]
            else:
                found = [self.fault(answer, command, real) for command, real in zip(commands, reals)]
            if not any(real.codes for real in reals) and any(answer.errors & set(each) for each in REFUSALS.values()):
                found.append(f"cause: all loads, but the errors are {answer.errors}")
            yield from [f"{fault}\n    in: runs {' '.join(paths)}" for fault in found if fault][:1]


def described(tree: Tree) -> str:
    def short(binary: Binary) -> str:
        values = [(each.name, getattr(binary, each.name)) for each in fields(binary)[1:]]
        usual = Binary("")
        return " ".join([binary.path] + [f"{key}={value}" for key, value in values if value != getattr(usual, key)])

    lines = [short(binary) for binary in tree.binaries]
    lines += [f"added after ldconfig: {short(binary)}" for binary in tree.added_after_ldconfig]
    lines += [f"removed after ldconfig: {short(binary)}" for binary in tree.removed_after_ldconfig]
    return "\n".join(lines + [f"cached: {tree.cached_folders}, ld.so.preload: {tree.preload_file}, {tree.env}"])


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common())


def main() -> int:
    first, count = int(os.environ["SEED"]), int(os.environ["COUNT"])
    system = System(Path(sys.argv[1]))
    judge = Judge(system)
    wrong = 0
    for seed in range(first, first + count):
        case = Maker(seed).case()
        if count == 1:
            print(described(case.tree))
        try:
            system.install(case.tree)
            faults = list(judge.faults(case))
        except Exception as error:
            raise RuntimeError(f"SEED={seed}") from error
        for fault in faults:
            print(f"SEED={seed} {fault}", flush=True)
        wrong += bool(faults)

    tally = judge.tally
    print(f"{count} trees, {wrong} wrong. The loader's outcomes: {listed(tally)}")
    print(f"Among those that load: {listed(judge.met)}")
    # Agreement says little unless each outcome is met often. Only from 2.41 does glibc refuse an executable stack.
    least_shares = {"loads": 0.3, "library-missing": 0.03, "symbol-version-missing": 0.03, "symbol-missing": 0.03}
    if b"GLIBC_2.41\0" in system.made(f"{SYSTEM}/libc.so.6").read_bytes():
        least_shares["stack-executable"] = 0.03
    rare = [outcome for outcome, share in least_shares.items() if tally[outcome] < share * tally.total()]
    rare += [rule for rule in RULES if not judge.met[rule]]
    if rare and count >= 100:
        print("too rare:", ", ".join(rare))
        return 1
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
