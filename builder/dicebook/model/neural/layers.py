"""The parts of a transformer.

A layer takes an array and returns two things: its output, and a function that works backward.
Given the gradient of the output (how the loss changes with each number in it), that function
notes the gradients of the layer's own dials and returns the gradient of the input.

Arrays have one row of numbers for each character of each passage: (passages, length, width).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(eq=False)
class DialArray:
    """An array of numbers that training may turn."""

    values: Array


Gradients = dict[DialArray, Array]
Backward = Callable[[Array, Gradients], Array]
Layer = Callable[[Array], tuple[Array, Backward]]


def rows(x: Array) -> Array:
    """All the passages end to end: one large product is faster than many small ones."""
    return x.reshape(-1, x.shape[-1])


def dot(a: Array, b: Array) -> Array:
    """Multiply each row of `a` by the same row of `b` and add it up."""
    totals: Array = np.einsum("...i,...i->...", a, b)
    return totals[..., None]


def softmax(scores: Array, axis: int = -1) -> Array:
    """Turn scores into chances that add up to 1."""
    chances: Array = scores - scores.max(axis, keepdims=True)  # so that exp cannot overflow
    np.exp(chances, out=chances)
    chances /= chances.sum(axis, keepdims=True)
    return chances


@dataclass
class Embedding:
    """Swap each character for its row of numbers, and add the row for its position."""

    characters: DialArray
    positions: DialArray

    def __call__(self, passages: Array) -> tuple[Array, Backward]:
        length = passages.shape[1]

        def backward(dy: Array, gradients: Gradients) -> Array:
            present = np.unique(passages)
            uses = (present[:, None] == passages.ravel()).astype(dy.dtype)
            gradients[self.characters] = np.zeros_like(self.characters.values)
            gradients[self.characters][present] = uses @ rows(dy)
            gradients[self.positions] = np.zeros_like(self.positions.values)
            gradients[self.positions][:length] = dy.sum(axis=0)
            return np.zeros(passages.shape)  # the text is not a dial

        return self.characters.values[passages] + self.positions.values[:length], backward


@dataclass
class Linear:
    """Each output is a weighted sum of the inputs."""

    weights: DialArray
    bias: DialArray | None = None

    def __call__(self, x: Array) -> tuple[Array, Backward]:
        y = rows(x) @ self.weights.values
        if self.bias:
            y += self.bias.values

        def backward(dy: Array, gradients: Gradients) -> Array:
            gradients[self.weights] = rows(x).T @ rows(dy)
            if self.bias:
                gradients[self.bias] = rows(dy).sum(axis=0)
            dx: Array = rows(dy) @ self.weights.values.T
            return dx.reshape(x.shape)

        return y.reshape(*x.shape[:-1], -1), backward


@dataclass
class Norm:
    """Give each row a mean of 0 and a spread of 1, so that no layer shouts over the rest."""

    gain: DialArray
    bias: DialArray

    def __call__(self, x: Array) -> tuple[Array, Backward]:
        width = x.shape[-1]
        share = np.full(width, 1 / width, x.dtype)
        standard = x - dot(x, share)
        spread = np.sqrt(dot(standard, standard) / width + 1e-5)
        standard /= spread
        y = standard * self.gain.values
        y += self.bias.values

        def backward(dy: Array, gradients: Gradients) -> Array:
            gradients[self.gain] = np.einsum("ri,ri->i", rows(dy), rows(standard))
            gradients[self.bias] = rows(dy).sum(axis=0)
            dx: Array = dy * self.gain.values
            dx -= dot(dx, share)
            dx -= standard * (dot(dx, standard) / width)
            dx /= spread
            return dx

        return y, backward


def relu(x: Array) -> tuple[Array, Backward]:
    """Turn negative numbers into 0. Without a bend, many layers could do no more than one."""
    positive = x > 0
    return x * positive, lambda dy, _: dy * positive


@dataclass
class Attention:
    """Let each character collect from itself and the characters before it.

    The input holds three things for each character and head: a query (what it is looking for),
    a key (what it can be found by) and a value (what it hands over when found).
    """

    heads: int

    def split(self, x: Array) -> Array:
        """Queries, keys and values, each arranged as (passages, heads, length, numbers)."""
        return x.reshape(*x.shape[:2], 3, self.heads, -1).transpose(2, 0, 3, 1, 4)

    def shares(self, x: Array) -> Array:
        """How each character (a column) divides its attention among the others (the rows)."""
        queries, keys, _ = self.split(x)
        length, size = keys.shape[-2:]
        scores = keys @ queries.mT
        scores *= size**-0.5
        scores += np.tril(np.full((length, length), -np.inf, x.dtype), -1)  # no looking ahead
        return softmax(scores, axis=-2)

    def __call__(self, x: Array) -> tuple[Array, Backward]:
        queries, keys, values = self.split(x)
        shares = self.shares(x)
        collected = shares.mT @ values

        def backward(dy: Array, _: Gradients) -> Array:
            d_collected = dy.reshape(*dy.shape[:2], self.heads, -1).swapaxes(1, 2)
            d_scores = values @ d_collected.mT
            d_scores -= dot(d_collected, collected).mT
            d_scores *= shares
            d_scores *= keys.shape[-1] ** -0.5
            dx = np.empty(x.shape, x.dtype)
            d_queries, d_keys, d_values = self.split(dx)
            np.matmul(d_scores.mT, keys, out=d_queries)
            np.matmul(d_scores, queries, out=d_keys)
            np.matmul(shares, d_collected, out=d_values)
            return dx

        return collected.swapaxes(1, 2).reshape(*x.shape[:2], -1), backward


class Chain:
    """Run layers one after another, and work backward through them in reverse."""

    def __init__(self, *layers: Layer) -> None:
        self.layers = layers

    def __call__(self, x: Array) -> tuple[Array, Backward]:
        trail = []
        for layer in self.layers:
            x, back = layer(x)
            trail.append(back)

        def backward(dy: Array, gradients: Gradients) -> Array:
            for back in reversed(trail):
                dy = back(dy, gradients)
            return dy

        return x, backward


class Residual(Chain):
    """Add a chain's output to its input, so that it need only learn a correction."""

    def __call__(self, x: Array) -> tuple[Array, Backward]:
        correction, back = super().__call__(x)
        return x + correction, lambda dy, gradients: dy + back(dy, gradients)
