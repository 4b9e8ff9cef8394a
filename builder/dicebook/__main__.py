"""The way in. It imports nothing until Ctrl-C can be caught."""

import os
import sys


def ignore_the_current_folder() -> None:
    """`python -m` imports from it first, and so does each new worker on Windows and macOS.

    A project's file named like a library would then run without --allow-python.
    """
    if __name__ == "__main__" and not sys.flags.safe_path:
        del sys.path[0]
    os.environ["PYTHONSAFEPATH"] = "1"


def main() -> None:
    ignore_the_current_folder()
    try:
        from dicebook.cli.interrupts import watching_for_ctrl_c

        with watching_for_ctrl_c():
            from dicebook.cli import main as commands

            commands.main()
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
