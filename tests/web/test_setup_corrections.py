"""A correction of the setup leaves every entry its meaning."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.core.entry import entry
from companion.tables import corrections
from companion.web.context import tables_of
from tests.support.records import finished, gaia, gaia_begun, scored, truckin, truckin_cards
from tests.support.web import create, points, seated, tap, text_of

CONTROL = entry("stage", 0, stage="control")
# Birch–Cedar 2, Ash–Birch 3, Ash–Cedar 5, Cedar–Dun 4 and Birch–Dun 4.
ROUTES = [{"a": a, "b": b, "length": n} for a, b, n in ((1, 2, 2), (0, 1, 3), (0, 2, 5), (2, 3, 4), (1, 3, 4))]
THREE = ("terrans", "geodens", "xenos")


def fields(client, key, without=(), **changed):
    values = corrections.fields(tables_of(client.application).open(key))
    kept = {name: value for name, value in values.items() if not name.startswith(without)}
    return kept | {name.replace("__", "."): value for name, value in changed.items()}


def correct(client, key, *without, **changed):
    return client.post(f"/t/{key}/setup", data=fields(client, key, without, **changed))


def scores(client, key):
    summary = client.get(f"/api/tables/{key}").json
    assert scored(client.get(f"/api/tables/{key}/record").json)["players"] == summary["players"]
    return {player["name"]: player.get("vp", player["score"]) for player in summary["players"]}


def log(client, key):
    return text_of(client.get(f"/t/{key}/sheet/log").text)


def test_a_route_that_was_taken_stays_that_route(client):
    key = create(client, truckin(CONTROL, entry("control", 0, route=1), routes=ROUTES))
    assert correct(client, key, "routes.0.").status_code == 303
    assert scores(client, key) == {"Ann": 3, "Bo": 0}
    assert "Ann took control of Ash–Birch" in log(client, key)


@pytest.mark.parametrize(
    "in_its_row", [{}, {"routes__4__a": "0", "routes__4__b": "3", "routes__4__length": "9", "routes__4__added": "on"}]
)
def test_removing_a_route_that_was_taken_asks_and_gives_its_points_to_no_other(client, in_its_row):
    key = create(client, truckin(CONTROL, entry("control", 1, route=4), routes=ROUTES))
    asked = correct(client, key, "routes.4.", **in_its_row)
    assert (asked.status_code, "Bo took control of Birch–Dun" in asked.text) == (409, True)
    correct(client, key, "routes.4.", action="anyway", **in_its_row)
    assert scores(client, key) == {"Ann": 0, "Bo": 0}
    assert "Bo took control of Birch–Dun Not counting: It names something that the setup no longer" in log(client, key)


def test_a_route_whose_length_is_corrected_scores_the_new_length(client):
    key = create(client, truckin(CONTROL, entry("control", 0, route=1), routes=ROUTES))
    correct(client, key, "routes.0.", routes__1__length="7", action="anyway")
    assert scores(client, key) == {"Ann": 7, "Bo": 0}


def test_planets_keep_their_demand_and_freighters_when_one_is_removed(client):
    moves = [
        entry("stage", 0, stage="demand"),
        entry("demand", 0, planet=2, colour="red"),
        entry("adjust", 1, freighter=2),
    ]
    key = create(client, truckin(*moves, routes=ROUTES))
    assert correct(client, key, "planets.1.", "routes.0.", "routes.1.", "routes.4.").status_code == 303
    assert "Bo's freighter at Cedar" in log(client, key) and "demand for red on Cedar" in log(client, key)


def test_removing_a_colour_asks_only_about_entries_that_used_it(client):
    flown = [CONTROL, entry("control", 0, route=0), entry("stage", 1, stage="ship"), entry("move", 0, route=0)]
    for blue, status in ((0, 303), (1, 409)):
        key = create(client, truckin(*flown, entry("load", 0, cargo={"red": 1, "blue": blue})))
        assert correct(client, key, colour_count="1").status_code == status


def test_entries_phones_and_authors_follow_their_players(app, client):
    key = create(client, gaia(entry("points", 1, vp=5), factions=THREE))
    bo, cy = seated(app, key, 1), seated(app, key, 2)
    tap(cy, key, entry("mine", 2, planet="1-desert"), entry("points", 2, vp=7))
    tap(cy, key, entry("deliver", 0, planet="2-ice", rewards=["knowledge"], owner=2, building="lab"))
    assert "Bo got +5 by hand" in correct(client, key, "players.1.").text
    correct(client, key, "players.1.", action="anyway")
    assert scores(client, key) == {"Ann": 10, "Cy": 17}
    assert 'data-mine="1"' in cy.get(f"/t/{key}").text and "Who are you?" in bo.get(f"/t/{key}").text
    assert "Ann delivered to ice in sector 2" in text_of(cy.get(f"/t/{key}").text)
    assert "entered by Cy" in log(client, key) and "entered by Bo" not in log(client, key)


@pytest.mark.parametrize(
    ("game", "sides"),
    [
        (gaia, {"players__0__faction": "geodens", "players__1__faction": "terrans"}),
        (truckin, {"players__0__home": "3", "players__1__home": "0"}),
    ],
)
def test_players_who_change_places_keep_their_points_and_a_renamed_one_too(client, game, sides):
    key = create(client, game(entry("points", 0, vp=5)))
    before = scores(client, key)
    assert correct(client, key, players__0__name="Bo", players__1__name="Ann", **sides).status_code == 303
    assert scores(client, key) == before
    correct(client, key, players__1__name="Anna")
    assert scores(client, key)["Anna"] == before["Ann"]


def test_names_that_were_on_the_wrong_seats_are_swapped_after_a_question(client):
    key = create(client, truckin(CONTROL, entry("control", 0, route=0)))
    swapped = {"players__0__name": "Bo", "players__1__name": "Ann"}
    assert "What Ann did goes to Bo." in correct(client, key, **swapped).text
    correct(client, key, action="anyway", **swapped)
    assert scores(client, key) == {"Bo": 3, "Ann": 0}
    assert "corrected the setup Players: Ann, Bo → Bo, Ann " in log(client, key) and "Homes" not in log(client, key)


def test_a_tap_made_before_a_correction_keeps_its_meaning(client):
    key = create(client, truckin(CONTROL, routes=ROUTES))
    correct(client, key, "routes.0.")
    assert "Birch–Cedar" in tap(client, key, entry("control", 1, route=0), corrections=0).json["error"]
    tap(client, key, entry("control", 0, route=1), corrections=0)
    tap(client, key, entry("control", 1, route=2), corrections=1)
    assert scores(client, key) == {"Ann": 3, "Bo": 4}


def test_a_form_whose_rows_have_moved_is_overtaken(client):
    key = create(client, gaia(factions=THREE))
    stale = fields(client, key, players__1__bid="5")
    correct(client, key, "players.1.")
    reply = client.post(f"/t/{key}/setup", data=stale)
    assert (reply.status_code, "Another phone has just changed the setup" in reply.text) == (409, True)


def test_two_corrections_at_the_same_instant_both_hold(make_app, database, monkeypatch):
    clients = [make_app(database).test_client() for _ in range(2)]
    key = create(clients[0], gaia_begun())
    forms = [fields(clients[0], key, players__0__name="Anna"), fields(clients[1], key, players__1__name="Bob")]
    both_judged = threading.Barrier(2, timeout=20)
    for client in clients:
        store = tables_of(client.application).store

        def append(table_id, version, *rest, append=store.append):
            if version == 1:
                both_judged.wait()
            return append(table_id, version, *rest)

        monkeypatch.setattr(store, "append", append)
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda client, form: client.post(f"/t/{key}/setup", data=form), clients, forms)
    assert [reply.status_code for reply in replies] == [303, 303]
    assert list(scores(clients[0], key)) == ["Anna", "Bob"]


def score_sheet(**setup):
    counts = [entry("tally", seat, counts={"vp": 90, "sectors": 5 + seat}, final=True) for seat in (0, 1)]
    return finished(gaia(*counts, options={"score_sheet": True}, **setup))


def test_a_final_tile_that_was_never_counted_is_asked_for(client):
    key = create(client, score_sheet())
    assert "Provisional" not in client.get(f"/t/{key}").text
    correct(client, key, final_tiles__1="planet-types", action="anyway")
    for table in (key, create(client, client.get(f"/api/tables/{key}/record").json)):
        assert "Provisional Ann has not counted: Planet types." in text_of(client.get(f"/t/{table}").text)
    assert "Fill in: Planet types." in client.get(f"/t/{key}/sheet/count?seat=0").text
    tap(client, key, entry("tally", 0, counts={"planet-types": 6}, final=True))
    assert re.findall(r"(\w+) has not counted", client.get(f"/t/{key}").text) == ["Bo"]
    tap(client, key, entry("tally", 1, counts={}, final=True))
    assert "Provisional" not in client.get(f"/t/{key}").text


def test_an_expansion_or_faction_that_needs_more_figures_asks_for_them(client):
    key = create(client, score_sheet(spaceships=False))
    correct(client, key, spaceships="on", players__1__faction="taklons")
    page = text_of(client.get(f"/t/{key}").text)
    assert "Ann has not counted: Trading Bonus and Trading Volume." in page and "and Brainstone's bowl." in page


def test_a_full_log_is_asked_only_for_what_it_cannot_know(client):
    key = create(client, finished(gaia_begun(*(entry("tally", seat, counts={}, final=True) for seat in (0, 1)))))
    correct(client, key, final_tiles__1="planet-types", action="anyway")
    assert "Provisional" not in client.get(f"/t/{key}").text
    correct(client, key, final_tiles__1="federated-structures", action="anyway")
    assert "has not counted: Structures in federations" in client.get(f"/t/{key}").text


def test_a_draw_for_four_is_cut_down_for_three_and_a_laid_table_is_asked(client):
    boosters = ["mines", "labs", "range", "terraform", "ore-tokens", "qic-credits", "gaia-planets"]
    key = create(client, gaia(factions=(*THREE, "itars"), layout={"boosters": boosters}))
    assert "needs 6 choices, and has 7" in correct(client, key, "players.3.").text
    new = client.post("/new/gaia", data=fields(client, key, ("players.3.", "corrections"))).location.rpartition("/")[2]
    assert client.get(f"/api/tables/{new}/record").json["setup"]["layout"]["boosters"] == boosters[:6]


def corrected_points(client, key, change, query=""):
    """What the form Correct points would send if its lists were changed so."""
    page = client.get(f"/t/{key}/sheet/figures?seat=0{query}").text
    lists = {
        json.loads(path)[1]: json.loads(was) for path, was in re.findall(r"data-path='(.*?)' data-was='(.*?)'", page)
    }
    change(lists)
    return json.loads(re.search(r"data-entry='(.*?)'", page)[1]) | {"counts": lists}


def test_correcting_points_changes_only_what_the_player_changed(client):
    flown = [
        CONTROL,
        entry("control", 0, route=0, id="taken"),
        entry("stage", 1, stage="ship"),
        entry("move", 0, route=0),
    ]
    key = create(client, truckin(*flown, entry("adjust", 0, planet=1, demand={"red": 2})))
    correction = corrected_points(client, key, lambda lists: lists["sales"].append([3, 3]))
    tap(client, key, entry("sell", 0, cargo={"red": 2}), id="sold")
    tap(client, key, correction, id="fix")
    assert scores(client, key)["Ann"] == 3 + 2 * 2 + 3 * 3
    assert "Ann's points were corrected: added a sale of 3 × 3" in log(client, key)
    again = corrected_points(client, key, lambda lists: lists["routes"].append(4), "&edit=fix")
    tap(client, key, again, op="amend", targets=["fix"])
    tap(client, key, entry("sell", 0, cargo={"red": 3}), op="amend", targets=["sold"])
    assert scores(client, key)["Ann"] == 3 + 4 + 2 * 3 + 3 * 3


def test_a_line_that_two_phones_remove_is_removed_once(client):
    key = create(client, truckin(entry("tally", 0, counts={"routes": [4, 5]})))
    removal = corrected_points(client, key, lambda lists: lists["routes"].remove(4))
    tap(client, key, removal, removal)
    assert scores(client, key)["Ann"] == 5 and "was gone already" in log(client, key)


def test_two_phones_that_fill_in_one_empty_score_sheet_count_it_once(client):
    key = create(client, truckin() | {"setup": {"players": [{"name": "Ann"}, {"name": "Bo"}]}})
    count = corrected_points(client, key, lambda lists: lists["routes"].append(4))
    tap(client, key, count, count)
    assert scores(client, key)["Ann"] == 4


def test_the_log_does_not_say_that_the_corrected_player_made_the_correction(app, client):
    key = create(client, truckin())
    tap(seated(app, key, 0), key, entry("adjust", 1, freighter=2))
    assert re.search(r"The board was corrected: Bo's freighter at Cedar \S+ UTC entered by Ann", log(client, key))
    key = create(client, gaia(entry("tally", 1, counts={"vp": 30})))
    assert "Bo's figures were corrected: Score track 30" in log(client, key) and points(client, key) == [10, 30]


def test_the_log_names_only_the_one_player_who_was_renamed(client):
    key = create(client, gaia_begun(factions=THREE))
    correct(client, key, players__1__name="Bob")
    assert "corrected the setup Players: Bo (Geodens) → Bob (Geodens) " in log(client, key)


def test_a_renamed_computer_is_not_said_to_have_left(client):
    record = truckin_cards()
    record["setup"]["players"][1]["bot"] = "easy"
    key = create(client, record)
    correct(client, key, players__1__name="Bob")
    assert "Players: Bo → Bob Computers: Bo (Easy) → Bob (Easy) " in log(client, key)


def test_corrected_colours_are_logged_in_the_phone_s_language(client):
    key = create(client, truckin())
    correct(client, key, colour_count="3")
    assert "rouge, bleu → rouge, bleu, jaune" in text_of(
        client.get(f"/t/{key}/sheet/log", headers={"Accept-Language": "fr"}).text
    )
