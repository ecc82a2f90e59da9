"""A galaxy that cannot be played is refused, with the field at fault."""

import pytest

from tests.support.labelled import fault_in
from tests.support.records import replay_of, truckin, truckin_cards

LINE = truckin()["setup"]["routes"][:3]


def homes(*planets):
    return [{"name": name, "home": home} for name, home in zip(("Ann", "Bo"), planets, strict=True)]


def drawn(last):
    return {"width": 50, "height": 50, "places": [[1, 1], [2, 2], [3, 3], last]}


@pytest.mark.parametrize(
    ("record", "code", "field"),
    [
        (truckin(colours=[]), "wrong-colours", ""),
        (truckin(colours=["red", "blue", "red"]), "wrong-colours", ""),
        (truckin(colours=["red"]), "unknown-colour", ""),
        (truckin(routes=[*LINE, {"a": 0, "b": 4, "length": 2}]), "unknown-planet", "routes"),
        (truckin(routes=[*LINE, {"a": 1, "b": 1, "length": 2}]), "route-to-itself", "routes"),
        (truckin(routes=LINE[:2]), "galaxy-not-connected", "routes"),
        (truckin(players=homes(0, None)), "no-home", ""),
        (truckin(players=homes(0, 4)), "no-home", ""),
        (truckin(players=homes(2, 2)), "shared-home", ""),
        (truckin(map=drawn([3, 3])), "wrong-value", "map"),
        (truckin(map=drawn([50, 49])), "wrong-value", "map"),
        (truckin(map=drawn([49, 50])), "wrong-value", "map"),
        (truckin(options={"cards": True}), "no-hand", ""),
        (truckin_cards(hands=({"food": 8}, {"food": 8})), "not-in-deck", ""),
    ],
)
def test_refused(record, code, field):
    assert fault_in(record) == (code, field)


def test_the_hands_may_hold_all_fifteen_of_a_kind():
    assert replay_of(truckin_cards(hands=({"food": 8}, {"food": 7}))).state.cards.deck["food"] == 0
