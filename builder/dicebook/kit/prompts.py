"""Continuing a prompt, and saying why not when the model has no table for it."""

from collections.abc import Iterator

from dicebook.errors import DicebookError
from dicebook.kit.values import visible
from dicebook.model.counting import Model
from dicebook.model.distribution import Distribution
from dicebook.model.options import Options
from dicebook.model.text import START, Text, Tokens
from dicebook.model.tokens import spell

# The playground shows these too.
WORDING = {
    "context": "“{tokens}”",
    "opening_context": "“{tokens}” at the start",
    "unknown": "The model has no table for {context}: “{token}” is nowhere in the training text.",
    "never_opens": (
        "The model has no table for {context}: nothing in the training text begins that way."
    ),
    "never_together": (
        "The model has no table for {context}: "
        "those {unit}s never come together, in that order, in the training text."
    ),
    "shorter_table": "Backing off uses the table for {context}.",
    "frequencies": "Backing off uses plain {unit} frequencies.",
}


def prompt_tokens(prompt: str, options: Options, text: Text) -> Tokens:
    """The prompt's unfinished last sentence, since play begins afresh after a closing mark."""
    if not prompt.strip():
        return ()
    try:
        tokens = options.tokenise(prompt).sequences[-1]
    except DicebookError:
        if options.unit == "character":
            return tuple(prompt)
        raise DicebookError(f"The prompt “{prompt}” has no {options.unit} to continue.") from None
    return () if text.stops(tokens[-1]) else tokens


def backing_off(model: Model, prompt: Tokens) -> Iterator[tuple[Tokens, Distribution | None]]:
    """Each context tried, longest first, until one has a table."""
    while (context := model.context_after(prompt)) not in model.counts:
        yield context, None
        model = model.shorter
    yield context, model.distribution(context)


def no_table(model: Model, prompt: Tokens) -> str:
    """Why the model cannot continue the prompt, and what backing off would do; or ""."""
    context = model.context_after(prompt)
    if context in model.counts:
        return ""
    unit = model.text.unit

    def quoted(tokens: Tokens) -> str:
        wording = WORDING["opening_context" if START in tokens else "context"]
        return wording.format(tokens=spell(tokens, unit))

    unknown = [token for token in context if token != START and token not in model.text.counts]
    if unknown:
        why = WORDING["unknown"].format(context=quoted(context), token=visible(unknown[-1]))
    else:
        wording = WORDING["never_opens" if START in context else "never_together"]
        why = wording.format(context=quoted(context), unit=unit)
    while model.context_after(prompt) not in model.counts:
        model = model.shorter
    shorter = model.context_after(prompt)
    instead = WORDING["shorter_table" if shorter else "frequencies"]
    return f"{why} {instead.format(context=quoted(shorter), unit=unit)}"
