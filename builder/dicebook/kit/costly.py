"""Marks the work, such as a simulation, that a build should remember rather than run again."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

from dicebook.model.counting import Model
from dicebook.model.game import Game

P = ParamSpec("P")
T = TypeVar("T")

# Given a call's description and the call itself, returns its result. A build sets its own.
Memory = Callable[[str, Callable[[], Any]], Any]
memory: ContextVar[Memory] = ContextVar("memory", default=lambda _, call: call())


def costly(function: Callable[P, T]) -> Callable[P, T]:
    """The result must depend only on arguments that their repr describes, and must pickle."""

    @wraps(function)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> T:
        call = f"{function.__module__}.{function.__qualname__}{args!r}{kwargs!r}"
        # These reprs leave something out, so they would find another call's result.
        if any(
            isinstance(each, Model | Game) or type(each).__repr__ is object.__repr__
            for each in (*args, *kwargs.values())
        ):
            raise TypeError(f"{function.__qualname__} takes studies, texts and plain values only")
        result: T = memory.get()(call, partial(function, *args, **kwargs))
        return result

    return remembered
