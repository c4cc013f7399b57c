"""A project while it is being made: the random choices, and the lines of its files with their earlier versions."""
from dataclasses import dataclass, field
from random import Random

from project_model import BREAKAGE, PROCESSORS, Project, Target, Setting


@dataclass(eq=False)
class Editable:
    """A line that may have been otherwise. An empty one is absent."""
    now: str
    others: list[str]
    weight: int


Line = str | Editable


@dataclass
class Directory:
    """One CMakeLists.txt, and what is in scope at its current end."""
    path: str = ""
    lines: list[Line] = field(default_factory=list)
    gate: int | None = None
    has_own_gate: bool = False
    routes: list[str] = field(default_factory=list)
    libraries: list[Target] = field(default_factory=list)


def joined(archs: list[str]) -> str:
    return ";".join(archs)


def text_of(lines: list[Line], edits: dict[Editable, str]) -> str:
    texts = [line if isinstance(line, str) else edits.get(line, line.now) for line in lines]
    return "".join(f"{text}\n" for text in texts if text)


class Draft:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.project = Project()
        self.names = 0
        self.scripts: dict[str, list[Line]] = {}
        self.cached: set[str] = set()  # the entries that exist by now
        self.scopes_of_own_variables: list[tuple[str, Setting]] = []
        self.layout = self.pick({"top": 48, "before project": 7, "children": 13, "lent": 9, "late": 8, "function": 3,
                                 "no gate": 12})
        self.project.cxx = self.pick({"g++": 40, "clang++-15": 46, "hipcc": 14})
        possible = ["language", "findhip"] + ["device", "device"] * (self.project.cxx != "g++")
        if self.layout == "function":
            possible.remove("language")  # Debian 12 cannot enable it without the gate's results
        self.routes = list(dict.fromkeys(self.random.choices(possible, k=self.random.choice([1, 1, 2, 3]))))
        if self.project.cxx == "hipcc":
            self.routes = self.routes[:self.random.randint(0, 2)] + ["hipcc"]
        self.starts_without_gate = (self.layout in ("late", "function", "no gate")
                                    or (self.layout == "children" and self.chance(50)))

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def pick(self, weights: dict[str, int]) -> str:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def archs(self) -> list[str]:
        archs = self.random.sample(PROCESSORS, self.random.choice([1, 2, 2, 3]))
        if "gfx90a" in archs and self.chance(25):
            archs.remove("gfx90a")
            archs += self.random.sample(["gfx90a:xnack+", "gfx90a:xnack-"], self.random.randint(1, 2))
        return archs

    def flag(self) -> str:
        # Not gfx90a: beside gfx90a:xnack+ it would fail CMake's test of the compiler.
        return "--offload-arch=" + self.random.choice(["gfx906", "gfx908", "gfx1030"])

    def texts(self, edits: dict[Editable, str]) -> dict[str, str]:
        return {name: text_of(lines, edits) for name, lines in self.scripts.items()}

    def write_files(self) -> None:
        """The edit is chosen backwards, so that the checks know all about the project that it leads to."""
        project = self.project
        project.files |= self.texts({})
        lines = [line for script in self.scripts.values() for line in script if isinstance(line, Editable)]
        if not project.gates or not lines:
            return
        edited = self.random.choices(lines, [line.weight for line in lines], k=self.random.randint(1, 3))
        project.earlier_files = self.texts({line: line.others[0] for line in edited})
        if self.chance(35):
            script = self.random.choice([lines for name, lines in self.scripts.items() if name.endswith(".txt")])
            script.insert(self.random.randint(1, len(script)), f'message(FATAL_ERROR "{BREAKAGE}")')
            project.broken_files = self.texts({line: self.random.choice([line.now, *line.others]) for line in edited})
