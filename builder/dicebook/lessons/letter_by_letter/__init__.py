"""Letter pairs, small samples and word pieces."""

__all__ = ["letter_exercises", "letters", "merging"]
