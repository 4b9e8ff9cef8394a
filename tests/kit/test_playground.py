"""What the playground is told about a text."""

from dicebook.kit.playground import abbreviations
from dicebook.kit.study import Study


def test_the_full_stop_of_an_abbreviation_does_not_close_the_prompt():
    study = Study("Mr. Fox met Dr. Owl. So did I. We left.", "Fox")
    assert abbreviations(study) == ["dr", "mr"]
