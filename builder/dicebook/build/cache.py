"""Costly results, kept in the user's cache folder under a hash of all that went into them."""

import os
import pickle
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from dicebook.build.files import write_atomically
from dicebook.build.project import PACKAGE
from dicebook.kit import costly

LARGEST = 500_000_000
DAY = 24 * 60 * 60
ENTRY = re.compile("[0-9a-f]{64}")


def digest(*parts: str | bytes | Path) -> str:
    """A hash of these things in order. A path stands for the file's contents."""
    whole = sha256()
    for part in parts:
        data = part.read_bytes() if isinstance(part, Path) else part
        whole.update(sha256(data.encode() if isinstance(data, str) else data).digest())
    return whole.hexdigest()


@cache
def toolchain() -> str:
    """Changes with Python, with any installed library, and with any of this package's code."""
    folders = filter(os.path.isdir, sys.path)
    names = sorted(name for folder in folders for name in os.listdir(folder))  # noqa: PTH208
    libraries = (name for name in names if name.endswith(".dist-info"))
    return digest(sys.version, " ".join(libraries), *sorted(PACKAGE.rglob("*.py")))


def usual_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("DICEBOOK_CACHE") or user_cache_path("dicebook", appauthor=False))


@dataclass(frozen=True)
class Cache:
    """A cache that cannot be read or written only costs time."""

    folder: Path = field(default_factory=usual_folder)

    def get(self, key: str) -> bytes | None:
        try:
            stored = (self.folder / key).read_bytes()
            os.utime(self.folder / key)
        except OSError:
            return None
        data = stored[32:]
        return data if sha256(data).digest() == stored[:32] else None

    def put(self, key: str, data: bytes) -> None:
        with suppress(OSError):
            write_atomically(self.folder / key, sha256(data).digest() + data)

    def remember(self, call: str, compute: Callable[[], Any]) -> Any:
        key = digest(call, toolchain())
        if (stored := self.get(key)) is None:
            self.put(key, stored := pickle.dumps(compute()))
        return pickle.loads(stored)

    @contextmanager
    def remembering(self, given: str = "") -> Iterator[None]:
        """Within this, whatever is marked as costly is looked up here first.

        `given` stands for anything else that the results depend on.
        """
        token = costly.memory.set(lambda call, compute: self.remember(given + call, compute))
        try:
            yield
        finally:
            costly.memory.reset(token)

    def prune(self) -> None:
        """Drop what has gone unused for a month, and the oldest of the rest if it is too much."""
        kept, now = 0, time.time()
        with suppress(OSError):
            entries = (each for each in os.scandir(self.folder) if ENTRY.fullmatch(each.name))
            stats = [(entry.stat(), Path(entry)) for entry in entries]
            for stat, entry in sorted(stats, key=lambda each: -each[0].st_mtime):
                kept += stat.st_size
                if kept > LARGEST or now - stat.st_mtime > 30 * DAY:
                    entry.unlink()
