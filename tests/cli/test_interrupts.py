"""Ctrl-C ends a command without a traceback, wherever it lands."""

import signal
import subprocess
import sys

import pytest

from support.books import environment

PROGRAM = """
import atexit, runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)

def plainly():
    signal.raise_signal(signal.SIGINT)

def renamed():
    try:
        plainly()
    except KeyboardInterrupt:
        raise ImportError("as a compiled library would")

class finalised:
    def __del__(self):
        plainly()

def on_leaving():
    atexit.register(plainly)

class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            {press}()

sys.meta_path.insert(0, Finder())
sys.argv = ["dicebook", "tables", "-"]
runpy.run_module("dicebook", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "press"),
    [
        ("dicebook.cli", "plainly"),
        ("argparse", "plainly"),
        ("dicebook.cli.tables", "plainly"),
        ("dicebook.cli.tables", "renamed"),
        ("dicebook.cli.tables", "finalised"),
        ("dicebook.cli.tables", "on_leaving"),
    ],
)
def test_ctrl_c_is_quiet(project, module, press):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(module=module, press=press)],
        input="A b.",
        env=environment(),
        capture_output=True,
        text=True,
    )
    assert done.returncode in (130, 3 if sys.platform == "win32" else -signal.SIGINT)
    assert "Traceback" not in done.stderr and "Interrupt" not in done.stderr
