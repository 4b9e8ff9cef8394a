"""A checksum inside a file, by which a command knows its own unedited output wherever it is."""

import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from dicebook.build.files import check_not_held, write_atomically
from dicebook.errors import DicebookError


class Seal(NamedTuple):
    """How one format holds the checksum, where its readers will pass over it."""

    before: bytes  # it goes in front of the last of these
    opening: bytes
    closing: bytes

    def put_on(self, data: bytes, command: str) -> bytes:
        checksum = sha256(command.encode() + data).hexdigest().encode()
        place = data.rfind(self.before) if self.before in data else len(data)
        return data[:place] + self.opening + checksum + self.closing + data[place:]

    def is_intact(self, data: bytes, command: str) -> bool:
        mark = re.escape(self.opening) + b"[0-9a-f]{64}" + re.escape(self.closing)
        return self.put_on(re.sub(mark, b"", data), command) == data


PDF = Seal(b"startxref", b"% dicebook seal ", b"\n")
HTML = Seal(b"</html>", b"<!-- dicebook seal ", b" -->\n")
JSON = Seal(b"\n}", b',\n"seal": "', b'"')
ZIP = Seal(b"", b"dicebook seal ", b"")


def with_room_for_seal(archive: bytes) -> bytes:
    """A zip file ends with the length of its comment, and the seal will be that comment."""
    return archive[:-2] + len(ZIP.put_on(b"", "")).to_bytes(2, "little")


def check_replaceable(path: Path, seal: Seal, command: str, text: Path | None = None) -> None:
    """Refuse a name that is taken by anything but this command's unedited output."""
    if path.is_dir():
        raise DicebookError(f"{path} is a folder. Name a file inside it.")
    if not path.exists():
        return
    if text and text.exists() and path.samefile(text):
        raise DicebookError(f"{path} is the text itself. Choose another name for the output.")
    data = path.read_bytes() if path.is_file() else None
    if data is None or (data and not seal.is_intact(data, command)):
        raise DicebookError(
            f"{path} already exists and is not as 'dicebook {command}' wrote it, so it was left "
            "alone. Move it, or choose another name."
        )
    check_not_held(path)


def write_sealed(path: Path, data: bytes, seal: Seal, command: str) -> None:
    check_replaceable(path, seal, command)  # again, since making the file took time
    write_atomically(path, seal.put_on(data, command))
