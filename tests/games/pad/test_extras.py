"""What a pad can have beside scores: places, a first player, a clock, an end, roles and expansions."""

import json
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

import pytest

from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.screen import Viewer
from companion.games import GAMES
from companion.groups import onward, statistics
from companion.tables.durations import clock, durations
from companion.tables.exports import bg_stats_link
from companion.web.context import groups_of, tables_of
from tests.support.groups import Group, bg_export, bg_play
from tests.support.records import NAMES, finished, pad, row, scored
from tests.support.web import create, ids, seated, tap

PAD, FORM = GAMES["pad"], GAMES["pad"].setup_form
FOUR = {"names": NAMES[:4], "scoring": "places"}
START, PAUSE, END = entry("start-clock"), entry("pause"), entry("finish")


def place(seat, **how):
    return entry("place", seat, **how)


def places(summary):
    return [player["place"] for player in summary["players"]]


def correct(client, key, record, changed):
    fields = FORM.from_setup(record["setup"]) | changed | {"action": "anyway"}
    assert client.post(f"/t/{key}/setup", data=fields).status_code == 303


def with_roles(record, *roles):
    for player, role in zip(record["setup"]["players"], roles, strict=False):
        player["plays_as"] = role
    return record


@pytest.fixture
def opened(app, client):
    return lambda record: tables_of(app).open(create(client, record))


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (pad(place(2), place(0), place(3), **FOUR), [2, 4, 1, 3]),
        (pad(place(2), **FOUR), [2, 2, 1, 2]),
        (pad(place(2), place(0, tied=True), place(1), **FOUR), [1, 3, 1, 4]),
        (pad(place(2), place(0), place(1), place(2, placed=False), **FOUR), [1, 2, 3, 3]),
        (pad(place(2), place(0), place(2), **FOUR), [2, 3, 1, 3]),
        (pad(place(2), place(0), wins="lowest", **FOUR), [2, 3, 1, 3]),
        (pad(place(3), place(1), teams="ABAB", **FOUR), [2, 1, 2, 1]),
        (pad(END, **FOUR), [2, 2, 2, 2]),
        (pad(entry("winner", 0), together=True, **FOUR), [1, 1, 1, 1]),
    ],
)
def test_places_without_scores(record, expected):
    assert places(scored(record)) == expected


@pytest.mark.parametrize(
    ("record", "code"),
    [
        (pad(place(0)), "no-places"),
        (pad(row(1), **FOUR), "no-points"),
        (pad(entry("winner", 0), **FOUR), "by-places"),
        (pad(entry("first", player=4)), "unknown-seat"),
        (pad(target=10, **FOUR), "no-rounds"),
        (pad(last_round=0), "wrong-value"),
        (pad(expansions=["Seafarers", "seafarers "]), "same-name"),
    ],
)
def test_refusals(record, code):
    with pytest.raises(Refusal) as refused:
        scored(record)
    assert refused.value.code == code


@pytest.mark.parametrize("sent", [place(1), PAUSE])
def test_what_two_phones_both_tap_counts_once_and_asks_nothing(app, client, sent):
    key = create(client, pad(START, **FOUR))
    ann, bo = seated(app, key, 0), seated(app, key, 1)
    seen = tables_of(app).open(key).version
    assert [tap(phone, key, sent, seen=seen).status_code for phone in (ann, bo)] == [200, 200]
    assert len(ids(client, key)) == 2


def test_places_and_the_first_player_follow_a_correction(app, client):
    record = pad(entry("first", player=3), place(0), place(2), place(1), **FOUR)
    key = create(client, record)
    correct(client, key, record, {"players.0.name": ""})
    assert places(client.get(f"/api/tables/{key}").json) == [2, 1, 3]
    assert tables_of(app).open(key).state.first_player == 1


def test_anyone_can_be_drawn_and_undo_does_not_draw_again(app, client):
    key = create(client, pad())
    draw = next(choice for choice in PAD.screen(tables_of(app).open(key).state, Viewer(0)).dock if choice.roll)

    def drawn():
        assert tap(client, key, *draw.entries, roll=draw.roll).status_code == 200
        return tables_of(app).open(key).state.first_player

    first = drawn()
    tap(client, key, op="undo", targets=ids(client, key))
    assert drawn() == first
    assert {drawn() for _ in range(60)} == {0, 1, 2}


