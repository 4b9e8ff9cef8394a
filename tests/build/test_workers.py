"""The pool gives each result once, to whoever asked for it."""

import os
from functools import partial

import pytest

from dicebook.build.cache import Cache, digest
from dicebook.build.workers import Job, workers
from dicebook.errors import DicebookError


@pytest.fixture
def pool(tmp_path):
    return workers(Cache(tmp_path / "cache"), lambda *_: None, most=2)


def test_a_job_that_was_begun_early_is_not_done_again(pool):
    job = Job(digest("noise"), partial(os.urandom, 16))
    with pool as team:
        team.meanwhile(int)
        team.begin([job])
        early = team.begun[job.key].result()
        assert team.run("Testing", {"noise": job}) == {"noise": early}


def test_results_come_in_the_order_of_their_work(pool):
    sizes = [5_000_000, 1, 300, 2]
    with pool as team:
        assert list(map(len, team.in_order(partial(bytes, size) for size in sizes))) == sizes


@pytest.mark.skipif(not hasattr(os, "nice"), reason="this is Windows")
def test_workers_give_way_to_the_process_that_hands_out_their_work(pool):
    usual = os.nice(0)
    with pool as team:
        assert team.later(partial(os.nice, 0))() == min(usual + 5, 19)
    assert os.nice(0) == usual


def test_a_worker_that_dies_is_reported(pool):
    with pytest.raises(DicebookError, match="lack of memory"), pool as team:
        list(team.in_order([partial(os._exit, 1)]))


def test_a_result_is_given_under_each_of_its_names_whether_or_not_it_was_cached(pool):
    old, new = (Job(digest(str(size)), partial(os.urandom, size)) for size in (8, 16))
    with pool as team:
        kept = team.run("Testing", {"a": old})["a"]
        found = dict(team.as_done("Testing", {"b": new, "a": old, "c": new, "d": old}))
    assert found["a"] == found["d"] == kept and found["b"] == found["c"] and len(found["c"]) == 16
