"""Wording that is written into code outside the catalogue, found without running the code."""

import ast
import re

from jinja2 import Environment, nodes

MESSAGES = {"_", "N_", "ngettext", "pgettext", "phrase", "nphrase"}
# A capitalised word, or a word beside a space. A lone word in lower case is usually a name.
WORDY = re.compile(r"\b[A-Z][a-z]+\b|[A-Za-z]{2} | [A-Za-z]{2}")


def in_python(source):
    """Docstrings, annotations and errors are for programmers and the command line.

    A literal that is also marked with N_, or is a key, is a name that is translated elsewhere.
    """
    tree = ast.parse(source)
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id="N_"), args=[ast.Constant(value=name)]):
                names.add(name)
            case ast.Dict(keys=keys, values=[ast.Call(func=ast.Name(id="pgettext" | "_")), *_]):
                names.update(key.value for key in keys if isinstance(key, ast.Constant))

    def within(node):
        match node:
            case ast.Raise() | ast.Assert() | ast.Expr(value=ast.Constant()):
                return
            case ast.Compare() | ast.FunctionDef(name="__repr__"):
                return
            case ast.Call(func=ast.Name(id="Study" | "DicebookError")):  # or a training text
                return
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                return
            case ast.Call(func=ast.Name(id=name)) if name in MESSAGES:
                children = [each for each in node.args if not isinstance(each, ast.Constant)]
                children += node.keywords
            case ast.Constant(value=str(text)):
                yield from [text] if WORDY.search(text) else []
                return
            case ast.FormattedValue(format_spec=ast.JoinedStr() as spec) if re.search(
                r"[,%]|\..*[fg]", ast.unparse(spec)[2:]
            ):
                yield ast.unparse(node)
                return
            case _:
                types = getattr(node, "annotation", None), getattr(node, "returns", None)
                children = [each for each in ast.iter_child_nodes(node) if each not in types]
        for child in children:
            yield from within(child)

    return [each for each in within(tree) if each not in names]


def in_template(source):
    tree = Environment().parse(source)
    markup = " ".join(each.data for each in tree.find_all(nodes.TemplateData))
    spoken = re.findall(r'\b(?:alt|title|placeholder|aria-label)="([^"]*)"', markup)
    text = re.sub(
        r"(?s)<(style|code)>.*?</\1>|<[^>]*>|&\w+;|\b[a-z-]+: (?:pt|em|px)\b", "\n", markup
    )
    calls = (
        call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", "") in MESSAGES
    )
    marked = {id(argument) for call in calls for argument in call.args}
    literals = (each.value for each in tree.find_all(nodes.Const) if id(each) not in marked)
    literals = (each for each in literals if isinstance(each, str))
    shown = [
        line.strip() for line in [*spoken, *text.split("\n")] if re.search("[A-Za-z]{2}", line)
    ]
    return shown + [each for each in literals if re.search(r"\b[A-Z][a-z]|[a-z] [a-z]", each)]


SCRIPT = re.compile(
    r"""//[^\n]*|/\*.*?\*/
    |(?<=[(,=:?&|!])\s*/(?![/*])(?:\\.|\[(?:\\.|[^\]])*\]|[^/\n])+/  # a regular expression
    |(?P<unread>(?:class:|style:|\.key\ ===|String\.raw)[^"`,]*)?
     (?P<string>"(?:\\.|[^"])*"|`(?:\$\{[^}]*\}|[^`])*`)
    |(?P<caller>\w*)(?P<opening>[(\[{])
    |(?P<closing>[)\]}])""",
    re.S | re.X,
)


def in_script(source):
    """Classes, styles, selectors and the names of keys are not read."""
    found, callers = [], [""]
    for token in SCRIPT.finditer(source.replace('"use strict"', "")):
        if token["opening"]:
            callers.append(token["caller"])
        elif token["closing"]:
            callers.pop()
        elif token["string"] and not token["unread"] and callers[-1] not in MESSAGES:
            text = re.sub(r"\$\{[^}]*\}", "0", token["string"][1:-1])
            selects = re.match("querySelector|closest|matches|runPython", callers[-1])
            if WORDY.search(text) and not selects:
                found.append(text)
    assert callers == [""], "the script was misread"
    return found
