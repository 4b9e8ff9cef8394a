"""One spelling for text that reads the same but was typed or saved differently."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby

JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"

_PLAIN = {
    **dict.fromkeys("\r\v\f\x85\N{LINE SEPARATOR}", "\n"),
    **dict.fromkeys("\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-"),
    **dict.fromkeys("ʼ´＇", "'"),
    **dict.fromkeys("…⋯‥", "..."),
    "\N{PARAGRAPH SEPARATOR}": "\n\n",
    "\N{ZERO WIDTH SPACE}": " ",
    "\N{ARABIC TATWEEL}": "",
    "‼": "!",
    "⁉": "!",
    "⁇": "?",
    "⁈": "?",
    "‽": "?",
    "ĳ": "ij",
    "Ĳ": "IJ",
    "ſ": "s",
    "℃": "°C",
    "℉": "°F",
}
# Radicals, ligatures, full- and half-width forms and mathematical alphabets. Normalising the
# whole text to NFKC would also turn x² into x2.
_DRESSED_UP = re.compile("[\u2f00-\u2fdf\ufb00-\ufdef\ufe70-\uffef\U0001d400-\U0001d7ff]")
_EAST_ASIAN_PUNCTUATION = "！？，；：（）"
_DOTLESS_I = ("tr", "tur", "az", "aze", "crh", "gag")
_DEGREES = re.compile(r"(?<=\d) ?[°º˚] ?(?=[CF]\b)|(?<=\d) ?[°º˚](?=[cf]\b)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def tidy(prose: str) -> str:
    """The prose with composed accents, plain spaces and nothing invisible."""
    prose = prose.replace("\r\n", "\n").replace("\N{SOFT HYPHEN}\n", "")
    prose = _TERMINAL_COLOUR.sub("", prose)
    present = set(prose)
    if changes := {c: plain for c in present if (plain := _plain(c)) != c}:
        changing = character_class(present, changes.__contains__)
        prose = re.sub(changing, lambda found: changes[found[0]], prose)
        present.update(*changes.values())
    if prose.isascii():
        return prose
    if any(map(is_mark, present)):
        # Composing takes quadratic time on a heap of accents, and no language stacks 30.
        mark = character_class(present, is_mark)
        prose = re.sub(f"({mark}{{30}}){mark}+", r"\1", prose)
    if present.intersection("°º˚"):
        prose = _DEGREES.sub("°", prose)
    if present.intersection(JOINERS):
        # Joiners shape Arabic, Indic scripts and emoji. After anything else they are litter.
        shaped = "[\u0600-\u1cff\u2300-\u2bff\U0001f000-\U0001faff]"
        prose = re.sub(f"(?<!{shaped})[{JOINERS}]+", "", prose)
    prose = unicodedata.normalize("NFC", prose)
    if any("א" <= c <= "ת" for c in present):
        prose = _hebrew_marks(prose)
    if any("Ά" <= c <= "ώ" for c in present):
        prose = re.sub('([Ά-ώἀ-ῼ]{2}[»”") ]?);', "\\1\N{GREEK QUESTION MARK}", prose)
    return prose


def lower_case_for(prose: str, language: str) -> Callable[[str], str]:
    """How to lower-case this prose: in Turkish, the capital I belongs to the dotless ı."""
    named = language.lower().partition("-")[0] in _DOTLESS_I
    small_i = "ı" if named or 4 * prose.count("ı") > prose.count("i") else "i"
    return lambda word: word.replace("İ", "i").replace("I", small_i).lower()


def is_mark(character: str) -> bool:
    """Whether this is an accent, vowel sign or point, which belongs to the letter before it."""
    return unicodedata.category(character)[0] == "M"


def character_class(present: Iterable[str], belongs: Callable[[str], object]) -> str:
    """A pattern for the characters that belong, right only for those that are present.

    `re` knows nothing of marks or scripts, and going through all of Unicode would be slow.
    """
    runs = [
        list(run) for inside, run in groupby(sorted(present), lambda c: bool(belongs(c))) if inside
    ]
    spans = "".join(f"{re.escape(run[0])}-{re.escape(run[-1])}" for run in runs)
    return f"[{spans}]" if spans else r"[^\s\S]"


def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character == "\n" or character in JOINERS + _EAST_ASIAN_PUNCTUATION:
        return character
    if character.isspace():
        return " "
    if unicodedata.category(character) in ("Cc", "Cf", "Cs") or _VARIATION_SELECTOR.match(
        character
    ):
        return ""
    if _DRESSED_UP.match(character):
        return unicodedata.normalize("NFKC", character)
    return character


def _hebrew_marks(prose: str) -> str:
    """Keyboards lack the geresh and gershayim, so people type quotation marks for them."""
    letter = "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7א-ת]"
    prose = re.sub(f"(?<={letter})(?:[\"”]|'')(?=[א-ת])", "״", prose)
    return re.sub(f"(?<={letter})['’](?=[א-ת])|(?<=\\b[א-ת])['’]", "׳", prose)
