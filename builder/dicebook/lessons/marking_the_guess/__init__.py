"""Softmax and the loss."""

__all__ = ["marking", "marking_exercises"]
