"""The suite's own settings, tried on small suites with a test hidden in them."""

import subprocess
import sys

import pytest

from support.books import ROOT, environment
from support.projects import write

PASSES = "def test_it():\n    pass\n"


def run_suite(folder, files, *options):
    settings = (ROOT / "pyproject.toml").read_bytes()
    write(folder, {"pyproject.toml": settings, "tests/test_plain.py": PASSES, **files})
    return subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=folder,
        env=environment(PYTHONPATH=str(ROOT / "tests"), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
        capture_output=True,
        encoding="utf-8",
    )


def test_no_folder_is_skipped_for_its_name(tmp_path):
    folders = ("build", "dist", "venv", "node_modules", ".hidden")
    done = run_suite(tmp_path, {f"tests/{name}/test_it.py": PASSES for name in folders})
    assert done.returncode == 0 and "6 passed" in done.stdout, done.stdout


@pytest.mark.parametrize("options", [(), ("-p", "xdist", "-n", "1")], ids=["alone", "as make test"])
def test_a_test_that_is_left_out_fails_the_run(tmp_path, options):
    hidden = {
        "tests/tset_misnamed.py": PASSES,
        "tests/test_empty.py": "def check_it():\n    pass\n",
        "tests/test_twice.py": PASSES * 2,
        "tests/test_nested.py": PASSES + "    def test_inner():\n        pass\n",
        "tests/test_class.py": "class Checks:\n    def test_it(self):\n        pass\n",
        "tests/ignored/test_it.py": PASSES,
        "tests/conftest.py": "collect_ignore = ['ignored']",
        "builder/test_astray.py": PASSES,
    }
    done = run_suite(tmp_path, hidden, *options)
    assert done.returncode != 0
    for complaint in (
        "tests/tset_misnamed.py: test_it is not collected",
        "tests/test_empty.py holds no tests",
        "tests/test_twice.py: 2 tests are called test_it",
        "tests/test_nested.py: test_it.test_inner is not collected",
        "tests/test_class.py: Checks.test_it is not collected",
        "tests/ignored/test_it.py: test_it is not collected",
        "builder/test_astray.py: test_it is not collected",
    ):
        assert complaint in done.stdout
