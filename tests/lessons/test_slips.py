"""Every slip in a key is what a pupil gets by making the mistake that it names."""

import re
from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from math import floor, log, log10

from dicebook.document.views import spoken
from dicebook.kit.cards import Cards
from dicebook.kit.values import Drawing, Faces, Passage, Phrase, Rolls, Sentence, Table, Word
from support import pupil
from support.books import DRAGON
from support.pages import number
from support.pupil import as_percent
from support.slips import check_slips, misplay
from support.texts import STORY

TOKENS = pupil.tokens_in(pupil.lines_of(DRAGON))
STOP = "forgetting the full stop"
ADDED = "adding the dice and counting that far along"
REVERSED = "reversing the order of the throws"
WASTED = "using a throw on an “always” card"


def unstopped(tokens):
    return [token for token in tokens if token not in pupil.CLOSERS]


def leaders(lines, word):
    return Counter({a: n for (a, b), n in pupil.pairs_in(lines).items() if b == word})


def tally(box):
    return {f"{token} {count}" for token, count in box.items()}


def best_chance(box):
    return Fraction(max(box.values()), box.total())


def fixed(value, places=2):
    units = floor(abs(Fraction(value)) * 10**places + Fraction(1, 2))
    return f"{'−' if value < 0 and units else ''}{units / 10**places:.{places}f}"


def stated(pattern, question):
    return re.search(pattern, question.wording)[1]


def misplays(sheet, causes, context=1):
    question = sheet["rolls"]

    def card_for(written):
        return " ".join(["START", *written][-context:])

    for cause in causes:
        played = misplay(question, *question.of(Cards), *question.of(Rolls), cause, card_for)
        yield "rolls", 0, cause, played


def test_lesson_1():
    def mistakes(sheet):
        lines = pupil.read_lines(*sheet[""].of(Passage))
        for place, row in enumerate(sheet["blanks"].of(Table)[0].rows):
            box = leaders(lines, row[1])
            best = {token for token in box if box[token] == max(box.values())}
            yield "blanks", place, "reversing the pair", best
        wordy = unstopped(token for line in sheet["count"].of(Sentence) for token in line.tokens)
        yield "count", 0, STOP, len(wordy)
        yield "count", 1, STOP, len(set(wordy))
        word, follower = sheet["chance"].of(Word)[:2]
        backwards, uses = leaders(lines, word)[follower], pupil.tokens_in(lines).count(word)
        yield "chance", 1, "reversing the pair", backwards
        yield "chance", 2, "reversing the pair", Fraction(backwards, uses)

    check_slips(1, mistakes, STORY)


def test_lesson_2():
    def mistakes(sheet):
        yield from misplays(sheet, [ADDED, REVERSED])
        share = Fraction(TOKENS.count(sheet["tally"].of(Word)[0]), len(TOKENS))
        yield "tally", 0, "using its count in the text, which Model 1 ignores", share
        yield "tally", 0, STOP, Fraction(1, len(set(unstopped(TOKENS))))
        totals = Counter(a + b for a in range(1, 7) for b in range(1, 7))
        thrown = sum(faces.first[0] for faces in sheet["added"].of(Faces))
        yield "added", 0, "adding the dice", len(totals)
        yield "added", 1, "adding the dice", Fraction(totals[thrown], 36)
        for place in range(2, len(sheet["added"].answers)):
            yield "added", place, "treating all totals as equally likely", Fraction(1, len(totals))

    check_slips(2, mistakes)


def test_lesson_3():
    def mistakes(sheet):
        yield from misplays(sheet, [ADDED, REVERSED])
        wordy = unstopped(pupil.tokens_in(pupil.read_lines(*sheet["shares"].of(Passage))))
        for place, (token, *cells) in enumerate(sheet["shares"].of(Table)[0].rows):
            yield "shares", place * len(cells) + 1, STOP, f"{wordy.count(token)}/{len(wordy)}"
        each = Fraction(sheet["tally"].of(int)[-1], len(set(TOKENS)))
        yield "tally", 0, "using Model 1", fixed(each, 1).removesuffix(".0")

    check_slips(3, mistakes)


def test_lesson_4():
    def mistakes(sheet):
        yield from misplays(sheet, [ADDED, REVERSED, WASTED])
        lines, (word,) = pupil.read_lines(*sheet[""].of(Passage)), sheet["table"].of(Word)
        wordy = Counter(unstopped(pupil.followers_of(lines, word).elements()))
        yield "table", 0, "reversing the pair", tally(leaders(lines, word))
        yield "table", 1, STOP, wordy.total()
        yield "table", 2, STOP, best_chance(wordy)
        opening = pairwise(["START", *sheet["chance"].of(Sentence)[0].tokens])
        boxes = [(pupil.followers_of(lines, a), b) for a, b in opening]
        yield "chance", 0, "adding the chances", sum(Fraction(x[b], x.total()) for x, b in boxes)

    check_slips(4, mistakes)


