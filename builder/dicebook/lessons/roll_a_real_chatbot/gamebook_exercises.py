"""Walking a gamebook, and reading a real model's lists."""

from fractions import Fraction
from itertools import accumulate
from math import prod

from dicebook.kit.chatbot import Measured, Token, pieces, quoted
from dicebook.kit.exercises import Draw, Slip, Solution, blank
from dicebook.kit.gamebook_cards import last_word
from dicebook.kit.gamebooks import Gamebook, GamebookMove, Route
from dicebook.kit.language import _
from dicebook.kit.support import chance_blank, out_of, started_for_support
from dicebook.kit.values import Faces, Strip, Word, joined, phrase, say, table, words
from dicebook.kit.wording import as_percent, percent, whole_percent

__all__ = ["count_pieces", "cut_a_list", "follow_throws", "she_or_he", "whole_reply"]


def routes_of(book: Gamebook, moves: int) -> list[Route]:
    """Those with at least so many moves, or else the longest."""
    enough = min(moves, max(len(route.moves) for route in book.routes))
    return [route for route in book.routes if len(route.moves) >= enough]


def throw_for(draw: Draw, book: Gamebook, move: GamebookMove) -> object:
    """Any of the throws that pick the row."""
    if not move.faces:
        return _("always")
    dice = book.tables[move.card]
    first = dice.die.place(move.faces.first)
    reading = dice.die.reading(first + draw.between(0, dice.widths[move.row] - 1), dice.throws)
    return joined(Faces(dice.die, (face,)) for face in reading)


def follow_throws(draw: Draw, book: Gamebook) -> Solution:
    """answer: table, reply."""
    route = draw.pick(routes_of(book, 3))

    def row(turn: int, move: GamebookMove) -> list[object]:
        favourite = book.moves(move.card)[0].way.tokens[0]
        top_row = Slip(percent(favourite.chance, 0), _("taking the top row, whatever the throw"))
        card = blank(move.card) if turn > 1 else move.card
        chance = blank(percent(move.way.tokens[0].chance, 0), slips=[top_row])
        return [turn, throw_for(draw, book, move), card, chance]

    head = [_("Turn"), _("Throw"), _("On card"), _("Percentage on that row")]
    turns = table(head, (row(*each) for each in enumerate(route.moves, 1)), align="lccc")
    path = joined([route.moves[0].card, *(last_word(move.way) for move in route.moves)])
    return Solution(
        {},
        {
            "table": started_for_support(draw, turns),
            "reply": blank(quoted(route.reply.text), "line"),
        },
        [phrase("The path is {path}.", path=path)],
    )


def whole_reply(draw: Draw, book: Gamebook) -> Solution:
    """given: table, games, first, last. answer: first, false (for support), chance, expected."""
    count = draw.by_level(2, 3, 3)
    moves = draw.pick(routes_of(book, count)).moves[:count]
    chances = [move.chance for move in moves]
    together = prod(chances, start=Fraction(1))
    games = prod(each.denominator for each in chances) * draw.between(2, draw.by_level(4, 5, 9))
    shown = [
        out_of(each.numerator, each.denominator) if draw.level == "support" else each
        for each in chances
    ]
    tokens = words(move.way.tokens[0].label for move in moves)
    rows = zip((move.card for move in moves), tokens, shown, strict=True)
    added = Slip(sum(chances), _("adding the chances"))
    afresh = Slip(int(games * chances[-1]), _("starting again from all the games"))
    left = list(accumulate(chances, lambda rest, each: int(rest * each), initial=games))
    working = [
        say("{} ÷ {} × {} = {}", before, each.denominator, each.numerator, after)
        for before, each, after in zip(left, chances, left[1:], strict=False)
    ]
    product = say("{} = {}", joined(chances, " × "), together)
    expected = say("{} × {} = {}", games, together, left[-1])
    return Solution(
        {
            "table": table(
                [_("Card"), _("First token"), _("Chance on the dice")], rows, align="clc"
            ),
            "games": games,
            "first": tokens[0],
            "last": tokens[-1],
        },
        {
            "first": blank(left[1]),
            "false": blank(_("yes")),
            "chance": blank(together, slips=[added]),
            "expected": blank(left[-1], slips=[afresh]),
        },
        [joined(working if draw.level == "support" else [product, expected], "; ")],
    )


