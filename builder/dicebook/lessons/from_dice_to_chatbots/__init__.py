"""Why a bigger table fails, and how a model is coached to reply."""

__all__ = ["chatbots", "review"]
