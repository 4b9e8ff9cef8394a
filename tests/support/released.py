"""The first release, from this repository's own history."""

import io
import subprocess
import tarfile

import pytest

from support.books import ROOT

RELEASE = "e7cc56f"


@pytest.fixture(scope="session")
def released(require, tmp_path_factory):
    """A folder that holds its code and data."""
    folders = ["builder", "content", "worksheets", "figures", "site", ".github"]
    try:
        archive = subprocess.run(
            ["git", "archive", RELEASE, *folders], cwd=ROOT, capture_output=True
        )
    except OSError:
        require(None, "git")
    require(archive.stdout, "This repository's history")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as opened:
        opened.extractall(folder, filter="data")
    return folder
