"""`python -m rocmprobe` is the command."""
import os
import signal
import sys

from ._command import environment, program

if __name__ == "__main__":
    # Python ignores these, and a command under `lease` would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execve(program(), ["rocmprobe", *sys.argv[1:]], environment())
