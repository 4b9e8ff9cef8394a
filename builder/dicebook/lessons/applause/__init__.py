"""The bead rule on sentences, and what a rater's taste does to them."""

__all__ = ["applause", "applause_exercises"]
