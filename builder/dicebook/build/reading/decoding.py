"""From a file's bytes to its text."""

from dicebook.errors import DicebookError


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with \\n line ends and no byte-order mark."""
    from chardet import EncodingEra, detect

    era = EncodingEra.MODERN_WEB
    encoding = encoding or detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise DicebookError(f"{name} is not a text file. Save its words as plain text (UTF-8).")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise DicebookError(
            f"{name}:{line}: the text is damaged or mixes encodings. Save it again as UTF-8."
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encoding_name(value: object) -> str:
    """An encoding as --encoding or book.toml names it."""
    try:
        b"text".decode(str(value), "ignore")
    except (LookupError, ValueError):
        raise DicebookError(
            f"'{value}' is not an encoding such as windows-1252, mac-roman or iso-8859-2."
        ) from None
    return str(value)
