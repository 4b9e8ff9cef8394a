"""A pytest plugin that fails a run of the whole suite if a written test was not collected."""

import ast
from collections import Counter, defaultdict

import pytest

SEARCHED = ("tests", "builder")


def written_tests(node, within=""):
    """The dotted name of every function that is named as a test, however it is nested."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if child.name.startswith("test_") or child.name == "test":
                yield within + child.name
            yield from written_tests(child, f"{within}{child.name}.")
        else:
            yield from written_tests(child, within)


def absences(root, items):
    collected = defaultdict(set)
    for item in items:
        collected[item.path].add(item.getmodpath().partition("[")[0])
    for path in sorted(path for folder in SEARCHED for path in (root / folder).rglob("*.py")):
        file = path.relative_to(root).as_posix()
        written = Counter(written_tests(ast.parse(path.read_bytes(), file)))
        if path.name.startswith("test_") and not written and not collected[path]:
            yield f"{file} holds no tests"
        for name, times in written.items():
            if name not in collected[path]:
                yield f"{file}: {name} is not collected"
            elif times > 1:
                yield f"{file}: {times} tests are called {name}, and only the last is run"


def is_whole_suite(config):
    # Only the command line may narrow a run. A setting that does so is a fault to report.
    typed = map(str, config.invocation_params.args)
    narrowed = any(word.startswith(("--ignore", "--lf", "--last-failed")) for word in typed)
    return config.args_source is not config.ArgsSource.ARGS and not narrowed


@pytest.hookimpl(wrapper=True, tryfirst=True)  # before -k and -m take tests away
def pytest_collection_modifyitems(config, items):
    if is_whole_suite(config) and (missing := "\n".join(absences(config.rootpath, items))):
        report = pytest.CollectReport("tests left out", "failed", missing, [])
        config.hook.pytest_collectreport(report=report)
    return (yield)