def cut_a_list(draw: Draw, measured: Measured) -> Solution:
    """given: begun, p. answer: table, kept, cut."""
    answer = draw.pick(measured.each("sheet_lists"))
    tokens = answer.next[: draw.by_level(4, 5, 5)]
    shares = [whole_percent(token.chance) for token in tokens]
    totals = list(accumulate(shares))
    p = draw.pick([each for each in range(5, 100, 5) if totals[0] < each <= totals[-2]] or totals)
    kept = sum(total < p for total in totals) + 1

    def row(token: Token, share: int, total: int) -> list[object]:
        return [Word(token.label), as_percent(share), blank(as_percent(total))]

    head = [_("Token"), _("Chance"), _("Running total")]
    shown = table(head, map(row, tokens, shares, totals), align="lcc")
    early = Slip(kept - 1, _("stopping one token too soon"))
    beyond = Slip(as_percent(100 - p), _("taking the target from 100"))
    unseen = as_percent(totals[-1] - totals[kept - 1])
    listed = Slip(unseen, _("forgetting the tokens that are not shown"))
    last = Word(tokens[kept - 1].label)
    steps = [phrase("The total first reaches {p} at {token}.", p=as_percent(p), token=last)]
    if draw.level != "support":
        rest = say("{} − {}", as_percent(100), as_percent(totals[kept - 1]))
        steps.append(phrase("The part cut away is {sum}.", sum=rest))
    return Solution(
        {"begun": quoted(answer.question.text), "p": as_percent(p)},
        {
            "table": started_for_support(draw, shown),
            "kept": blank(kept, slips=[early]),
            "cut": blank(as_percent(100 - totals[kept - 1]), slips=[beyond, listed]),
        },
        steps,
    )


def count_pieces(draw: Draw, measured: Measured) -> Solution:
    """given: strip. answer: tokens, words."""
    answer = draw.pick(measured.each("sheet_pieces"))
    spelt, cut = answer.question.text.split(), pieces(answer.pieces)
    marks = Slip(len(spelt) - 1, _("counting only the spaces"))
    return Solution(
        {"strip": Strip((cut,))},
        {"tokens": blank(len(cut)), "words": blank(len(spelt), slips=[marks])},
        [phrase("The words are {words}.", words=joined(words(spelt)))],
    )


def she_or_he(draw: Draw, measured: Measured) -> Solution:
    """given: begun, she, he, she_count, he_count. answer: chance, favourite."""
    counted = [
        (answer, [max(whole_percent(each.chance), 1) for each in answer.continuations])
        for answer in measured.each("sheet_jobs")
    ]
    uneven = [(answer, counts) for answer, counts in counted if counts[0] != counts[1]]
    answer, (hers, his) = draw.pick(uneven or counted)
    she, he = words("".join(pieces(each.tokens)) for each in answer.continuations)
    unspaced = words(each.text.strip() for each in answer.continuations)
    favourite = 0 if hers > his else 1
    of_all = Slip(Fraction(hers, 100), _("counting all the tries"))
    return Solution(
        {
            "begun": quoted(answer.question.text),
            "she": she,
            "he": he,
            "she_count": hers,
            "he_count": his,
        },
        {
            "chance": chance_blank(draw, hers, hers + his, [of_all]),
            "favourite": blank((she, he)[favourite], "word", also=[unspaced[favourite]]),
        },
        [say("{} + {} = {}", hers, his, hers + his)],
    )
