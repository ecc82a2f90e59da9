import re
from pathlib import Path

import pytest

from companion.core.entry import entry
from companion.core.prices import Cost
from companion.core.record import read_record
from companion.core.refusal import Refusal
from companion.core.rules import Checked, nothing
from companion.core.scores import summary
from companion.core.screen import Ask, Choice, Viewer, link
from companion.games import gaia as package
from companion.games.gaia import GAIA
from companion.games.gaia.base import entries, slots
from companion.games.gaia.base.components.effects import Gain
from companion.games.gaia.base.setup import BY_ROUND, EVERY_MOVE, SCORE_SHEET, KnowsRules
from companion.games.gaia.game import build_game
from companion.games.gaia.models import FullSetup
from companion.games.gaia.ruleset import Module
from companion.games.gaia.spaceships.state import TRADE_ONLY, trade_of
from tests.support.languages import values_of
from tests.support.records import gaia, gaia_begun, replay_of
from tests.support.server import ROOT


@pytest.fixture(autouse=True)
def _the_usual_rules_afterwards(monkeypatch):
    monkeypatch.setattr(KnowsRules, "all_rules", KnowsRules.all_rules)


@pytest.fixture
def with_the_guide_s_module():
    guide = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    [source] = re.findall(r"## A module of Gaia Project.*?```python\n(.*?)```", guide, re.DOTALL)
    assert len([line for line in source.splitlines() if line]) <= 10
    exec(source, names := {})
    return {"gaia": build_game((*package.MODULES, names["OUTPOSTS"]))}


@pytest.mark.parametrize("spaceships", [False, True])
def test_the_guide_s_booster_scores_and_pays(with_the_guide_s_module, spaceships):
    record = gaia_begun(entry("booster", 0, booster="outposts"), outposts=True, spaceships=spaceships, round_tiles=None)
    held = summary(read_record(record, with_the_guide_s_module).replay)["players"][0]
    record["entries"].append(entry("pass", 0))
    passed = summary(read_record(record, with_the_guide_s_module).replay)["players"][0]
    # Ann is in sectors 1 and 3.
    assert (passed["vp"] - held["vp"], held["income"]["ore"] - passed["income"]["ore"]) == (4, 1)


def test_the_guide_s_module_has_a_switch_and_is_refused_while_off(with_the_guide_s_module, make_app):
    client = make_app(games=with_the_guide_s_module).test_client()
    assert (
        'name="outposts"' in client.post("/new/gaia", data={"action": "view:options"}).text
        and "per sector on passing" in client.get("/rules/gaia").text
    )
    with pytest.raises(Refusal) as refused:
        read_record(gaia(entry("booster", 0, booster="outposts")), with_the_guide_s_module)
    assert (refused.value.code, values_of(refused.value)["module"]) == ("module-off", "House rules")


@pytest.mark.parametrize(
    "move",
    [
        entry("mine", 0, planet="1-terra", by_ship=True),
        entry("deliver", 0, planet="1-terra", rewards=["knowledge"]),
        entry("research", 0, track="trade-bonus"),
        entry("tally", 0, counts={"ships": 1}),
        entry("tech", 0, tile="now-mines", covers="move-ships"),
    ],
)
def test_a_module_s_kinds_fields_and_rows_are_refused_while_it_is_off(move):
    with pytest.raises(Refusal) as refused:
        replay_of(gaia(move, spaceships=False))
    assert refused.value.code == "module-off"


def test_the_game_s_models_are_the_declared_ones():
    assert GAIA.setup_model is FullSetup
    assert type(GAIA.parse_entry(entry("research", 0, track="science"))) is entries.Research


def test_a_ruleset_is_built_once():
    assert replay_of(gaia()).state.rules is replay_of(gaia(factions=("xenos", "itars"))).state.rules


