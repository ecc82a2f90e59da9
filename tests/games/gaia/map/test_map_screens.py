"""What the phones show and offer with a map."""

import json
import re

import pytest

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer, link
from companion.games.gaia import GAIA
from tests.games.gaia.map.test_map_rules import MEMBERS, SHIP, STRONG, built, federation
from tests.support import gaia_moves
from tests.support.choices import offered
from tests.support.gists import gist
from tests.support.records import ROUND_TILES, finished, on_the_map, replay_of
from tests.support.web import create, ids, sheets_in, text_of


def sheet(name, *entries, setup=None, **params):
    return GAIA.sheets[name](replay_of(on_the_map(*entries, **setup or {})).state, Ask(0, params))


def on_planet(planet, *entries, **setup):
    shown = sheet("planet", *entries, setup={"spaceships": False, "round_tiles": None} | setup, planet=planet)
    plain = [way for way in shown.data.ways if not way.look.octagon]
    return [
        (way.look.picture[0].icon, gist(way.choice.label), gist(way.choice.detail)) for way in plain
    ], shown.note and gist(shown.note.words)


def screen(seat, *entries, **setup):
    return GAIA.screen(replay_of(on_the_map(*entries, **setup)).state, Viewer(seat, (seat,)))


def charges(*entries, **setup):
    prompts = [prompt for prompt in screen(1, *entries, **setup).prompts if prompt.key.startswith("charge")]
    return [
        [(choice.to["power"], gist(choice.detail), choice.primary) for choice in prompt.choices] for prompt in prompts
    ]


def test_a_mine_shows_its_price_its_points_and_who_may_charge():
    scoring = {"round_tiles": ROUND_TILES, "spaceships": True, "options": {"ships_off_map": True}}
    choices, note = on_planet("2-titanium", **scoring)
    assert choices[0] == ("mine", "vp=2", "credits=2 ore=7 qic=1 steps=2 range-qic=1")
    assert note == "name=Bo power=1"
    cheaper = entry("tally", 0, counts={"research": {"terraforming": 2, "navigation": 2}})
    assert on_planet("2-titanium", cheaper)[0] == [("mine", "", "credits=2 ore=5 steps=2")]
    assert on_planet("3-gaia")[0] == [("mine", "", "credits=2 ore=1 qic=2 gaia-fee range-qic=1")]


def test_a_trading_station_is_cheaper_beside_an_opponent():
    assert on_planet("2-ice") == ([("trading-station", "trading-station", "credits=3 ore=2")], "name=Bo power=1")
    assert on_planet("3-terra") == ([("trading-station", "trading-station", "credits=6 ore=2")], "")


def test_a_transdim_planet_takes_a_gaiaformer_and_then_a_mine():
    assert on_planet("2-transdim")[0][0] == ("gaiaformer", "", "tokens=6 range-qic=1")
    formed = entry("gaiaformer", 0, planet="2-transdim"), entry("round", number=2)
    assert on_planet("2-transdim", *formed)[0] == [("mine", "", "credits=2 ore=1")]


INSTITUTE, MINE = built("2-volcanic", "institute", 1), entry("mine", 0, planet="2-titanium")


def test_a_neighbour_is_offered_the_charge_until_they_take_it_or_move():
    assert charges(INSTITUTE, MINE) == [[(3, "vp=-2", True), (2, "vp=-1", False), (1, "", False)]]
    assert charges(INSTITUTE, entry("tally", 1, counts={"vp": 0}), MINE) == [[(1, "", True)]]
    for answer in (entry("charge", 1, power=3), entry("mine", 1, planet="2-oxide"), entry("round", number=2)):
        assert charges(INSTITUTE, MINE, answer) == []


def test_a_free_charge_needs_a_tap_only_if_the_app_holds_the_bowls():
    assert charges(MINE) == [[]]
    assert charges(MINE, options={"track_bowls": True}) == [[(1, "", True)]]


def test_a_charge_that_two_phones_log_is_pointed_out():
    taken = entry("charge", 1, power=3, planet="2-titanium")
    assert [len(step.outcome.warnings) for step in replay_of(on_the_map(INSTITUTE, MINE, taken, taken)).steps[-2:]] == [
        0,
        1,
    ]


