"""The `engine` command, which is also `python -m puzzle_engine`."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would only note Ctrl-C for later. A command that was told to ignore it still does.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["engine", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
