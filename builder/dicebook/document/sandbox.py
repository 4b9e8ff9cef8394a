"""Where expressions run: they can read the book's values and reach nothing else."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sized
from fractions import Fraction
from numbers import Rational
from typing import Any, ClassVar

from jinja2 import Environment, StrictUndefined, UndefinedError
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing

from dicebook.errors import nearest

TRUSTED_PACKAGES = {"builtins", "collections", "dicebook", "fractions", "jinja2"}
LARGEST = 1_000_000


class Names:
    """Values reached with a dot and found on demand. Unlike a dict, it has no `items` to clash."""

    def __init__(self, what: str, names: Collection[str], find: Callable[[str], object]) -> None:
        self._what, self._names, self._find = what, names, find

    @classmethod
    def of(cls, what: str, values: Mapping[str, object]) -> "Names":
        return cls(what, values, values.__getitem__)

    def __getattr__(self, name: str) -> object:
        if name.startswith("_") or name not in self:
            raise AttributeError(name)
        return self._find(name)

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __dir__(self) -> Iterable[str]:
        return self._names

    def __repr__(self) -> str:
        return self._what


def lacking(owner: object, name: str) -> str:
    """That a value has nothing of this name, with the nearest thing that it does have."""
    known = owner if isinstance(owner, Mapping) else dir(owner)
    hint = nearest(name, (str(each) for each in known if not str(each).startswith("_")))
    what = owner if isinstance(owner, Names) else f"This {type(owner).__name__}"
    return f"{what} has no '{name}'. {hint}"


class Unknown(StrictUndefined):
    """A name that does not exist. Using it is an error that offers the nearest real one."""

    __slots__ = ()

    def __init__(
        self,
        hint: str | None = None,
        obj: Any = missing,
        name: Any = None,
        exc: Any = UndefinedError,
    ) -> None:
        def explained(_: str) -> Any:
            return exc(lacking(obj, str(name)))

        raised: Any = exc if hint or obj is missing else explained
        super().__init__(hint, obj, name, raised)


def is_trusted(obj: object) -> bool:
    """Not the build's own objects or Jinja's environment, which can write files and load code."""
    module = type(obj).__module__
    powerful = module.startswith("dicebook.build.") or isinstance(obj, Environment)
    return module.partition(".")[0] in TRUSTED_PACKAGES and not powerful


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "/"})
    _verdicts: ClassVar[dict[tuple[type, str], bool]] = {}

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # The verdict depends only on the type and the name, and is slow to reach.
        asked = type(obj), attr
        if asked not in self._verdicts:
            self._verdicts[asked] = is_trusted(obj) and super().is_safe_attribute(obj, attr, value)
        return self._verdicts[asked]

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:  # so that a key called "items" is found too
            return obj[attribute]
        return super().getattr(obj, attribute)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "/" and isinstance(left, Rational) and isinstance(right, Rational):
            return Fraction(left, right)  # chances stay exact until they are printed
        if operator == "**" and isinstance(left, Rational) and isinstance(right, Rational):
            bits = max(abs(int(left.numerator)), int(left.denominator)).bit_length()
            if bits * abs(float(right)) > LARGEST:
                raise SecurityError("This power is too large.")
        if operator == "*":
            for repeated, count in ((left, right), (right, left)):
                if isinstance(repeated, Sized) and len(repeated) * count > LARGEST:
                    raise SecurityError("This repeats too many times.")
        return super().call_binop(context, operator, left, right)
