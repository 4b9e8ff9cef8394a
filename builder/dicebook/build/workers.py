"""Running what the cache does not have, in a pool of processes, longest first."""

import gc
import os
import signal
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor
from concurrent.futures import wait as wait_for
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import parent_process
from multiprocessing.connection import wait
from typing import TypeVar

from dicebook.build.cache import Cache
from dicebook.errors import DicebookError

Name = TypeVar("Name")
Result = TypeVar("Result")
MOST_WORKERS = 8

# Told what is being done, how many are finished, and how many there are.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Job:
    key: str  # a hash of everything that the result depends on
    work: Callable[[], bytes]
    size: int = 0


@dataclass
class Workers:
    cache: Cache
    progress: Progress
    alone: bool = False  # start no processes
    count: int = 1
    pool: ProcessPoolExecutor | None = None
    begun: dict[str, Future[bytes]] = field(default_factory=dict)  # by key

    def run(self, doing: str, jobs: Mapping[Name, Job]) -> dict[Name, bytes]:
        results = dict(self.as_done(doing, jobs))
        return {name: results[name] for name in jobs}

    def as_done(self, doing: str, jobs: Mapping[Name, Job]) -> Iterator[tuple[Name, bytes]]:
        """Each result as soon as it is ready."""
        names = defaultdict[str, list[Name]](list)
        for name, job in jobs.items():
            names[job.key].append(name)
        misses = []
        for key, alike in names.items():
            if (data := self.cache.get(key)) is None:
                misses.append(jobs[alike[0]])
            else:
                yield from ((name, data) for name in alike)
        if misses:
            self.progress(doing, 0, len(misses))
        for done, (job, data) in enumerate(self._finished(longest_first(misses)), 1):
            self.cache.put(job.key, data)
            self.progress(doing, done, len(misses))
            yield from ((name, data) for name in names[job.key])

    @property
    def idle(self) -> bool:
        """Whether a job that is begun now will soon be running."""
        return (
            bool(self.pool) and sum(not each.done() for each in self.begun.values()) <= self.count
        )

    def begin(self, jobs: Iterable[Job]) -> None:
        """If there are workers, give them a head start on jobs that will be run later."""
        for job in longest_first(jobs) if self.pool else ():
            if job.key not in self.begun and self.cache.get(job.key) is None:
                self.begun[job.key] = self._submit(job.work)

    def meanwhile(self, prepare: Callable[[], object]) -> None:
        """Give each worker something to get on with, whose result does not matter."""
        for _ in range(self.count):
            self.aside(prepare)

    def aside(self, prepare: Callable[[], object]) -> None:
        """The same, for any one worker."""
        self._submit(partial(for_keeps, prepare))

    def later(self, work: Callable[[], Result]) -> Callable[[], Result]:
        """Begins on it at once, and returns a way to wait for its result."""
        future = self._submit(work)
        return lambda: next(as_finished([future])).result()

    def in_order(self, works: Iterable[Callable[[], bytes]]) -> Iterator[bytes]:
        """Begins at once on work that is not worth keeping in the cache."""
        futures = deque(map(self._submit, works))
        return (futures.popleft().result() for _ in range(len(futures)))

    def _submit(self, work: Callable[[], Result]) -> Future[Result]:
        self.pool = self.pool or ProcessPoolExecutor(self.count, initializer=start_worker)
        with deaf_to_ctrl_c():  # this may start a worker
            return self.pool.submit(after_collecting, work)

    def _finished(self, jobs: list[Job]) -> Iterator[tuple[Job, bytes]]:
        if self.alone or (len(jobs) < 2 and not self.pool):
            yield from ((job, job.work()) for job in jobs)
            return
        for job in jobs:
            if job.key not in self.begun:
                self.begun[job.key] = self._submit(job.work)
        futures = {self.begun.pop(job.key): job for job in jobs}
        for future in as_finished(futures):
            yield futures[future], future.result()


def longest_first(jobs: Iterable[Job]) -> list[Job]:
    return sorted(jobs, key=lambda job: -job.size)


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """A worker inherits this. Unless it is forked, it is a while in reaching `start_worker`."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def as_finished(running: Iterable[Future[Result]]) -> Iterator[Future[Result]]:
    """In short waits, since Ctrl-C cannot break into one on Windows."""
    left = set(running)
    while left:
        done, left = wait_for(left, 0.2, FIRST_COMPLETED)
        yield from done


def after_collecting(work: Callable[[], Result]) -> Result:
    """Collect garbage between jobs and not during one, which would take a fifth of its time."""
    gc.collect()
    gc.freeze()
    return work()


def for_keeps(prepare: Callable[[], object]) -> None:
    """What it loads is not garbage, so the next job need not wait for it to be searched."""
    prepare()
    gc.freeze()


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable or 1


def start_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, however it ends."""

    def watch() -> None:
        if parent := parent_process():
            wait([parent.sentinel])
            os._exit(1)

    if hasattr(os, "nice"):  # the parent hands out the work, so holding it up holds up everyone
        os.nice(5)
    gc.disable()
    gc.freeze()  # or the first collection would copy all that was inherited
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def workers(cache: Cache, progress: Progress, most: int = MOST_WORKERS) -> Iterator[Workers]:
    team = Workers(cache, progress, count=min(cores(), most))
    try:
        yield team
    except BrokenProcessPool:
        raise DicebookError("A worker was stopped, perhaps for lack of memory.") from None
    except BaseException:
        from multiprocessing import active_children

        for child in active_children():  # rather than wait for a whole book that no one wants
            child.terminate()
        raise
    finally:
        if team.pool:
            team.pool.shutdown(cancel_futures=True)
