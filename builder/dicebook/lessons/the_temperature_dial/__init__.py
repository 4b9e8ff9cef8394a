"""Greedy choice, temperature, top-k, top-p and beam search."""

__all__ = ["temperature", "temperature_exercises"]
