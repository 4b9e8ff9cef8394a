"""What lessons share: studies, values, cards, boards, draws and wording."""

__all__ = ["playground", "rolling", "support"]