def test_lesson_5():
    def mistakes(sheet):
        sample = sheet["sample"].of(Passage)[0].text
        follower, letter = sheet["sample"].of(Word)[-2:]
        share = Fraction(sample.count(letter + follower), len(sample))
        yield "sample", 1, "reversing the pair", sample.count(follower + letter)
        yield "sample", 2, "dividing by the whole sample", as_percent(share, 0)

        question = sheet["table"]
        (grid,), (a, b) = question.of(Table), question.of(Word)[:2]
        cell = {(row[0], x): n for row in grid.rows for x, n in zip(grid.head, row, strict=True)}

        def chance(first, second, row=None):
            return Fraction(cell[first, second], cell[row or first, "Whole row"])

        yield "table", 0, "swapping row and column", cell[b, a]
        yield "table", 1, "using the other letter’s total", as_percent(chance(a, b, row=b), 0)
        if asked := re.search(r"written “(\w)\w*”.* that (\w) comes", question.wording):
            yield "table", 2, "using the first letter’s row", as_percent(chance(*asked.groups()), 0)
        if "and then" in question.wording:
            both = chance(a, b) + chance(b, question.of(Word)[-1])
            yield "table", 3, "adding the chances", as_percent(both)

        letters = len("".join(sheet["merge"].of(Drawing)[0].data["words"]))
        rounds = len(sheet["merge"].of(Table)[0].head) - 1
        yield "merge", -1, "joining each pair in one place only", letters - rounds

        merges = re.findall(r"(\w+) \+ (\w+)", sheet["cut"].wording)
        orders = {
            "never merging a merged piece": [pair for pair in merges if len("".join(pair)) == 2],
            "merging out of order": merges[::-1],
        }
        for place, (word, _) in enumerate(sheet["cut"].of(Table)[0].rows):
            for cause, order in orders.items():
                spaced = " ".join(word)
                for pair in order:
                    spaced = pupil.ring(spaced, *pair)
                yield "cut", place, cause, spaced

    check_slips(5, mistakes)


def test_lesson_6():
    def mistakes(sheet):
        for name in ("cold", "hot"):
            *counts, total = sheet[name].of(Table)[0].rows[0][1:]
            power = 1 / number(stated(r"temperature of ([\d./]*\d)", sheet[name]))
            new = round(counts[0] ** float(power))
            stale = as_percent(Fraction(new, total), 0)
            stale = stale if "%" in sheet[name].answers[-1] else f"{new}/{total}"
            yield name, len(counts) + 1, "dividing by the old total", stale

        cut = sheet["cut"]
        power = 2 if "temperature of 0.5" in cut.wording else 1
        running = list(accumulate(count**power for count in cut.of(Table)[0].rows[0][1:]))
        target = number(stated(r"Top-p of (\d+)%", cut)) / 100 * running[-1]
        yield "cut", -3, "dividing by the old total", Fraction(running[0], running[-1])
        yield "cut", -2, "stopping short of the target", sum(each < target for each in running)

        paths = sheet["beam"].of(Table)[0].rows
        for place, (_, first, _, second, _) in enumerate(paths):
            yield "beam", place, "adding the chances", f"{float(number(first) + number(second)):g}"
        best = max(paths, key=lambda path: number(path[1]) * number(path[3]))
        yield "beam", -1, "keeping a path that was dropped", f"{best[0].label} {best[2].label}"

    check_slips(6, mistakes, STORY)


def test_lesson_7():
    def mistakes(sheet):
        yield from misplays(sheet, [WASTED], context=2)
        lines = pupil.read_lines(*sheet[""].of(Passage))
        box = pupil.followers_of(lines, spoken(sheet["table"].of(Phrase)[0]).split()[-1])
        yield "table", 0, "looking at the last word only", tally(box)
        yield "table", 1, "looking at the last word only", best_chance(box)
        for place, (prompt, _) in enumerate(sheet["backoff"].of(Table)[0].rows):
            yield "backoff", place, "dropping the newest word", " ".join(prompt.tokens[:-1])
        wordy = unstopped(sheet["copy"].of(Sentence)[0].tokens)
        runs = (wordy[a:b] for a, b in combinations(range(len(wordy) + 1), 2))
        longest = max(len(run) for run in runs if pupil.followers_of_run(lines, run))
        yield "copy", 0, "forgetting the closing mark", longest

    check_slips(7, mistakes)


