"""Makes a project's targets, and the flags that reach them."""
from project_draft import Directory, Draft
from project_model import PROCESSORS, Filter, Target


class RandomTargets(Draft):
    def add_directory_flag(self, here: Directory) -> None:
        route = self.random.choice(here.routes)
        if route == "findhip":
            here.lines.append(f"list(APPEND HIP_{self.random.choice(['HIPCC', 'CLANG'])}_FLAGS {self.flag()})")
            return
        language = "HIP" if route == "language" else "CXX"
        flag = self.flag()
        here.lines.append(self.random.choice([
            f'string(APPEND CMAKE_{language}_FLAGS " {flag} ")',
            f"add_compile_options($<$<COMPILE_LANGUAGE:{language}>:{flag}>)",
            f"add_definitions({flag})", f'add_definitions(-DONE "-O2 {flag}")',
            f"add_definitions({flag} {self.flag()})\nremove_definitions({flag})"]))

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

    def add_file_set(self, here: Directory, target: Target, source: str, may_have_flag: bool) -> None:
        """The project asks for the version, so that a seed means the same to every CMake."""
        lines = [f"target_sources({target.name} PRIVATE FILE_SET SOURCES FILES {source})"]
        if may_have_flag and self.chance(40):
            lines.append(f"set_property(FILE_SET SOURCES TARGET {target.name} PROPERTY COMPILE_OPTIONS {self.flag()})")
        here.lines.append("\n".join(["if(CMAKE_VERSION VERSION_LESS 4.4)",
                                     f"  target_sources({target.name} PRIVATE {source})", "else()",
                                     *(f"  {line}" for line in lines), "endif()"]))

    def add_target(self, here: Directory) -> None:
        route = "host" if self.chance(10) else self.random.choice(here.routes)
        kind = self.pick({"SHARED": 4, "STATIC": 3, "OBJECT": 0 if route == "findhip" else 1, "": 2})
        if route == "findhip" and not kind and here.gate is None:
            kind = "SHARED"  # CMake refuses hip_add_executable() while CMAKE_HIP_ARCHITECTURES is unset
        target = Target(self.name("target"), kind, here.gate)
        command = "add_library" if kind else "add_executable"
        suffixes = {"language": [".hip", ".hip", ".cpp"], "findhip": [".hip", ".cu"]}.get(route, [".cpp"])
        source = self.source(here, self.random.choice(suffixes))
        in_file_set = route != "findhip" and self.chance(20)
        words = [target.name, kind, "" if in_file_set else source]
        if route == "findhip":
            command = "hip_" + command
            if source.endswith(".hip"):
                here.lines.append(f"set_source_files_properties({source} PROPERTIES HIP_SOURCE_PROPERTY_FORMAT 1)")
            if self.chance(15):
                words += [self.random.choice(["HIPCC_OPTIONS", "CLANG_OPTIONS"]), self.flag()]
        elif route == "language" and source.endswith(".cpp"):
            here.lines.append(f"set_source_files_properties({source} PROPERTIES LANGUAGE HIP)")
        here.lines.append(f"{command}({' '.join(filter(None, words))})")
        if in_file_set:
            self.add_file_set(here, target, source, may_have_flag=route != "host")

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
        here.lines += [f"rocmprobe_filter(part {target.filter.condition})", f"if(part)\n  {narrow}\nendif()"]
