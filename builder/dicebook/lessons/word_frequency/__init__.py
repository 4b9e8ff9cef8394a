"""Model 2: from counts to shares to faces."""

__all__ = ["frequency", "frequency_exercises"]
