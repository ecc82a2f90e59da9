"""The setup page's buttons, pressed as a browser would, and factions chosen at the table."""

import re
from random import Random

import pytest

from companion.games.gaia import GAIA
from companion.games.gaia.lost_fleet.demo import random_setup
from tests.support.forms import forms_in
from tests.support.sparing import quick_with
from tests.support.web import create, seated, text_of

FORM = GAIA.setup_form


class Page:
    def __init__(self, client, *names, path="/new/gaia", **fields):
        self.client, self.path, self.text = client, path.partition("?")[0], client.get(path).text
        self.press("refresh", **{f"players.{row}.name": name for row, name in enumerate(names)}, **fields)

    @property
    def fields(self):
        return {name: values[0] for name, values in forms_in(self.text)[self.path].items()}

    def press(self, *actions, **typed):
        for action in actions:
            assert f'value="{action}"' in self.text or f'data-action="{action}"' in self.text, action
            self.text = self.client.post(self.path, data=self.fields | typed | {"action": action}).text
        return self

    def start(self):
        reply = self.client.post(self.path, data=self.fields)
        assert reply.status_code == 303, text_of(reply.text)
        self.key = reply.location.rpartition("/")[2]
        return setup_of(self.client, self.key)

    def lying(self, prefix):
        return [tile for field, tile in self.fields.items() if field.startswith(prefix)]


def setup_of(client, key):
    return client.get(f"/api/tables/{key}/record").json["setup"]


def test_the_table_gets_the_draw_that_the_page_showed(client):
    page = Page(client, "Ann", "Bo", "Cy").press("faction:itars", "deal")
    shown, setup = page.fields, page.start()
    assert FORM.from_setup(setup).items() <= shown.items()
    assert (setup["players"][0]["faction"], len(setup["layout"]["boosters"])) == ("itars", 6)


def test_the_draw_follows_the_names_and_comes_back(client):
    page = Page(client)
    for_four = page.fields
    for_two = page.press("refresh", **{"players.0.name": "Ann", "players.1.name": "Bo"}).fields
    assert (len(for_two["map"].split()), for_two["round_tiles.0"]) == (7, for_four["round_tiles.0"])
    assert page.press("refresh", **{"players.2.name": "Cy", "players.3.name": "Di"}).fields["map"] == for_four["map"]


def test_a_tile_that_lies_elsewhere_changes_places_and_outlasts_a_new_draw(client):
    page = Page(client, "Ann", "Bo", seed="1")
    (first, second), drawn = page.lying("final_tiles."), page.fields["map"]
    page.press("open:final_tiles", f"put:{second}", "next", "draw-all")
    assert page.lying("final_tiles.") == [second, first] and page.fields["map"] != drawn


def test_the_round_tile_that_the_box_has_twice_can_lie_twice(client):
    page = Page(client, "Ann", "Bo").press("open:round_tiles", "leave-out", "open:round_tiles")
    assert page.press(*["put:big-building-5"] * 3).lying("round_tiles.").count("big-building-5") == 2


@pytest.mark.slow
def test_a_whole_game_of_the_lost_fleet_is_entered_by_its_pictures(client):
    factions = {"players.0.faction": "moweyds", "players.1.faction": "xenos", "spaceships": "on"}
    wanted = random_setup(GAIA, Random(3), 2, factions)
    draft = FORM.draft(values := FORM.from_setup(wanted))
    page = Page(client, *(one["name"] for one in wanted["players"]), lost_fleet="on")
    page.press("faction:moweyds", "faction:xenos", "enter")
    assert "<select" not in page.text and not any(page.lying("layout."))
    laid = draft.parts["map"]
    for place in laid.laid(values):
        page.press(f"put:{place.tile}")
        if len(ways := laid.ways(place)) > 1:
            # A tile with one planet looks the same whichever way its other two hexes are named.
            page.press(
                f"turn:{ways.index(place) if place in ways else [w.hexes[0] for w in ways].index(place.hexes[0])}"
            )
    page.press("next")
    for part in list(draft.parts.values())[1:]:
        page.press(*(f"put:{tile}" for tile in part.lying(values).values()))
    entered = page.start()
    assert GAIA.parse_setup(entered).galaxy.hex_of == GAIA.parse_setup(wanted).galaxy.hex_of
    assert entered | {"map": 0, "options": 0} == wanted | {"map": 0, "options": 0}


def test_a_part_that_is_half_entered_opens_with_the_reason(client):
    page = Page(client, "Ann", "Bo").press("open:boosters", "leave-out", "open:boosters", "put:labs", "next", "save")
    assert "“Boosters” needs 5 choices, and has 1." in text_of(page.text) and page.fields["part"] == "boosters"


