"""A tree of programs and libraries, and how it is laid out in a small system that has a real glibc.

Each object is compiled once and shared by all trees, so a tree costs only its links.
"""

import itertools
import os
import shutil
import struct
import subprocess
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

SYSTEM = "/usr/lib/x86_64-linux-gnu"
LOADER = "/lib64/ld-linux-x86-64.so.2"
PLAIN_HOST = "/usr/bin/host"
HIP = "libamdhip64.so.7"

# What each release of a library exports: two functions and a variable. @@ is a default version, and @ a hidden one.
RELEASES = {
    "plain": "f g d",
    "plain without g": "f d",
    "plain without d": "f g",
    "1": "f@@1 g@@1 d@@1",
    "1 without g": "f@@1 d@@1",
    "1 without d": "f@@1 g@@1",
    "1 with g unversioned": "f@@1 g d@@1",
    "1 with g hidden": "f@@1 g@1 d@@1",
    "2": "f@1 f@@2 g@@1 d@@1",
    "2 with g moved": "f@1 f@@2 g@@2 d@@1",
    "2 with g hidden": "f@1 f@@2 g@2 d@@1",
    "2 without 1": "f@@2 g@@2 d@@2",
}

# The ways to use a symbol. Only a call can be bound lazily. A program gets a copy of a variable that it reads.
USES = {
    "calls": "void {0}(void); {1} void use(void) {{ {0}(); }}",
    "calls weakly": "__attribute__((weak)) void {0}(void); {1} void use(void) {{ {0}(); }}",
    "points to": "void {0}(void); {1} void* use(void) {{ return {0}; }}",
    "reads": "extern int {0}; {1} int use(void) {{ return {0}; }}",
    "reads weakly": "__attribute__((weak)) extern int {0}; {1} int use(void) {{ return {0}; }}",
}


@dataclass
class Binary:
    path: str
    kind: str = "library"  # or "pie" or "fixed", which are programs
    soname: str = ""
    exports: dict[str, str] = field(default_factory=dict)  # a library's name, and the release whose symbols it has
    needs: dict[str, str] = field(default_factory=dict)  # a library's name, and the release that it is linked with
    uses: list[tuple[str, str]] = field(default_factory=list)  # a key of USES, and a symbol
    flags: list[str] = field(default_factory=list)
    with_libc: bool = True  # without it, a library may have no table of versions at all
    with_stack_header: bool = True
    link: str = ""  # the symbolic link by which it is found


@dataclass
class Tree:
    binaries: list[Binary] = field(default_factory=list)
    cached_folders: list[str] | None = None  # None: there is no cache
    added_after_ldconfig: list[Binary] = field(default_factory=list)
    removed_after_ldconfig: list[Binary] = field(default_factory=list)
    preload_file: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)


def symbol(library: str, letter: str) -> str:
    return f"{library.split('.')[0]}_{letter}"


_numbers = itertools.count()


def new_pool_file(suffix: str) -> str:
    os.makedirs("pool", exist_ok=True)
    return f"pool/{next(_numbers)}{suffix}"


@cache
def compiled(source: str, flag: str = "-fPIC") -> str:
    path = new_pool_file(".o")
    subprocess.run(["cc", "-c", flag, "-xc", "-", "-o", path], input=source, text=True, check=True)
    return path


@cache
def toolchain_file(name: str) -> str:
    return subprocess.check_output(["cc", f"-print-file-name={name}"], text=True).strip()


@cache
def exporting(library: str, release: str) -> list[str]:
    """The linker's arguments that give a file this release's symbols."""
    source = ""
    versions = set()
    for index, export in enumerate(RELEASES[release].split()):
        name = symbol(library, export[0])
        if "@" in export:
            version = symbol(library, export[-1]).upper()
            versions.add(version)
            source += f'__asm__(".symver {name}{index}, {name}{export[1:-1]}{version}, remove");\n'
            name += str(index)
        source += f"int {name} = 1;\n" if export[0] == "d" else f"void {name}(void) {{}}\n"
    if not versions:
        return [compiled(source)]
    script = new_pool_file(".map")
    Path(script).write_text("".join(f"{version} {{}};\n" for version in sorted(versions)))
    return [compiled(source), f"--version-script={script}"]


@cache
def linked_with(library: str, release: str) -> str:
    """The library as the machine that built its users had it."""
    path = new_pool_file(".so")
    subprocess.run(["ld", "-shared", "-soname", library, *exporting(library, release), "-o", path], check=True)
    return path


@cache
def small_libc() -> str:
    """To link with, since reading the real one would take most of a link's time."""
    script, path = new_pool_file(".map"), new_pool_file(".so")
    Path(script).write_text("GLIBC_2.2.5 { getpid; };")
    subprocess.run(["ld", "-shared", "-soname", "libc.so.6", f"--version-script={script}",
                    compiled("int getpid(void) { return 0; }"), "-o", path], check=True)
    return path


