"""Longer contexts, backing off and quotation."""

__all__ = ["memory", "memory_exercises"]
