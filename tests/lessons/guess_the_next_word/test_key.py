"""The key and its slips agree with a pupil who has only the sheet."""

import re
from fractions import Fraction

from dicebook.document.views import spoken
from dicebook.kit.values import Passage, Sentence, Table, Word
from support import pupil
from support.books import sheets
from support.frames import (
    HARDER_LEVELS,
    SUPPORT_TEXTS,
    rows_of,
    short_lines,
    tally_followers,
)
from support.keys import lines_counted
from support.slips import STOP, check_slips, leaders, unstopped
from support.texts import LYRICS, STORY

LESSON = "guess-the-next-word"


@HARDER_LEVELS
def test_the_key_agrees_with_a_pupil(prose, level, dice):
    for sheet in sheets(LESSON, prose, level, dice):
        lines = pupil.read_lines(*sheet[""].of(Passage))
        blanks = sheet["blanks"]
        for row, answer in zip(blanks.of(Table)[0].rows, blanks.answers, strict=True):
            after = pupil.followers_of(lines, row[1])
            best = {token for token in after if after[token] == max(after.values())}
            assert set(re.split(", | or ", spoken(answer))) == best

        tokens = [token for line in sheet["count"].of(Sentence) for token in line.tokens]
        assert sheet["count"].answers == [len(tokens), len(set(tokens))]
        if wordy := [token for token in tokens if token not in ".!?" and prose != LYRICS]:
            assert sheet["count"].slips[0] == {"forgetting the full stop": len(wordy)}

        word, follower = sheet["chance"].of(Word)[:2]
        uses, hits = pupil.tokens_in(lines).count(word), pupil.pairs_in(lines)[word, follower]
        assert sheet["chance"].answers == [uses, hits, Fraction(hits, uses)]
        backwards = pupil.pairs_in(lines)[follower, word]
        assert sheet["chance"].slips[1].get("reversing the pair", hits) == backwards


@SUPPORT_TEXTS
def test_the_support_key_agrees_with_a_pupil(prose, dice):
    whole = lines_counted(LESSON, prose, dice)
    for sheet in sheets(LESSON, prose, "support", dice, variants=6):
        after, counts = tally_followers(sheet["blanks"], whole)
        *tallied, best = sheet["blanks"].answers
        assert tallied == counts
        assert set(re.split(", | or ", spoken(best))) == {
            t for t in after if after[t] == max(after.values())
        }

        tokens = [token for line in sheet["count"].of(Sentence) for token in line.tokens]
        assert sheet["count"].answers == [len(tokens), len(set(tokens))]

        after, counts = tally_followers(sheet["chance"], whole)
        word, follower = sheet["chance"].of(Word)
        assert sheet["chance"].answers == [*counts, after[follower.label], after.total()]
        assert rows_of(sheet["chance"])[0][0][0] != f"{word} → {follower}"


def test_each_slip_is_what_its_mistake_gives():
    def mistakes(sheet):
        if sheet[""].of(Passage):
            lines = pupil.read_lines(*sheet[""].of(Passage))
            asked = enumerate(row[1] for row in sheet["blanks"].of(Table)[0].rows)
        else:
            lines, asked = short_lines(sheet["blanks"]), [(-1, *sheet["blanks"].of(Word))]
        for place, word in asked:
            box = leaders(lines, word)
            best = {token for token in box if box[token] == max(box.values())}
            yield "blanks", place, "reversing the pair", best
        wordy = unstopped(token for line in sheet["count"].of(Sentence) for token in line.tokens)
        yield "count", 0, STOP, len(wordy)
        yield "count", 1, STOP, len(set(wordy))
        word, follower = sheet["chance"].of(Word)[:2]
        backwards, uses = leaders(lines, word)[follower], pupil.tokens_in(lines).count(word)
        yield "chance", 1, "reversing the pair", backwards
        yield "chance", 2, "reversing the pair", Fraction(backwards, uses or 1)

    check_slips(LESSON, mistakes, STORY)
