"""Whether chardet's answer can be trusted, and which word to show the teacher if it cannot."""

import re

from dicebook.errors import DicebookError
from dicebook.kit.language import _

USUAL, COMMON = "cp1252", ("cp1252", "mac-roman")
# Shares of the best confidence, which on a few words is mostly SLACK. A rare encoding must be
# LIKELY to be considered, and CLOSE to cast doubt. The usual one needs only ENOUGH to win.
ENOUGH, LIKELY, CLOSE, SLACK = 0.6, 0.7, 0.88, 0.004
# A long text has the odd misprint, and rather more words that only look strange.
WORDS_PER_MISPRINT, WORDS_PER_ODDITY = 500, 25

# The letters that a language adds to a-z, such as French, Danish or Polish.
_ALPHABETS = (
    "àâæçèéêëîïôœùûüÿ åæéøü åäéößü áæðéíóöúýþ àçèéìíïòóùúü àáâãçéêíóôõúüªº áéíñóúü äõöšüž µ čćđšž "
    "áäčďéěíĺľňóôŕřšťúůýž áéíóöőúüű ąćęłńóśźż ăâîşșţț âçğıîöşûü āčēģīķļņšūž ąčęėįšūųž"
)
_LETTER, _SIGN = r"[^\W\d_¹²³¼½¾ˆˇ]", "[¡-©«¬®-³¶¸¹»-¿÷ˆ-˝‗‚„†-•‰‹›€-◿]"
_STRAY_SIGN = re.compile(
    "[\x80-\x9f\ufffd\ue000-\uf8ff]"  # no character at all
    f"|{_LETTER}(?![«»°²³©®™]){_SIGN}|(?![«»°¡¿„‚•©]){_SIGN}{_LETTER}"  # caf‚ and £ukasz
    f"|{_LETTER}[©®³×]{_LETTER}|‚‚"  # Ma³a
)
# Possible in Windows-1252, but more often another encoding's letter.
_OUT_OF_PLACE = re.compile(
    r"(?i)^(?!.*([áéíóú]|ur\b|son\b)).*[ðþý]"  # Þafak, but not Sigurður
    r"|i[æè]\b|[aeí]è|[èò][aeiuáí]|\bè\w|[ìùªº]\w|[aeiu]º|[bmnpv]ì|[aeou]ø|øí"  # Kovaè, Nìmec
    r"|[ãõ](?![oe])(?<![hmuç]ã\b)|ç(?![aouãõâ])|[^aeiout]ë|î(?![lmnt])|ñ(?![aeiouáéíóú])"  # Eglë
    r"|[šž¥¹³]|œ(?![ui])|\b[îûìòê](?!t)|\w[‘¡¿]|\w[“”–]\w"  # Bjšrn, Zo‘, Mu–oz
    r"|(?-i:^[A-Z][a-z]*—)|\w—[b-hj-z]\b"  # Vit—ria, acci—n
    r"|\w’(?!(s|t|d|m|ll|re|ve|am)\b)(?<!\bo’)(?!(?<=\b[cdjlmnst]’)[aeiouhyà-ü])\w"  # Mar’a
)
# What older text does not spell by chance when it is read as UTF-8.
_UTF_8 = re.compile(
    r"[a-z][Ā-ț]|[Ā-ț][a-z]|[A-Za-z0-9][\xa0-ÿ]|[\xa0-ÿ][A-Za-z0-9]|[–-…€]"
    r"|[Α-ώЁ-ґא-תء-ي]{3}|[\u0900-\ud7ff]{4}|[😀-🙏]"
)


