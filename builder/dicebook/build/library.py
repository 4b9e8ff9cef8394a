"""The texts, training records and facts that a book is computed from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from dicebook.build.cache import digest
from dicebook.build.project import Project
from dicebook.build.settings import FILE, RUNS, TEXTS, Settings
from dicebook.build.studies import study_of
from dicebook.document.documents import Materials
from dicebook.document.problems import BookError, Problem, Problems
from dicebook.document.tomlfile import line_of, read_toml
from dicebook.errors import DicebookError, nearest
from dicebook.lessons.costly import costly
from dicebook.lessons.runs import Run
from dicebook.lessons.study import Study
from dicebook.model.neural.record import Record
from dicebook.model.options import Options


@costly
def checked_record(path: Path, contents: str, study: Study, source: Path) -> Record:
    """`contents` is the file's hash, so that a changed record is read again."""
    from dicebook.build.records import read_record

    return read_record(path, study.text, source)


@dataclass(frozen=True)
class Library:
    project: Project
    settings: Settings
    chosen: Path | None = None  # a text named on the command line

    def find(self, name: str, key: str, table: str = "") -> Path:
        if found := self.project.find(name):
            return found
        files = (each.removeprefix("content/") for each in self.project.files)
        hint = nearest(name, (each for each in files if each.endswith(Path(name).suffix)))
        line = line_of(self.settings.source, key, table)
        raise BookError(str(Problem(FILE, line, f"There is no file '{name}' in content/. {hint}")))

    @cached_property
    def text_path(self) -> Path:
        return self.chosen or self.find(self.settings.text, "text")

    @cached_property
    def text_paths(self) -> dict[str, Path]:
        named = TEXTS | dict(self.settings.texts)
        return {key: self.find(name, key, "texts") for key, name in named.items()}

    @property
    def sources(self) -> list[Path]:
        """Every text and record that the settings name."""
        runs = self.settings.runs.items()
        records = [self.find(name, key, "runs") for key, run in runs for name in run.values()]
        return [
            path
            for path in (self.text_path, *self.text_paths.values(), *records)
            if path != Path("-")
        ]

    @cached_property
    def lesson_options(self) -> Options:
        """Each chapter sets the rest for itself, since they are what it teaches."""
        options = self.settings.options
        return Options(
            split=options.split,
            punctuation=options.punctuation,
            dice=options.dice,
            language=options.language,
        )

    @cached_property
    def text(self) -> Study:
        title = "" if self.chosen else self.settings.text_title
        study = study_of(self.text_path, self.lesson_options, title, self.settings.encoding)
        try:
            _ = study.text
        except DicebookError as error:
            raise DicebookError(f"{self.text_path}: {error}") from None
        return study

    def run(self, key: str, files: Mapping[str, str]) -> Run:
        text, record = (self.find(files[part], key, "runs") for part in ("text", "record"))
        study = study_of(text, Options(unit="character"), encoding=self.settings.encoding)
        return Run(checked_record(record, digest(record), study, text), study)

    def toml(self, name: str, problems: Problems) -> dict[str, Any]:
        return read_toml(self.project.read(name), problems.within(name))

    def facts(self, problems: Problems) -> tuple[dict[str, Any], dict[str, Any]]:
        """The outside facts and their sources."""
        name = "content/facts.toml"
        written = self.toml(name, problems)
        facts, sources = written.get("facts", {}), written.get("sources", {})
        wanted = (("facts", facts, {"value", "source"}), ("sources", sources, {"author", "title"}))
        for kind, entries, keys in wanted:
            for key, entry in entries.items():
                fault = ""
                if not isinstance(entry, dict) or keys - entry.keys():
                    fault = f"[{kind}.{key}] needs {' and '.join(sorted(keys))}."
                elif kind == "facts" and (source := str(entry["source"])) not in sources:
                    fault = f"There is no source called '{source}'. {nearest(source, sources)}"
                if fault:
                    problems.within(name)(line_of(self.project.read(name), f"{kind}.{key}"), fault)
        problems.check()
        return facts, sources

    def materials(self, facts: Mapping[str, Any]) -> Materials:
        def once(load: Callable[..., Any], *arguments: object) -> Callable[[], Any]:
            return cache(partial(load, *arguments))

        # The bundled texts are written for the usual way of splitting.
        options = replace(Options(), dice=self.lesson_options.dice)
        return Materials(
            self.text,
            {
                key: once(study_of, path, options, "", self.settings.encoding)
                for key, path in self.text_paths.items()
            },
            {
                key: once(self.run, key, run)
                for key, run in (RUNS | dict(self.settings.runs)).items()
            },
            facts,
            self.settings.seed,
            self.settings.level,
        )
