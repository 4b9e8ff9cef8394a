"""The widgets show the numbers in the training records."""

import json

import numpy as np

from dicebook.kit.values import visible
from dicebook.kit.wording import decimal, percent
from support.books import ROOT
from support.widgets import announced, press

LONG, SMALL = (
    json.loads((ROOT / f"content/records/{name}.json").read_bytes()) for name in ("long", "small")
)


def described(step):
    training, held_out = decimal(step["train_loss"], 2), decimal(step["held_out_loss"], 2)
    return f"Step {step['step']:,}. Training loss {training}, held-out loss {held_out}."


def test_scrubbing_through_both_runs(widget):
    run = widget("training-run")
    for place, record in enumerate([LONG, SMALL]):
        run.get_by_label("Text").select_option(index=place)
        steps = {each["step"]: each for each in record["steps"]}
        for sample in record["samples"]:
            assert announced(run) == described(steps[sample["step"]])
            assert (
                run.locator(".run-sample").text_content() == f"{record['prompt']}{sample['text']} …"
            )
            press(run, "Next try")
        for key in ("End", "ArrowLeft"):
            run.get_by_label("Step").press(key)
        assert announced(run) == described(record["steps"][-2])
        assert record["samples"][-2]["text"] in run.locator(".run-sample").text_content()


def test_neighbours_before_and_after_training(widget):
    neighbours = widget("neighbours")
    names = list(map(visible, LONG["embeddings"]["characters"]))
    for when, table in [("after training", "end"), ("before training", "start")]:
        rows = np.array(LONG["embeddings"][table])
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        neighbours.get_by_label("When").select_option(when)
        for place in (0, 3, 16, len(names) - 1):
            neighbours.get_by_label("Character").select_option(index=place)
            distances = np.linalg.norm(rows - rows[place], axis=1)
            _, near, *_, far = distances.argsort()
            assert announced(neighbours) == (
                f"Nearest to {names[place]} is {names[near]}, at a distance of "
                f"{distances[near]:.2f}. Farthest is {names[far]}."
            )


def test_attention_shows_each_head_s_shares_and_never_looks_ahead(widget):
    attention = widget("attention")
    characters, shares = LONG["attention"]["characters"], LONG["attention"]["shares"]
    for layer, head, read in [(0, 0, 1), (0, 2, 9), (2, 3, len(characters))]:
        attention.get_by_label("Layer").select_option(index=layer)
        attention.get_by_label("Head").select_option(index=head)
        attention.get_by_label("Characters read").fill(str(read))
        row = shares[layer][head][read - 1]
        shown = [percent(share, 0) for share in row] + ["–"] * (len(characters) - read)
        assert attention.locator("small").all_inner_texts() == shown
        assert f"the biggest share is {percent(max(row), 0)}" in announced(attention)
