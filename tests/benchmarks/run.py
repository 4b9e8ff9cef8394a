"""Time whole commands beside their baselines, in one run, and print a Markdown table.

    python tests/benchmarks/run.py NOVEL.txt [LONGER-NOVEL.txt ...] [--only WORD] [--repeats N]

docs/performance.md says what to install. A baseline that is missing is left out of the table.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from support.books import ROOT  # noqa: E402
from support.hosting import hosted  # noqa: E402
from support.texts import STORY  # noqa: E402

DICEBOOK = [sys.executable, "-m", "dicebook"]
CLASSROOM = ROOT / "content/texts/dragon.txt"
# The Python that has typst, mkdocs-material and Quarto's needs.
BASELINES = os.environ.get("BASELINE_PYTHON", sys.executable)
ONE_LINE = "import weasyprint; weasyprint.HTML(string='<p>Hello').write_pdf('hello.pdf')"


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0

    def __str__(self):
        return f"{self.seconds:.2f} s" + f", {self.megabytes:,.0f} MB" * bool(self.megabytes)


def once(command, cwd):
    began = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(
            list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def timed(*command, cwd=".", before=lambda: None):
    """The median time of several runs, and the most memory that any one process took."""
    costs = [(before(), once(command, cwd))[1] for _ in range(ARGS.repeats)]
    return Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))


def has(module):
    return not subprocess.run([BASELINES, "-c", f"import {module}"], capture_output=True).returncode


def emptying(*folders):
    return lambda: [shutil.rmtree(folder, ignore_errors=True) for folder in folders]


cold = emptying("cache", "out")


@cache
def quarto_book():
    once([sys.executable, HERE / "quarto_book.py", ARGS.novels[0], "quarto"], ".")
    return "quarto"


def quarto(*arguments):
    if shutil.which("quarto"):
        fresh = emptying(*([] if arguments else ["quarto/_book", "quarto/.quarto"]))
        return timed("quarto", "render", *arguments, cwd=quarto_book(), before=fresh)


def mkdocs():
    if has("material"):
        Path("mkdocs/docs").mkdir(parents=True)
        for chapter in Path(quarto_book()).glob("*.qmd"):
            shutil.copy(chapter, f"mkdocs/docs/{chapter.stem}.md")
        Path("mkdocs/mkdocs.yml").write_text("site_name: Baseline\ntheme: {name: material}\n")
        return timed(BASELINES, "-m", "mkdocs", "build", cwd="mkdocs")


def typst(novel):
    return (
        timed(BASELINES, HERE / "typst_dictionary.py", novel, "typst.pdf") if has("typst") else None
    )


@cache
def one_line_job():
    return timed(sys.executable, "-c", ONE_LINE)


@contextmanager
def browser_page():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def until_shown(change, shown):
    """The median time from a change until the browser shows it."""
    times = []
    for number in range(9):
        time.sleep(1)
        began = time.perf_counter()
        change(f"mark{number}x")
        shown(f"mark{number}x")
        times.append(time.perf_counter() - began)
    return Cost(statistics.median(times))


def saving_a_chapter():
    chapter = Path("live/content/03-word-frequency.md")
    chapter.parent.mkdir(parents=True)
    source = (ROOT / "content" / chapter.name).read_text("utf-8")
    chapter.write_text(source, "utf-8")
    command = [*DICEBOOK, "serve", "--port", "0"]
    with (
        subprocess.Popen(command, cwd="live", stderr=subprocess.PIPE, text=True) as server,
        browser_page() as page,
    ):
        try:
            page.goto(re.search(r"http\S+", server.stderr.readline())[0] + f"{chapter.stem}.html")
            return until_shown(
                lambda mark: chapter.write_text(f"{source}\n{mark}\n", "utf-8"),
                lambda mark: page.wait_for_function(
                    "m => document.body?.innerText.includes(m)", arg=mark
                ),
            )
        finally:
            server.terminate()


PASTE = """([words, title]) => {
  const { prose, text_title } = document.getElementById('studio').elements;
  [prose.value, text_title.value] = [`${title} ${words}`, title];
  prose.dispatchEvent(new Event('input', { bubbles: true }));
}"""


def typing_in_the_studio(words):
    once([*DICEBOOK, "build", "--no-pdf", "--studio", "--out", "studio"], ".")
    with hosted(Path("studio").resolve()) as site, browser_page() as page:
        page.goto(site + "studio.html")
        page.get_by_text("This is an example").wait_for(timeout=120_000)
        shows = (
            "m => document.getElementById('preview').contentDocument.body.textContent.includes(m)"
        )
        return until_shown(
            lambda mark: page.evaluate(PASTE, [words, mark]),
            lambda mark: page.wait_for_function(shows, arg=mark),
        )


CLICK_EACH_BUTTON = """() => Math.max(0, ...Array.from(
  document.querySelectorAll('.widget button'), button => {
    const began = performance.now();
    button.click();
    document.body.offsetHeight;
    return performance.now() - began;
  }))"""


def slowest_widget_button(text):
    once([*DICEBOOK, "build", "--no-pdf", "--text", text, "--out", "widgets"], ".")
    with browser_page() as page:
        pages = Path("widgets/site").resolve().glob("*.html")
        times = [(page.goto(each.as_uri()), page.evaluate(CLICK_EACH_BUTTON))[1] for each in pages]
    return Cost(max(times) / 1000)


def jobs():
    """A name, how to time it, how to time its baseline, and the largest ratio allowed."""

    def job(name, *arguments, baseline=None, target=None, **options):
        return name, lambda: timed(*DICEBOOK, *arguments, **options), baseline, target

    for novel in ARGS.novels:
        yield job(
            f"`dictionary {novel.name}`",
            "dictionary",
            novel,
            "-o",
            "d.pdf",
            baseline=lambda n=novel: typst(n),
            target=0.7,
        )
    yield job("`build`, cold", "build", before=cold, baseline=quarto, target=1 / 3)
    yield job("`build`, nothing changed", "build", baseline=mkdocs, target=1)
    yield (
        "`serve`, saving a chapter",
        saving_a_chapter,
        lambda: quarto("03.qmd", "--to", "html"),
        0.1,
    )
    yield job("`board`", "board", CLASSROOM, "-o", "b.pdf", baseline=one_line_job, target=1.75)
    for command in ("tables", "roll", "check"):
        yield job(f"`{command}`", command, CLASSROOM, baseline=one_line_job, target=0.3)
    yield job("`--help`", "--help", baseline=one_line_job, target=0.3)
    for lesson in (4, 10, 12):
        pack = ("pack", "--lesson", lesson, "--pupils", 30, "--out", "out")
        yield job(f"`pack --lesson {lesson} --pupils 30`, cold", *pack, before=cold)
    yield job(
        "`pack --lesson 4 --pupils 200`, cold",
        "pack",
        "--lesson",
        4,
        "--pupils",
        200,
        "--out",
        "out",
        before=cold,
    )
    yield (
        "Studio, a 200-word board",
        lambda: typing_in_the_studio(" ".join((STORY * 2).split()[:200])),
        None,
        None,
    )
    yield "Slowest widget button", lambda: slowest_widget_button(CLASSROOM), None, None
    for novel in ARGS.novels:
        yield job(f"`tables {novel.name} --format json`", "tables", novel, "--format", "json")
        yield job(f"`tables {novel.name} --context 8`", "tables", novel, "--context", 8)
        yield (
            f"Slowest widget button, {novel.name}",
            lambda n=novel: slowest_widget_button(n),
            None,
            None,
        )
        yield (
            f"Studio, {novel.name}",
            lambda n=novel: typing_in_the_studio(n.read_text("utf-8")),
            None,
            None,
        )
        yield job(f"`roll {novel.name}`", "roll", novel)
        yield job(f"`check {novel.name}`", "check", novel)
        yield job(f"`board {novel.name}`", "board", novel, "-o", "b.pdf")
        yield job(f"`build --text {novel.name}`, cold", "build", "--text", novel, before=cold)


def main():
    print("| Job | dicebook | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for name, measure, baseline, target in jobs():
        if ARGS.only in name:
            ours, theirs = measure(), baseline and baseline()
            ratio = ours.seconds / theirs.seconds if theirs else 0
            verdict = (
                f"{ratio:.2f} | {target:.2f}{'' if ratio <= target else ', missed'}"
                if theirs
                else "|"
            )
            print(f"| {name} | {ours} | {theirs or ''} | {verdict} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novels", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", default="", help="time only the jobs with this in their name")
    parser.add_argument("--repeats", type=int, default=3)
    ARGS = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ |= {"DICEBOOK_CACHE": f"{scratch}/cache", "QUARTO_PYTHON": BASELINES}
        main()
