"""How the training text decides the model."""

__all__ = ["collapse", "mixing", "mixing_exercises"]
