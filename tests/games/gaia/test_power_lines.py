"""The lines that moves in the bowls leave, and the brainstone at its limits."""

import pytest

from companion.core.entry import entry
from companion.games.gaia.base.bowls import Bowls
from tests.support.gaia_moves import ANN, ROUND_1, counted, federation, has, levels, table, use
from tests.support.gists import codes, receipt
from tests.support.outcomes import player, refusal
from tests.support.records import finished, replay_of
from tests.support.stocks import bowls, stocked

GAIAFORMER = entry("gaiaformer", ANN, planet="1-transdim")


def tracked(*entries, **setup):
    return table(ROUND_1, counted(bowl_1=4, bowl_2=4, bowl_3=4), *entries, options={"track_bowls": True}, **setup)


def power(move, amount, **more):
    return entry("power", ANN, move=move, amount=amount, **more)


def moved(record):
    return [(one.resource, one.amount, one.source.id) for one in replay_of(record).steps[-1].outcome.resources]


@pytest.mark.parametrize(
    ("move", "line"),
    [
        (power("charge", 3), ("charge", 3, "bowls")),
        (power("gain", 2), ("tokens", 2, "bowls")),
        (power("spend", 3), ("power", -3, "bowls")),
        (power("burn", 1), ("tokens", -1, "bowls")),
        (power("gaia", 2), ("tokens", -2, "projects")),
        (entry("charge", ANN, power=3), ("charge", 3, "charges")),
    ],
)
def test_each_is_one_line(move, line):
    assert moved(tracked(move)) == [line]


def test_tokens_that_went_to_the_gaia_area_before_count_towards_a_project():
    assert moved(tracked(levels(gaia=1), power("gaia", 2), power("gaia", 3), GAIAFORMER)) == [
        ("tokens", -1, "projects")
    ]


def test_without_the_bowls_a_project_says_how_many_tokens_to_move():
    assert receipt(table(ROUND_1, levels(gaia=3), GAIAFORMER)) == "to-gaia-area(tokens=4)"


def test_with_resources_a_project_says_how_many_tokens_it_has_moved():
    record = stocked(levels(gaia=3), GAIAFORMER)
    assert "gaia-area-got(tokens=4)" in receipt(record) and bowls(record)[3] == 4


def test_no_structure_offers_a_charge_of_6():
    assert codes(table(ROUND_1, entry("charge", ANN, power=5))) == []
    assert refusal(table(ROUND_1, entry("charge", ANN, power=6))).code == "wrong-value"


@pytest.mark.parametrize(("choice", "tokens", "stone"), [(True, [5, 4, 3, 0], 1), (False, [8, 4, 0, 0], 3)])
def test_the_taklons_choose_whether_an_action_takes_the_brainstone(choice, tokens, stone):
    record = tracked(counted(brainstone=3), use("power-ore", brainstone=choice), ann="taklons")
    assert player(record)["bowls"] == {"tokens": tokens, "brainstone": stone}


@pytest.mark.parametrize(("tokens", "spent", "stone"), [(2, 2, 3), (1, 2, 1), (3, 3, 1)])
def test_left_open_it_is_spent_if_none_is_wasted_or_tokens_would_not_do(tokens, spent, stone):
    bowls = Bowls({1: 0, 2: 0, 3: tokens, 4: 0}, stone=3)
    bowls.spend(spent, per_token=1)
    assert bowls.stone == stone


@pytest.mark.parametrize(
    ("bowl", "after", "note"), [(1, 0, "gave-up-stone("), (3, 0, "gave-up-stone("), (0, 0, "gave-up(")]
)
def test_the_last_satellite_takes_it_from_any_bowl(bowl, after, note):
    record = tracked(counted(bowl_1=1, bowl_2=0, bowl_3=0, brainstone=bowl), federation(satellites=2), ann="taklons")
    assert player(record)["bowls"]["brainstone"] == after and note in receipt(record)


@pytest.mark.parametrize(("bowl", "in_bowl_2", "vp"), [(3, 0, 2), (2, 1, 2), (2, 0, 1), (1, 1, 1)])
def test_in_the_end_it_is_worth_3_if_it_gets_to_bowl_3(bowl, in_bowl_2, vp):
    record = finished(table(counted(ore=3, bowl_2=in_bowl_2, bowl_3=0, brainstone=bowl), ann="taklons"))
    assert player(record)["final"]["resources"] == vp


@pytest.mark.parametrize(("faction", "institutes", "vp"), [("nevlas", 1, 4), ("nevlas", 0, 2), ("firaks", 1, 2)])
def test_only_the_nevlas_institute_doubles_power(faction, institutes, vp):
    assert player(table(counted(bowl_3=6, institutes=institutes), ann=faction))["final"]["resources"] == vp


def test_the_itars_buy_a_tile_for_each_four_tokens_that_return():
    def after(*entries):
        returning = has("2-ice", "institute"), power("gaia", 9), entry("round", number=2)
        return tracked(*returning, *entries, ann="itars")

    tile = power("tech", 4)
    assert [player(after(*[tile] * count))["bowls"]["tokens"][3] for count in (0, 1, 2)] == [9, 5, 1]
    assert refusal(after(tile, tile, tile)).code == "too-few-tokens"