def using(how: str, name: str, kind: str) -> str:
    flag = {"library": "-fPIC", "pie": "-fPIE", "fixed": "-fno-PIC"}[kind]
    return compiled(USES[how].format(name, "__attribute__((used)) static"), flag)


def drop_stack_header(path: Path) -> None:
    data = bytearray(path.read_bytes())
    (start,), (size, count) = struct.unpack_from("<Q", data, 32), struct.unpack_from("<HH", data, 54)
    for at in range(start, start + size * count, size):
        if struct.unpack_from("<I", data, at) == (0x6474E551,):  # PT_GNU_STACK
            struct.pack_into("<I", data, at, 0)
    path.write_bytes(data)


class System:
    """A root folder with the loader and the C library of the system under `glibc`."""

    def __init__(self, glibc: Path) -> None:
        self.root = Path("root").absolute()
        self.ldconfig = glibc / "usr/sbin/ldconfig"
        self.host_source = Path(__file__).with_name("host.c").read_text()
        self.clear()
        for name in ("libc.so.6", os.path.basename(LOADER)):
            shutil.copy(f"{glibc}{SYSTEM}/{name}", self.made(f"{SYSTEM}/{name}"))
        self.link(Binary(PLAIN_HOST, "pie"))
        self.link(Binary(f"{SYSTEM}/{HIP}.2.53211", soname=HIP, exports={HIP: "plain"}))
        self.common = {}
        for file in [file for file in self.root.rglob("*") if file.is_file()]:
            self.common[f"/{file.relative_to(self.root)}"] = file.rename(new_pool_file(""))

    def clear(self) -> None:
        if self.root.exists():
            shutil.rmtree(self.root)

    def made(self, path: str) -> Path:
        """Where that file is, once its folder is made."""
        outside = self.root / path[1:]
        outside.parent.mkdir(parents=True, exist_ok=True)
        return outside

    def symlink(self, path: str, target: str) -> None:
        self.made(path).unlink(missing_ok=True)
        self.made(path).symlink_to(os.path.relpath(target, os.path.dirname(path)))

    def real_path(self, path: str) -> str:
        return os.path.realpath(f"{self.root}/{path}").removeprefix(str(self.root))

    def link(self, binary: Binary) -> None:
        arguments = [argument for export in binary.exports.items() for argument in exporting(*export)]
        arguments += [using(how, name, binary.kind) for how, name in binary.uses]
        arguments += [linked_with(*need) for need in binary.needs.items()]
        if binary.kind == "library":
            arguments += ["-shared", compiled("")] + ["-soname", binary.soname] * bool(binary.soname)
            arguments += [using("calls", "getpid", "library"), small_libc()] * binary.with_libc
        else:
            arguments += ["-pie"] * (binary.kind == "pie") + ["-dynamic-linker", LOADER, compiled(self.host_source)]
            arguments += map(toolchain_file, ["Scrt1.o", "libc.so.6"])
            arguments += ["--allow-shlib-undefined"]
        output = self.made(binary.path)
        output.unlink(missing_ok=True)
        subprocess.run(["ld", *arguments, *binary.flags, "-o", output], check=True)
        if not binary.with_stack_header:
            drop_stack_header(output)
        if binary.link:
            self.symlink(binary.link, binary.path)

    def install(self, tree: Tree) -> None:
        self.clear()
        for path, file in self.common.items():
            os.link(file, self.made(path))
        self.symlink("/lib", "/usr/lib")
        self.symlink(LOADER, f"{SYSTEM}/{os.path.basename(LOADER)}")
        self.symlink(f"{SYSTEM}/{HIP}", f"{SYSTEM}/{HIP}.2.53211")
        for binary in tree.binaries + tree.removed_after_ldconfig:
            self.link(binary)
        if tree.cached_folders is not None:
            self.made("/etc/ld.so.conf").write_text("".join(f"{folder}\n" for folder in tree.cached_folders))
            subprocess.run([self.ldconfig, "-r", self.root], check=True, capture_output=True)
        for binary in tree.removed_after_ldconfig:
            self.made(binary.path).unlink()
        for binary in tree.added_after_ldconfig:
            self.link(binary)
        if tree.preload_file:
            self.made("/etc/ld.so.preload").write_text("\n".join(tree.preload_file) + "\n")

    def run(self, command: list[str], env: dict[str, str]) -> subprocess.CompletedProcess[str]:
        def enter() -> None:
            os.chroot(self.root)
            os.chdir("/")

        # This link is all that the loader wants of /proc: it gives the program's $ORIGIN.
        own_file = self.made("/proc/self/exe")
        own_file.symlink_to(self.real_path(command[0]))
        result = subprocess.run(command, env=env, preexec_fn=enter, capture_output=True, text=True, timeout=60)
        own_file.unlink()
        return result
