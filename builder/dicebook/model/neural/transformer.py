"""The layers put together: characters in, a score for every possible next character out."""

import numpy as np

from dicebook.model.neural.layers import (
    Array,
    Attention,
    Chain,
    DialArray,
    Embedding,
    Gradients,
    Linear,
    Norm,
    Residual,
    relu,
    rows,
    softmax,
)
from dicebook.model.neural.settings import Shape


class Transformer:
    """Characters are numbered from 0, and `passages` is an array with one passage to a row."""

    def __init__(self, shape: Shape, random: np.random.RandomState) -> None:
        self.shape = shape
        self.dials: list[DialArray] = []
        width = shape.width

        def dials(values: Array) -> DialArray:
            self.dials.append(DialArray(values.astype(np.float32)))
            return self.dials[-1]

        def linear(inputs: int, outputs: int, spread: float = 1, bias: bool = True) -> Linear:
            weights = dials(random.normal(0, spread / inputs**0.5, (inputs, outputs)))
            return Linear(weights, dials(np.zeros(outputs)) if bias else None)

        def norm() -> Norm:
            return Norm(dials(np.ones(width)), dials(np.zeros(width)))

        self.embedding = Embedding(
            characters=dials(random.normal(0, 0.1, (shape.vocabulary, width))),
            positions=dials(random.normal(0, 0.1, (shape.context, width))),
        )
        self.blocks: list[Residual] = []
        for _ in range(shape.layers):
            look_back = Residual(
                norm(),
                linear(width, 3 * width, bias=False),
                Attention(shape.heads),
                linear(width, width, spread=0.1),
            )
            feed_forward = Residual(
                norm(), linear(width, 4 * width), relu, linear(4 * width, width, spread=0.1)
            )
            self.blocks += [look_back, feed_forward]
        # Tiny weights give nearly equal scores, so the untrained model guesses blindly.
        output = linear(width, shape.vocabulary, spread=0.02)
        self.network = Chain(self.embedding, *self.blocks, norm(), output)

    @property
    def parameters(self) -> int:
        return sum(dials.values.size for dials in self.dials)

    @property
    def inner_weights(self) -> list[DialArray]:
        layers = [layer for block in self.blocks for layer in block.layers]
        return [layer.weights for layer in layers if isinstance(layer, Linear)]

    def scores(self, passages: Array) -> Array:
        """At each position, a score for every character that might come next."""
        x = passages
        for layer in self.network.layers:
            x = layer(x)[0]
        return x

    def losses(self, passages: Array) -> Array:
        """The loss on each character but the first: minus the log of the chance it was given."""
        scores = self.scores(passages[:, :-1])
        scores -= scores.max(axis=-1, keepdims=True)
        right = np.take_along_axis(scores, passages[:, 1:, None], axis=-1)[..., 0]
        losses: Array = np.log(np.exp(scores).sum(axis=-1)) - right
        return losses

    def gradients(self, passages: Array) -> Gradients:
        """How the mean loss changes with every dial."""
        scores, backward = self.network(passages[:, :-1])
        answers = passages[:, 1:].ravel()  # the text shifted by one is the answer key
        # A score's gradient is the chance it gave, less 1 if it was the right answer.
        errors = softmax(rows(scores))
        errors[np.arange(len(answers)), answers] -= 1
        errors /= len(answers)
        gradients: Gradients = {}
        backward(errors.reshape(scores.shape), gradients)
        return gradients

    def attention(self, passage: Array) -> Array:
        """Shares of attention, arranged as (layer, head, character looking, character seen)."""
        shares = []
        x, _ = self.embedding(passage[None])
        for block in self.blocks:
            inner = x
            for layer in block.layers:
                if isinstance(layer, Attention):
                    shares.append(layer.shares(inner)[0].mT)
                inner, _ = layer(inner)
            x = x + inner
        return np.array(shares)

    def write(self, prompt: list[int], rolls: Array, temperature: float) -> list[int]:
        """Continue the prompt, with one character for each roll between 0 and 1."""
        written = list(prompt)
        for roll in rolls:
            scores = self.scores(np.array([written[-self.shape.context :]]))[0, -1]
            boundaries = softmax(scores / temperature).cumsum()[:-1]
            written.append(int(np.searchsorted(boundaries, roll, side="right")))
        return written[len(prompt) :]
