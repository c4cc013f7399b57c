"""Makes a CMake project, and the way that its user configures it, from a seed.

These are left out, since plain CMake then changes its mind on the second configure, or hides a value from every module:
- cache entries made after a gate, in a project that also uses HIP outside any gate;
- a normal variable that is set ahead of the gate, and whose cache entry is first made between the two;
- HIP_HIPCC_FLAGS set ahead of FindHIP, for the same reason;
- a FORCE ahead of the gate that overwrites the user's value, and two of the user's CMake settings with one name.
"""
import json
from dataclasses import dataclass, field, replace
from random import Random

PROCESSORS = ["gfx906", "gfx908", "gfx90a", "gfx1030"]
TOO_NEW = ["gfx942", "gfx950"]
# Only the cache entries that follow a gate have this one, so a gate that announces it has taken one for the request.
CACHED_LATE = "gfx900"
VARIABLES = ["CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"]
HELP_STRINGS = ["HIP architectures", "GPU targets to compile for", "AMD GPU targets to compile for", "GPUs", ""]
HIP_PACKAGE = "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/hip"


@dataclass
class Gate:
    keyword: str  # LIST, DEFAULT or nothing
    archs: list[str]  # what it announces when left to itself


@dataclass
class Filter:
    condition: str
    processors: list[str]  # those that meet it
    gate: int


@dataclass
class Target:
    name: str
    kind: str  # of library, or nothing for a program
    gate: int | None
    links: set[str] = field(default_factory=set)  # also through other libraries
    filter: Filter | None = None
    expect: list[str] | None = None


@dataclass
class Setting:
    name: str
    archs: list[str]
    way: str


@dataclass
class Project:
    cxx: str = ""
    reuses_cxx: bool = False  # whether an earlier identification of that compiler may stand in for CMake's own
    reuses_hip: bool = False
    files: dict[str, str] = field(default_factory=dict)
    arguments: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    settings: list[Setting] = field(default_factory=list)  # the user's
    own_settings: list[Setting] = field(default_factory=list)  # the project's, ahead of its first gate
    gates: list[Gate] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)


@dataclass
class Directory:
    """One CMakeLists.txt, and what is in scope at its current end."""
    path: str = ""
    lines: list[str] = field(default_factory=list)
    gate: int | None = None
    routes: list[str] = field(default_factory=list)
    libraries: list[Target] = field(default_factory=list)


