"""Makes the lists of architectures that a project and its user set."""
import json

from project_draft import Directory, Draft, Editable, joined
from project_model import CACHED_LATE, LateSetting, Setting

VARIABLES = ["CMAKE_HIP_ARCHITECTURES", "GPU_TARGETS", "AMDGPU_TARGETS"]
HELP_STRINGS = ["HIP architectures", "GPU targets to compile for", "AMD GPU targets to compile for", "GPUs", ""]


class RandomSettings(Draft):
    def cache_entry(self, name: str, archs: list[str], force: bool) -> str:
        return f'set({name} "{joined(archs)}" CACHE STRING "{self.random.choice(HELP_STRINGS)}"{" FORCE" * force})'

    def add_user_settings(self) -> None:
        project = self.project
        toolchain, preset = [], {}
        ways = {"-D": 4, "typed -D": 2, "preset": 1, "toolchain cache": 2, "toolchain variable": 2, "environment": 5}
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
            if way not in ("environment", "toolchain variable"):
                self.cached.add(name)

        if toolchain or self.chance(5):
            project.files["toolchain.cmake"] = "\n".join(toolchain + ["set(CMAKE_POSITION_INDEPENDENT_CODE ON)\n"])
            project.arguments.append("-DCMAKE_TOOLCHAIN_FILE=toolchain.cmake")
        if preset:
            presets = [{"name": "mine", "cacheVariables": preset}]
            project.files["CMakePresets.json"] = json.dumps({"version": 3, "configurePresets": presets}) + "\n"
            project.arguments.append("--preset=mine")
        if "language" in self.routes and not self.starts_without_gate and self.layout != "lent" and self.chance(8):
            if self.chance(50):
                project.environment["HIPFLAGS"] = self.flag()
            else:
                project.arguments.append(f"-DCMAKE_HIP_FLAGS={self.flag()}")

    def choose_setting(self, here: Directory, name: str, way: str = "") -> Setting:
        if here.gate is None:
            may_be_empty = name != "CMAKE_HIP_ARCHITECTURES" or not self.starts_without_gate
            way = way or self.pick({"cache": 4, "empty cache": 2 * may_be_empty, "forced cache": 2, "variable": 2})
            return Setting(name, [] if way == "empty cache" else self.archs(), way)
        # In a gate's own directory, a variable that gains an architecture is a stop, and leaves no build to compare.
        # So is a FORCE there, under the policies of CMake 3.18.
        weights = (14, 4, 1) if here.has_own_gate else (4, 5, 8)
        way = way or self.pick(dict(zip(("cache", "forced cache", "variable"), weights)))
        return Setting(name, self.archs() if way == "variable" else [CACHED_LATE, *self.archs()[:self.chance(50)]], way)

    def line_of(self, setting: Setting) -> str:
        if setting.way == "variable":
            return f'set({setting.name} "{joined(setting.archs)}")'
        return self.cache_entry(setting.name, setting.archs, force=setting.way == "forced cache")

    def maybe_add_setting(self, here: Directory, percent: int) -> None:
        """Where it adds none, an earlier version of the project may have had one."""
        setting = self.choose_setting(here, self.random.choice(VARIABLES))
        line = self.line_of(setting)
        others = [self.line_of(self.choose_setting(here, setting.name, way)) for way in (setting.way, "")]
        weight = 1 if self.project.gates else 4
        if not self.chance(percent):
            here.lines.append(Editable("", others, weight))
            return
        # Editing a list leaves the help as it was.
        others[0] = line.replace(f'"{joined(setting.archs)}"', '"' + others[0].split('"')[1] + '"', 1)
        here.lines.append(Editable(line, self.random.sample([*others, ""], 3), 3 * weight))
        self.record(here, setting)

    def record(self, here: Directory, setting: Setting) -> None:
        project = self.project
        if not project.gates:
            project.own_settings.append(setting)
            if setting.way == "variable":
                self.scopes_of_own_variables.append((here.path, setting))
        else:
            if setting.way in ("variable", "forced cache"):
                self.overwrite(here, setting.name, in_cache=setting.way != "variable")
            project.late_settings.append(LateSetting(
                setting.name, setting.archs, setting.way, here.path, here.gate, len(project.gates),
                len(project.targets), is_void=setting.way == "cache" and setting.name in self.cached))
        if setting.way != "variable":
            self.cached.add(setting.name)

    def forget_variables_out_of_scope(self, here: Directory) -> None:
        """At the first gate, which a variable of another directory does not reach."""
        for path, setting in self.scopes_of_own_variables:
            if not here.path.startswith(path):
                self.project.own_settings.remove(setting)
        self.scopes_of_own_variables.clear()

    def overwrite(self, here: Directory, name: str, in_cache: bool) -> None:
        for late in self.project.late_settings:
            is_reached = late.way != "variable" if in_cache else late.way == "variable" and late.path == here.path
            late.is_void |= late.name == name and is_reached

    def add_late_change(self, here: Directory) -> None:
        if here.gate is not None and self.chance(12):
            name = self.random.choice(VARIABLES)
            here.lines.append(f'if({name} MATCHES ";")\n  list(POP_BACK {name})\nendif()')
            self.overwrite(here, name, in_cache=False)
        else:
            self.maybe_add_setting(here, 80)