def beyond_doubt(ranking: dict[str, float], data: bytes, name: str) -> str:
    """Windows-1252, or else chardet's best, if it gives real words and no rival casts doubt."""
    if not ranking:
        raise DicebookError(
            _("{file} is not a text file. Save its words as plain text (UTF-8).", file=name)
        )
    words = [word for word in dict.fromkeys(data.split()) if not word.isascii()]
    _refuse_a_mixture(words, data, name)
    floor = LIKELY * (max(ranking.values()) - SLACK)
    likely = [each for each in ranking if ranking[each] >= floor]
    sensible: dict[str, list[str]] = {}
    for encoding in (each for each in ranking if each in likely or each in COMMON):
        reading = [word.decode(encoding, "replace") for word in words]
        considered = encoding in likely or not any(map(_OUT_OF_PLACE.search, reading))
        if considered and sum(map(_garbled, reading)) <= len(words) // WORDS_PER_MISPRINT:
            sensible[encoding] = reading
    if sensible.keys().isdisjoint([USUAL, *likely]):
        garbled = (word for word in words if _garbled(word.decode(likely[0], "replace")))
        raise _doubt(name, data, next(garbled), likely[0])
    lead = ranking[next(iter(sensible))] - SLACK
    best = USUAL if USUAL in sensible and ranking[USUAL] >= ENOUGH * lead else next(iter(sensible))
    oddities = len(words) // WORDS_PER_ODDITY if best == USUAL and ranking[best] >= lead else 0
    for rival in sorted(sensible, key=lambda each: each not in COMMON):
        strong = rival in COMMON or ranking[rival] >= CLOSE * lead
        pairs = zip(words, sensible[best], sensible[rival], strict=True)
        doubtful = [
            word
            for word, one, other in pairs
            if one != other and (_OUT_OF_PLACE.search(one) if best == USUAL else strong)
        ]
        if len(doubtful) > oddities:
            raise _doubt(name, data, doubtful[0], best, rival)
    return best


def _garbled(word: str) -> bool:
    return bool(_STRAY_SIGN.search(word)) or not all(map(_spelt, re.findall(f"{_LETTER}+", word)))


def _spelt(letters: str) -> bool:
    """Whether a run of letters has ordinary capitals and keeps to one language's alphabet."""
    if re.search("[ぁ-힣]", letters):  # East Asian text puts no space round a Latin word.
        return not re.fullmatch("[A-Za-z]+[ぁ-힣][a-z]+", letters)
    parts = re.split("(?<=[a-z])(?=[A-Z])|(?<=^[hnt])(?=[ÁÉÍÓÚ])", letters)  # McCafé, hÉireann
    if not all(part.isascii() or part.isupper() or part[1:] == part[1:].lower() for part in parts):
        return False
    added = {letter for letter in letters.replace("İ", "I").lower() if not letter.isascii()}
    return any(map(added.issubset, _ALPHABETS.split())) or min(letters) >= "Ά"  # or is not Latin


def _refuse_a_mixture(words: list[bytes], data: bytes, name: str) -> None:
    """No one encoding is right for a file pasted together from UTF-8 and older text."""
    spelt = {word: word.decode(errors="replace") for word in words}
    older = [word for word in words if "\ufffd" in spelt[word]]
    newer = [word for word in words if "\ufffd" not in spelt[word] and _UTF_8.search(spelt[word])]
    if older and newer:
        stray = (newer if 2 * len(older) > len(words) else older)[0]
        why = _(
            "the file mixes encodings, and “{word}” is not saved like the rest. Retype it, and "
            "save the file as UTF-8.",
            word=_shown(stray, "utf-8"),
        )
        raise DicebookError(f"{_where(name, data, stray)}: {why}")


def _doubt(name: str, data: bytes, word: bytes, *rivals: str) -> DicebookError:
    # As an editor's Save dialogue names them.
    encodings = [each.replace("cp125", "windows-125").replace("iso8", "iso-8") for each in rivals]
    gaps = {"word": _shown(word, encodings[0]), "encoding": encodings[0]}
    if len(encodings) == 1:
        why = _(
            "the file's encoding is not clear. A word here reads “{word}” in {encoding}. Save "
            "the file as UTF-8.",
            **gaps,
        )
    else:
        why = _(
            "the file's encoding is not clear. A word here reads “{word}” in {encoding}, but "
            "“{other}” in {rival}. Save the file as UTF-8.",
            other=_shown(word, encodings[1]),
            rival=encodings[1],
            **gaps,
        )
    options = " or ".join(f"--encoding {encoding}" for encoding in encodings)
    return DicebookError(
        f"{_where(name, data, word)}: {why} For a text or a class list, you can instead name its "
        f"encoding, such as {options}."
    )


def _shown(word: bytes, encoding: str) -> str:
    return re.sub("[\x00-\x1f\x7f-\x9f]", "\ufffd", word.decode(encoding, "replace")[:40])


def _where(name: str, data: bytes, word: bytes) -> str:
    lines = enumerate(data.splitlines(), 1)
    return f"{name}:{next(number for number, line in lines if word in line.split())}"
