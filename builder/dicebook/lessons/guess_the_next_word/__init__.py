"""What a language model is: tokens, and guessing the next one."""

__all__ = ["guessing", "guessing_exercises"]
