"""Rules for turning dials, given their gradients. Both improve on a plain step downhill."""

import numpy as np

from dicebook.model.neural.layers import Array, DialArray
from dicebook.model.neural.settings import TrainingSettings
from dicebook.model.neural.transformer import Transformer


class Adam:
    """Step along the recent average gradient, divided by its usual size (Kingma and Ba, 2014)."""

    MEMORY = 0.9
    SIZE_MEMORY = 0.99

    def __init__(self, dials: DialArray, step_size: float) -> None:
        self.dials = dials
        self.step_size = step_size
        self.average = np.zeros_like(dials.values)
        self.square = np.zeros_like(dials.values)
        self.steps = 0

    def turn(self, gradient: Array, pace: float) -> None:
        self.steps += 1
        self.average += (1 - self.MEMORY) * (gradient - self.average)
        self.square += (1 - self.SIZE_MEMORY) * (gradient * gradient - self.square)
        # Both averages start from zero, so early on they must be scaled up.
        average = self.average / (1 - self.MEMORY**self.steps)
        size = np.sqrt(self.square / (1 - self.SIZE_MEMORY**self.steps))
        self.dials.values -= pace * self.step_size * average / (size + 1e-8)


class Muon:
    """Step about equally far in every direction that the gradient points (Jordan et al., 2024)."""

    MEMORY = 0.95

    def __init__(self, dials: DialArray, step_size: float, weight_decay: float) -> None:
        self.dials = dials
        self.step_size = step_size
        self.weight_decay = weight_decay
        self.momentum = np.zeros_like(dials.values)

    def turn(self, gradient: Array, pace: float) -> None:
        self.momentum *= self.MEMORY
        self.momentum += gradient
        direction = even_out(gradient + self.MEMORY * self.momentum)
        inputs, outputs = direction.shape
        step_size = pace * self.step_size
        self.dials.values *= 1 - step_size * self.weight_decay
        self.dials.values -= step_size * max(1, outputs / inputs) ** 0.5 * direction


def even_out(matrix: Array) -> Array:
    """Keep a matrix's directions, but bring the strength of each (its singular value) near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return even_out(matrix.T).T  # the same result from smaller products
    matrix = matrix / (float(np.linalg.norm(matrix)) + 1e-12)
    identity = np.eye(len(matrix), dtype=matrix.dtype)
    for _ in range(5):
        # Muon's published polynomial: it triples weak directions and leaves strong ones near 1.
        square = matrix @ matrix.T
        matrix = (3.4445 * identity - 4.775 * square + 2.0315 * (square @ square)) @ matrix
    return matrix


def optimisers(model: Transformer, settings: TrainingSettings) -> list[Adam | Muon]:
    """Muon suits the inner tables of weights. Adam takes embeddings, output, gains and biases."""
    return [
        Muon(dials, settings.muon_step_size, settings.weight_decay)
        if dials in model.inner_weights
        else Adam(dials, settings.adam_step_size)
        for dials in model.dials
    ]