def test_lesson_8():
    changes = {"win": 3, "draw": 1, "loss": -1}

    def mistakes(sheet):
        target, *others = sheet["same-box"].of(Drawing)[0].data["grids"]
        turns = [target.board]
        for _ in range(3):
            turns.append("".join(turns[-1][n] for n in (6, 3, 0, 7, 4, 1, 8, 5, 2)))
        turned = {each.caption for each in others if each.board in turns}
        yield "same-box", 0, "forgetting mirrors", turned

        games, box = sheet["train"].of(Table)
        played = list(zip(games.rows[0][1:], map(str.lower, games.rows[1][1:]), strict=True))
        start = dict(zip(box.head[1:], box.rows[0][1:], strict=True))
        end = {x: n + sum(changes[r] for b, r in played if b == x) for x, n in start.items()}
        for place, bead in enumerate(end):
            yield "train", place, "ignoring draws", end[bead] - played.count((bead, "draw"))
        asked = end[stated("“(.*?)”", sheet["train"]).title()]
        yield "train", -1, "keeping the old total", Fraction(asked, sum(start.values()))

        change = changes[stated(r"was a (\w+) ", sheet["game"])]
        moves, totals, _ = (row[1:] for row in sheet["game"].of(Table)[0].rows)
        boxes = list(zip(moves, totals, strict=True))
        for place, (beads, total) in enumerate(boxes):
            yield "game", place, "no reward", Fraction(beads, total)
        added = sum(Fraction(beads + change, total + change) for beads, total in boxes[:2])
        yield "game", len(boxes), "adding", added

        for place, row in enumerate(sheet["record"].of(Table)[0].rows):
            lost = Fraction(row[1].split().count("L"), len(row[1].split()))
            yield "record", place, "counting losses", as_percent(lost, 0)

    check_slips(8, mistakes)


def test_lesson_9():
    def mistakes(sheet):
        (liked, word, _), (written, box) = sheet["recount"].of(Word), sheet["recount"].of(Table)
        start = dict(zip(box.head[1:], box.rows[0][1:], strict=True))

        def recounted(fewest=1, silence=-1):
            beads = dict(start)
            for tokens in (row[0].label.split() for row in written.rows):
                for bead in (b for a, b in pairwise([*tokens, "<end>"]) if a == word):
                    beads[bead] = max(beads[bead] + (3 if liked in tokens else silence), fewest)
            return list(beads.values())

        wrong = {"taking the last bead": recounted(0), "ignoring silence": recounted(silence=0)}
        for cause, counts in wrong.items():
            for place, count in enumerate(counts, len(written.rows)):
                yield "recount", place, cause, count
        stale = Fraction(max(recounted()), sum(start.values()))
        yield "recount", -1, "keeping the old total", stale

        rated = sheet["secret"].of(Table)[0].rows
        applauded = [each.label.split() for each, mark in rated if mark == "Applause"]
        shared = (w for w in unstopped(applauded[0]) if all(w in each for each in applauded))
        # Any word that is in every applauded sentence would do.
        suspects = [each for each in shared if each not in sheet["secret"].answers]
        named = sheet["secret"].slips[0].get("not checking the silences")
        yield "secret", 0, "not checking the silences", named if named in suspects else suspects[:1]

        for place, row in enumerate(sheet["variety"].of(Table)[0].rows):
            once = list(Counter(row[1].split()).values()).count(1)
            yield "variety", 2 * place, "leaving out repeated letters", once

    check_slips(9, mistakes, STORY)


def test_lesson_10():
    def looked_up(percentage):
        return number(f"{log(100 / number(percentage)):.2f}")

    def mistakes(sheet):
        totals = list(map(number, sheet["models"].answers[-4:-1]))
        worst = f"Model {totals.index(max(totals)) + 1}"
        yield "models", -1, "taking the highest loss as the best", worst

        one, other = sheet["bold"].of(Table)[0].rows
        won = [number(a) > number(b) for a, b in zip(one[1:-1], other[1:-1], strict=True)]
        yield "bold", -1, "counting the turns won", (one if 2 * sum(won) > len(won) else other)[0]

        table = sheet["softmax"].of(Table)[0].rows
        scores, powers = ([number(row[n]) for row in table] for n in (1, 2))
        for place, score in enumerate(scores if min(scores) > 0 else ()):
            yield "softmax", place, "dividing the scores", as_percent(score / sum(scores), 0)
        favourite = looked_up(as_percent(max(powers) / sum(powers), 0))
        yield "softmax", -1, "marking the favourite", fixed(favourite)

        (exchange,) = sheet["mask"].of(Table)
        name, *cells = exchange.rows[0]
        losses = list(map(number if name == "Loss" else looked_up, cells))
        reply = losses[exchange.head.index("?") :]
        yield "mask", 0, "marking the question too", fixed(sum(losses) / len(losses))
        yield "mask", 0, "dividing by all the tokens", fixed(sum(reply) / len(losses))

        beads = int(stated(r"holds (\d+)", sheet["smooth"]))
        yield "smooth", 0, "giving the chance, not the loss", 0
        yield "smooth", 1, "adding only one bead", Fraction(1, beads + 1)

    check_slips(10, mistakes, STORY)


