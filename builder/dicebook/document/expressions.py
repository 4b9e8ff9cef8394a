"""Compiling and running the Jinja expressions in a chapter."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from jinja2 import DictLoader, Template, TemplateSyntaxError, Undefined, nodes
from jinja2.bccache import Bucket, BytecodeCache

from dicebook.document.sandbox import Sandbox, Unknown
from dicebook.errors import nearest
from dicebook.kit.exercises import Answer

# These would make markup, or round or choose in another way than the book does.
BARRED = ("safe", "e", "escape", "forceescape", "tojson", "xmlattr", "urlize", "round", "random")
# With these an author asks whether something exists.
ASKING = ("defined", "undefined", "default", "d")


class Use(NamedTuple):
    """A name that an expression needs, and any part of it that follows a dot."""

    name: str
    part: str = ""


class Compiled(NamedTuple):
    """What is known of an expression before it runs."""

    bytecode: bytes = b""
    uses: tuple[Use, ...] = ()
    drawings: tuple[str, ...] = ()
    fault: str = ""


class Bytecodes(BytecodeCache):
    """By each expression's name. They are cached a file at a time."""

    def __init__(self) -> None:
        self.held: dict[str, bytes] = {}

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return name

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self.held.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.held[bucket.key] = bucket.bytecode_to_string()


@cache
def name_for(source: str) -> str:
    """Jinja writes a template's name into its code unquoted, so the source cannot serve as one."""
    return sha256(source.encode()).hexdigest()[:24]


def as_template(source: str) -> str:
    return f"{{% set result = ({source}) %}}"


class Expressions(Sandbox):
    """The sandbox for chapters. Unlike the theme, they cannot look inside an answer."""

    def __init__(self, filters: Mapping[str, Callable[..., Any]]) -> None:
        self.bytecodes, self.sources = Bytecodes(), dict[str, str]()
        super().__init__(
            loader=DictLoader(self.sources),
            bytecode_cache=self.bytecodes,
            cache_size=-1,
            auto_reload=False,
            undefined=Unknown,
            optimized=False,
        )
        for name in BARRED:
            del self.filters[name]
        del self.globals["lipsum"]
        self.filters.update(filters)

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return not isinstance(obj, Answer) and super().is_safe_attribute(obj, attr, value)

    def template_for(self, source: str) -> Template:
        if (name := name_for(source)) not in self.sources:
            self.sources[name] = as_template(source)
        return self.get_template(name)

    def preload(self, code: Mapping[str, Compiled]) -> None:
        self.bytecodes.held |= {name_for(source): each.bytecode for source, each in code.items()}

    def compiled(self, source: str) -> Compiled:
        try:
            tree = self.parse(as_template(source))
            if fault := next(self.faults_in(tree), ""):
                raise TemplateSyntaxError(fault, 1)
            self.template_for(source)
        except TemplateSyntaxError as error:
            return Compiled(fault=f"This cannot be read: {error.message}")
        except (RecursionError, SyntaxError):
            return Compiled(fault="This cannot be read: it is nested too deeply.")
        return Compiled(
            self.bytecodes.held[name_for(source)], tuple(uses(tree)), tuple(drawings(tree))
        )

    def faults_in(self, tree: nodes.Template) -> Iterator[str]:
        """Jinja itself says nothing of an unknown filter or test until it has to run it."""
        if len(tree.body) != 1:
            yield "write one expression here."
        for each in tree.find_all(nodes.Filter):
            if each.name not in self.filters:
                hint = (
                    "Use |decimal(2)." if each.name == "round" else nearest(each.name, self.filters)
                )
                yield f"No filter named '{each.name}'. {hint}"
        for test in tree.find_all(nodes.Test):
            if test.name not in self.tests:
                yield f"No test named '{test.name}'. {nearest(test.name, self.tests)}"

    def evaluate(self, source: str, scope: dict[str, object]) -> object:
        if source in scope:
            return scope[source]
        value = vars(self.template_for(source).make_module(scope))["result"]
        # An Unknown raises its error here. "a" if b, with no else, gives nothing.
        return str(value) if isinstance(value, Undefined) else value


def uses(tree: nodes.Node) -> Iterator[Use]:
    asked = [each.node for each in tree.find_all(nodes.Test) if each.name in ASKING]
    asked += [
        each.node for each in tree.find_all(nodes.Filter) if each.name in ASKING and each.node
    ]
    for name in tree.find_all(nodes.Name):
        if name.ctx == "load" and name not in asked:
            yield Use(name.name)
    for dot in tree.find_all(nodes.Getattr):
        if isinstance(dot.node, nodes.Name) and dot not in asked and dot.node not in asked:
            yield Use(dot.node.name, dot.attr)


def drawings(tree: nodes.Node) -> Iterator[str]:
    """Those that it names outright."""
    for call in tree.find_all(nodes.Call):
        match call:
            case nodes.Call(
                node=nodes.Name(name="drawing"), args=[nodes.Const(value=str(name)), *_]
            ):
                yield name
