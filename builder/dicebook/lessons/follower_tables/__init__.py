"""Model 3: a table of what follows each word."""

__all__ = ["follower_exercises", "followers"]
