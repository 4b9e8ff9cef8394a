"""A line of models, each trained on what the one before it wrote."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from random import Random

from dicebook.kit.charts import Line, Lines, line
from dicebook.kit.costly import costly
from dicebook.kit.language import N_, _
from dicebook.kit.study import Study
from dicebook.kit.tables import Data
from dicebook.lessons.whose_words.retraining import generations
from dicebook.model.sampling import LINE_LIMIT
from dicebook.model.text import Text
from dicebook.model.tokens import spell

__all__ = [
    "GENERATIONS",
    "LINE_LIMIT",
    "RECIPES",
    "RUNS",
    "RUNS_ON_THE_WEB",
    "Experiment",
    "experiment",
    "generation_data",
    "runs",
    "surviving",
    "vocabulary_line",
]

GENERATIONS = 20
RUNS = 20
RUNS_ON_THE_WEB = 5
RECIPES = {N_("Its own output only"): False, N_("Original text kept in"): True}

Lineage = Sequence[Text]


@dataclass(frozen=True)
class Experiment:
    chart: Lines
    data: Data
    alone: Fraction  # distinct tokens in the last generation, averaged over the runs
    kept: Fraction  # the same, with the original text kept in
    rare_left: Fraction  # the share still there of the least frequent tokens
    common_left: Fraction  # and of the most frequent
    rarest: int  # how often the least frequent appear in the original
    commonest: int


def runs(original: Text, keep_original: bool) -> list[Lineage]:
    lines = (generations(original, Random(seed), keep_original) for seed in range(RUNS))
    return [list(islice(each, GENERATIONS + 1)) for each in lines]


def vocabulary_line(name: str, found: Sequence[Lineage]) -> Line:
    sizes = [[text.distinct for text in generation] for generation in zip(*found, strict=True)]
    averages = (Fraction(sum(each), len(each)) for each in sizes)
    return line(name, enumerate(averages), band=((min(each), max(each)) for each in sizes))


def surviving(tokens: Sequence[str], found: Sequence[Lineage]) -> Fraction:
    left = sum(token in run[-1].counts for run in found for token in tokens)
    return Fraction(left, len(tokens) * len(found))


def generation_data(text: Text, vocabulary: Sequence[str]) -> Data:
    return {
        "distinct": text.distinct,
        "lost": [place for place, token in enumerate(vocabulary) if token not in text.counts],
        "wrote": [
            f"{spell(each[:LINE_LIMIT])} …" if len(each) > LINE_LIMIT else spell(each)
            for each in text.sequences[:3]
        ],
    }


@costly
def experiment(study: Study) -> Experiment:
    alone, kept = (runs(study.text, keep) for keep in RECIPES.values())
    lines = (
        vocabulary_line(_("Own output\nonly"), alone),
        vocabulary_line(_("Original\nkept in"), kept),
    )
    recipes = [
        {
            "name": _(name),
            "runs": [
                [generation_data(text, study.ranked) for text in run]
                for run in found[:RUNS_ON_THE_WEB]
            ],
        }
        for name, found in zip(RECIPES, (alone, kept), strict=True)
    ]
    commonest, rarest = study.count(study.words[0]), study.count(study.words[-1])
    return Experiment(
        Lines(lines, _("Generation"), _("Distinct tokens written")),
        {"vocabulary": study.ranked, "recipes": recipes},
        Fraction(lines[0].points[-1][1]),
        Fraction(lines[1].points[-1][1]),
        surviving([word for word in study.words if study.count(word) == rarest], alone),
        surviving([word for word in study.words if study.count(word) == commonest], alone),
        rarest,
        commonest,
    )
