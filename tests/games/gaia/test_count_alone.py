"""Only the end: the final count with no log, and Culture Level with no table."""

from itertools import combinations
from random import Random

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.screen import Ask
from companion.games.gaia import GAIA
from tests.support.choices import offered
from tests.support.gaia_moves import counted
from tests.support.gists import told
from tests.support.outcomes import player
from tests.support.records import gaia, replay_of
from tests.support.web import text_of

SHEET = {"score_sheet": True}


def unnamed(*entries, **setup):
    record = gaia(*entries, **{"options": SHEET, **setup})
    record["setup"]["players"] = [{"name": "Ann"}, {"name": "Bo"}]
    return record


def fields(record, name="count"):
    form = GAIA.sheets[name](replay_of(record).state, Ask(0)).form
    return {".".join(field.keys): field for section in form.sections.values() for field in section}


def test_only_a_score_sheet_does_without_factions_and_it_takes_no_moves():
    assert player(unnamed(counted(vp=90, structures=12, credits=7)))["score"] == 90 + 18 + 2
    assert told(unnamed(entry("mine", 0, planet="1-terra"))).startswith("no-faction")
    with pytest.raises(Refusal) as refused:
        replay_of(unnamed(options={}))
    assert refused.value.code == "missing-field"


def test_structures_are_one_figure_unless_culture_level_needs_them_by_kind():
    assert "counts.mines" not in fields(unnamed()) and "counts.structures" in fields(unnamed())
    both = fields(unnamed(final_tiles=["structures", "culture"]))
    assert "counts.mines" in both and "counts.structures" not in both
    assert player(unnamed(counted(structures=12, institutes=1)))["counts"]["structures"] == 12
    assert player(unnamed(counted(structures=12), counted(mines=5, labs=2)))["counts"]["structures"] == 7


def test_levels_below_3_are_one_key_unless_culture_level_counts_them():
    def keys(record, track):
        return [label for label, _ in fields(record)[f"counts.research.{track}"].options]

    culture = unnamed(final_tiles=["sectors", "culture"])
    assert keys(unnamed(), "gaia") == keys(culture, "science") == ["0–2", "3", "4", "5"]
    assert keys(culture, "gaia") == keys(culture, "trade-volume") == list("012345")


@pytest.mark.parametrize("faction", ["terrans", "nevlas", "taklons", "ivits", "bescods"])
def test_no_pair_of_tiles_asks_for_much_beside_the_levels(faction):
    for tiles in combinations(replay_of(gaia()).state.rules.final_tiles, 2):
        asked = fields(gaia(factions=(faction, "geodens"), final_tiles=list(tiles), options=SHEET))
        assert sum(".research." not in name for name in asked) <= (18 if "culture" in tiles else 10)
        assert {field.kind for field in asked.values()} == {"grid"}


def test_the_marker_and_the_tiles_counts_cannot_be_passed_over():
    def empty(*entries):
        return [name for name, field in fields(unnamed(*entries)).items() if field.value is None]

    assert empty() == ["counts.vp", "counts.structures", "counts.sectors"]
    assert empty(entry("tally", 0, counts={"vp": 80, "structures": 9, "sectors": 0}, final=True)) == []


def test_one_sheet_counts_everyone():
    record = gaia(factions=("taklons", "geodens", "xenos"), options=SHEET)
    assert [name for name in fields(record, "count-all") if name.endswith(("vp", "brainstone"))] == [
        "0.counts.vp",
        "1.counts.vp",
        "counts.vp",
        "0.counts.brainstone",
    ]
    [save] = offered(GAIA.sheets["count-all"](replay_of(record).state, Ask(0)))
    assert replay_of(record | {"entries": save.entries}).state.counted == {0, 1, 2}


@pytest.mark.parametrize("seed", range(5))
def test_the_calculator_agrees_with_a_table(seed):
    calculator, rng = GAIA.calculators["culture"], Random(seed)
    answers = {question.path: rng.randint(0, question.high) for question in calculator.questions}
    answers |= {"space-stations": 0, "rings": 0}  # the Bescods have neither
    counts = {name: value for name, value in answers.items() if name in GAIA.setup_model.all_rules.figures}
    tops = ["terraforming", "navigation", "intelligence", "economy", "science", "trade-bonus"][: answers["top-levels"]]
    research = dict.fromkeys(tops, 5) | {track: answers[track] for track in ("gaia", "trade-volume")}
    tally = entry(
        "tally", 0, counts=counts | {"big-buildings-4": bool(counts["big-buildings-4"]), "research": research}
    )
    expected = player(gaia(tally, factions=("bescods", "geodens"), lost_fleet=True))["counts"]["culture"]
    assert sum(part.value for part in calculator.parts(answers)) == expected


def test_the_calculator_is_on_the_home_page_and_names_a_bad_figure(client):
    assert "/calculate/gaia/culture" in client.get("/").text
    assert "9 Clear" in text_of(client.get("/calculate/gaia/culture?mines=3&satellites=5&federation-tokens=1").text)
    refused = client.get("/calculate/gaia/culture?labs=9")
    assert refused.status_code == 422 and "Labs must be a whole number from 0 to 3" in refused.text


@pytest.mark.parametrize(("spaceships", "rematch"), [(True, {"trade_only": True}), (False, SHEET)])
def test_the_setup_page_sets_one_way_and_a_rematch_leaves_once_a_round(spaceships, rematch):
    form = GAIA.setup_form
    values = form.from_setup(gaia(options={"by_round": True}, spaceships=spaceships)["setup"])
    assert form.to_setup(values, None)["options"] == {"by_round": True}
    for way, options in (("trade_only", {"trade_only": True}), ("score_sheet", SHEET), ("", {})):
        assert form.to_setup(form.act(values, f"log:{way}", Random(0)), None)["options"] == options
    again = form.rematch(values) | {"final_tiles.0": "sectors", "final_tiles.1": "satellites"}
    assert form.to_setup(again, None)["options"] == rematch
