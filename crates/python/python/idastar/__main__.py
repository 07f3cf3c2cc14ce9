"""The `idastar` command."""

import signal
import sys

from . import _core


def main() -> int:
    """Run the command that the arguments name, and return its exit code."""
    # The command has its own handler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.run_command([sys.executable, "-m", "idastar"], ["idastar", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