def test_federate_starts_from_the_fewest_satellites():
    suggestions = sheet("federation", *STRONG, built("3-terra", "trading-station")).data.suggestions
    assert [(gist(satellites), power) for _, satellites, power in suggestions] == [
        ("satellites=1", 7),
        ("satellites=2", 7),
    ]
    assert {*suggestions[0][0]} > {*map(tuple, MEMBERS)}
    assert sheet("federation", *STRONG, federation(*MEMBERS, [1, -2])).data.suggestions == []


def test_the_count_asks_for_leftovers_first_and_not_for_what_the_map_knows():
    def asked(*entries):
        form = sheet("count", *entries, setup={"final_tiles": ["federated-structures", "sectors"]}).form
        return [field.path for fields in form.sections.values() for field in fields]

    assert asked()[0] == "counts.credits"
    assert "counts.federated-structures" not in asked(*STRONG, federation(*MEMBERS, [1, -2]))
    assert "counts.federated-structures" in asked(entry("federation", 0, token="12", satellites=2))


LAB = [built("2-ice", "trading-station"), entry("upgrade", 0, planet="2-ice", to="lab")]


def test_what_follows_from_a_move_opens_by_itself():
    def opening(*entries):
        return [prompt.opens for prompt in screen(0, *entries).prompts if prompt.opens]

    assert opening(*LAB) == [link("tech", seat=0)]
    assert opening(*LAB, entry("tech", 0, tile="ore-qic")) == [link("research", seat=0)]


def test_a_lab_without_its_tile_is_pointed_out_until_the_tile_is_logged():
    def gaps(*entries):
        return [
            prompt.choices[0].to for prompt in screen(0, *LAB, MINE, *entries).prompts if prompt.key.startswith("gap")
        ]

    assert gaps() == gaps(entry("round", number=2)) == [link("tech", seat=0)]
    assert gaps(entry("tech", 0, tile="ore-qic")) == []


def test_passing_shows_the_board_and_leads_to_what_is_missing():
    skipped = [*LAB, entry("tech", 0, tile="ore-qic"), MINE]
    board = sheet("pass", *skipped).data.board
    assert [left for left, _ in board.structures] == [6, 4, 2, 1, 1, 1]
    level, science = next(row for row in board.tracks if row[1].to["track"] == "science")
    assert (level, board.step_due) == (0, True)
    assert not sheet("pass", *skipped, science.to).data.board.step_due


def test_the_turn_goes_round_and_skips_who_has_passed():
    def to_move(*entries):
        return GAIA.awaited(replay_of(on_the_map(*entries)).state)

    assert [to_move(), to_move(MINE), to_move(MINE, entry("charge", 1, power=1))] == [[0], [1], [1]]
    assert to_move(entry("pass", 0), entry("research", 1, track="science")) == [1]


def test_ships_are_asked_for_unless_they_stay_on_the_cardboard():
    def placings(*entries, **options):
        return [
            (gist(prompt.text), len(prompt.choices))
            for prompt in screen(0, *entries, options=options).prompts
            if "ships" in prompt.key
        ]

    assert [placings(), placings(SHIP), placings(SHIP, SHIP)] == [[("count=2", 2)], [("count=1", 2)], []]
    assert placings(ships_off_map=True) == []


def test_many_places_for_a_ship_are_offered_by_sector_and_icon():
    def labels(*entries):
        [prompt] = (prompt for prompt in screen(0, *entries).prompts if "ships" in prompt.key)
        return [(gist(choice.label), gist(choice.detail), choice.tone) for choice in prompt.choices]

    assert labels(MINE)[-1] == ("3-terra", "", "terra")
    many = labels(MINE, entry("mine", 0, planet="1-transdim"))
    assert (many[0], many[-1], len(many)) == (("sector=1", "transdim", "gaia"), ("sector=3", "terra", "terra"), 4)


def test_a_ship_is_opened_where_it_stands():
    flown = entry("fly", 0, to=[1, 0]) | {"from": [1, -1]}
    assert screen(0, SHIP).regions["more-targets"].data == []
    assert [choice.to for _, choice in screen(0, SHIP, flown).regions["more-targets"].data] == [link("fly", ship=1)]
    assert sheet("planet", SHIP, planet="2-ice").data.asides[0].to == link("fly", ship=1)


