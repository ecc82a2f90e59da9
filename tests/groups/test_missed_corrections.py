"""A play counts for the players that its table has now, however the correction came about."""

import pytest

from companion.core.entry import entry
from tests.support.records import row
from tests.support.web import tap
from tests.web.test_undoing_corrections import save, undo_buttons


@pytest.fixture
def key(group):
    """Of a table at which Bo has beaten Ann."""
    key = group.start("Ann", "Bo")
    for sent in (row(1, 9), entry("finish")):
        tap(group.client, key, sent)
    return key


@pytest.mark.parametrize("deleted", ["group", "play"])
def test_a_table_that_was_corrected_while_its_play_was_deleted(group, key, deleted):
    [play_id] = group.ledger.by_id
    path = "" if deleted == "group" else f"/plays/{play_id}"
    group.post(f"{path}/delete", **{"for": "everyone"})
    save(group.client, key, players__1__name="Cy")
    group.post(f"{path}/restore")
    assert ("Cy", 1, 1) in group.players


def test_an_undo_of_a_correction_that_is_taken_back_while_it_waits(group, key):
    save(group.client, key, players__1__name="Cy")
    tap(group.client, key, **undo_buttons(group.client, key)[0], id="undo")
    tap(group.client, key, id="undo", withdrawn=True)
    assert ("Cy", 1, 1) in group.players
