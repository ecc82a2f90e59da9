import re
from pathlib import Path

import pytest

from companion.core.entry import entry
from companion.core.record import read_record
from companion.core.refusal import Refusal
from companion.core.scores import summary
from companion.games import gaia as package
from companion.games.gaia.game import build_game
from tests.support.languages import values_of
from tests.support.records import gaia, gaia_begun, replay_of
from tests.support.server import ROOT


@pytest.fixture(scope="module")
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
        'name="outposts"' in client.get("/new/gaia").text and "per sector on passing" in client.get("/rules/gaia").text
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


def test_a_ruleset_is_built_once():
    assert replay_of(gaia()).state.rules is replay_of(gaia(factions=("xenos", "itars"))).state.rules


def test_only_the_lists_of_modules_and_models_have_a_word_of_the_lost_fleet():
    folder = Path(package.__file__).parent
    files = [*folder.rglob("*.py"), *(ROOT / "templates/games/gaia").rglob("*.html"), ROOT / "static/games/gaia.css"]
    words = re.compile("lost.fleet|wreck|asteroid|protoplanet|artifact|deep.space", re.I)
    naming = [file for file in files if "lost_fleet" not in file.parts and words.search(file.read_text("utf-8"))]
    assert sorted(naming) == [folder / "__init__.py", folder / "models.py"]


def test_the_base_game_has_no_word_of_spaceships():
    folder = Path(package.__file__).parent
    files = [folder / "ruleset.py", *(folder / "base").rglob("*.py")]
    assert [file.name for file in files if re.search(r"ship|deliver|culture|trade[-_]", file.read_text(), re.I)] == []
