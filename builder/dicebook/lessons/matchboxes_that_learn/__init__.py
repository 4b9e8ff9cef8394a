"""MENACE, and a machine small enough for a pencil."""

__all__ = ["grids", "matchbox_exercises", "matchboxes", "pencil"]