def test_a_planet_with_a_gaiaformer_turns_green_with_the_next_round():
    project = entry("gaiaformer", 0, planet="2-transdim")
    assert screen(0, project).regions["worlds"].data == {}
    assert list(screen(0, project, entry("round", number=2)).regions["worlds"].data) == ["gaia"]


def sheet_that_changes(client, *entries):
    key = create(client, on_the_map(*entries))
    opened = client.get(f"/t/{key}/sheet/entry?id={ids(client, key)[-1]}").text
    return client.get(next(address for address in sheets_in(opened) if "edit=" in address)).text


def test_a_federation_that_is_changed_starts_from_what_was_logged(client):
    roundabout = [*MEMBERS, [1, -2], [2, -2]]
    drawn = sheet_that_changes(client, *STRONG, federation(*roundabout))
    assert json.loads(re.search(r"data-entry='([^']*)'", drawn)[1]) == {"hexes": roundabout}
    counted = sheet_that_changes(client, *STRONG, entry("federation", 0, token="12", satellites=3))
    assert 'value="3"' in counted and "data-hex" not in counted


def test_a_flight_is_changed_on_the_sheet_of_its_ship(client):
    ships = SHIP, entry("ship", 0, planet="3-terra")
    assert "Ship 2" in text_of(sheet_that_changes(client, *ships, entry("fly", 0, to=[4, 1]) | {"from": [4, 0]}))


def test_a_ship_shows_its_reach_with_boosts_and_where_it_can_deliver():
    targets = {target.id: target for target in sheet("fly", SHIP, ship="1").data.targets}
    assert [(targets[at].ring, gist(targets[at].choice.detail)) for at in ("0_0", "0_1", "0_2", "0_3")] == [
        ("near", ""),
        ("far", "power=1"),
        ("far", "qic=1"),
        ("far", "qic=1 power=1"),
    ]
    assert (targets["-1_-1"].ring, targets["-1_-1"].choice.to.sheet, "0_4" in targets) == ("far", "planet", False)
    further = sheet("fly", entry("tally", 0, counts={"research": {"navigation": 2}}), SHIP, ship="1").data.targets
    [near] = [target for target in further if target.id == "-1_-1"]
    assert (near.ring, [sent["kind"] for sent in near.choice.entries]) == ("wanted", ["use", "deliver"])


@pytest.mark.parametrize(("name", "params"), [("mine", {"how": "lost"}), ("station", {})])
def test_empty_space_is_picked_on_the_map(name, params):
    choices = offered(sheet(name, setup={"factions": ("ivits", "geodens")}, **params))
    hexes = [choice.to["hex"] for choice in choices if choice.entries]
    assert [0, 0] in hexes and [2, -1] not in hexes


def stamped(page, what):
    """How often a drawing stands on the map. The first and last point of a line carry none."""
    return sum(len(points.split()) // 2 - 2 for points in re.findall(rf'-{what}\)" points="([^"]*)"', page))


def test_a_step_through_the_game_shows_the_planets_that_were_formed_by_then(client):
    key = create(client, finished(on_the_map(entry("mine", 0, planet="2-transdim"))))
    pages = [client.get(f"/t/{key}/sheet/replay?step={step}").text for step in (4, 5)]
    assert [stamped(page, "new-gaia") for page in pages] == [0, 1]


def test_a_finished_game_is_stepped_through_on_the_map(app, client):
    key = create(client, finished(on_the_map(MINE)))
    assert "Step through the game" in client.get(f"/t/{key}/screen").text
    pages = [client.get(f"/t/{key}/sheet/replay?step={step}").text for step in (0, 4, 5, 999)]
    assert [stamped(page, "structure-mine") for page in pages] == [0, 3, 4, 4]
    assert "Ann built a mine on titanium in sector 2" in text_of(pages[2])


@pytest.mark.parametrize(
    "move", [entry("research", 1, track="science"), entry("federation", 1, token="12"), entry("pass", 1)]
)
def test_an_offered_charge_lapses_with_any_move_of_the_player_s_own(move):
    def offers(*entries):
        record = on_the_map(built("2-volcanic", "lab", 1), entry("mine", 0, planet="2-titanium"), *entries)
        return [prompt.key for prompt in gaia_moves.prompts(record, 1) if prompt.key.startswith("charge.")]

    assert offers() and not offers(move)
