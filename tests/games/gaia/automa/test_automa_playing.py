"""When the app moves for it, what the screen then says, and the setup page."""

from itertools import product
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.luck import Luck
from companion.core.refusal import Refusal
from companion.core.screen import Ask
from companion.games.gaia.automa.components import DIFFICULTIES, FACTIONS
from tests.support.alone import (
    ANN,
    AUTOMA,
    GAIA,
    alone,
    drawn_setup,
    its,
    random_game,
    screen_of,
    start,
    turn,
    under_way,
)
from tests.support.gaia_moves import has, levels, mine, tech, upgrade, use
from tests.support.languages import english_in, no_words
from tests.support.records import finished, replay_of, scored
from tests.support.sparing import quick_with

FORM = GAIA.setup_form
PASSED = entry("pass", ANN, booster="range")
TO_ITS_PASS = [turn(card) for card in (13, 9, 11, 14, 15, 17, 1)]
SWITCHES = ("spaceships", "lost_fleet", "options.track_resources")
MIXES = list(product(("", "on"), repeat=len(SWITCHES)))


def due(record, seed="table"):
    move = GAIA.next_computer_move(replay_of(record).state, Luck(seed))
    return move and move.entries[0]


def news(record):
    return next((prompt for prompt in screen_of(record).prompts if prompt.key.startswith("automa.")), None)


def buttons(record):
    return [choice.to for prompt in screen_of(record).prompts for choice in prompt.choices]


@pytest.mark.parametrize("seed", quick_with(range(len(MIXES)), 0, 7))
def test_a_random_game_never_stalls(seed):
    opponent = {"players.1.faction": [*FACTIONS][seed % 7], "players.1.automa": [*DIFFICULTIES][seed % 5]}
    record = random_game(drawn_setup(seed, **dict(zip(SWITCHES, MIXES[seed], strict=True)), **opponent), seed)
    with no_words():
        state = replay_of(record).state
    assert (state.round, sorted(state.passed)) == (6, [ANN, AUTOMA])
    assert [one for one in scored(finished(record))["warnings"] if record["entries"][one["entry"]].get("seat")] == []


def test_it_sets_out_in_the_usual_order():
    first, second = (entry("start", ANN, planet=planet) for planet in ("4-oxide", "1-oxide"))
    opening = [first, start(), start(), second]
    kinds = [(due(alone(*opening[:count])) or {}).get("kind") for count in range(5)]
    assert kinds == [None, "automa-start", "automa-start", None, "automa-booster"]


def test_it_catches_up_on_a_setup_that_was_skipped():
    assert due(alone(entry("round", number=1), use("power-ore")))["kind"] == "automa-start"


def test_its_cards_do_not_depend_on_the_player_s_move():
    assert due(under_way()) is None
    assert (
        due(under_way(use("power-ore"))) == due(under_way(mine("1-terra"))) != due(under_way(mine("1-terra")), "other")
    )


@pytest.mark.parametrize(
    "move",
    [
        [has("1-terra", "trading-station"), upgrade("1-terra", "lab")],
        [tech("seven-points")],
        [levels(terraforming=5, navigation=5, intelligence=5, gaia=5, economy=5, science=5), tech("ore-qic")],
    ],
)
def test_it_waits_for_what_is_due_and_one_button_ends_that(move):
    assert due(under_way(*move)) is None
    assert buttons(under_way(*move)).count(entry("done", ANN)) == 1
    assert due(under_way(*move, entry("done", ANN)))


def test_going_on_alone_it_waits_until_a_charge_is_taken_or_declined():
    offered = [its("3-terra"), has("3-desert", "lab"), PASSED, turn(7, 1)]
    assert due(under_way(*offered, round=1)) is None
    for answer in (entry("decline", ANN), entry("charge", ANN, power=2, planet="3-terra")):
        assert answer in buttons(under_way(*offered, round=1))
        assert due(under_way(*offered, answer, round=1))


