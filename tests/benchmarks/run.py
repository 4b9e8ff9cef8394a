"""Time whole commands beside their baselines, in one run, and print a Markdown table.

    python tests/benchmarks/run.py NOVEL.txt [LONGER-NOVEL.txt ...] [--only REGEX] [--repeats N]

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
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import psutil

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))

from dicebook.kit.exercises import LEVELS  # noqa: E402
from support.books import LESSONS, ROOT  # noqa: E402
from support.hosting import hosted  # noqa: E402
from support.texts import STORY  # noqa: E402

DICEBOOK = [sys.executable, "-m", "dicebook"]
CLASSROOM = ROOT / "content/texts/dragon.txt"
# The Python that has typst, mkdocs-material and Quarto's needs.
BASELINES = os.environ.get("BASELINE_PYTHON", sys.executable)
ONE_LINE = "import weasyprint; weasyprint.HTML(string='<p>Hello').write_pdf('hello.pdf')"
BRIEF = 1  # seconds: a shorter run is noisy, so it is always repeated


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0

    def __str__(self):
        memory = f", {self.megabytes:,.0f} MB" if self.megabytes else ""
        return f"{self.seconds:.2f} s{memory}"


def held_by(process):
    """Bytes in a process and its descendants, with what they share counted once, on Linux."""
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total


def once(command, cwd):
    samples, finished = [], threading.Event()

    def sample():
        while not finished.wait(0.2):
            samples.append(held_by(child))

    began = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        child = psutil.Popen(
            list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL, stderr=errors
        )
        threading.Thread(target=sample, daemon=True).start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - began
        finished.set()
        if status:
            errors.seek(0)
            raise SystemExit(f"{command} failed:\n{errors.read().decode()}")
    return Cost(seconds, max([usage.ru_maxrss * 1024, *samples]) / 2**20)


def timed(*command, cwd=".", before=lambda: None):
    """The median time of several runs, and the most memory that all their processes took."""
    costs = []
    while len(costs) < ARGS.repeats or (len(costs) < 5 and costs[-1].seconds < BRIEF):
        before()
        costs.append(once(command, cwd))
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


@cache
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


def one_line_job():
    """Timed afresh beside each job, since a shared machine's speed drifts within a run."""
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


PASTE = """([words, mark]) => {
  const { prose, title } = document.getElementById('studio').elements;
  [prose.value, title.value] = [`${mark} ${words}`, mark];
  prose.dispatchEvent(new Event('input', { bubbles: true }));
}"""


@cache
def site_with_a_studio():
    once([*DICEBOOK, "build", "--no-pdf", "--studio", "--out", "studio"], ".")
    return Path("studio").resolve()


@contextmanager
def loaded_studio():
    with hosted(site_with_a_studio()) as site, browser_page() as page:
        page.set_default_timeout(120_000)
        page.add_init_script("window.print = () => { window.printed = true; }")
        page.goto(site + "studio.html")
        page.get_by_text("This is an example").wait_for()
        page.get_by_text("with no connection").wait_for()
        yield page


def typing_in_the_studio(words):
    with loaded_studio() as page:
        shows = "m => document.querySelector('#paper > *')?.shadowRoot.textContent.includes(m)"
        return until_shown(
            lambda mark: page.evaluate(PASTE, [words, mark]),
            lambda mark: page.wait_for_function(shows, arg=mark),
        )


def browsers_processor_time():
    children = psutil.Process().children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in children if "chrom" in each.name())


def a_set_in_the_studio(lesson):
    """From choosing the lesson, in a studio that has made nothing yet, to the print dialogue."""
    rows = (f"Ada {chr(65 + n // 26)}{chr(97 + n % 26)}ll\t{LEVELS[n % 3]}" for n in range(30))
    with loaded_studio() as page:
        page.fill("#prose", STORY)
        page.fill("#list", "\n".join(["Name\tLevel", *rows]))
        page.get_by_text("Read 30 names").wait_for()
        began = browsers_processor_time()
        page.select_option("[name=lesson]", lesson)
        page.click("#make")
        page.click('[data-file="pupils.pdf"]')
        page.wait_for_function("window.printed")
        return Cost(browsers_processor_time() - began)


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