def test_lesson_11():
    def mistakes(sheet):
        size = int(stated(r"vocabulary of (\d+)", sheet["tries"]))
        rows = size**2 if "context of two" in sheet["tries"].wording else size
        yield "tries", -2, "counting only the rows", rows
        yield "tries", -1, "trying one way only", rows * size
        dial = number(sheet["descend"].of(Table)[1].rows[0][1])
        uphill = fixed(dial + number(sheet["descend"].answers[2]), 1)
        yield "descend", 3, "adding", uphill

    check_slips(11, mistakes)


def test_lesson_12():
    def mistakes(sheet):
        letters = sheet["curves"].of(Table)[0].head[1:]
        training = dict(zip(letters, map(number, sheet["curves"].answers), strict=False))
        yield "curves", -1, "going by the training loss", min(training, key=training.get)
        target, *others = (row[1:-1] for row in sheet["characters"].of(Table)[0].rows)
        for place, row in enumerate(others):
            gaps = (abs(a - b) for a, b in zip(target, row, strict=True))
            yield "characters", place, "not squaring", sum(gaps)

    check_slips(12, mistakes)


def test_lesson_13():
    def mistakes(sheet):
        follower, word = sheet["two-texts"].of(Word)[:2]
        texts = list(map(pupil.read_lines, sheet[""].of(Passage)))
        boxes = [pupil.followers_of(lines, word) for lines in texts]
        for place, lines, box in zip((2, 5), texts, boxes, strict=True):
            share = Fraction(box[follower], len(pupil.tokens_in(lines)))
            yield "two-texts", place, "dividing by all the tokens", share
        a, b, both = (Fraction(box[follower], box.total()) for box in (*boxes, boxes[0] + boxes[1]))
        yield "fine-tune", 2, "averaging the two chances", (a + b) / 2
        yield "fine-tune", 2, "counting text B only once", both

        lines = pupil.read_lines(*sheet["true"].of(Passage))
        true = set(map(tuple, lines))
        written = {(one[0], other[2]) for one in lines for other in lines}
        evenly = Fraction(len(true), len(written))
        yield "true", 0, "counting only the text", len(true)
        yield "true", 2, "taking every sentence as equally likely", evenly

        table = sheet["copies"].of(Table)[0].rows
        copied = {table[row[-2].first[0] - 1][1] for row in table}
        place = len(table) * (len(table[0]) // 2 - 1)
        yield "copies", place, "copying from list 0 every time", len(copied)
        if held := re.search(r"fills (\w+) rows", sheet["copies"].wording):
            missed = 1 - Fraction(pupil.SPELT.index(held[1]), 6)
            yield "copies", -1, "taking only one throw", as_percent(missed)

    check_slips(13, mistakes, STORY)


def test_lesson_14():
    def mistakes(sheet):
        lines = pupil.read_lines(*sheet[""].of(Passage))
        word, follower = sheet["chances"].of(Word)[:2]
        box, uses = pupil.followers_of(lines, word), pupil.tokens_in(lines).count(follower)
        chance = Fraction(box[follower], box.total())
        yield "chances", 1, "dividing by the wrong word", Fraction(box[follower], uses)
        yield "chances", 2, "squaring the chance", chance**2
        yield "chances", 3, "using log, not ln", fixed(-log10(chance))

        for place, (_, up, down, _) in enumerate(sheet["downhill"].of(Table)[0].rows):
            uphill = "up" if number(up) > number(down) else "down"
            yield "downhill", place, "raising the loss", uphill

        context = pupil.SPELT.index(stated(r"context of (\w+)", sheet["rows"]))
        yield "rows", 0, "multiplying by the context", sheet["rows"].of(int)[0] * context

        (shown,), (day,) = sheet["pair"].of(Table), sheet["pair"].of(Word)
        beads = Counter(dict(zip(shown.head[1:], shown.rows[0][1:], strict=True))) + Counter([day])
        yield "pair", 1, "taking no bead away", Fraction(beads[day], beads.total())

    check_slips(14, mistakes, STORY)
