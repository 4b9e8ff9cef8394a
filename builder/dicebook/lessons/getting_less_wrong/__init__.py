"""A real training run, from outside and from inside."""

__all__ = ["insides", "network", "network_exercises"]
