"""What the studio page asks of Python. This runs in the browser, under Pyodide."""

import json
from functools import cached_property, lru_cache
from pathlib import Path
from random import Random

from dicebook.build.project import BUNDLED, Project
from dicebook.build.reading.limits import check_text_size
from dicebook.build.reading.texts import read_text
from dicebook.build.settings import READERS, TEXTS, Settings
from dicebook.build.studies import study_of
from dicebook.document.book import Book
from dicebook.document.documents import Materials
from dicebook.document.manuscript import Manuscript
from dicebook.document.references import another_copy
from dicebook.errors import DicebookError
from dicebook.lessons.boards import Board, board
from dicebook.lessons.playability import Checkup
from dicebook.lessons.study import Study
from dicebook.lessons.topics.rolling import trace
from dicebook.model import gutenberg
from dicebook.model.sampling import LINE_LIMIT, play, seeded
from dicebook.model.tokens import spell
from dicebook.render.markup import Writer
from dicebook.render.printables import Copy, Press
from dicebook.render.theme import Page, Theme

# Its key is public, so it shares no question with the class's worksheets.
SHEET = "worksheets/studio/sheet.md"

PROJECT = Project(BUNDLED)
THEME = Theme(PROJECT.files)


class Studio:
    """One text with one choice of settings."""

    def __init__(self, form: str) -> None:
        chosen = json.loads(form)
        prose = chosen.pop("prose")
        check_text_size(len(prose.encode()), "The text")
        prose = gutenberg.unwrap(prose) if gutenberg.is_wrapped(prose) else prose
        if not chosen["dice"]:
            raise DicebookError("Tick at least one kind of die.")
        self.settings = Settings().changed({key: READERS[key](chosen[key]) for key in chosen})
        self.study = Study(prose, self.settings.text_title or "Our text", self.settings.options)
        self.press = Press(THEME, self.settings.imprint, self.settings.format)

    @cached_property
    def _board(self) -> Board:
        return board(self.study, self.settings.format)

    def board(self) -> object:
        return self.press.board("site/board", self._board).html

    def check(self) -> object:
        checkup = Checkup(self.study, self._board)
        return {"findings": checkup.findings, "advice": checkup.advice}

    def roll(self) -> object:
        game = self._board.part_of(self.study).game
        rolled = play(game, seeded(Random()), 3 * LINE_LIMIT if game.model.memory else LINE_LIMIT)
        table = Writer(THEME, Page("site/studio.html"), "web").show(trace(game, rolled))
        return {"sentence": spell(rolled.tokens), "table": table}

    def worksheet(self, key: bool = False) -> object:
        spare = study_of(BUNDLED / "content" / TEXTS["spare"], self.study.options)
        materials = Materials(self.study, {"spare": lambda: spare}, {}, {}, 1, self.settings.level)
        manuscript = Manuscript(SHEET, "worksheet", "studio", None, PROJECT.read(SHEET))
        sheet = another_copy(manuscript, Book(materials, [], {}, {}, {}, {}), variant=0)
        return self.press.sheets("site/sheet", [Copy(sheet)], key).html

    def key(self) -> object:
        return self.worksheet(key=True)


studio_for = lru_cache(maxsize=1)(Studio)


def answer(wanted: str, form: str) -> str:
    """JSON with a `result` or an `error`. For "open", the form is the path of a file."""
    try:
        if wanted == "open":
            source = read_text(Path(form))
            return json.dumps({"result": {"prose": source.prose, "title": source.title}})
        return json.dumps({"result": getattr(studio_for(form), wanted)()})
    except DicebookError as error:
        return json.dumps({"error": str(error)})
    except ImportError:
        return json.dumps({"error": "The studio cannot open PDF files. Paste the text."})
