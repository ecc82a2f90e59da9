"""Whose move it is, and how the game comes to its end."""

from random import Random

import pytest

from companion.core.autoplay import Autoplayer
from companion.core.entry import entry
from companion.core.screen import Viewer, link
from companion.games.truckin import TRUCKIN
from companion.games.truckin.components import STAGES
from companion.games.truckin.rules.order import has_move
from companion.games.truckin.view.moves import moves_of
from tests.support.moves import figures_in
from tests.support.records import random_truckin, replay_of, scored, truckin, truckin_cards
from tests.support.web import create, tap, taps_in

CONTROL = entry("stage", 0, stage="control")
ANN, BO = entry("control", 0, route=0), entry("control", 1, route=2)


def buttons(screen):
    return [button.choice for button in screen.tray.data.buttons]


def screen(record, seat):
    return TRUCKIN.screen(TRUCKIN.seen_by(replay_of(record).state, seat), Viewer(seat, (seat,)))


@pytest.mark.parametrize(
    ("record", "awaited"),
    [
        (truckin(), [0]),
        (truckin(CONTROL), [0]),
        (truckin(CONTROL, ANN), [1]),
        (truckin(CONTROL, entry("done", 0)), [1]),
        (truckin(CONTROL, BO), [0]),
        (truckin(entry("stage", 0, stage="ship"), entry("stage", 1, stage="control")), [1]),
        (truckin_cards(CONTROL, hands=({"fuel": 4}, {"food": 2, "ships": 2})), [1]),
        (truckin_cards(entry("stage", 0, stage="attack"), hands=({}, {"food": 8})), [0, 1]),
        (truckin(CONTROL, entry("finish")), []),
    ],
)
def test_the_drawer_moves_first_and_whoever_cannot_move_is_skipped(record, awaited):
    assert TRUCKIN.awaited(replay_of(record).state) == awaited


@pytest.mark.parametrize(
    ("moves", "warnings"),
    [
        ([ANN, BO], []),
        ([entry("done", 0), BO], []),
        ([BO], [(1, "too-early")]),
        ([BO, ANN], [(1, "too-early"), (2, "out-of-order")]),
        # Ann has passed without saying so.
        ([BO, entry("stage", 1, stage="ship")], []),
        ([BO, ANN, entry("stage", 1, stage="ship")], [(2, "out-of-order")]),
    ],
)
def test_a_move_out_of_order_counts_with_a_warning(moves, warnings):
    summary = scored(truckin(CONTROL, *moves))
    assert [(one["entry"], one["code"]) for one in summary["warnings"]] == warnings
    assert summary["players"][1]["score"] == 5


@pytest.mark.parametrize(
    ("drawer", "logged", "seat", "before"),
    [
        (0, [BO], 0, "1"),
        (0, [BO, entry("points", 0, vp=1)], 0, "1"),
        (0, [ANN], 1, "2"),
        (1, [ANN], 1, "1"),
        (1, [BO], 0, "2"),
    ],
)
def test_a_forgotten_move_goes_into_its_players_turn(client, drawer, logged, seat, before):
    entries = [entry("stage", drawer, stage="control"), *logged, entry("stage", 1, stage="attack")]
    numbered = (sent | {"id": str(number)} for number, sent in enumerate(entries))
    key = create(client, truckin(*[entry("stage", 0, stage="ship")] * drawer, *numbered))
    offered = taps_in(client.get(f"/t/{key}/sheet/moves?into=0&seat={seat}").text)
    control = next(one for one in offered if one["entries"][0]["kind"] == "control")
    assert control["before"] == before
    assert tap(client, key, **control).status_code == 200
    assert client.get(f"/api/tables/{key}").json["warnings"] == []


@pytest.mark.parametrize("options", [{}, {"cards": True, "draws": 2}])
def test_a_player_is_waited_for_just_when_a_move_is_on_offer(options):
    record = random_truckin(4, 45, **options)
    bot = Autoplayer(TRUCKIN, record["setup"], Random(0))
    for sent in record["entries"]:
        bot.log(sent)
        for seat in set(bot.state.seats) - bot.state.turn.done - set(bot.state.due("attack")):
            assert has_move(bot.state, seat) == bool(moves_of(bot.state, seat))


def test_after_the_last_cargo_only_the_sale_is_left_and_then_the_result():
    record = truckin(CONTROL, ANN, entry("adjust", 0, planet=2, cargo={"blue": 0}))
    record["entries"] += [entry("adjust", 0, planet=1, cargo={"red": 1, "blue": 0}, demand={"red": 2})]
    record["entries"] += [
        entry("stage", 1, stage="ship"),
        entry("move", 0, route=0),
        entry("load", 0, cargo={"red": 1}),
    ]
    last = screen(record, 0)
    assert [choice.to for choice in (*buttons(last), *last.dock)] == [
        entry("sell", 0, cargo={"red": 3}),
        link("sell"),
        entry("done", 0),
    ]
    assert last.tray.data.sale == [("cargo-red", 2, 3)]
    assert not any(route.choice for route in last.regions["galaxy"].data.routes)
    record["entries"] += buttons(last)[0].entries
    for seat in (0, 1):
        over = screen(record, seat)
        assert [choice.to for choice in (*buttons(over), *over.dock)] == [entry("finish")]
    record["entries"].append(entry("move", 0, route=0))
    assert [one["code"] for one in scored(record)["warnings"]] == ["game-over"]


def test_a_stage_is_explained_the_first_time_only():
    again = [CONTROL, entry("stage", 1, stage="ship"), entry("stage", 1, stage="control")]
    assert screen(truckin_cards(CONTROL), 0).tray.data.lines == [STAGES["control"].line]
    assert screen(truckin_cards(*again), 0).tray.data.lines == []


def test_a_stage_card_says_when_its_drawer_could_do_nothing_with_it():
    for hand, control in (({"food": 1}, True), ({"fuel": 4}, False)):
        cards = buttons(screen(truckin_cards(hands=(hand, {})), 0))
        assert [card.detail == stage.gist for card, stage in zip(cards, STAGES.values(), strict=False)] == [
            True,
            control,
            False,
            False,
            True,
        ]


def test_a_player_is_told_of_a_move_ahead_of_theirs():
    assert figures_in(screen(truckin(CONTROL, BO), 0).tray.data.lines) == ["Bo"]
    assert figures_in(screen(truckin(CONTROL, ANN), 1).tray.data.lines) == []


def test_only_its_player_is_told_of_a_random_discard_and_for_one_stage():
    def told(seat, *later):
        taken = entry("discard", 1, cards={"food": 4}, at_random=True)
        stages = entry("stage", 0, stage="attack"), taken, entry("stage", 1, stage="ship"), *later
        return 4 in figures_in(screen(truckin_cards(*stages, hands=({}, {"food": 8})), seat).tray.data.lines)

    assert (told(1), told(0), told(1, entry("stage", 1, stage="control"))) == (True, False, False)
