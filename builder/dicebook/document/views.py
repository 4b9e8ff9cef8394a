"""Views of one tree: the pupil's, the marker's, and its bare words."""

from collections.abc import Iterable
from fractions import Fraction

from dicebook.document.tree import Child, Node, walk
from dicebook.lessons import values
from dicebook.lessons.codes import spelt_out
from dicebook.lessons.exercises import Answer, answers_in, concealed
from dicebook.lessons.wording import fraction

USUAL_LINES = 2


def for_pupils(children: Iterable[Child]) -> list[Child]:
    """The tree with every answer taken out, and room to write put in its place."""
    view: list[Child] = []
    for child in children:
        if isinstance(child, str):
            view.append(child)
        elif child.kind == "answer":
            lines = int(child.attrs["lines"] or USUAL_LINES)
            view.append(Node("lines", child.line, attrs={"lines": lines}))
        elif child.kind == "value":
            view.append(child.holding((), value=concealed(child.attrs["value"])))
        elif child.kind != "working":
            view.append(child.holding(for_pupils(child.children)))
    return view


def answers_only(exercise: Node) -> list[Child]:
    """An exercise's answers and working, without its wording."""
    found: list[Child] = []
    inline: list[object] = []
    for node in walk(exercise.without("answer", "working"), "value"):
        value = node.attrs["value"]
        if isinstance(value, values.Block):
            found += [node] * bool(answers_in(value))
        else:
            inline += answers_in(value)
    if inline:
        together = Node("value", exercise.line, attrs={"value": values.joined(inline, "; ")})
        found.insert(0, Node("tag", exercise.line, [together], {"tag": "p", "html": {}}))
    return [*found, *exercise.only("answer", "working")]


def marks(exercise: Node) -> str:
    """An exercise's computed answers in order, for a marking grid."""
    nodes = walk(exercise.without("answer", "working"), "value")
    answers = (answer for node in nodes for answer in answers_in(node.attrs["value"]))
    return " | ".join(spoken(answer) for answer in answers if not is_a_reason(answer))


def is_a_reason(answer: Answer) -> bool:
    """Prose, which a pupil will word in their own way."""
    return answer.room == "line" and type(answer.value) is str and answer.value.endswith(".")


def spoken(value: object) -> str:
    """An inline value as plain text."""
    match value:
        case values.Word() | values.Sentence() | values.Faces():
            return value.label
        case values.Phrase():
            return "".join(map(spoken, value.parts))
        case values.Strong() | Answer():
            return spoken(value.value)
        case int():
            return f"{value:,}".replace("-", "−")
        case Fraction():
            return spoken(value.numerator) if value.denominator == 1 else fraction(value)
        case str():
            return value
    return ""


def contents(children: Iterable[Child]) -> str:
    """All the wording, values and answers, however the lines were wrapped."""

    def pieces(child: Child) -> str:
        if isinstance(child, str):
            return child
        if child.kind == "value":
            return spelt_out(child.attrs["value"])
        if child.kind == "reference":  # its wording depends on which lessons are built
            return str(child.attrs["key"])
        return f" {contents(child.children)} "

    return " ".join("".join(map(pieces, children)).split())


def plain_text(children: Iterable[Child]) -> str:
    def pieces(child: Child) -> str:
        if isinstance(child, str):
            return child
        inside = spoken(child.attrs.get("value")) or "".join(map(pieces, child.children))
        inline = child.kind in ("value", "term", "reference") or child.tag in ("em", "strong", "a")
        return inside if inline else f" {inside} "

    return " ".join("".join(map(pieces, children)).split())
