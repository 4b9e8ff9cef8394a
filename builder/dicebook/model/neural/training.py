"""The training loop: guess, mark, work backward, turn the dials."""

from concurrent.futures import Executor

import numpy as np

from dicebook.model.neural.corpus import Corpus
from dicebook.model.neural.optimiser import Adam, Muon, optimisers
from dicebook.model.neural.settings import TrainingSettings
from dicebook.model.neural.transformer import Transformer

PASSAGES_AT_ONCE = 16  # few enough to stay in the processor's cache


class Trainer:
    """The work is shared between threads in a fixed way, so their timing changes no result."""

    def __init__(
        self, corpus: Corpus, settings: TrainingSettings, seed: int, threads: Executor
    ) -> None:
        self.corpus = corpus
        self.settings = settings
        self.threads = threads
        # Unlike NumPy's newer generators, RandomState promises the same numbers in every version.
        self.random = np.random.RandomState(seed)
        self.model = Transformer(settings.shape, self.random)
        self.optimisers = optimisers(self.model, settings)
        self.steps = 0

    def step(self, progress: float) -> None:
        """Learn from one batch. `progress` is the share of the run that has already gone."""
        self.steps += 1
        pace = self.settings.pace(self.steps, progress)
        batch = self.corpus.batch(self.settings.batch, self.settings.shape.context, self.random)
        first, second = self.threads.map(self.model.gradients, np.array_split(batch, 2))

        def turn(optimiser: Adam | Muon) -> None:
            optimiser.turn((first[optimiser.dials] + second[optimiser.dials]) / 2, pace)

        list(self.threads.map(turn, self.optimisers))

    def loss(self, part: range, limit: int | None = None) -> float:
        """The mean loss on a part of the text: all of it, or `limit` passages from it."""
        passages, marked = self.corpus.exam(part, self.settings.shape.context, limit)
        groups = np.array_split(passages, 1 + len(passages) // PASSAGES_AT_ONCE)
        losses = np.concatenate(list(self.threads.map(self.model.losses, groups)))
        return float(losses[marked].mean(dtype=np.float64))
