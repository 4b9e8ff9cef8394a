"""A teacher's story and choices, and the passage and board that they give."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from dicebook.build.gameboards import BoardRecipe
from dicebook.build.lesson_passages import LessonPassages
from dicebook.build.loading import Sources, load, load_with
from dicebook.build.reading.limits import check_text_size
from dicebook.build.settings import READERS
from dicebook.build.studies import shared_study
from dicebook.build.studio.site import Unpacked
from dicebook.document.manuscript import Lesson
from dicebook.errors import DicebookError
from dicebook.kit.advice import advice
from dicebook.kit.board_sheets import Board
from dicebook.kit.boards import lay_out
from dicebook.kit.cards import heading_of
from dicebook.kit.findings import findings
from dicebook.kit.language import _, ngettext
from dicebook.kit.playability import Playability
from dicebook.kit.study import Study
from dicebook.kit.throws import thrown
from dicebook.kit.values import table, visible
from dicebook.model import gutenberg
from dicebook.model.moves import moves
from dicebook.model.tokens import spell
from dicebook.render.markup import HtmlWriter
from dicebook.render.page import Page
from dicebook.render.printables import Press

Form = Mapping[str, Any]

# Nothing else is taken from a form, and above all no seed.
CHOICES = ("dice", "paper", "level", "split", "large_print")
LISTED = 40  # sentences at a time, besides those that are chosen
LONGEST_LISTED = 60  # tokens of each


def places_of(part: Study) -> list[int]:
    return list(part.passage.places if part.passage else range(len(part.text.sequences)))


@dataclass(frozen=True)
class Story:
    unpacked: Unpacked
    form: Form

    @cached_property
    def sources(self) -> Sources:
        form = self.form
        if not form["dice"]:
            raise DicebookError(_("Tick at least one kind of die."))
        changes = {key: READERS[key](form[key]) for key in CHOICES}
        if form["passage"]:
            changes["passage"] = READERS["passage"](list(map(str, form["passage"])))
        setup, prose = self.unpacked.setup(changes), form["prose"]
        if not prose.strip():
            return load(setup)
        check_text_size(len(prose.encode()), _("The text"))
        prose = gutenberg.unwrap(prose) if gutenberg.is_wrapped(prose) else prose
        title = " ".join(form["title"].split()) or _("Our text")
        return load_with(setup, shared_study(prose, title, setup.lesson_options), Path())

    @cached_property
    def lesson(self) -> Lesson:
        return self.sources.contents.lesson(str(self.form["lesson"]))

    @cached_property
    def hand(self) -> Study:
        return self.sources.inputs.hand_for(self.sources.inputs.text, self.lesson)

    @cached_property
    def press(self) -> Press:
        settings = self.sources.setup.settings
        imprint = replace(settings.imprint, language=self.sources.language.tag)
        return Press(self.unpacked.theme, imprint, settings.format)

    @cached_property
    def recipe(self) -> BoardRecipe | None:
        """The lesson's first board that is counted from the passage."""
        passages = LessonPassages(self.sources.contents, self.sources.boards, self.press.format)
        boards = (each for each in passages.boards_of(self.lesson) if each.form == "board")
        return next((each for each in boards if each.counts_the_passage(self.hand.options)), None)

    @cached_property
    def play(self) -> Playability:
        """Of that board or, if there is none, of the follower game."""
        whole = self.sources.inputs.text.using(**(self.recipe.options if self.recipe else {}))
        return Playability(whole, self.laid_out(self.recipe))

    def laid_out(self, recipe: BoardRecipe | None) -> Board:
        options, title = (recipe.options, recipe.title) if recipe else ({}, "")
        return lay_out(self.hand.using(**options), self.press.format, title)

    def preview(self) -> Page:
        """That board, in the language that the site's boards are in."""
        if not (language := self.sources.board_language):
            return self.press.board("board.html", self.play.board)
        press = replace(self.press, imprint=replace(self.press.imprint, language=language.tag))
        with self.sources.speaking(language).in_use():
            recipe = self.recipe.retitled() if self.recipe else None
            return press.board("board.html", self.laid_out(recipe))

    def sentences(self, start: int | None) -> dict[str, object]:
        """Those that are ticked, and a run of the others: at first, from where they begin."""
        text = self.sources.inputs.text
        every = text.text.sequences
        ticked = set(places_of(text.hand if self.form["passage"] else self.hand))
        start = max(0, min(min(ticked) if start is None else start, len(every) - 1))
        start -= start % LISTED
        run = range(start, min(start + LISTED, len(every)))

        def listed(place: int) -> tuple[int, str, bool]:
            words = spell(every[place][:LONGEST_LISTED], text.text.unit).replace(" .", "\u00a0.")
            cut = len(every[place]) > LONGEST_LISTED
            return place + 1, f"{words} …" if cut else words, place in ticked

        return {
            "rows": list(map(listed, sorted({*ticked, *run}))),
            "first": run.start + 1,
            "last": run.stop,
            "count": len(every),
            "step": LISTED,
        }

    def notes(self) -> list[str]:
        hand, published = self.hand, self.unpacked.site.lessons.get(self.lesson.name)
        notes = [
            ngettext(
                "The class will count {text}: {count} token.",
                "The class will count {text}: {count} tokens.",
                hand.tokens,
                text=hand.full_name,
            )
        ]
        if self.form["passage"] and hand.text != self.sources.inputs.text.hand.text:
            notes.append(_("That is less than you ticked, so that this lesson’s one card fits."))
        if published and not published.from_the_text and not self.recipe:
            return [_("This lesson’s worksheet does not use your story.")]
        return notes

    def shown(self, start: int | None) -> dict[str, object]:
        return {
            "board": self.preview(),
            "sheets": len(self.play.board.sheets),
            "sentences": self.sentences(start),
            "notes": self.notes(),
        }

    def checked(self) -> dict[str, object]:
        """A lesson sets its board's context, so there is no advice to shorten it."""
        edits = advice(self.play) if self.play.game.model.memory < 2 else ()
        return {"findings": list(findings(self.play)), "advice": list(edits)}

    def roll(self) -> dict[str, object]:
        game, rolled = self.play.game, self.play.rolled(Random())
        rows = (
            (heading_of(turn.context, game), thrown(turn), spell(map(visible, tokens)))
            for turn, tokens in moves(rolled, self.play.folding)
        )
        trace = table((_("Card"), _("Throw"), _("Write")), rows, align="lll")
        html = HtmlWriter(self.press.theme, Page("site/studio.html"), "web").show(trace)
        return {"sentence": spell(rolled.tokens), "table": html}
