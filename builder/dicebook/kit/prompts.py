"""Continuing a prompt, and saying why not when the model has no table for it."""

from collections.abc import Iterator

from dicebook.errors import DicebookError
from dicebook.kit.language import N_, _, filled
from dicebook.kit.values import visible
from dicebook.model.counting import Model
from dicebook.model.distribution import Distribution
from dicebook.model.options import Options
from dicebook.model.text import START, Text, Tokens, Unit
from dicebook.model.tokens import spell

WORDING = {
    "unknown": N_(
        "The model has no table for “{context}”: “{token}” is nowhere in the training text."
    ),
    "unknown_opening": N_(
        "The model has no table for “{context}” at the start: "
        "“{token}” is nowhere in the training text."
    ),
    "unseen_opening": N_(
        "The model has no table for “{context}” at the start: "
        "nothing in the training text begins that way."
    ),
    "shorter_table": N_("Backing off uses the table for “{context}”."),
}
UNSEEN = {
    "word": N_(
        "The model has no table for “{context}”: "
        "those words never come together, in that order, in the training text."
    ),
    "letter": N_(
        "The model has no table for “{context}”: "
        "those letters never come together, in that order, in the training text."
    ),
    "character": N_(
        "The model has no table for “{context}”: "
        "those characters never come together, in that order, in the training text."
    ),
}
FREQUENCIES = {
    "word": N_("Backing off uses plain word frequencies."),
    "letter": N_("Backing off uses plain letter frequencies."),
    "character": N_("Backing off uses plain character frequencies."),
}


def wording(unit: Unit) -> dict[str, str]:
    """In the page's language, with the gaps left open, since the playground shows these too."""
    english = WORDING | {"unseen": UNSEEN[unit], "frequencies": FREQUENCIES[unit]}
    return {case: _(message) for case, message in english.items()}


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
    tried = [context for context, _table in backing_off(model, prompt)]
    if len(tried) == 1:
        return ""
    context, shorter, unit = tried[0], tried[-1], model.text.unit
    says, gaps = wording(unit), {"context": spell(context, unit)}
    unknown = [token for token in context if token != START and token not in model.text.counts]
    if unknown:
        why = says["unknown_opening" if START in context else "unknown"]
        gaps["token"] = visible(unknown[-1])
    else:
        why = says["unseen_opening" if START in context else "unseen"]
    # A context that holds START has a table only if the longer ones do, so `shorter` never does.
    instead = says["shorter_table" if shorter else "frequencies"]
    return f"{filled(why, gaps)} {filled(instead, {'context': spell(shorter, unit)})}"