def at_minutes(*entries):
    start = datetime(2026, 3, 1, 18, tzinfo=UTC)
    return pad(*(sent | {"at": (start + timedelta(minutes=minute)).isoformat()} for minute, sent in entries))


@pytest.mark.parametrize(
    ("record", "minutes"),
    [
        (at_minutes((0, START), (10, PAUSE), (70, START), (75, row(1, 2, 3)), (76, END)), 16),
        (at_minutes((0, START), (10, PAUSE), (70, row(1, 2, 3)), (72, END)), 12),
        (at_minutes((0, entry("first", player=1)), (420, row(1, 2, 3)), (421, END)), 421),
        (at_minutes((0, row(1, 2, 3)), (9, row(1, 2, 3)), (10, END)), 10),
        (at_minutes((0, row(1)), (2, row(None, 2, 3)), (3, END)), 0),
    ],
    ids=["paused", "a score goes on", "a long game", "rounds", "only the totals"],
)
def test_the_length_is_the_same_at_the_table_and_in_the_group(app, opened, record, minutes):
    group = Group(app)
    group.add(record)
    assert durations(opened(record).replay).game == group.ledger.counting[0].minutes == minutes


def test_the_clock_stands_still_in_a_pause_and_undo_takes_the_pause_back(app, client):
    key = create(client, at_minutes((0, START), (10, PAUSE)))
    paused = clock(tables_of(app).open(key).replay)
    assert (paused.seconds, paused.runs_for) == (600, 0)
    tap(client, key, op="undo", targets=ids(client, key)[1:])
    assert clock(tables_of(app).open(key).replay).runs_for


def test_a_forgotten_round_does_not_end_a_pause(app, client):
    key = create(client, at_minutes((0, row(1, 2, 3)), (9, row(4, 5, 6)), (10, PAUSE)))
    tap(client, key, row(7, 8, 9), before=ids(client, key)[1])
    replay = tables_of(app).open(key).replay
    assert (replay.state.round, replay.state.paused, clock(replay).seconds, clock(replay).runs_for) == (3, True, 600, 0)


@pytest.mark.parametrize(
    ("record", "leads_to"),
    [
        (pad(row(99, 0, 0), target=100), None),
        (pad(row(99, 0, 0), row(1), target=100, wins="lowest"), END),
        (pad(row(100, 5), target=100, wins="lowest"), "unscored"),
        (pad(row(60), entry("points", 1, vp=40), target=100, together=True), "winner"),
        (pad(row(60, 1), row(None, None, 40), target=100, names=NAMES[:4], teams="ABAB"), END),
        (pad(row(1, 2, 3), row(1, 2), last_round=2), None),
        (pad(row(1, 2, 3), row(1, 2, 3), last_round=2), END),
        (pad(row(1), row(1), row(1), last_round=2), END),
        (pad(row(1, 2, 3, category=0), scoring="categories", categories=["Birds"]), END),
        (pad(row(1, 2, category=0), scoring="categories", categories=["Birds"]), None),
    ],
)
def test_the_result_is_offered_and_never_forced(opened, record, leads_to):
    state = opened(record).state
    offered = [choice.to for prompt in PAD.screen(state, Viewer(0)).prompts for choice in prompt.choices]
    assert [getattr(to, "sheet", to) for to in offered] == ([leads_to] if leads_to else [])
    assert not state.finished


def test_a_rematch_keeps_the_expansions_and_the_end_and_only_suggests_the_roles():
    setup = with_roles(pad(expansions=["Riverfolk"], target=30, last_round=9), "Eyrie")["setup"]
    fields = FORM.rematch(FORM.from_setup(setup))
    again = FORM.to_setup(fields, None)
    assert (again["expansions"], again["target"], again["last_round"]) == (["Riverfolk"], 30, 9)
    assert (again["players"][0], fields["roles"], fields["earlier_roles"]) == ({"name": "Ann"}, "on", "Eyrie")


