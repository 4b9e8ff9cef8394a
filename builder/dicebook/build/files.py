"""Writing one file so that it is whole or not there."""

import errno
import io
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

# In the head of each HTML page, and so among each PDF's properties.
MAKER = "dicebook"


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:  # name the file that was wanted, not its draft
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_not_held(path: Path) -> None:
    """Find out before the work, not after it, that Windows will not let a file be replaced."""
    if sys.platform == "win32":
        path.rename(path)  # which needs the same rights


def explained(error: OSError) -> str:
    """The cause, with the cure if another program may be holding the file."""
    name = error.filename2 or error.filename
    held = errno.EACCES if sys.platform == "win32" else errno.EBUSY
    if name and error.errno == held and os.path.isfile(name):  # noqa: PTH113
        return (
            f"{name} is in use or protected. If it is open in another program, such as a PDF "
            "viewer, close it and run this again."
        )
    return f"{name or 'dicebook'}: {error.strerror}."


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    import zipfile

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            opened.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return archive.getvalue()