def joined(archs: list[str]) -> str:
    return ";".join(archs)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.project = Project()
        self.names = 0
        self.layout = self.pick({"top": 66, "before project": 8, "children": 15, "late": 8, "function": 3})
        self.project.cxx = self.pick({"g++": 40, "clang++-15": 46, "hipcc": 14})
        possible = ["language", "findhip"] + ["device", "device"] * (self.project.cxx != "g++")
        if self.layout == "function":
            possible.remove("language")  # Debian 12 cannot enable it without the gate's results
        self.routes = list(dict.fromkeys(self.random.choices(possible, k=self.random.choice([1, 1, 2, 3]))))
        if self.project.cxx == "hipcc":
            self.routes = self.routes[:self.random.randint(0, 2)] + ["hipcc"]
        self.has_ungated_hip = self.layout in ("late", "function") or (self.layout == "children" and self.chance(50))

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

    def cache_entry(self, name: str, archs: list[str], force: bool) -> str:
        return f'set({name} "{joined(archs)}" CACHE STRING "{self.random.choice(HELP_STRINGS)}"{" FORCE" * force})'

    def add_user_settings(self) -> None:
        project = self.project
        toolchain, preset = [], {}
        ways = {"-D": 4, "typed -D": 2, "preset": 1, "toolchain cache": 2, "environment": 5}
        ways["toolchain variable"] = 0 if self.has_ungated_hip else 2
        for name in self.random.sample(VARIABLES, self.random.choice([0, 0, 1, 1, 1, 2])):
            way, archs = self.pick(ways), self.archs()
            if way == "environment":
                name = self.random.choice(VARIABLES + ["PYTORCH_ROCM_ARCH"])
                if name in project.environment:
                    continue
                project.environment[name] = self.random.choice(";, ").join(archs)
            elif way == "preset":
                preset[name] = joined(archs)
            elif way == "toolchain cache":
                toolchain.append(self.cache_entry(name, archs, force=self.chance(25)))
            elif way == "toolchain variable":
                toolchain.append(f'set({name} "{joined(archs)}")')
            else:
                project.arguments.append(f"-D{name}{':STRING' * (way == 'typed -D')}={joined(archs)}")
            project.settings.append(Setting(name, archs, way))

        if toolchain or self.chance(5):
            project.files["toolchain.cmake"] = "\n".join(toolchain + ["set(CMAKE_POSITION_INDEPENDENT_CODE ON)\n"])
            project.arguments.append("-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake")
        if preset:
            presets = [{"name": "mine", "cacheVariables": preset}]
            project.files["CMakePresets.json"] = json.dumps({"version": 3, "configurePresets": presets}) + "\n"
            project.arguments.append("--preset=mine")
        if "language" in self.routes and not self.has_ungated_hip and self.chance(8):
            if self.chance(50):
                project.environment["HIPFLAGS"] = self.flag()
            else:
                project.arguments.append(f"-DCMAKE_HIP_FLAGS={self.flag()}")

    def add_own_setting(self, here: Directory) -> None:
        name = self.random.choice(VARIABLES)
        given = [setting.way for setting in self.project.settings if setting.name == name]
        way = self.pick({"cache": 4, "empty cache": 3, "forced cache": 1, "variable": 2})
        if "toolchain variable" in given or (given and way == "forced cache"):
            return
        if self.has_ungated_hip and way in ("variable", "empty cache"):
            return
        archs = [] if way == "empty cache" else self.archs()
        here.lines.append(f'set({name} "{joined(archs)}")' if way == "variable"
                          else self.cache_entry(name, archs, force=way == "forced cache"))
        if archs:
            self.project.own_settings.append(Setting(name, archs, way))

    def gate_lines(self, here: Directory) -> list[str]:
        """The markers tell the checker which gate an announcement belongs to."""
        is_first = here.gate is None
        keyword = self.pick({"DEFAULT": 9, "LIST": 1} if is_first else {"": 4, "DEFAULT": 4, "LIST": 2})
        archs = self.archs() if keyword else []
        words = [keyword, *archs] if keyword else []
        if keyword and self.chance(35):
            more = [arch for arch in ("gfx908", "gfx1030") if arch not in archs and self.chance(40)]
            words += ["OPTIONAL", *more, self.random.choice(TOO_NEW)]
            archs += more
        if not is_first and keyword != "LIST" and self.chance(40):
            words += ["SUPPORTED", *self.random.sample(PROCESSORS, 3), *TOO_NEW]
        here.gate = len(self.project.gates)
        self.project.gates.append(Gate(keyword, archs))
        return ["find_package(ROCmProbe REQUIRED)", f'message(STATUS "gate {here.gate} begins")',
                f"rocmprobe_targets({' '.join(words)})", f'message(STATUS "gate {here.gate} ends")']

    def add_second_gate(self, here: Directory) -> None:
        lines = self.gate_lines(here)
        if self.chance(50):
            package = self.name("Package")
            self.project.files[f"{package}Config.cmake"] = "\n".join(lines) + "\n"
            lines = [f"find_package({package} REQUIRED PATHS ${{CMAKE_SOURCE_DIR}} NO_DEFAULT_PATH)"]
        here.lines += lines

    def set_up(self, here: Directory, route: str) -> None:
        if route == "language":
            here.lines.append("enable_language(HIP)")
        elif route == "device":
            here.lines.append("find_package(hip REQUIRED CONFIG)")
        elif route == "findhip":
            here.lines += [f"list(APPEND CMAKE_MODULE_PATH {HIP_PACKAGE})", "set(HIP_ROOT_DIR /usr)",
                           "find_package(HIP MODULE REQUIRED)"]
        here.routes.append(route)

    def set_up_routes(self, here: Directory) -> None:
        for route in self.routes:
            if here.gate is not None and self.chance(15):
                self.add_late_setting(here)
            if route not in here.routes or (route == "device" and self.chance(30)):
                self.set_up(here, route)

    def add_late_setting(self, here: Directory) -> None:
        name = self.random.choice(VARIABLES)
        # A variable that gains an architecture stops the configure, and leaves no build to compare.
        way = self.pick({"cache": 0 if self.has_ungated_hip else 15, "variable": 1, "shorter": 3})
        if way == "cache":
            archs = [CACHED_LATE] + self.archs()[:self.random.randint(0, 1)]
            here.lines.append(self.cache_entry(name, archs, force=self.chance(30)))
        elif way == "variable":
            here.lines.append(f'set({name} "{joined(self.archs())}")')
        else:
            here.lines += [f"if({name} MATCHES \";\")", f"  list(POP_BACK {name})", "endif()"]

    def add_directory_flag(self, here: Directory) -> None:
        route = self.random.choice(here.routes)
        if route == "findhip":
            here.lines.append(f"list(APPEND HIP_{self.random.choice(['HIPCC', 'CLANG'])}_FLAGS {self.flag()})")
            return
        language = "HIP" if route == "language" else "CXX"
        here.lines.append(self.random.choice([f'string(APPEND CMAKE_{language}_FLAGS " {self.flag()} ")',
                                              f"add_compile_options($<$<COMPILE_LANGUAGE:{language}>:{self.flag()}>)"]))

    def source(self, here: Directory, suffix: str) -> str:
        name = self.name("source") + suffix
        self.project.files[here.path + name] = ""
        return name

    def link_hip_device(self, here: Directory, target: Target) -> None:
        library = "hip::device"
        for _ in range(self.random.choice([0, 0, 1, 1, 2])):
            between = self.name("between")
            here.lines += [f"add_library({between} INTERFACE)", f"target_link_libraries({between} INTERFACE {library})"]
            library = between
            if self.chance(40):
                library = f"alias::{between}"
                here.lines.append(f"add_library({library} ALIAS {between})")
        here.lines.append(f"target_link_libraries({target.name} {self.random.choice(['PRIVATE', 'PUBLIC'])} {library})")

    def add_target(self, here: Directory) -> None:
        route = "host" if self.chance(10) else self.random.choice(here.routes)
        kind = self.pick({"SHARED": 4, "STATIC": 3, "OBJECT": 0 if route == "findhip" else 1, "": 2})
        if route == "findhip" and not kind and here.gate is None:
            kind = "SHARED"  # CMake refuses hip_add_executable() while CMAKE_HIP_ARCHITECTURES is unset
        target = Target(self.name("target"), kind, here.gate)
        command = "add_library" if kind else "add_executable"
        suffixes = {"language": [".hip", ".hip", ".cpp"], "findhip": [".hip", ".cu"]}.get(route, [".cpp"])
        source = self.source(here, self.random.choice(suffixes))
        words = [target.name, kind, source]
        if route == "findhip":
            command = "hip_" + command
            if source.endswith(".hip"):
                here.lines.append(f"set_source_files_properties({source} PROPERTIES HIP_SOURCE_PROPERTY_FORMAT 1)")
            if self.chance(15):
                words += [self.random.choice(["HIPCC_OPTIONS", "CLANG_OPTIONS"]), self.flag()]
        elif route == "language" and source.endswith(".cpp"):
            here.lines.append(f"set_source_files_properties({source} PROPERTIES LANGUAGE HIP)")
        here.lines.append(f"{command}({' '.join(filter(None, words))})")

        if self.chance(20):
            here.lines.append(f"target_sources({target.name} PRIVATE {self.source(here, '.cpp')})")
        if route == "device" or (route == "language" and "device" in here.routes and self.chance(30)):
            self.link_hip_device(here, target)
        if here.libraries and self.chance(30):
            library = self.random.choice(here.libraries)
            here.lines.append(f"target_link_libraries({target.name} PUBLIC {library.name})")
            target.links = {library.name} | library.links
        if route != "host" and self.chance(45):
            self.change_target(here, target, route, source)
        self.project.targets.append(target)
        if kind in ("SHARED", "STATIC"):
            here.libraries.append(target)

    def change_target(self, here: Directory, target: Target, route: str, source: str) -> None:
        """Some changes do nothing on some routes, and must then draw no finding."""
        name, flag = target.name, self.flag()
        is_language = route == "language"
        can_narrow = here.gate is not None and self.layout != "function" and route in ("language", "device")
        change = self.pick({"property": 5 if is_language else 1, "off": 2 * is_language, "option": 3, "usage": 2,
                            "source": 2, "flags": 1, "filter": 5 * can_narrow, "expect": 3 * can_narrow * is_language})
        option = self.random.choice([flag, flag, f'"SHELL:-O2 {flag}"', f"$<$<COMPILE_LANGUAGE:HIP>:{flag}>",
                                     f"$<$<COMPILE_LANGUAGE:CXX>:{flag}>"])
        if change in ("property", "off", "expect"):
            archs = ["OFF"] if change == "off" else self.archs()
            here.lines.append(f"set_property(TARGET {name} PROPERTY HIP_ARCHITECTURES {' '.join(archs)})")
            if change == "expect" and target.kind != "OBJECT":
                here.lines.append(f"rocmprobe_verify({name} EXPECT {' '.join(archs)})")
                target.expect = archs
        elif change == "option":
            here.lines.append(f"target_compile_options({name} {self.random.choice(['PRIVATE', 'PUBLIC'])} {option})")
        elif change == "usage":
            usage = self.name("usage")
            here.lines += [f"add_library({usage} INTERFACE)", f"target_compile_options({usage} INTERFACE {option})",
                           f"target_link_libraries({name} PRIVATE {usage})"]
        elif change == "source":
            kind = self.random.choice(["COMPILE_OPTIONS", "COMPILE_FLAGS"])
            here.lines.append(f"set_source_files_properties({source} PROPERTIES {kind} {flag})")
        elif change == "flags":
            here.lines.append(f"set_target_properties({name} PROPERTIES COMPILE_FLAGS {flag})")
        else:
            self.filter_target(here, target, by_property=is_language and self.chance(50))

    def filter_target(self, here: Directory, target: Target, by_property: bool) -> None:
        assert here.gate is not None
        some = self.random.sample(PROCESSORS, 2)
        target.filter = self.random.choice([Filter("WAVE 64", ["gfx906", "gfx908", "gfx90a"], here.gate),
                                            Filter("WAVE 32", ["gfx1030"], here.gate),
                                            Filter("ARCHS " + " ".join(some), some, here.gate)])
        self.project.filters.append(target.filter)
        narrow = (f"set_property(TARGET {target.name} PROPERTY HIP_ARCHITECTURES ${{part}})" if by_property
                  else f"rocmprobe_filter(part {target.filter.condition} TARGETS {target.name})")
        here.lines += [f"rocmprobe_filter(part {target.filter.condition})", "if(part)", f"  {narrow}", "endif()"]

    def add_subdirectory(self, here: Directory, gated: bool) -> None:
        name = self.name("folder")
        child = replace(here, path=f"{here.path}{name}/", lines=[], routes=list(here.routes),
                        libraries=list(here.libraries))
        if self.chance(30):
            child.lines += [self.policies(), f"project({name} CXX)"]
        if gated:
            child.lines += self.gate_lines(child)
        self.set_up_routes(child)
        self.add_body(child)
        self.write(child)
        here.lines.append(f"add_subdirectory({name})")
        if child.routes == here.routes:
            here.libraries = child.libraries

    def add_body(self, here: Directory) -> None:
        depth = here.path.count("/")
        steps = {"target": 8, "subdirectory": (6, 2, 0)[depth], "setting": 3, "flag": 1, "gate": 1}
        for step in [self.pick(steps) for _ in range(self.random.randint(0, 2 if depth else 4))] + ["target"]:
            if step == "target":
                self.add_target(here)
            elif step == "subdirectory":
                self.add_subdirectory(here, gated=self.chance(40))
            elif step == "setting":
                self.add_late_setting(here)
            elif step == "flag":
                self.add_directory_flag(here)
            else:
                self.add_second_gate(here)
        if self.chance(20):
            self.add_late_setting(here)

    def policies(self) -> str:
        # CMP0126 is new in 3.21. Before it, making a cache entry removes the normal variable.
        return f"cmake_minimum_required(VERSION {self.random.choice(['3.18', '3.21'])})"

    def write(self, here: Directory) -> None:
        self.project.files[here.path + "CMakeLists.txt"] = "\n".join(here.lines) + "\n"

    def set_up_without_a_gate(self, top: Directory) -> None:
        """Gives Debian 12's HIP what a gate would have given it."""
        if "language" in self.routes:
            self.project.files["root/lib/cmake/hip-lang/hip-lang-config.cmake"] = (
                'file(GLOB real "/usr/lib/*/cmake/hip-lang")\nlist(APPEND CMAKE_PREFIX_PATH "${real}/..")\n'
                'include("${real}/hip-lang-config.cmake")\nlist(POP_BACK CMAKE_PREFIX_PATH)\n')
            top.lines += ["set(CMAKE_HIP_COMPILER /usr/bin/clang++-15)",
                          "set(CMAKE_HIP_COMPILER_ROCM_ROOT ${CMAKE_SOURCE_DIR}/root)",
                          'set(CMAKE_HIP_FLAGS "--rocm-device-lib-path=/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/amdgcn/'
                          'bitcode --rocm-path=/usr " CACHE STRING "")']
        self.project.arguments.append("-DCMAKE_POLICY_VERSION_MINIMUM=3.5")
        self.set_up_routes(top)
        if self.chance(40):
            self.add_target(top)

    def generate(self) -> Project:
        project = self.project
        project.reuses_cxx = self.chance(97 if project.cxx == "hipcc" else 90)
        # Only the real identification caches CMake's guess of the architectures.
        project.reuses_hip = (project.reuses_cxx and "language" in self.routes and not self.has_ungated_hip
                              and self.chance(80))
        self.add_user_settings()
        top = Directory(lines=[self.policies()])
        if self.layout != "before project":
            top.lines.append("project(random CXX)")
        if self.chance(25):
            top.lines += ["find_package(ROCmProbe REQUIRED)"] * self.chance(50)
            self.add_own_setting(top)

        if self.layout == "function":
            top.lines += ["function(choose)", *self.gate_lines(top), "endfunction()", "choose()",
                          "find_package(ROCmProbe REQUIRED)"]
        if self.has_ungated_hip:
            self.set_up_without_a_gate(top)
        if self.layout == "children":
            for _ in range(self.random.randint(1, 2)):
                self.add_subdirectory(top, gated=True)
            if self.has_ungated_hip and self.chance(50):
                self.add_target(top)
        elif self.layout == "function":
            self.add_target(top)
        else:
            top.lines += self.gate_lines(top)
            if self.layout == "before project":
                top.lines.append("project(random CXX)")
            self.set_up_routes(top)
            self.add_body(top)
        self.write(top)
        return project


def make_project(seed: int) -> Project:
    return Generator(seed).generate()
