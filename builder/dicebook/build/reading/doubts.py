"""Whether chardet's answer can be trusted, and which word to show the teacher if it cannot."""

import re
from typing import NamedTuple

from dicebook.errors import DicebookError

USUAL = "cp1252"
# Shares of the best confidence. Below LIKELY an encoding is out of the running. Another must be
# CLOSE to cast doubt, and the usual one wins a TIE. On a few words, confidences are mostly SLACK.
LIKELY, CLOSE, TIE, SLACK = 0.7, 0.88, 0.96, 0.004
# A long book has the odd misprint.
WORDS_PER_MISPRINT = 500

_LETTER = "[A-Za-zÀ-ÖØ-öø-žΑ-ώЁ-ґ]"
_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(ord('À'), ord('ґ')))))}]"
_NOT_LATIN = "[Α-ώЁ-ґא-תء-ي]"
_GARBLED = re.compile(
    "[\x80-\x9f\ufffd\ue000-\uf8ff]"  # no character at all
    "|[ÂÃ][\xa0-¿‚-›]"  # cafÃ©
    rf"|[a-zß-öø-ÿа-я](?<!\b[hnt])[.,!?]?{_CAPITAL}"  # cafŽ, but not the Irish hÉireann
    rf"|\b(?:{_CAPITAL}[A-Z]|[A-Z]{_CAPITAL})[a-z]"  # ÒHello, JŠger
    f"|{_LETTER}[¡-©¬®-³¶¸¹¼-¿÷†•‹›€™]+{_LETTER}"  # na•ve
    f"|{_LETTER}[ƒˆ˜¤¦§¨¯¸‡‰‚„√∫─-▓]|[ƒˆ˜¤¦¨¯¸‡‰√∫─-▓]{_LETTER}"  # caf‚
    f"|[A-Za-z]{_NOT_LATIN}|{_NOT_LATIN}[A-Za-z]"  # cafй
    "|^[A-Za-z]+[\u3040-\ud7ff][a-z]+$"  # poss致eis
    r"|\b[À-ÖØ-öø-ÿ][à-öø-ÿ]{4,6}\b"  # Êîøêà
)
# Possible in Windows-1252, but as often the mark of another encoding: Þafak, Bjšrn, Zo‘, Mar’a.
_UNUSUAL = re.compile(
    r"[ÐÞÝÛŠŽŒŸðþýšžœ¥¹³]|\w[‘¡¿¾]|^î$|[a-z]’(?!(?:s|t|d|m|ll|re|ve|am|clock)\b)[a-z]"
    r"|[a-z][–—][b-hj-z]\b"
)
# What older text does not spell by chance when it is read as UTF-8.
_UTF_8 = re.compile(
    r"[a-z][Ā-ț]|[Ā-ț][a-z]|[A-Za-z0-9][\xa0-ÿ]|[\xa0-ÿ][A-Za-z0-9]|[–-…€]"
    rf"|{_NOT_LATIN}{{3}}|[\u0900-\ud7ff]{{4}}|[😀-🙏]"
)


class Reading(NamedTuple):
    encoding: str
    confidence: float
    words: list[str]

    def having(self, fault: re.Pattern[str]) -> list[int]:
        return [place for place, word in enumerate(self.words) if fault.search(word)]


def beyond_doubt(ranking: dict[str, float], data: bytes, name: str) -> str:
    """The best of chardet's ranking that gives real words, unless a close rival gives others."""
    if not ranking:
        raise DicebookError(f"{name} is not a text file. Save its words as plain text (UTF-8).")
    words = [word for word in dict.fromkeys(data.split()) if not word.isascii()]
    _refuse_a_mixture(words, data, name)
    likely = [
        Reading(encoding, confidence, [word.decode(encoding, "replace") for word in words])
        for encoding, confidence in ranking.items()
        if confidence >= LIKELY * (next(iter(ranking.values())) - SLACK)
    ]
    misprints = len(words) // WORDS_PER_MISPRINT
    sensible = [each for each in likely if len(each.having(_GARBLED)) <= misprints]
    if not sensible:
        raise _doubt(name, data, words[likely[0].having(_GARBLED)[0]], likely[0])
    best = sensible[0]
    lead = best.confidence - SLACK
    usual = [each for each in sensible if each.encoding == USUAL]
    if usual and usual[0].confidence >= TIE * lead and not usual[0].having(_UNUSUAL):
        return USUAL
    for rival in usual + [each for each in sensible if each.confidence >= CLOSE * lead]:
        for word, one, other in zip(words, best.words, rival.words, strict=True):
            if one != other:
                raise _doubt(name, data, word, best, rival)
    return best.encoding


def _refuse_a_mixture(words: list[bytes], data: bytes, name: str) -> None:
    """No one encoding is right for a file pasted together from UTF-8 and older text."""
    spelt = {word: word.decode(errors="replace") for word in words}
    older = [word for word in words if "\ufffd" in spelt[word]]
    newer = [word for word in words if "\ufffd" not in spelt[word] and _UTF_8.search(spelt[word])]
    if older and newer:
        stray = (newer if 2 * len(older) > len(words) else older)[0]
        raise DicebookError(
            f"{_where(name, data, stray)}: the file mixes encodings, and "
            f"“{_shown(stray, 'utf-8')}” is not saved like the rest. Retype it, and save the file "
            "as UTF-8."
        )


def _doubt(name: str, data: bytes, word: bytes, *readings: Reading) -> DicebookError:
    encodings = [_familiar(each.encoding) for each in readings]
    spellings = (f"“{_shown(word, encoding)}” in {encoding}" for encoding in encodings)
    options = " or ".join(f"--encoding {encoding}" for encoding in encodings)
    return DicebookError(
        f"{_where(name, data, word)}: the file's encoding is not clear. A word here reads "
        f"{', but '.join(spellings)}. Save the file as UTF-8. For a text or a class list, you can "
        f"instead name its encoding, such as {options}."
    )


def _shown(word: bytes, encoding: str) -> str:
    return re.sub("[\x00-\x1f\x7f-\x9f]", "\ufffd", word.decode(encoding, "replace")[:40])


def _where(name: str, data: bytes, word: bytes) -> str:
    lines = enumerate(data.splitlines(), 1)
    return f"{name}:{next(number for number, line in lines if word in line.split())}"


def _familiar(encoding: str) -> str:
    """An encoding's name as an editor's Save dialogue shows it."""
    return encoding.replace("cp125", "windows-125").replace("iso8859", "iso-8859")
