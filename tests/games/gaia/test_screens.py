from random import Random

import pytest

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games import GAMES
from companion.games.gaia.base.rules.turns import placing
from companion.games.gaia.base.setup_parts import draw_tiles
from companion.games.gaia.base.view.gaps import missing
from companion.games.gaia.base.view.prompts import setup_steps
from tests.support.choices import offered
from tests.support.gists import gist, section
from tests.support.languages import values_of
from tests.support.records import gaia, gaia_begun, replay_of

GAIA = GAMES["gaia"]


def sheet(record, name, **params):
    return GAIA.sheets[name](replay_of(record).state, Ask(0, params))


def prompts(record, seat=0):
    return GAIA.screen(replay_of(record).state, Viewer(seat, (seat,))).prompts


def test_the_placement_order():
    steps = setup_steps(replay_of(gaia(factions=("ivits", "xenos", "terrans"))).state)
    assert [(step.seat, step.piece.id) for step in steps] == [
        *((seat, "mine") for seat in (1, 2, 2, 1, 1)),
        (0, "institute"),
        *((seat, "ship") for seat in (0, 1, 2)),
        *((seat, "booster") for seat in (2, 1, 0)),
    ]


def test_a_lab_offers_a_tile_and_the_tile_the_step_on_its_track():
    lab = [placing(0, "1-terra", "trading-station"), entry("upgrade", 0, planet="1-terra", to="lab")]
    layout = {"tech": {"economy": "ore-qic"}}
    assert prompts(gaia_begun(*lab, layout=layout))[0].choices[0].to.sheet == "tech"
    step, *_ = prompts(gaia_begun(*lab, entry("tech", 0, tile="ore-qic"), layout=layout))
    assert [choice.to for choice in step.choices] == [entry("research", 0, track="economy")]


def test_visited_planets_are_not_offered_again():
    delivered = entry("deliver", 0, planet="1-volcanic", rewards=["knowledge"])
    choices = offered(sheet(gaia_begun(delivered), "deliver"))
    assert [choice.entries[-1]["planet"] for choice in choices if choice.entries] == ["2-volcanic"]


def test_the_owner_is_offered_what_their_points_can_pay_for():
    moves = [placing(1, "1-volcanic", "institute"), entry("tally", 1, counts={"vp": 1})]
    moves.append(entry("deliver", 0, planet="1-volcanic", rewards=["knowledge"]))
    choices = prompts(gaia_begun(*moves), seat=1)[0].choices
    assert (choices[0].to["power"], gist(choices[0].detail)) == (2, "vp=-1")


@pytest.mark.parametrize("spaceships", [False, True])
def test_a_draw_is_a_valid_setup_and_limits_the_pickers(spaceships):
    for seed in range(20):
        drawn = draw_tiles(Random(seed), 2, replay_of(gaia(spaceships=spaceships)).state.rules)
        record = gaia(entry("round", number=1), spaceships=spaceships, **drawn)
        passes = [
            sent for choice in offered(sheet(record, "pass")) for sent in choice.entries if sent["kind"] == "pass"
        ]
        assert [sent["booster"] for sent in passes] == drawn["layout"]["boosters"]
        advanced = {choice.to.params["tile"] for choice in offered(sheet(record, "tech", show="rest"))}
        assert advanced == set(drawn["layout"]["advanced"].values())
        assert (len(drawn["layout"]["boosters"]), len(advanced)) == (5, 8 if spaceships else 6)


def test_the_final_count_asks_only_for_what_the_tiles_need():
    form = sheet(gaia_begun(final_tiles=["gaia-planets", "satellites"]), "count").form
    assert [field.path for field in section(form, "from-the-log")][:4] == [
        "counts.vp",
        "counts.gaia-planets",
        "counts.satellites",
        "counts.research.terraforming",
    ]


def test_passing_names_the_unused_actions():
    assert values_of(sheet(gaia_begun(), "pass").note)["actions"] == (
        GAIA.setup_model.all_rules.actions["move-ships"].name,
    )
    assert not sheet(gaia_begun(entry("use", 0, action="move-ships")), "pass").note


def test_after_a_skipped_setup_the_screen_asks_for_it_and_any_planet_can_be_upgraded():
    skipped = gaia(entry("round", number=1))
    assert [choice.to.sheet for choice in prompts(skipped)[-1].choices] == ["start", "booster"]
    station = offered(sheet(skipped, "upgrade", unlogged="1-terra"))[0]
    assert replay_of(gaia(*station.entries)).state.players[0].structures == {"1-terra": "trading-station"}


def test_the_overlooked_token_of_terraforming_5_is_logged_in_one_tap():
    climb = [entry("tally", 0, counts={"research": {"terraforming": 4}}), entry("federation", 0, token="12")]
    moves = [entry("research", 0, track=track) for track in ("terraforming", "economy")]
    state = replay_of(gaia_begun(*climb, *moves, layout={"token": "8-qic"})).state
    assert [gap.to for gap in missing(state, 0)] == [entry("federation", 0, token="8-qic")]
