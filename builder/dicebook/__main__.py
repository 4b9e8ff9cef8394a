"""The way in. It imports nothing until Ctrl-C can be caught."""

import sys


def main() -> None:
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
