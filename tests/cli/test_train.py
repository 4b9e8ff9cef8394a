import argparse
import json
import math
import signal

import pytest

from dicebook.build.records import load_record, read_record
from dicebook.cli import train
from dicebook.errors import DicebookError
from dicebook.model.neural import exhibits
from dicebook.model.neural.training import Trainer
from dicebook.model.tokens import tokenise

POEM = "The owl and the pussy-cat went to sea\nIn a beautiful pea-green boat.\n" * 3


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(exhibits, "SAMPLE_LENGTH", 10)

    def run(*options, prose=POEM):
        (tmp_path / "text.txt").write_text(prose, "utf-8")
        parser = argparse.ArgumentParser()
        train.add_arguments(parser)
        train.run(parser.parse_args(["text.txt", "-o", "run.json", *options]))
        return tmp_path / "run.json"

    return run


def test_a_run_writes_its_record_and_reports_on_it(command, capsys):
    path = command("--steps", "2", "--seed", "7")
    fields = json.loads(path.read_bytes())
    assert (fields["format"], fields["seed"]) == (1, 7)
    assert fields["held_out_start"] == len(POEM) * 9 // 10
    assert [step["step"] for step in fields["steps"]] == [0, 1, 2]
    assert set(fields["steps"][0]) == {"step", "train_loss", "held_out_loss"}
    printed = capsys.readouterr()
    assert "Finished at step 2" in printed.out
    assert "100%" in printed.err


@pytest.mark.parametrize("prose", ["古池や蛙飛び込む水の音。" * 9, "שלום 🌍 мир\n" * 10, "a" * 100])
def test_any_script_trains_by_the_clock(command, prose):
    path = command("--minutes", "0.0001", prose=prose)
    record = read_record(path, tokenise(prose, unit="character"))
    assert record.settings.minutes == 0.0001
    assert set(record.samples[-1].text) <= set(prose)


def test_ctrl_c_finishes_the_step_and_keeps_a_whole_record(command, monkeypatch, capsys):
    step, handler = Trainer.step, signal.getsignal(signal.SIGINT)

    def interrupted_step(trainer, progress):
        if trainer.steps == 2:
            signal.raise_signal(signal.SIGINT)
            signal.raise_signal(signal.SIGINT)
        step(trainer, progress)

    monkeypatch.setattr(Trainer, "step", interrupted_step)
    record = load_record(command("--minutes", "60"))
    assert record.interrupted
    assert record.steps[-1].step == record.samples[-1].step == 3
    assert "Stopped at step 3" in capsys.readouterr().out
    assert signal.getsignal(signal.SIGINT) is handler


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        *((["--minutes", bad], "--minutes must") for bad in ("0", "-1", "nan", "inf")),
        (["--steps", "0"], "--steps must"),
        (["--seed", "-1"], "--seed must"),
        (["-o", "text.txt"], "left alone"),
        (["-o", "text.txt/run.json"], "Cannot write"),
    ],
)
def test_mistakes_are_reported_before_training(command, monkeypatch, options, complaint):
    monkeypatch.delattr(Trainer, "step")
    with pytest.raises(DicebookError, match=complaint):
        command(*options)


def test_a_short_text_is_refused_and_nothing_is_written(command, tmp_path):
    with pytest.raises(DicebookError, match="too short"):
        command(prose="Too brief.")
    assert [path.name for path in tmp_path.iterdir()] == ["text.txt"]


def test_only_an_unedited_record_is_replaced(command):
    path = command("--steps", "1")
    written = command("--steps", "2").read_text("utf-8")
    path.write_text(edited := written.replace('"seed": 1', '"seed": 2'), "utf-8")
    with pytest.raises(DicebookError, match="left alone"):
        command("--steps", "1")
    assert path.read_text("utf-8") == edited
    from_before_seals = written[: written.index(',\n"seal"')] + "\n}\n"
    path.write_bytes(from_before_seals.encode())
    assert load_record(command("--steps", "1")).steps[-1].step == 1


def test_a_short_run_on_a_long_text_scores_only_a_sample(command, monkeypatch):
    scored = []

    def loss(trainer, part, limit=None):
        scored.append(len(trainer.corpus.exam(part, trainer.settings.shape.context, limit)[0]))
        return 1.0

    monkeypatch.setattr(Trainer, "loss", loss)
    command("--minutes", "0.000000001", prose=POEM * 1500)
    assert max(scored) == 256
    shape = load_record(command("--steps", "1", prose=POEM * 1500)).settings.shape
    assert scored[-1] == math.ceil(len(POEM) * 150 / (shape.context // 2)) > 256