def test_a_card_is_put_back_and_a_third_is_refused_to_two_players(client):
    page = Page(client, "Ann", "Bo").press("faction:terrans", "faction:xenos", "faction:itars")
    assert "Everyone has a faction" in page.text
    page.press("faction:terrans", "faction:itars", "view:options").press("view", **{"players.1.bid": "7"})
    assert page.start()["players"] == [
        {"name": "Ann", "faction": "itars"},
        {"name": "Bo", "faction": "xenos", "bid": 7},
    ]


def test_only_the_end_asks_for_the_final_tiles_and_keeps_nothing_of_the_draw(client):
    page = Page(client, "Ann", "Bo").press("view:options", "log:score_sheet", "save")
    assert "“Final tiles” needs 2 choices, and has 0." in text_of(page.text)
    assert page.press("put:sectors", "put:culture", "view:factions:1", "faction:nevlas").start() == {
        "spaceships": True,
        "players": [{"name": "Ann"}, {"name": "Bo", "faction": "nevlas"}],
        "final_tiles": ["sectors", "culture"],
        "options": {"score_sheet": True},
    }


def test_a_rematch_is_drawn_anew_and_a_correction_draws_nothing(client):
    first = Page(client, "Ann", "Bo", seed="1").press("deal")
    setup = first.start()
    assert Page(client, path=f"/t/{first.key}/setup").start() == setup
    again = {
        name: values[0] for name, values in forms_in(client.get(f"/t/{first.key}/rematch").text)["/new/gaia"].items()
    }
    assert again["players.1.name"] == "Bo" and again["map"] not in ("", first.fields["map"])


@pytest.mark.parametrize("field", quick_with(["part", "place", "step", "view", "row", "seed", "map"], "map"))
def test_no_button_fails_on_a_damaged_field(client, field):
    fields = Page(client, "Ann", "Bo", lost_fleet="on").press("open:map", "place:0").fields | {"seed": ""}
    for text in ("9" * 400, "1,0,0,0 ,1,1 x,1,1,2,2"):
        for action in ("put:1", "put:", "turn:9", "turn:4", "move:1", "add:0", "remove", "faction:x", "next"):
            assert client.post("/new/gaia", data=fields | {field: text, "action": action}).status_code == 200


@pytest.fixture
def unchosen(client):
    page = Page(client, "Ann", "Bo", "Cy", lost_fleet="on")
    assert page.start()["factions_open"]
    return page.key


def choose(phone, key, seat, role):
    tap = {"id": f"{seat}-{role}", "op": "choose", "seat": seat, "role": role, "corrections": 0}
    return phone.post(f"/t/{key}/taps", json=tap).json.get("code")


def test_a_table_without_factions_is_a_valid_record_and_takes_no_move(app, client, unchosen):
    record = client.get(f"/api/tables/{unchosen}/record").json
    assert setup_of(client, create(client, record)) == record["setup"]
    start = {"kind": "start", "seat": 0, "planet": "1-terra"}
    assert client.post(f"/api/tables/{unchosen}/entries", json=start).json["code"] == "no-faction"
    del record["setup"]["factions_open"]
    assert client.post("/api/tables", json=record).json["code"] == "missing-field"
    phone = seated(app, unchosen, 0)
    sheets = [f"/sheet/{name}" for name in (*GAIA.sheets, "menu", "log", "breakdown")]
    assert [
        page for page in ("", "/screen", "/held", *sheets) if phone.get(f"/t/{unchosen}{page}").status_code >= 500
    ] == []


def test_choices_made_on_the_same_screen_all_hold_unless_they_share_a_colour(app, client, unchosen):
    before = setup_of(client, unchosen)
    assert choose(client, unchosen, 0, "moweyds") is None
    assert choose(client, unchosen, 1, "space-giants") == "shared-home"
    assert [choose(client, unchosen, 1, role) for role in ("itars", "", "nobody", "xenos")] == [
        None,
        None,
        "unknown-id",
        None,
    ]
    assert choose(client, unchosen, 3, "ivits") == "unknown-seat"
    assert choose(client, unchosen, 2, "ivits") is None
    assert choose(client, unchosen, 0, "terrans") == "factions-settled"
    after = setup_of(client, unchosen)
    assert [one["faction"] for one in after["players"]] == ["moweyds", "xenos", "ivits"]
    assert {"desert", "oxide"} < set(after["players"][0]["hard"])
    assert after | {"players": 0, "factions_open": True} == before | {"players": 0}
    assert re.search("Bo plays the Xenos.*Bo chooses again", text_of(client.get(f"/t/{unchosen}/sheet/log").text))
