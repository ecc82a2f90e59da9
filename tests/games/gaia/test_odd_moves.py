"""Moves at the edge of the rules: what they score, what they take, and what the players are told."""

import pytest

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games.gaia import GAIA
from tests.support.fleet_moves import action, artifact, duel, explore, fleet, sheet
from tests.support.gaia_moves import (
    BO,
    ROUND_1,
    booster,
    counted,
    federation,
    gained,
    has,
    levels,
    mine,
    prompts,
    table,
    use,
)
from tests.support.gists import codes, gist, receipt
from tests.support.outcomes import accepted, player, refusal
from tests.support.records import on_the_map, replay_of

BOWLS = {"track_bowls": True}
ROUND_2 = entry("round", number=2)
PROJECT = entry("gaiaformer", 0, planet="2-transdim")


def then(record, *entries):
    return record | {"entries": [*record["entries"], *entries]}


def test_a_second_pass_takes_its_booster_and_scores_nothing():
    begun = table(has("1-terra"), has("1-swamp", "lab"), booster("mines"), ROUND_1)
    first = then(begun, entry("pass", 0, booster="labs"))
    second = then(first, entry("pass", 0, booster="gaia-planets"))
    assert (gained(first), gained(second), codes(second)) == (1, 0, ["already-passed"])
    assert replay_of(second).state.players[0].booster == "gaia-planets"
    assert gained(then(first, ROUND_2, entry("pass", 0, booster="mines"))) == 3


def test_an_opponent_s_home_is_hard_whatever_the_setup_says():
    def points(other):
        return gained(fleet(mine("1-terra"), ann="tinkeroids", others=[other], tile="terraform-2"))

    assert (points("terrans"), points("geodens")) == (3 * 2, 1 * 2)


@pytest.mark.parametrize(
    ("others", "homes"), [([], set()), (["xenos"], {"desert"}), (["xenos", "itars"], {"desert", "ice"})]
)
def test_the_tinkeroids_and_the_moweyds_are_dealt_no_random_colour_in_common(others, homes):
    values = {"lost_fleet": "on"}
    for row, faction in enumerate(["tinkeroids", "moweyds", *others]):
        values |= {f"players.{row}.name": faction, f"players.{row}.faction": faction}
    for seed in range(20):
        drawn = GAIA.setup_form.to_setup(values | {"seed": str(seed)}, None)
        one, other = (set(player["hard"]) for player in drawn["players"][:2])
        assert (len(one), len(other), one & other) == (3, 3, homes)


@pytest.mark.parametrize(("taking", "picker"), [(artifact, "artifact"), (action, "rescore")])
def test_scoring_a_token_again_is_for_nothing_only_without_a_token(taking, picker):
    aboard = duel(explore("twilight"))
    taken = then(aboard, taking("rescore"))
    assert (gained(taken), codes(taken)) == (0, [])
    shown = sheet(aboard, picker)
    tiles = [tile.choice for shelf in shown.data or () for tile in shelf.tiles]
    assert taking("rescore") in [one.to for one in (*tiles, *(c for group in shown.groups for c in group.choices))]
    assert refusal(then(aboard, federation(), taking("rescore"))).code == "wrong-fields"


def test_the_base_game_s_action_needs_its_token():
    assert refusal(table(ROUND_1, action("rescore"))).code == "wrong-fields"


def test_the_taklons_explore_only_with_the_brainstone_in_their_bowls():
    once = duel(counted(vp=30), explore("eclipse"), ann="taklons", options=BOWLS)
    assert codes(once) == []
    assert codes(then(once, explore("tf-mars"))) == ["no-brainstone"]
    assert codes(then(once, ROUND_2, explore("tf-mars"))) == []


def taklons(tokens):
    """With so many tokens and the brainstone in bowl I, and a gaiaformer that takes 6."""
    bowls = counted(bowl_1=tokens, bowl_2=0, bowl_3=0, brainstone=1)
    return on_the_map(levels(gaia=1), bowls, factions=("taklons", "geodens"), options=BOWLS)


@pytest.mark.parametrize(
    ("satellites", "left", "stone", "warned"),
    [(1, 1, 1, []), (2, 0, 1, []), (3, 0, 0, []), (4, 0, 0, ["too-few-tokens"])],
)
def test_the_brainstone_is_the_last_token_to_pay_for_a_satellite(satellites, left, stone, warned):
    formed = then(taklons(2), federation(satellites=satellites))
    assert (player(formed)["bowls"], codes(formed)) == ({"tokens": [left, 0, 0, 0], "brainstone": stone}, warned)
    assert ("gave-up-stone" in receipt(formed)) == (not stone)


def test_the_brainstone_is_one_of_the_six_tokens_for_an_artifact():
    five = counted(bowl_1=5, bowl_2=0, brainstone=2)
    taken = duel(explore("twilight"), five, artifact("credits-ore"), ann="taklons", options=BOWLS)
    assert (player(taken)["bowls"], codes(taken)) == ({"tokens": [0, 0, 0, 0], "brainstone": 0}, [])


