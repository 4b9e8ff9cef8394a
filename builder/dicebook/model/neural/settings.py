"""The choices made before training starts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    """The size of a transformer. `width` is a multiple of `heads`."""

    vocabulary: int
    context: int = 64
    width: int = 96
    layers: int = 3
    heads: int = 4

    @property
    def parameters(self) -> int:
        """How many dials a transformer of this shape has, without building one."""
        width = self.width
        embeddings = (self.vocabulary + self.context) * width
        norm = 2 * width
        attention = 3 * width * width + (width + 1) * width
        feed_forward = (width + 1) * 4 * width + (4 * width + 1) * width
        output = (width + 1) * self.vocabulary
        return embeddings + self.layers * (2 * norm + attention + feed_forward) + norm + output


@dataclass(frozen=True)
class TrainingSettings:
    """With the text and the seed, these decide every step of a run.

    A run lasts for `steps` or for `minutes`, and the other is None. Step sizes rise over the
    first `warm_up` steps, hold, and fall to zero over the last `cool_down` share of the run.
    """

    shape: Shape
    steps: int | None = None
    minutes: float | None = None
    batch: int = 32
    muon_step_size: float = 0.015
    adam_step_size: float = 0.015
    weight_decay: float = 0.1
    warm_up: int = 40
    cool_down: float = 0.7
    temperature: float = 0.8

    def pace(self, step: int, progress: float) -> float:
        """The share of the full step size to use for `step`, `progress` of the way through."""
        return min(1, step / self.warm_up) * min(1, (1 - progress) / self.cool_down)
