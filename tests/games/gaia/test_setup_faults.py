"""A setup that the box does not allow is refused, with the field at fault."""

import pytest

from tests.support.labelled import fault_in
from tests.support.records import gaia, replay_of


@pytest.mark.parametrize(
    ("setup", "code", "field"),
    [
        ({"factions": ("terrans", "")}, "missing-field", "players.1.faction"),
        ({"factions": ("terrans", "martians")}, "unknown-id", "players.1.faction"),
        ({"factions": ("terrans", "moweyds")}, "module-off", "players.1.faction"),
        ({"factions": ("terrans", "lantids")}, "shared-home", "players"),
        ({"factions": ("", "terrans", "lantids"), "options": {"score_sheet": True}}, "shared-home", "players"),
        ({"final_tiles": ["sectors", "sectors"]}, "drawn-twice", "final_tiles"),
        ({"sectors": []}, "no-sectors", "sectors"),
        ({"sectors": ["1", "99"]}, "unknown-id", "sectors"),
        ({"sectors": ["1", "11"]}, "module-off", "sectors"),
        ({"sectors": ["5", "5b"]}, "drawn-twice", "sectors"),
        ({"layout": {"boosters": ["labs", "labs"]}}, "drawn-twice", "layout"),
        ({"layout": {"tech": {"gaia": "ore-qic", "science": "ore-qic"}}}, "drawn-twice", "layout"),
        ({"layout": {"advanced": {"gaia": "mine-3", "science": "mine-3"}}}, "drawn-twice", "layout"),
        ({"layout": {"tech": {"trade-bonus": "ore-qic"}}, "spaceships": False}, "module-off", "layout"),
        ({"layout": {"token": "gleens"}}, "unknown-id", "layout"),
        ({"layout": {"tech": {"gaia": "move-ships"}}}, "starting-tile", "layout"),
        ({"layout": {"tech": {"gaia": "range-1"}}, "lost_fleet": True, "economy": "charge"}, "wrong-place", "layout"),
    ],
)
def test_refused(setup, code, field):
    assert fault_in(gaia(**setup)) == (code, field)


def test_two_players_have_seven_sectors_and_three_have_ten():
    two, three = (replay_of(gaia(factions=("terrans", "xenos", "itars")[:count])).setup for count in (2, 3))
    assert (two.sectors_in_play, len(three.sectors_in_play)) == (("1", "2", "3", "4", "5b", "6b", "7b"), 10)
