"""Types into a real shell on a pseudo-terminal, to see Ctrl-C, Ctrl-Z and job control work under a lease."""
import os
import pty
import re
import signal
from pathlib import Path

CTRL_C, CTRL_Z = "\x03", "\x1a"
SHELL = "bash --norc --noediting -i"

Path("stubborn").write_text("""
import os, select, signal, subprocess, sys
with open(sys.argv[1] + ".pid", "w") as file:
    print(subprocess.Popen(["sleep", "30"], start_new_session=True).pid, file=file)
signal.signal(signal.SIGINT, lambda *_: os.write(1, b"interrupted"))
os.write(1, b"ready")
while not select.select([0], [], [], 0.05)[0]:
    pass
sys.exit(int(input()))
""")

shell, terminal = pty.fork()
if shell == 0:
    os.execvpe("bash", SHELL.split(), {**os.environ, "PS1": "prompt>", "HISTFILE": ""})
signal.alarm(60)


def type_until(keys: str, pattern: str) -> str:
    os.write(terminal, keys.encode())
    seen = ""
    while not re.search(pattern, seen, re.DOTALL):
        seen += os.read(terminal, 4096).decode()
        print(repr(seen), flush=True)
    return seen


def helper_of(name: str) -> int:
    return int(Path(f"{name}.pid").read_text())


type_until("", "prompt>")

# A program that takes Ctrl-C in its stride gets it once, can be stopped and go on, and keeps its daemon.
type_until("rocmprobe lease -- python3 stubborn calm\n", "ready")
seen = type_until(CTRL_C, "interrupted") + type_until(CTRL_Z, "Stopped.*prompt>")
seen += type_until("fg; echo status=$?\n0\n", "status=0")
assert seen.count("interrupted") == 1
os.kill(helper_of("calm"), signal.SIGTERM)

# One that fails after Ctrl-C leaves nothing.
type_until("rocmprobe lease -- python3 stubborn failing; echo status=$?\n", "ready")
type_until(CTRL_C, "interrupted")
type_until("2\n", "status=2")
assert not Path(f"/proc/{helper_of('failing')}").exists()

# A shell under a lease has jobs of its own.
type_until(f"PS1=inner$? rocmprobe lease -- {SHELL}\n", r"inner\d")
type_until("sh -c 'echo gpu=$HIP_VISIBLE_DEVICES; exec cat'\n", "gpu=0")
type_until(CTRL_Z, r"Stopped.*inner\d")
type_until("kill -KILL %1; wait -f %1; exit 7\n", "prompt>")
type_until("echo status=$?\n", "status=7")
os.write(terminal, b"exit\n")
os.waitpid(shell, 0)
