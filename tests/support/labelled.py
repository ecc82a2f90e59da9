"""Whatever a rule hands over can be shown: no sentence is missing, and each line has its seat and its source."""

import pytest

from companion.core.messages import Message, Term
from companion.core.refusal import Refusal
from companion.games import GAMES


def assert_is_text(text):
    if isinstance(text, Term):
        assert isinstance(text.id, str)
        assert_is_text(text.words)
    elif isinstance(text, Message):
        _assert_no_gap(tuple(text.params.values()))
    else:
        assert isinstance(text, str)


def _assert_no_gap(value):
    assert value is not None
    if isinstance(value, Message | Term):
        assert_is_text(value)
    elif isinstance(value, tuple):
        for part in value:
            _assert_no_gap(part)


def assert_explained(refusal):
    assert isinstance(refusal.code, str)
    for text in (refusal.message, *(fix.label for fix in refusal.fixes)):
        assert_is_text(text)


def assert_labelled(outcome):
    for line in (*outcome.lines, *outcome.resources):
        assert isinstance(line.seat, int)
        assert_is_text(line.source)
    for text in (*(line.label for line in outcome.lines), *outcome.notes, *outcome.warnings, *outcome.deeds):
        assert_is_text(text)


def fault_in(record):
    """The code and the field with which its setup is refused."""
    with pytest.raises(Refusal) as refused:
        GAMES[record["game"]].parse_setup(record["setup"])
    assert_explained(refused.value)
    return refused.value.code, refused.value.field
