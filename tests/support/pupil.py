"""A careful pupil, who works from the printed page and uses none of the product's arithmetic."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from math import floor, gcd

CLOSERS = (".", "!", "?", "END")
SPELT = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def read_lines(passage):
    """A printed training text as lists of tokens, each ending in its mark or in END."""
    return [line.split() for line in passage.text.split("\u2003")]


def tokens_in(lines):
    return [token for line in lines for token in line if token != "END"]


def pairs_in(lines):
    return Counter(pair for line in lines for pair in pairwise(["START", *line]))


def followers_of(lines, word):
    return Counter({b: count for (a, b), count in pairs_in(lines).items() if a == word})


def as_percent(share, places=1):
    return f"{floor(Fraction(share) * 100 * 10**places + Fraction(1, 2)) / 10**places:,.{places}f}%"


def read_cards(cards):
    """{heading: rows}, with a card that runs over two columns joined up again."""
    found = {}
    for card in (card for column in cards.columns for card in column.cards):
        heading = card.heading.removesuffix(" (cont.)").removeprefix("★\u00a0")
        found.setdefault(heading, []).extend(card.rows)
    return found


def throws_on(rows):
    """How many throws a card takes."""
    return len(rows[0].path) + 1 + rows[0].spare if rows[0].pick else 0


def row_for(rows, reading):
    """Each throw picks within the group of the one before, until one row is left."""
    for place, face in enumerate(reading):
        rows = [row for row in rows if face in faces_at(row, place, face)]
    (row,) = rows
    return row


def faces_at(row, place, thrown):
    if place < len(row.path):
        return [row.path[place]]
    if place == len(row.path):
        return range(row.pick.ends[0][0], row.pick.ends[-1][0] + 1)
    return [thrown]  # the row says “any”


def written_by(row):
    return ["END" if token == "<end>" else token for token in row.tokens]


def odds_on(rows):
    """The chance of each first token, from every way that the throws can fall."""
    faces = rows[0].pick.die.faces if rows[0].pick else ()
    landed = (row_for(rows, each) for each in product(faces, repeat=throws_on(rows)))
    return shares_of(Counter(written_by(row)[0] for row in landed if row.tokens))


def shares_of(counts):
    return {token: Fraction(count, counts.total()) for token, count in counts.items()}


def play_cards(cards, rolls, limit, card_for=lambda written: (["START", *written])[-1]):
    """The tokens that printed rolls give on printed cards."""
    deck, throws, written = read_cards(cards), list(rolls.faces), []
    while len(written) < limit and not (written and written[-1] in CLOSERS):
        rows = deck.get("Every turn") or deck[card_for(written)]
        written += written_by(row_for(rows, [throws.pop(0) for _ in range(throws_on(rows))]))
    return tuple(token for token in written[: int(limit)] if token != "END")


def readings_in(row, throws):
    """The readings of a d6 that a row such as “2 › 1 to 3” or “4 or 5 › any” stands for."""
    steps = [re.findall(r"\d", step) or ["1", "6"] for step in row.split("›")]
    return [
        reading
        for reading in readings(throws)
        if all(s[0] <= face <= s[-1] for s, face in zip(steps, reading.split("-"), strict=False))
    ]


def lines_of(prose):
    """Plain English with a sentence to each line, as lists of tokens."""
    return [re.findall(r"[\w']+|[.,!?]", line.lower()) for line in prose.strip().splitlines()]


def readings(throws):
    """Every reading of some throws of a d6, in order: 1-1, 1-2 and so on."""
    return ["-".join(faces) for faces in product("123456", repeat=throws)]


def share_out(box, faces):
    """{reading: token} at exact odds, commonest token first. The rest say “roll again”."""
    unit = gcd(*box.values())
    each = len(faces) // (box.total() // unit)
    order = sorted(box, key=lambda token: (-box[token], token))
    owners = [token for token in order for _ in range(box[token] // unit * each)]
    return dict(zip(faces, owners, strict=False))


def followers_of_run(lines, run):
    size = len(run)
    places = ((line, n) for line in lines for n in range(size, len(line)))
    return Counter(line[n] for line, n in places if line[n - size : n] == list(run))


def ring(spaced, left, right):
    """Merge a pair of pieces, wherever it is in a word written with spaces between its pieces."""
    return re.sub(rf"\b{left} {right}\b", left + right, spaced)
