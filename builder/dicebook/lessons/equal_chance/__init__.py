"""Model 1, and how to get equal chances from dice."""

__all__ = ["equal", "equal_exercises"]
