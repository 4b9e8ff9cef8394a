"""A gamebook seen as a tree, and walks through it."""

from typing import NamedTuple

from dicebook.kit.chatbot import quoted
from dicebook.kit.gamebook_cards import last_word, words_of
from dicebook.kit.gamebooks import Gamebook, GamebookMove, Route
from dicebook.kit.language import _
from dicebook.kit.tables import Data
from dicebook.kit.values import Drawing, Faces, Phrase, Table, Word, joined, table
from dicebook.kit.wording import percent
from dicebook.model.chatbot.record import spelt

__all__ = ["drawn", "example", "most_pieces", "steps", "thrown", "walk_data"]

# The drawing's measurements, in tenths of an em.
WIDTH, ROW, GAP = 280, 13, 7
EXAMPLE_MOVES = 2


def example(book: Gamebook) -> Route:
    """The likeliest of the short walks. The worksheet's are longer."""
    return min(book.routes, key=lambda route: abs(len(route.moves) - EXAMPLE_MOVES))


def most_pieces(book: Gamebook) -> Route:
    """The walk that takes the most throws to finish its first word."""

    def throws(route: Route) -> int:
        starts = (move.way.tokens[0].text[:1].isalpha() for move in route.moves)
        return next((place for place, joins in enumerate(starts) if not joins), len(route.moves))

    return max(book.routes, key=throws)


def thrown(move: GamebookMove) -> Phrase | str:
    """A throw that picks the row."""
    if not move.faces:
        return _("always")
    return joined(Faces(move.faces.die, (face,)) for face in move.faces.first)


def steps(book: Gamebook, route: Route) -> Table:
    def row(move: GamebookMove) -> list[object]:
        written = quoted(" ".join(words_of(book.written(move))))
        return [move.card, thrown(move), move.chance, written, last_word(move.way)]

    head = [_("Card"), _("Throw"), _("Chance on the dice"), _("Write"), _("Go to")]
    return table(head, map(row, route.moves), align="cccll")


class Twig(NamedTuple):
    """A row of a drawn card."""

    token: Word
    chance: str
    y: float  # of its middle
    onward: int
    ending: str  # if it has no onward card
    share: float  # of the card's throws
    taken: bool


class Bough(NamedTuple):
    """A drawn card: its heading, its rows, and last what was cut."""

    number: int
    written: str
    top: float
    height: float
    rows: list[Twig]
    cut: str


def height_of(book: Gamebook, number: int) -> int:
    return ROW * (len(book.moves(number)) + 2)


def bough(book: Gamebook, number: int, top: float, route: Route) -> Bough:
    rows = [
        Twig(
            Word(move.way.tokens[0].label),
            percent(move.way.tokens[0].chance, 0),
            top + ROW * (move.row + 1.5),
            move.way.onward,
            last_word(move.way),
            float(move.chance),
            move in route.moves,
        )
        for move in book.moves(number)
    ]
    written = spelt(book.before[number]) or _("START")
    cut = _("{share} cut", share=percent(book.cut(number), 0))
    return Bough(number, written, top, height_of(book, number), rows, cut)


def drawn(book: Gamebook, route: Route) -> Drawing:
    """The first card, the cards that it leads to, and where they lead in turn."""
    later, height = dict[int, Bough](), 2
    for number in filter(None, (move.way.onward for move in book.moves(1))):
        later[number] = bough(book, number, height, route)
        height += height_of(book, number) + GAP
    height = max(height - GAP + 2, height_of(book, 1) + 4)
    first = bough(book, 1, (height - height_of(book, 1)) / 2, route)
    rows = (
        [card.number, row.token, row.chance, row.onward or row.ending]
        for card in (first, *later.values())
        for row in card.rows
    )
    return Drawing(
        "card-tree",
        _("A tree of cards. A branch runs from each row of a card to the card that comes next."),
        {"first": first, "later": later, "width": WIDTH, "height": height, "row": ROW},
        (table([_("Card"), _("Token"), _("Chance"), _("Go to")], rows, align="clrc"),),
        shapes=((WIDTH / 10, height / 10),),
    )


def walk_data(*books: Gamebook) -> Data:
    def row(book: Gamebook, move: GamebookMove) -> Data:
        token = move.way.tokens[0]
        return {
            "token": token.label,
            "chance": token.chance,
            "text": book.written(move),
            "next": move.way.onward,
        }

    def walk(book: Gamebook) -> Data:
        cards = [[row(book, move) for move in book.moves(number)] for number in book.numbers]
        return {"prompt": book.answer.question.prompt, "cards": cards}

    return {"books": list(map(walk, books))}
