"""Commands that are printed for the user to copy into a terminal."""

import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\-]+")


def command_line(*words: str | Path) -> str:
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    return " ".join(quoted_for_windows(str(word)) for word in words)


def quoted_for_windows(word: str) -> str:
    """Double quotes are the only kind that both cmd.exe and PowerShell take.

    Within them one still expands %NAME% and the other $NAME: no quoting stops both.
    """
    return word if PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"'


def change_folder(folder: Path) -> str:
    """In cmd.exe, cd does not change drive. Both shells have pushd, which does."""
    has_drive = sys.platform == "win32" and PureWindowsPath(folder).drive
    return command_line("pushd" if has_drive else "cd", folder)
