"""Each program and library in this system's /usr loads to `runs` just where it does to the real loader."""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator

from answers import ask

# An interpreter supplies these.
REFUSAL = re.compile(r"not found|undefined symbol: (?!_?Py)")
DLOPEN = "import ctypes, os, sys; ctypes.CDLL(sys.argv[1], os.RTLD_NOW); os._exit(0)"


def head(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(20)


def binaries() -> Iterator[str]:
    own = head(sys.executable)
    for folder, _, names in os.walk("/usr"):
        for path in sorted(os.path.join(folder, name) for name in names):
            if os.path.isfile(path) and not os.path.islink(path) and not path.endswith(".debug"):
                start = head(path)
                if start[:6] == own[:6] and start[16:18] in (b"\2\0", b"\3\0") and start[18:] == own[18:]:
                    yield path


def refusals(paths: list[str], binding: str) -> dict[str, str]:
    """The first reason for which the loader refuses each, or an empty text."""
    lines = subprocess.run(["ldd", binding, *paths], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    known = set(paths)
    found: dict[str, str] = {}
    for line in lines.splitlines():
        if line[:-1] in known:
            path = line[:-1]
            found[path] = ""
        elif REFUSAL.search(line) and "weak version" not in line:
            found[path] = found[path] or line.strip()
    assert found.keys() == known
    return found


def opens(library: str) -> bool:
    return subprocess.run([sys.executable, "-c", DLOPEN, library], capture_output=True, timeout=60).returncode == 0


def compare(kind: str, paths: list[str]) -> bool:
    # A program starts with its calls unbound, and dlopen binds them all.
    real = refusals(paths, "-d" if kind == "programs" else "-r")
    answer = ask(paths, {})
    tally: Counter[str] = Counter()
    for path, refusal in real.items():
        ours, loads = answer.loads[path], not refusal
        # ldd knows nothing of stacks, or of what the opening program has loaded. But dlopen runs the library's code.
        if kind == "libraries" and ours is not loads:
            loads = opens(path)
        tally["load" if loads else "are refused"] += 1
        if ours is not loads:
            tally["false alarms" if loads else "missed"] += 1
            print(f"{path}: loads is {ours}, but the loader says: {'it loads' if loads else refusal or 'no dlopen'}")
    print(f"{len(paths)} {kind}: {tally['load']} load and {tally['are refused']} are refused;",
          f"{tally['false alarms']} false alarms and {tally['missed']} missed refusals")
    return tally["load"] > 200 and not tally["false alarms"] and not tally["missed"]


def main() -> int:
    paths = list(binaries())
    libraries = [path for path in paths if re.search(r"\.so(\.|$)", os.path.basename(path))]
    assert any("/librocblas.so" in path for path in libraries), "this system has no rocBLAS"
    return int(not all([compare("programs", sorted(set(paths) - set(libraries))), compare("libraries", libraries)]))


if __name__ == "__main__":
    sys.exit(main())
