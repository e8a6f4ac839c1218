"""The `floorsight` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit code."""
    # Python's handler would hold a Ctrl-C back until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.run_command(["floorsight", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
