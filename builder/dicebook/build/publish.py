"""Putting a finished build into its folder, touching only files that builds have written."""

import json
import re
import shutil
import signal
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from secrets import token_hex

from dicebook.build.files import write_atomically
from dicebook.errors import DicebookError

RECORDS = ".dicebook"
KEY = re.compile(r"\bkeys?\b")  # in the name of a file or of its folder

# For each file, the hashes of what a build may have left there: two, if one was cut short.
Manifest = dict[str, list[str]]


def check_folder(out: Path, sources: Iterable[Path], source_folders: Collection[Path]) -> None:
    real = out.resolve()
    if real.exists() and not real.is_dir():
        raise DicebookError(f"{out} is a file. The output needs a folder.")
    check_keys_stay_out_of_site(out)
    for source in (*sources, *source_folders):
        if source.resolve().is_relative_to(real):
            raise DicebookError(
                f"The output folder {out} takes in {source}, a place that the book is made from. "
                "Choose a folder of its own, such as --out out."
            )
    for folder in source_folders:
        if real.is_relative_to(folder.resolve()):
            raise DicebookError(
                f"The output folder {out} is within {folder}, a place that the book is made from. "
                "Choose a folder of its own, such as --out out."
            )


def check_keys_stay_out_of_site(out: Path) -> None:
    """Whichever comes first: the site, or the pack or other build that is inside it."""
    real = out.resolve()
    for up in (real, *real.parents):
        if up.name.casefold() == "site" and (up.parent / RECORDS).is_dir():
            raise DicebookError(
                f"{out} is part of the pupils' site, so no key may go there. Choose another folder."
            )
    for record in sorted((out / "site").rglob(f"{RECORDS}/*.json")):
        folder = record.parents[1]
        if key := next(filter(KEY.search, published(folder, record.stem)), None):
            raise DicebookError(
                f"{folder / key} is a key, and {out / 'site'} is the pupils' site. Nothing was "
                f"changed. Move {folder} somewhere else, or choose another folder."
            )


def published(out: Path, owner: str = "build") -> list[str]:
    """The files that an owner last wrote to a folder, and that are still there."""
    listed = read_manifest(out / RECORDS / f"{owner}.json")
    return [name for name in listed if (out / name).is_file()]


def whole_state(out: Path, owner: str = "build") -> str:
    """A hash of the files that an owner last wrote, or "" if any is now missing or different."""
    listed = read_manifest(out / RECORDS / f"{owner}.json")
    whole = listed and all([contents(out, name)] == hashes for name, hashes in listed.items())
    return sha256(json.dumps(listed).encode()).hexdigest() if whole else ""


def publish(out: Path, files: Mapping[str, bytes], owner: str = "build") -> None:
    """Each `owner`, such as a build or a pack, lists and removes only its own files."""
    from filelock import FileLock

    records = out / RECORDS
    records.mkdir(parents=True, exist_ok=True)
    with FileLock(records / "lock"):
        record, staging = records / f"{owner}.json", records / "staging"
        before = read_manifest(record)
        after = {name: [sha256(data).hexdigest()] for name, data in sorted(files.items())}
        present = {name: contents(out, name) for name in before | after}
        changed = [name for name in after if present[name] != after[name][0]]
        foreign = [name for name in changed if present[name] not in (None, *before.get(name, ()))]
        if foreign:
            more = f" (and {len(foreign) - 1:,} more)" if len(foreign) > 1 else ""
            raise DicebookError(
                f"{out / foreign[0]}{more} is in the way: dicebook did not write it, or it has "
                "been edited since. Nothing was changed. Move it, or choose another folder."
            )
        shutil.rmtree(staging, ignore_errors=True)
        if before == after and not changed:
            return
        # What a viewer holds open on Windows cannot be cleared away, so start a new folder.
        fresh = staging / token_hex(4)
        fresh.mkdir(parents=True)
        try:
            for place, name in enumerate(changed):
                (fresh / str(place)).write_bytes(files[name])
                (out / name).parent.mkdir(parents=True, exist_ok=True)
            # Only renames are left, and they take moments. If even they are cut short, this
            # record lets the next build know every file, old or new, as its own.
            both = {name: before.get(name, []) + after.get(name, []) for name in present}
            with uninterrupted():
                write_manifest(record, both)
                swap_in(out, fresh, changed)
                for name in before.keys() - after.keys():
                    if present[name] in before[name] and not renamed(out, name, after):
                        remove(out, name)
                write_manifest(record, after)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def swap_in(out: Path, staging: Path, names: list[str]) -> None:
    """Move each staged file into place, or put everything back if one cannot be moved."""
    done: list[tuple[Path, Path]] = []
    try:
        for place, name in enumerate(names):
            target, kept = out / name, staging / f"{place}.old"
            if target.exists():
                try:
                    kept.hardlink_to(target)
                except OSError:  # a memory stick has no links
                    shutil.copy2(target, kept)
            (staging / str(place)).replace(target)
            done.append((target, kept))
    except OSError:  # on Windows, a PDF that is open in a viewer
        for target, kept in done:
            kept.replace(target) if kept.exists() else target.unlink()
        raise


def contents(out: Path, name: str) -> str | None:
    """A file's hash, None if the name is free, or "" if something else stands in its way."""
    path = out
    for part in PurePosixPath(name).parts:
        if path != out and path.is_file():
            return ""
        path /= part
        if path.is_symlink():
            return ""
    if path.is_file():
        return sha256(path.read_bytes()).hexdigest()
    return "" if path.exists() else None


def renamed(out: Path, name: str, kept: Iterable[str]) -> bool:
    """Whether only its capitals have changed, on a disk that takes both names for one file."""
    alike = (each for each in kept if each.casefold() == name.casefold())
    return any((out / each).samefile(out / name) for each in alike)


def remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)  # if this fails, the file must stay on the record
    with suppress(OSError):
        for folder in PurePosixPath(name).parents[:-1]:
            (out / folder).rmdir()


def read_manifest(record: Path) -> Manifest:
    """A missing or damaged record owns nothing, and none owns anything outside its folder."""
    try:
        listed = json.loads(record.read_bytes())["files"]
        return {
            name: [each for each in hashes if each]
            for name, hashes in listed.items()
            if not Path(name).anchor and ".." not in Path(name).parts
        }
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def write_manifest(record: Path, manifest: Manifest) -> None:
    write_atomically(record, json.dumps({"format": 1, "files": manifest}, indent=0).encode())


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and a polite kill until the block is done."""
    held: list[int] = []
    main = threading.current_thread() is threading.main_thread()
    kinds = (signal.SIGINT, signal.SIGTERM) if main else ()
    usual = {kind: signal.signal(kind, lambda number, _: held.append(number)) for kind in kinds}
    try:
        yield
    finally:
        for kind, handler in usual.items():
            signal.signal(kind, handler)
        if held:
            signal.raise_signal(held[0])
