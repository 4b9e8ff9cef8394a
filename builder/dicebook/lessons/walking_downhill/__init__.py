"""Gradient descent, from one dial to a whole table."""

__all__ = ["downhill", "downhill_exercises"]