def first_choice(record, planet="2-transdim"):
    ways = GAIA.sheets["planet"](replay_of(record).state, Ask(0, {"planet": planet})).data.ways
    return next(way.choice for way in ways if not way.look.octagon)


@pytest.mark.parametrize(
    ("tokens", "said", "bowls", "warned"),
    [
        (6, "tokens=6 range-qic=1", {"tokens": [0, 0, 0, 6], "brainstone": 1}, []),
        (5, "tokens=6 range-qic=1 with-stone", {"tokens": [0, 0, 0, 5], "brainstone": 4}, []),
        (3, "tokens=6 range-qic=1 held=4", {"tokens": [0, 0, 0, 3], "brainstone": 4}, ["too-few-tokens"]),
    ],
)
def test_a_gaia_project_takes_the_brainstone_if_it_must_and_says_when_tokens_are_short(tokens, said, bowls, warned):
    choice = first_choice(taklons(tokens))
    placed = then(taklons(tokens), *choice.entries)
    assert gist(choice.detail) == said and choice.primary == (not warned)
    assert (player(placed)["bowls"], codes(placed)) == (bowls, warned)


def test_a_gaiaformer_that_is_changed_does_not_pay_again():
    paid, placed = first_choice(taklons(12)).entries
    assert first_choice(then(taklons(12), paid)).entries == [placed]
    assert first_choice(then(taklons(12), paid, placed), "1-transdim").entries[0] == paid


@pytest.mark.parametrize(
    "since",
    [
        entry("charge", 0, power=1),
        entry("power", 0, move="gain", amount=1),
        entry("deliver", 0, planet="2-volcanic", rewards=["knowledge"]),
        mine("1-terra"),
    ],
)
def test_the_itars_buy_tiles_only_in_their_gaia_phase(since):
    def on_offer(record):
        return [choice.to for prompt in prompts(record) for choice in prompt.choices]

    buy = entry("power", 0, move="tech", amount=4)
    phase = table(
        has("2-ice", "institute"), has("2-volcanic", seat=BO), counted(gaia_area=8), ROUND_1, ann="itars", options=BOWLS
    )
    assert accepted(then(phase, buy, buy)) and buy in on_offer(phase)
    assert refusal(then(phase, since, buy)).code == "too-few-tokens"
    assert buy not in on_offer(then(phase, since))


def test_a_mine_on_a_gaiaformer_waits_for_the_next_round():
    placed, built = on_the_map(PROJECT), mine("2-transdim")
    assert codes(then(placed, built)) == ["not-formed"] and not first_choice(placed).primary
    assert codes(then(placed, ROUND_2, built)) == [] and first_choice(then(placed, ROUND_2)).primary
    assert codes(duel(booster("instant-gaia"), use("booster-project"), PROJECT, built)) == []


def charges(record):
    return [p.choices[0].entries[0]["planet"] for p in prompts(record, BO) if p.key.startswith("charge.")]


def test_every_open_charge_waits_for_its_player():
    builds = mine("2-titanium"), mine("2-swamp", 2), mine("2-oxide", 3), mine("3-desert")
    four = ("terrans", "geodens", "xenos", "itars")
    record = on_the_map(has("2-volcanic", "lab", BO), has("2-transdim", "lab", BO), *builds, factions=four)
    assert charges(record) == ["2-oxide", "2-swamp", "2-titanium"]
    assert charges(then(record, entry("charge", BO, power=2, planet="2-swamp"))) == ["2-oxide", "2-titanium"]


def test_an_open_charge_outlasts_the_game_s_last_pass_until_its_player_counts():
    last = entry("round", number=6), entry("pass", BO), mine("2-titanium"), entry("pass", 0)
    record = on_the_map(has("2-volcanic", "lab", BO), *last)
    assert replay_of(record).state.counting and charges(record) == ["2-titanium"]
    assert gained(then(record, entry("charge", BO, power=2, planet="2-titanium")), BO) == -1
    assert charges(then(record, entry("tally", BO, counts={}, final=True))) == []


@pytest.mark.parametrize(("on_the_board", "promised"), [(0, "ships=2"), (2, "ships=1"), (3, None)])
def test_next_income_has_only_the_ships_that_the_fleet_can_supply(on_the_board, promised):
    record = on_the_map(levels(trade_volume=2), counted(ships=on_the_board))
    strip = GAIA.screen(replay_of(record).state, Viewer(0, (0,))).tray.data.income[1]
    held = GAIA.holdings(replay_of(record).state, 0).data.income.words
    for shown in map(gist, (strip, held)):
        assert shown.endswith(promised) if promised else "ship" not in shown


def test_the_calculator_has_the_parts_of_the_lost_fleet():
    calculator = GAIA.calculators["culture"]
    blank = {question.path: 0 for question in calculator.questions}
    given = {"mines": 4, "artifact-mines": 1, "rings": 2, "gaia": 3, "used-gaiaformers": 1}
    parts = {part.name.id: part.value for part in calculator.parts(blank | given)}
    assert given.keys() <= blank.keys()
    assert (parts["power-values"], parts["gaiaformers"]) == (3 + 2 * 2, 2 - 1)