class Job(NamedTuple):
    name: str
    measure: object
    baseline: object = None
    target: float = 0  # the largest ratio allowed


def running(*arguments, **options):
    return partial(timed, *DICEBOOK, *arguments, **options)


def unchanged_build():
    once([*DICEBOOK, "build"], ".")
    return timed(*DICEBOOK, "build")


def pack(lesson, pupils, target):
    run = running("pack", "--lesson", lesson, "--pupils", pupils, "--out", "out", before=cold)
    return Job(f"`pack --lesson {lesson} --pupils {pupils}`", run, one_line_job, target)


def against_baselines():
    quick = running("build", "--engine", "plutoprint", before=cold)
    yield Job("`build --engine plutoprint`", quick, quarto, 0.2)
    yield Job("`build`", running("build", before=cold), quarto, 0.33)
    yield Job("`build`, nothing changed", unchanged_build, mkdocs, 0.5)
    yield from (pack(lesson, 30, 5) for lesson in LESSONS)
    yield pack("follower-tables", 200, 20)
    for novel in ARGS.novels:
        run = running("dictionary", novel, "-o", "d.pdf", before=cold)
        yield Job(f"`dictionary {novel.name}`", run, partial(typst, novel), 0.7)
    chapter = partial(quarto, "03.qmd", "--to", "html")
    yield Job("`serve`, saving a chapter", saving_a_chapter, chapter, 0.1)
    yield Job("`board`", running("board", CLASSROOM, "-o", "b.pdf"), one_line_job, 1.57)
    for command in ("tables", "roll", "check"):
        yield Job(f"`{command}`", running(command, CLASSROOM), one_line_job, 0.3)
    yield Job("`--help`", running("--help"), one_line_job, 0.3)


def on_long_text(novel):
    for command, *options in (
        ("tables", "--format", "json"),
        ("tables", "--context", "8"),
        ("roll",),
        ("check",),
        ("board", "-o", "b.pdf"),
    ):
        yield Job(
            f"`{' '.join([command, novel.name, *options])}`", running(command, novel, *options)
        )
    yield Job(f"`build --text {novel.name}`", running("build", "--text", novel, before=cold))


def in_a_browser():
    words = " ".join((STORY * 2).split()[:200])
    yield Job("Studio, a 200-word board", partial(typing_in_the_studio, words))
    for novel in ARGS.novels:
        yield Job(f"Studio, {novel.name}", partial(typing_in_the_studio, novel.read_text("utf-8")))
    for lesson in LESSONS:
        name = f"Studio, processor time for a set of 30, `{lesson}`"
        yield Job(name, partial(a_set_in_the_studio, lesson), lambda: Cost(10), 1)
    for text in (CLASSROOM, *ARGS.novels):
        yield Job(f"Slowest widget button, {text.name}", partial(slowest_widget_button, text))


def jobs():
    yield from against_baselines()
    for novel in ARGS.novels:
        yield from on_long_text(novel)
    yield from in_a_browser()


def main():
    print("| Job | dicebook | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    for name, measure, baseline, target in jobs():
        if re.search(ARGS.only, name):
            ours, theirs = measure(), baseline and baseline()
            verdict = "|"
            if theirs:
                ratio = ours.seconds / theirs.seconds
                verdict = f"{ratio:.2f} | {target:g}{'' if ratio <= target else ', **missed**'}"
            print(f"| {name} | {ours} | {theirs or ''} | {verdict} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novels", nargs="+", type=lambda name: Path(name).resolve())
    parser.add_argument("--only", default="", help="time only the jobs whose names match this")
    parser.add_argument("--repeats", type=int, default=3)
    ARGS = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ |= {"DICEBOOK_CACHE": f"{scratch}/cache", "QUARTO_PYTHON": BASELINES}
        main()