def test_the_screen_lists_all_that_it_did_since_the_player_s_move_and_rings_the_planets():
    moves = [its("3-terra"), PASSED, turn(7, 4), turn(5), turn(1)]
    record = under_way(*moves, round=1)
    lines, points, _ = news(record).picture.data
    assert ([line.deed.icon for line in lines], points) == (["mine", "trading-station"], 3)
    assert len(screen_of(record).regions["callouts"].data) == len({line.deed.at for line in lines} - {None})
    assert english_in(news(record), ["Ann", "Automa"]) == set()
    assert news(under_way(its("3-terra"), turn(7, 4), use("power-ore"))) is None


def test_a_cover_is_listed_only_while_the_player_could_take_the_action():
    listed = [news(under_way(*passed, turn(7, 5), round=1)).picture.data for passed in ([], [PASSED])]
    assert [(one.lines[0].deed.icon, one.points) for one in listed] == [("action", 1), ("none", 1)]


def test_going_on_alone_it_lists_each_free_charge_once_unless_the_app_keeps_the_bowls():
    def remarks(**options):
        return [str(line.deed.remark) for line in news(under_way(*moves, **options)).picture.data.lines]

    moves = [its("3-terra"), has("3-desert", "mine"), PASSED, turn(7, 1), turn(2)]
    assert remarks(round=5) == ["Charge 1, for free."] * 2
    assert not any(prompt.key.startswith("charge.") for prompt in screen_of(under_way(*moves, round=5)).prompts)
    assert remarks(round=5, options={"track_resources": True, "track_bowls": True}) == [""] * 2


def test_the_final_count_has_no_map_so_the_list_has_no_pins():
    moves = [its("3-terra"), entry("pass", ANN), turn(7, 4), turn(6)]
    pins = [[line.pin for line in news(under_way(*moves, *end)).picture.data.lines] for end in ([], TO_ITS_PASS)]
    assert pins[0] == [1, 2] and set(pins[1]) == {None}


def test_why_gives_each_step_of_the_choice_with_the_planets_that_it_left():
    sheet = GAIA.sheets["automa"](replay_of(under_way(its("3-terra"), turn(7, 4))).state, Ask(ANN))
    [told] = sheet.data
    assert [reason.left for reason in told.lines[0].deed.reasons] == [6, 3, 1]
    assert len(sheet.spot.data[0]) == 5 and english_in(sheet, ["Ann", "Automa"]) == set()


def test_play_alone_needs_only_a_faction_and_the_automa_makes_way_for_it():
    rng = Random(1)
    values = FORM.opened(FORM.for_one(), rng) | {"players.1.faction": "taklons"}
    with pytest.raises(Refusal) as refused:
        FORM.to_setup(values, rng)
    assert refused.value.field == "players.0.faction"
    setup = FORM.to_setup(FORM.act(FORM.act(values, "faction:xenos", rng), "faction:ambas", rng), rng)
    you, automa = GAIA.parse_setup(setup).players
    assert (you.faction, automa.automa) == ("ambas", "automa") and automa.faction in FACTIONS.keys() - {"taklons"}


def test_the_switch_seats_the_automa_in_place_of_the_others_and_takes_it_away_again():
    named = {f"players.{row}.name": name for row, name in enumerate(("Ann", "Bo", "Cy"))}
    values = FORM.act(FORM.opened(FORM.blank() | named | {"alone": "on"}, rng := Random(1)), "deal", rng)
    assert [one["name"] for one in FORM.to_setup(values, rng)["players"]] == ["Ann", "Automa"]
    again = FORM.draft(values | {"alone": ""}).values | {"players.1.name": "Bo"}
    assert not GAIA.parse_setup(FORM.to_setup(again, rng)).alone


def test_a_correction_and_a_rematch_keep_the_opponent():
    setup, rng = drawn_setup(3, lost_fleet="on", **{"players.1.automa": "ultoma"}), Random(1)
    values = FORM.from_setup(setup)
    assert FORM.corrected(setup, values | {"corrections": "0"}, rng) == setup
    again = FORM.to_setup(FORM.act(FORM.opened(FORM.rematch(values), rng), "deal", rng), rng)
    assert GAIA.parse_setup(again).players[AUTOMA].automa == "ultoma"
