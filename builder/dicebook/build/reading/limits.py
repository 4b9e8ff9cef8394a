"""How much dicebook will read."""

from dicebook.errors import DicebookError
from dicebook.kit.language import _

MB = 1024 * 1024
TEXT_LIMIT = 20 * MB
# Pictures and formatting make a document far bigger than its text.
DOCUMENT_LIMIT = 200 * MB


def check_text_size(size: float, name: str) -> None:
    if size > TEXT_LIMIT:
        raise DicebookError(
            _(
                "{file} holds more than {most} MB of text, which is the limit. Use a part of it.",
                file=name,
                most=TEXT_LIMIT // MB,
            )
        )


def check_document_size(size: int, name: str) -> None:
    if size > DOCUMENT_LIMIT:
        raise DicebookError(
            _(
                "{file} holds more than {most} MB with its pictures and formatting. Save up to "
                "{text} MB of its words as a .txt file.",
                file=name,
                most=DOCUMENT_LIMIT // MB,
                text=TEXT_LIMIT // MB,
            )
        )