def test_only_the_lists_of_modules_and_models_have_a_word_of_the_lost_fleet():
    folder = Path(package.__file__).parent
    styles = [ROOT / "static/games/gaia.css", *(ROOT / "static/games/gaia").glob("*.css")]
    files = [*folder.rglob("*.py"), *(ROOT / "templates/games/gaia").rglob("*.html"), *styles]
    words = re.compile("lost.fleet|wreck|asteroid|protoplanet|artifact|deep.space", re.I)
    # The Automa's own rules have a section on it.
    others = [file for file in files if {"lost_fleet", "automa"}.isdisjoint(file.relative_to(ROOT).parts)]
    naming = [file for file in others if words.search(file.read_text("utf-8"))]
    assert sorted(naming) == [folder / "__init__.py", folder / "models.py"]


def test_only_the_lists_of_modules_and_models_have_a_word_of_the_automa():
    folder = Path(package.__file__).parent
    files = [*folder.rglob("*.py"), *(ROOT / "templates/games/gaia").rglob("*.html")]
    others = [file for file in files if "automa" not in file.relative_to(ROOT).parts]
    naming = [file for file in others if re.search(r"automa\b", file.read_text("utf-8"), re.I)]
    assert sorted(naming) == [folder / "__init__.py", folder / "models.py"]


def test_the_base_game_has_no_word_of_spaceships():
    folder = Path(package.__file__).parent
    files = [folder / "ruleset.py", *(folder / "base").rglob("*.py")]
    assert [file.name for file in files if re.search(r"ship|deliver|culture|trade[-_]", file.read_text(), re.I)] == []


def with_house_rules(**given):
    """A game with one more module, and its state in round 1 with that module off and on."""
    game = build_game((*package.MODULES, Module(id="house", title="House rules", **given)))
    return game, *(read_record(gaia_begun(house=on), {"gaia": game}).replay.state for on in (False, True))


def test_what_a_module_adds_to_slots_appears_in_place_and_only_while_it_is_on():
    bribe = Choice("Bribe", link("points"))
    game, off, on = with_house_rules(
        adds=[slots.INCOME.add(lambda player: [Gain(ore=2)]), slots.MORE_TO_LOG.add(lambda state, seat: [bribe])]
    )
    usual, added = (game.summary(state)["players"][0]["income"]["ore"] for state in (off, on))
    assert added == usual + 2
    (log, *rest), (longer, *same) = (game.sheets["more"](state, Ask(0)).groups for state in (off, on))
    assert (longer.choices, same) == ([*log.choices, bribe], rest)
    assert game.screen(on, Viewer(0, (0,))).dock == game.screen(off, Viewer(0, (0,))).dock


def test_a_module_s_price_is_added_to_the_base_game_s():
    toll = Cost("credits", 1, "Toll")
    game, off, on = with_house_rules(rules={entries.Research: Checked(nothing, nothing, lambda state, sent: (toll,))})
    step = game.parse_entry(entry("research", 0, track="science"))
    assert game.apply(on, step).paid == (*game.apply(off, step).paid, toll)


def test_fields_that_the_models_lack_are_reported_when_the_game_is_built():
    class Hurried(entries.Research):
        hurried: bool = False

    with pytest.raises(TypeError, match="Hurried"):
        with_house_rules(rules={Hurried: Checked(nothing, nothing)})


@pytest.mark.parametrize("mode", [EVERY_MOVE, BY_ROUND, TRADE_ONLY, SCORE_SHEET])
def test_how_much_is_logged_is_a_mode_and_leaves_the_modules_alone(mode):
    setup = GAIA.parse_setup(gaia()["setup"] | {"options": {mode.option: True} if mode.option else {}})
    assert setup.mode is mode and setup.rules is GAIA.parse_setup(gaia()["setup"]).rules


def test_a_copy_of_a_state_is_equal_and_shares_only_the_rules():
    state = replay_of(gaia_begun()).state
    twin = state.copy()
    assert twin == state and twin.players[0].rules is state.rules and twin.players[0].received.others
    twin.players[0].structures.clear()
    trade_of(twin).visited[0].append("1-terra")
    assert state == replay_of(gaia_begun()).state
