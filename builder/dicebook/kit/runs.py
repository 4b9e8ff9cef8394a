"""A training run as the book sees it."""

from dataclasses import dataclass
from hashlib import sha256

from dicebook.kit.study import Study
from dicebook.model.neural.record import Record


@dataclass(frozen=True, repr=False)
class Run:
    record: Record
    study: Study  # the text that it was trained on, by character

    def __repr__(self) -> str:
        return f"Run({sha256(repr(self.record).encode()).hexdigest()}, {self.study!r})"
