"""From a file's bytes to its text, in the encoding that chardet finds or the teacher names."""

from dicebook.errors import DicebookError
from dicebook.kit.language import _

# chardet's names for the encodings that a file's bytes give away for certain.
EVIDENT = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("iso2022_jp_2", "iso2022_kr"),
)
# Rarer ones are left out, because on a short file they win by chance.
OLDER = (
    *(f"cp{page}" for page in (850, 852, 857, 866, 874, 932, 949, *range(1250, 1259))),
    *(f"iso8859-{part}" for part in (2, 5, 6, 7, 8, 13, 15, 16)),
    *("mac-roman", "mac-cyrillic", "koi8-r", "koi8-u", "euc-jp", "gb18030", "big5"),
)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with \\n line ends and no byte-order mark.

    `encoding` is only for a file that is not Unicode, so one name can serve a story and a list.
    """
    from chardet import detect_all

    guesses = detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=EVIDENT + OLDER,
    )
    if guesses[0]["encoding"] in EVIDENT and guesses[0]["encoding"]:
        encoding = guesses[0]["encoding"]
    elif not encoding:
        from dicebook.build.reading.doubts import beyond_doubt

        ranking = {each["encoding"]: each["confidence"] for each in guesses if each["encoding"]}
        encoding = beyond_doubt(ranking, data, name)
    try:
        return _plain_lines(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _plain_lines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        why = _(
            "this line cannot be read as {encoding}. The file is damaged, or has another "
            "encoding. Open it, check the line, and save it as UTF-8.",
            encoding=encoding,
        )
        raise DicebookError(f"{name}:{line}: {why}") from error


def encoding_name(value: object) -> str:
    """An encoding as --encoding or book.toml names it."""
    try:
        b"\xff".decode(str(value), "replace")
    except (LookupError, ValueError):
        raise DicebookError(
            f"'{value}' is not an encoding such as windows-1252, mac-roman or iso-8859-2."
        ) from None
    return str(value)


def _plain_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
