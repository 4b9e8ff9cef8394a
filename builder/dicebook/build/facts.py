"""The outside facts with their sources, and the curriculum standards."""

from dicebook.build.project import Project
from dicebook.document.inputs import Tables
from dicebook.document.problems import Problems
from dicebook.document.tomlfile import line_of, read_toml
from dicebook.errors import nearest

FACTS = "content/facts.toml"
CURRICULUM = "content/curriculum.toml"


def read_facts(project: Project) -> tuple[Tables, Tables]:
    problems, written = Problems(), project.read(FACTS)
    report = problems.within(FACTS)
    tables = read_toml(written, report)
    facts, sources = tables.get("facts", {}), tables.get("sources", {})
    wanted = (("facts", facts, {"value", "source"}), ("sources", sources, {"author", "title"}))
    for kind, entries, keys in wanted:
        for key, entry in entries.items():
            fault = ""
            if not isinstance(entry, dict) or keys - entry.keys():
                fault = f"[{kind}.{key}] needs {' and '.join(sorted(keys))}."
            elif kind == "facts" and (source := str(entry["source"])) not in sources:
                fault = f"There is no source called '{source}'. {nearest(source, sources)}"
            if fault:
                report(line_of(written, f"{kind}.{key}"), fault)
    problems.check()
    return facts, sources


def read_standards(project: Project) -> Tables:
    problems = Problems()
    tables = read_toml(project.read(CURRICULUM), problems.within(CURRICULUM))
    problems.check()
    standards: Tables = tables.get("standards", {})
    return standards
