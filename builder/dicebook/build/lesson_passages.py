"""One passage for each lesson, which its chapter, sheets, notes and boards are all counted from."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from dicebook.build.gameboards import BoardRecipe
from dicebook.document.contents import Contents
from dicebook.document.documents import Document
from dicebook.document.manuscript import Lesson
from dicebook.errors import DicebookError
from dicebook.kit.language import _
from dicebook.kit.large_print import shares_a_page
from dicebook.kit.paper import Format
from dicebook.kit.passages import passage_of
from dicebook.kit.study import Study

# The tokens that a worksheet prints for counting: on one sheet of board, and at the very most.
USUAL_TOKENS, MOST_TOKENS = 300, 600
FEWEST_TOKENS = 24  # that are worth counting


def with_passage(text: Study, format: Format) -> Study:
    """The text, with the passage on its follower board as its hand work."""
    passage = passage_of(text, format, most=min(USUAL_TOKENS * format.sheets, MOST_TOKENS))
    if passage.tokens > MOST_TOKENS:
        raise DicebookError(
            _(
                "That passage has {tokens} tokens, and a class can count at most {most}. Choose "
                "fewer sentences.",
                tokens=passage.tokens,
                most=MOST_TOKENS,
            )
        )
    return text.with_hand(passage)


def for_one_card(hand: Study) -> Study:
    """So few tokens that their one card fits a worksheet's question, even in large print."""
    small = hand.small
    shorter = small
    while shorter.tokens >= FEWEST_TOKENS:
        if all(shares_a_page(shorter.on_dice(each)) for each in (shorter.frequency, shorter.equal)):
            return shorter
        shorter = small.shortened(shorter.tokens * 9 // 10)
    return small


@dataclass(frozen=True)
class LessonPassages:
    contents: Contents
    recipes: Sequence[BoardRecipe]
    format: Format
    _found: dict[tuple[str, Lesson], Study] = field(default_factory=dict)

    def boards_of(self, lesson: Lesson) -> list[BoardRecipe]:
        """Its own, and those that it borrows."""
        files = (each for each in self.contents.manuscripts if each.lesson == lesson)
        borrowed = {name for each in files for name in each.meta.get("print", ())}
        return [each for each in self.recipes if each.lesson == lesson or each.path in borrowed]

    def __call__(self, text: Study, lesson: Lesson | None) -> Study:
        """The book's passage, or as much of it as lets each of the lesson's boards fit."""
        if lesson is None:
            return text.hand
        if (key := (text.fingerprint, lesson)) not in self._found:
            self._found[key] = self._choose(text, lesson)
        return self._found[key]

    def _choose(self, text: Study, lesson: Lesson) -> Study:
        boards = [e.options for e in self.boards_of(lesson) if e.counts_the_passage(text.options)]
        hand = text.hand
        # A model with one table is taught on so few tokens that the table fits a figure.
        if boards and all(each.get("model", "followers") != "followers" for each in boards):
            hand = hand.small if self.format.passage else for_one_card(hand)
        if self.format.passage or all(hand.using(**each) is hand for each in boards):
            return hand
        return passage_of(hand, self.format, boards)


def with_passages(
    recipes: Sequence[BoardRecipe], drafts: Collection[Document], usual: Study
) -> Iterator[BoardRecipe]:
    """Each board on its lesson's passage, then a copy for each borrower that has another."""
    hands = {each.manuscript.lesson: each.hand for each in drafts if each.manuscript.lesson}
    for recipe in recipes:
        if not recipe.counts_the_passage(usual.options):
            yield recipe
            continue
        borrowers = (
            each.manuscript.lesson for each in drafts if recipe.path in each.meta.get("print", ())
        )
        users = [
            each for each in dict.fromkeys([recipe.lesson, *borrowers]) if each and each in hands
        ]
        # If its own lesson is left out, it is listed with the first that uses it.
        owner, passage = (users[0], hands[users[0]]) if users else (recipe.lesson, usual)
        yield replace(recipe, lesson=owner, passage=passage)
        for lesson in (each for each in users if hands[each].text != passage.text):
            name = f"{recipe.name}-for-{lesson.name}"
            yield replace(
                recipe,
                name=name,
                lesson=lesson,
                also=(),
                passage=hands[lesson],
                copy_of=recipe.path,
            )
