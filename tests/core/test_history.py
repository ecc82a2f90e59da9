import pytest

from companion.core.changes import Change
from companion.core.entry import entry
from companion.core.history import History
from companion.core.items import read_entry
from companion.games import GAMES
from tests.support.records import gaia


def adding(name, **more):
    return Change(op="add", id=name, entries=[entry("points", 0, vp=1, id=name)], **more)


@pytest.mark.parametrize("split", range(6))
def test_changes_resolve_alike_however_they_are_batched(split):
    changes = [adding("a"), adding("b"), Change(op="undo", id="u", targets=["a"]), adding("c", before="b"), adding("d")]
    history = History(GAMES["gaia"], gaia()["setup"]).after(iter(changes[:split])).after(iter(changes[split:]))
    assert [(item.id, item.undone) for item in history.items] == [("a", True), ("c", False), ("b", False), ("d", False)]


def test_the_order_in_which_figures_are_sent_does_not_matter():
    sent = entry("tally", 0, counts={"mines": 3, "labs": 1})
    assert list(read_entry(GAMES["gaia"], sent).counts) == ["labs", "mines"]


@pytest.mark.parametrize("odd", [{"note": "\ud800"}, {"\ud800": 1}])
def test_half_a_character_is_refused_in_words(odd):
    refused = read_entry(GAMES["gaia"], entry("points", 0, vp=1) | odd)
    assert refused.code == "wrong-value" and str(refused.reason).isprintable()
