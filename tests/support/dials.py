"""Driving the sampling dials, and what Python says that they should show."""

from fractions import Fraction
from itertools import accumulate

from dicebook.kit.wording import percent
from dicebook.lessons.a_longer_memory.memory import backing_off
from dicebook.model.dials import Dials

LUCK = [(n * 0.6180339887) % 1 for n in range(1, 200)]


def turn_to(widget, temperature, k, p):
    for name, value in (("Temperature", temperature), ("Top-k", k or 11), ("Top-p", p or 100)):
        widget.get_by_role("slider", name=name).fill(str(value))
    return Dials(Fraction(temperature), k, p and Fraction(p, 100))


def shown(widget):
    cells = widget.locator(".bars").last.locator("> span").all_inner_texts()
    return dict(zip(cells[::3], cells[2::3], strict=True))


def expected(plain, dials):
    chances = {token: dials.reshape(plain).chance(token) for token in plain.tokens[:10]}
    return {
        token: (percent(chance) if chance >= 0.0005 else "tiny") if chance else "cut"
        for token, chance in chances.items()
    }


def load_luck(widget):
    widget.page.evaluate("luck => { window.queued = luck }", LUCK)
    return iter(LUCK)


def written(model, prompt, luck, limit):
    tokens = tuple(prompt)
    while len(tokens) < len(prompt) + limit:
        after = list(backing_off(model, tokens))[-1][1]
        point = next(luck) * after.total
        ends = zip(after.tokens, accumulate(after.weights.values()), strict=True)
        tokens += (next(token for token, end in ends if point < end),)
        if model.text.stops(tokens[-1]):
            return " ".join(tokens)
    return " ".join((*tokens, "…"))
