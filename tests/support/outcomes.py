"""What a record's last entry comes to."""

import pytest

from companion.core.refusal import Refusal
from tests.support.records import replay_of, scored


def player(record, seat=0):
    return scored(record)["players"][seat]


def accepted(record):
    try:
        return bool(replay_of(record))
    except Refusal:
        return False


def refusal(record):
    with pytest.raises(Refusal) as refused:
        replay_of(record)
    assert refused.value.entry == len(record["entries"]) - 1, refused.value.message
    return refused.value


def told(record):
    """The code and the sentence of its refusal."""
    refused = refusal(record)
    return f"{refused.code}: {refused.message}"


def fixes(record):
    """The ways on from its refusal: for each label, the entries that are then logged in its place."""
    return {fix.label: [*fix.entries, *record["entries"][-1:] * (not fix.instead)] for fix in refusal(record).fixes}


def warnings(record):
    last = len(record["entries"]) - 1
    return [f"{one['code']}: {one['message']}" for one in scored(record)["warnings"] if one["entry"] == last]


def receipt(record):
    """What the players are told to take or pay."""
    return " ".join(replay_of(record).steps[-1].outcome.notes)


def lines(record):
    """Its points, each as the seat, the points, the id of their source and their label."""
    return [(line.seat, line.vp, line.source.id, line.label) for line in replay_of(record).steps[-1].outcome.lines]