def test_a_role_that_is_added_later_moves_no_score(client):
    record = pad(row(1, 2, 3))
    key = create(client, record)
    correct(client, key, record, {"roles": "on", "players.1.plays_as": "Spy", "expansions": "Hidden\nhidden"})
    setup = client.get(f"/api/tables/{key}/record").json["setup"]
    assert (setup["players"][1]["plays_as"], setup["expansions"]) == ("Spy", ["Hidden"])
    assert places(client.get(f"/api/tables/{key}").json) == [3, 2, 1]


@pytest.fixture
def azul(app):
    """An imported play with an expansion, a table with the same and teams, and one that has only places."""
    group = Group(app)
    imported = bg_play(0, (0, "10", True, {"role": "Mason"}), (1, "4", False), expansionPlays=[{"gameRefId": 4}])
    group.add(bg_export(imported))
    teams = pad(row(20, 30), names=NAMES[:4], teams="ABAB", title="Azul", expansions=["azul: crystal mosaic"])
    group.add(finished(with_roles(teams, "mason", "Tiler")))
    group.add(finished(with_roles(pad(place(0), place(2), title="Azul", scoring="places"), "Tiler")))
    return group


def test_roles_and_expansions_count_with_imported_ones_and_a_play_without_scores_is_in_no_average(azul):
    plays, ann = azul.ledger.counting, azul.person("Ann")
    roles = {role.lower(): (one.plays, one.wins, one.average) for role, one in statistics.by_role(plays).items()}
    assert roles == {"mason": (2, 1, 15), "tiler": (2, 2, 30)}
    used = [(one.title, one.plays, one.career.wins, one.career.average) for one in statistics.by_expansion(plays, ann)]
    assert used == [("azul: crystal mosaic", 2, 1, 15), ("", 1, 1, None)]
    assert "No expansion" in azul.get("/statistics?game=azul")


def test_places_are_rated_as_the_same_places_by_scores_are(app):
    def ratings(record):
        group = Group(app)
        group.add(finished(record))
        (step,) = groups_of(app).rate(groups_of(app).open(group.key), group.ledger, "")
        return [step.skills[group.person(name)] for name in NAMES[:3]]

    assert ratings(pad(place(2), place(0), scoring="places")) == ratings(pad(row(5, 1, 9)))


def test_the_group_remembers_them_for_that_game_alone(azul):
    assert onward.remembered(azul.ledger, "AZUL") == (["azul: crystal mosaic"], ["Tiler", "mason"])
    page, other = azul.get("/start?title=Azul"), azul.get("/start?title=Golf")
    for remembered in ('name="with:azul: crystal mosaic"', '<option value="mason">'):
        assert remembered in page and remembered not in other


def test_the_group_s_exports_carry_them(app, azul):
    def told(group):
        return [
            (play.expansions, [(seat.role, seat.team, seat.place) for seat in play.seats])
            for play in group.ledger.shown
        ]

    other = Group(app)
    other.add(azul.get("/group.json").encode())
    assert told(other) == told(azul)
    csv = azul.get("/plays.csv")
    assert '"azul: crystal mosaic"' in csv and '"Bo","no","B","Tiler",30' in csv


def test_bg_stats_is_told_the_roles_the_expansions_and_who_started(opened):
    record = with_roles(pad(entry("first", player=2), row(1, 2, 3), END, teams="ABC", expansions=["Maria"]), "Spy")
    play = json.loads(unquote(bg_stats_link(opened(record)).partition("=")[2]))
    assert play["board"] == "Maria"
    assert [(one["role"], one["startPlayer"]) for one in play["players"]] == [("Spy", False), ("B", True), ("C", False)]


@pytest.mark.parametrize(("rounds", "shown"), [(2, "Round 2 of 2 ·"), (3, "Round 3 ·")])
def test_a_round_past_the_last_is_not_one_of_them(client, rounds, shown):
    key = create(client, pad(*[row(1, 2, 3)] * rounds, last_round=2))
    assert shown in client.get(f"/t/{key}/screen").text


def test_a_pause_that_arrives_after_the_end_can_still_be_counted(client):
    key = create(client, pad(START, row(1, 2, 3), END))
    reply = client.post(f"/t/{key}/taps", json={"id": "late", "entries": [PAUSE], "phase": ""})
    assert reply.json["code"] == "late-tap"
