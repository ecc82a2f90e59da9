"""Prices, lines of resources and offers, in a game of one rule: a hut costs 1 wood more than the last, and a coin."""

from dataclasses import dataclass

from companion.core.kit import (
    Checked,
    Cost,
    Outcome,
    Player,
    Refusal,
    ResourceLine,
    Rulebook,
    SeatEntry,
    Setup,
    State,
    Term,
    costs,
    entry,
    in_all,
    of_kind,
)

HUTS, TAX = Term("huts", "Huts"), Term("tax", "Tax")
HUT = entry("build", 1)


@dataclass
class Village(State[Setup]):
    huts: int = 0


class Build(SeatEntry):
    kind = "build"


def check(state, sent, warn):
    if state.huts == 2:
        raise Refusal("There is no room.", code="no-room")
    if state.huts == 1:
        warn("This is the last.", "last")


def build(state, sent, out):
    state.huts += 1
    out.score(sent.seat, 3, HUTS, "")
    out.score(0, 1, TAX, "")
    out.gain(sent.seat, "beds", 2, HUTS)


BUILD = Checked[Village](
    check, build, lambda state, sent: costs(HUTS, wood=state.huts + 1) + costs(TAX, coins=1, gems=0)
)
BOOK = Rulebook({Build: BUILD})


def village():
    return Village(Setup(players=(Player(name="Ann"), Player(name="Bo"))))


def test_the_price_is_that_before_the_effect_and_stands_beside_the_gains():
    BUILD(village(), Build(seat=1), out := Outcome())
    assert out.resources == (ResourceLine(1, "wood", -1, HUTS), (1, "coins", -1, TAX), (1, "beds", 2, HUTS))
    assert out.paid == (Cost("wood", 1, HUTS), Cost("coins", 1, TAX))


def test_an_offer_of_several_entries_has_all_their_prices_and_its_own_player_s_points():
    offer = BOOK.offer(state := village(), HUT, HUT)
    assert (in_all(offer.price), offer.points, offer.warnings) == ({"wood": 1 + 2, "coins": 2}, 6, {"last"})
    assert (offer.outcome.paid, offer.to, state.huts) == (offer.price, [HUT, HUT], 0)
    assert (of_kind(Build, [offer]), offer.move) == ([offer], Build(seat=1))


def test_what_is_refused_is_no_offer():
    assert BOOK.offer(village(), HUT, HUT, HUT) is None
