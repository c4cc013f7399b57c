"""Makes a CMake project, the way that its user configures it, and an earlier version of it, from a seed.

These are left out, since plain CMake makes a check impossible:
- configuring again a project that has no gate, whose cached defaults outlive any edit;
- HIP_HIPCC_FLAGS set ahead of FindHIP, which may lose it on the first configure only;
- an empty CMAKE_HIP_ARCHITECTURES where HIP is used ahead of any gate, which CMake refuses;
- two of the user's CMake settings with one name, since one hides the other from every module.
"""
from dataclasses import replace

from project_draft import Directory, Editable, Line, text_of
from project_model import PROCESSORS, TOO_NEW, Gate, Project, Target
from random_settings import RandomSettings
from random_targets import RandomTargets

HIP_PACKAGE = "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/hip"


class Generator(RandomSettings, RandomTargets):
    def gate_lines(self, here: Directory) -> list[Line]:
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
        call: Line = f"rocmprobe_targets({' '.join(words)})"
        if keyword:
            others = [f"rocmprobe_targets({word} {' '.join(self.archs())})" for word in (keyword, "DEFAULT")]
            call = Editable(str(call), others, 5)
        here.gate = len(self.project.gates)
        here.has_own_gate = True
        self.forget_variables_out_of_scope(here)
        self.project.gates.append(Gate(keyword, archs))
        return ["find_package(ROCmProbe REQUIRED)", f'message(STATUS "gate {here.gate} begins")', call,
                f'message(STATUS "gate {here.gate} ends")']

    def add_second_gate(self, here: Directory) -> None:
        lines = self.gate_lines(here)
        if self.chance(50):
            package = self.name("Package")
            self.scripts[f"{package}Config.cmake"] = lines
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
        if here.gate is None:
            self.cached |= {"language": {"CMAKE_HIP_ARCHITECTURES"},
                            "device": {"GPU_TARGETS", "AMDGPU_TARGETS"}}.get(route, set())

    def set_up_routes(self, here: Directory) -> None:
        for route in self.routes:
            if self.chance(15):
                self.add_late_change(here)
            if route not in here.routes or (route == "device" and self.chance(30)):
                self.set_up(here, route)

    def begin_subdirectory(self, here: Directory) -> Directory:
        name = self.name("folder")
        here.lines.append(f"add_subdirectory({name})")
        child = replace(here, path=f"{here.path}{name}/", lines=[], has_own_gate=False, routes=list(here.routes),
                        libraries=list(here.libraries))
        if self.chance(30):
            child.lines += [self.policies(), f"project({name} CXX)"]
        return child

    def add_folder_of_settings(self, here: Directory) -> None:
        child = self.begin_subdirectory(here)
        self.maybe_add_setting(child, 80)
        self.write(child)

    def add_subdirectory(self, here: Directory, gated: bool) -> Directory:
        child = self.begin_subdirectory(here)
        self.maybe_add_setting(child, 25)
        if gated:
            child.lines += self.gate_lines(child)
        self.set_up_routes(child)
        self.add_body(child)
        self.write(child)
        if child.routes == here.routes:
            here.libraries = child.libraries
        return child

    def add_body(self, here: Directory) -> None:
        depth = here.path.count("/")
        may_gate = self.layout != "no gate"
        steps = {"target": 8, "subdirectory": (6, 2, 0)[depth], "setting": 3, "folder of settings": 1, "flag": 2,
                 "gate": may_gate}
        for step in [self.pick(steps) for _ in range(self.random.randint(0, 2 if depth else 4))] + ["target"]:
            if step == "target":
                self.add_target(here)
            elif step == "subdirectory":
                self.add_subdirectory(here, gated=may_gate and self.chance(40))
            elif step == "setting":
                self.add_late_change(here)
            elif step == "folder of settings":
                self.add_folder_of_settings(here)
            elif step == "flag":
                self.add_directory_flag(here)
            else:
                self.add_second_gate(here)
        self.maybe_add_setting(here, 20)

    def policies(self) -> str:
        # CMP0126 is new in 3.21. Before it, making a cache entry removes the normal variable.
        return f"cmake_minimum_required(VERSION {self.random.choice(['3.18', '3.21'])})"

    def write(self, here: Directory) -> None:
        self.scripts[here.path + "CMakeLists.txt"] = here.lines or [""]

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

    def follow_dependency(self, top: Directory, lender: int | None) -> None:
        """The parent enables HIP with no gate and no toolchain of its own."""
        self.set_up(top, "language")
        target = Target(self.name("target"), "SHARED", None, lender=lender)
        top.lines.append(f"add_library({target.name} SHARED {self.source(top, '.hip')})")
        self.project.targets.append(target)

    def add_gated_children(self, top: Directory) -> None:
        for _ in range(self.random.randint(1, 2)):
            child = self.add_subdirectory(top, gated=True)
            self.maybe_add_setting(top, 20)
        if self.layout == "lent":
            self.follow_dependency(top, child.gate)
        if top.routes and self.chance(50):
            self.add_target(top)

    def generate(self) -> Project:
        project = self.project
        project.reuses_cxx = self.chance(97 if project.cxx == "hipcc" else 94)
        # Only the real identification caches CMake's guess of the architectures.
        project.reuses_hip = (project.reuses_cxx and ("language" in self.routes or self.layout == "lent")
                              and not self.starts_without_gate and self.chance(60 if self.layout == "lent" else 88))
        self.add_user_settings()
        top = Directory(lines=[self.policies()])
        if self.layout != "before project":
            top.lines.append("project(random CXX)")
        if self.layout != "no gate" and self.chance(12):
            top.lines.append("find_package(ROCmProbe REQUIRED)")
        self.maybe_add_setting(top, 70 if self.layout == "no gate" else 30)
        if self.layout != "before project" and self.chance(12):
            self.add_folder_of_settings(top)

        if self.layout == "function":
            gate = self.gate_lines(top)
            top.lines += [f"function(choose)\n{text_of(gate, {})}endfunction()", "choose()",
                          "find_package(ROCmProbe REQUIRED)"]
        if self.starts_without_gate:
            self.set_up_without_a_gate(top)
        if self.layout in ("children", "lent"):
            self.add_gated_children(top)
        elif self.layout == "function":
            self.add_target(top)
        elif self.layout == "no gate":
            self.add_body(top)
        else:
            top.lines += self.gate_lines(top)
            if self.layout == "before project":
                top.lines.append("project(random CXX)")
            self.set_up_routes(top)
            self.add_body(top)
        self.write(top)
        self.write_files()
        return project


def make_project(seed: int) -> Project:
    return Generator(seed).generate()
