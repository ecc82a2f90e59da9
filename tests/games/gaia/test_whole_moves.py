"""Whole moves and the ways to pay for them. Ann has mines on 2 ice at 1,-1 and on 3 terra; Bo one on 2 volcanic."""

from random import Random

import pytest

from companion.core.kit import Ask, Autoplayer, Link, Refusal, Viewer, entry, in_all
from companion.games.gaia import GAIA
from companion.games.gaia.base.components.figures import RESOURCES
from companion.games.gaia.base.offers.actions import action
from companion.games.gaia.base.offers.building import mine_on, project_on, upgrades_on
from companion.games.gaia.base.offers.research import step_on
from companion.games.gaia.base.plans import SHORTAGES, plan
from companion.games.gaia.starmap.lights import lit_planets
from companion.games.gaia.starmap.planets import plans_on
from companion.games.gaia.stocks.outlook import outlook, still_affordable
from companion.games.gaia.stocks.state import stock_of
from tests.support.fleet_moves import random_fleet
from tests.support.gaia_moves import booster, counted, has, levels, mine, prompts, tech, use
from tests.support.languages import no_words
from tests.support.moves import shown_on
from tests.support.records import on_the_map, random_gaia, replay_of
from tests.support.sparing import quick_with
from tests.support.stocks import stocked

EMPTY = {"credits": 0, "ore": 0, "knowledge": 0, "qic": 0, "bowl_1": 0, "bowl_2": 0, "bowl_3": 0}
INSTITUTE = has("3-terra", "institute")
SHIPS = [levels(trade_volume=2), counted(ships=2), *[entry("ship", 0, planet="2-ice")] * 2]


def having(*entries, ann="terrans", **stock):
    return replay_of(stocked(*entries, counted(**EMPTY | stock), ann=ann)).state


def steps(whole):
    return [(one.pay, one.paid, *one.got) for one in whole.payment.exchanges]


def home_mine(state):
    """On a transdim planet, which takes 2 credits and 1 ore."""
    return plan(state, mine_on(state, 0, "2-transdim"))


@pytest.mark.parametrize(
    ("faction", "stock", "expected"),
    [
        ("terrans", {"credits": 2, "ore": 1, "bowl_3": 9}, []),
        ("terrans", {"credits": 2, "qic": 1, "bowl_3": 3}, [("power", 3, "ore")]),
        ("terrans", {"credits": 2, "qic": 1, "bowl_2": 6}, [("qic", 1, "ore")]),
        ("terrans", {"credits": 2, "bowl_2": 2, "bowl_3": 2}, [("burn", 1, "power"), ("power", 3, "ore")]),
        ("terrans", {"credits": 1, "ore": 2, "knowledge": 1, "bowl_2": 2}, [("ore", 1, "credits")]),
        ("terrans", {"credits": 1, "ore": 1, "qic": 1}, [("qic", 1, "ore"), ("ore", 1, "credits")]),
        ("terrans", {"knowledge": 2, "bowl_3": 3}, [("power", 3, "ore"), ("knowledge", 2, "credits")]),
        ("hadsch-hallas", {"credits": 5}, [("credits", 3, "ore")]),
        ("baltaks", {"credits": 2}, [("gaiaformers", 1, "qic"), ("qic", 1, "ore")]),
        ("nevlas", {"credits": 1, "bowl_3": 2}, [("power", 4, "credits", "ore")]),
        ("taklons", {"credits": 2, "bowl_2": 1, "brainstone": 2}, [("burn", 1, "power"), ("power", 3, "ore")]),
    ],
)
def test_the_payment_that_gives_up_least(faction, stock, expected):
    whole = home_mine(having(INSTITUTE, ann=faction, **stock))
    assert (whole.can_pay, steps(whole)) == (True, expected)
    assert bool(whole.payment.burned) == any(step[0] == "burn" for step in expected)


def test_the_other_ways_to_pay_leave_out_roundabout_ones():
    whole = home_mine(having(credits=2, qic=1, bowl_3=8))
    assert [steps(other) for other in whole.others] == [[("qic", 1, "ore")]]


def test_a_move_that_cannot_be_paid_says_what_is_missing_and_leads_to_the_stock():
    whole = home_mine(having(credits=1, bowl_3=2))
    assert (whole.can_pay, whole.payment.missing, whole.to) == (False, {"credits": 1, "ore": 1}, mine("2-transdim"))
    short = [counted(**EMPTY), mine("2-transdim")]
    [correct] = [prompt.choices[0] for prompt in prompts(stocked(*short)) if prompt.key.startswith("short.")]
    assert correct.to == Link("stock", {"seat": 0, "of": "credits"})
    assert not [prompt for prompt in prompts(stocked(*short, counted(ore=2))) if prompt.key.startswith("short.")]


def test_power_buys_the_gleens_no_qic_and_ore_buys_tokens():
    gleens = having(ann="gleens", credits=9, ore=9, bowl_3=8)
    assert plan(gleens, mine_on(gleens, 0, "2-oxide")).payment.missing == {"qic": 1}
    terrans = having(ore=2, qic=1, bowl_1=4)
    assert steps(plan(terrans, project_on(terrans, 0, "2-transdim"))) == [("ore", 2, "tokens")]


def test_the_nevlas_move_a_token_for_knowledge():
    state = having(ann="nevlas", knowledge=3, bowl_3=4)
    assert steps(plan(state, step_on(state, 0, "economy"))) == [("tokens", 1, "knowledge")]


def test_a_plan_has_its_change_of_stock_and_its_waste():
    state = having(credits=28, bowl_2=2, bowl_3=3)
    whole = plan(state, action(state, 0, "power-credits"))
    assert whole.change == {"credits": 2, "bowl-1": 4, "bowl-2": -2, "bowl-3": -3}
    assert whole.wasted == {"credits": 5}


def test_passing_shows_what_the_next_income_would_waste_and_what_can_still_be_paid():
    state = having(credits=29, knowledge=4)
    assert outlook(state, 0, "gaia-planets").wasted == {"credits": 3}
    assert [choice.to.sheet for choice in still_affordable(state, 0)] == ["research", "actions"]


def test_a_planet_offers_each_way_to_build():
    state = replay_of(stocked(booster("terraform"), entry("ship", 0, planet="2-ice"))).state
    ways = {one.action: dict(in_all(one.price)) for one in plans_on(state, 0, "2-desert") if one.move.kind == "mine"}
    assert ways == {
        "": {"credits": 2, "ore": 10},
        "booster-step": {"credits": 2, "ore": 7},
        "power-one-step": {"power": 3, "credits": 2, "ore": 7},
        "power-two-steps": {"power": 5, "credits": 2, "ore": 4},
        "move-ships": {"credits": 2, "ore": 10, "ships": 1},
    }


def test_starting_from_the_action_is_one_tap_too():
    state = replay_of(on_the_map()).state
    assert Link("granted", {"action": "power-two-steps"}) in [
        one.to for one in shown_on(GAIA, state, 0, Link("actions"))
    ]
    picks = shown_on(GAIA, state, 0, Link("granted", {"action": "power-two-steps"}))
    assert [use("power-two-steps"), mine("2-desert")] in [choice.entries for choice in picks]


def test_a_picker_with_no_room_for_a_payment_leads_to_the_ways_to_pay():
    state = having(credits=3, ore=1, qic=1, bowl_3=3)
    [whole] = [plan(state, one) for one in upgrades_on(state, 0, "2-ice")]
    assert whole.ways_to_pay in [choice.to for choice in shown_on(GAIA, state, 0, Link("upgrade"))]
    ways = [choice.entries for choice in shown_on(GAIA, state, 0, whole.ways_to_pay)]
    assert [[sent.get("pay", sent["kind"]) for sent in way] for way in ways] == [
        ["power", "upgrade"],
        ["qic", "upgrade"],
        ["upgrade"],
    ]


@pytest.mark.parametrize("move", ["", "{", "3", "[3]", '[{"kind":"x"}]', '[{"kind":"done","seat":9}]', "[" * 5000])
def test_the_ways_to_pay_are_refused_for_what_is_no_move(move):
    with pytest.raises(Refusal):
        GAIA.sheets["pay"](having(), Ask(0, {"move": move}))


def awaited(*entries, **setup):
    return GAIA.awaited(replay_of(stocked(*entries, **setup)).state)


def test_the_turn_stays_until_the_whole_move_is_made():
    flight = entry("fly", 0, to=[0, 0]) | {"from": [1, -1]}
    assert awaited(use("power-one-step")) == awaited(*SHIPS, use("move-ships"), flight) == [0]
    assert awaited(use("power-one-step"), mine("2-desert")) == [1]
    assert awaited(*SHIPS, use("move-ships"), flight, flight) == [1]
    assert awaited(*SHIPS, use("move-ships"), flight, entry("done", 0)) == [1]
    assert awaited(use("double-turn"), mine("2-desert")) == [0]
    assert awaited(use("double-turn"), mine("2-desert"), use("power-ore")) == [1]


def flights(record):
    return [one for one in GAIA.offers(replay_of(record).state, 0) if one.move.kind == "fly"]


def test_the_first_ship_logs_its_action_and_the_second_has_its_qic():
    assert {one.action for one in flights(stocked(*SHIPS))} == {"move-ships"}
    first = entry("fly", 0, to=[0, 0], boosts=["qic"]) | {"from": [1, -1]}
    second = flights(stocked(*SHIPS, use("move-ships"), first))
    assert {(one.action, one.move.origin, one.price) for one in second} == {("", (1, -1), ())}
    assert (1, 3) in [one.move.to for one in second]
    assert {one.action for one in flights(stocked(*SHIPS, use("move-ships"), first, first))} == {"power-move-all"}


def test_the_tile_s_two_ships_need_no_action_and_fly_further():
    placed = [entry("ship", 0, planet="2-ice")] * 2
    found = flights(stocked(counted(ships=0), tech("two-ships"), *placed))
    assert {one.action for one in found} == {""} and (1, 4) in [one.move.to for one in found]


@pytest.mark.parametrize("options", [{}, {"track_bowls": True}, {"track_resources": True}])
def test_a_far_delivery_names_its_qic_and_power_and_takes_the_power(options):
    record = on_the_map(entry("ship", 0, planet="2-ice"), counted(bowl_3=2), options=options)
    record["entries"].append(entry("fly", 0, to=[3, -1]) | {"from": [1, -1]})
    state = replay_of(record).state
    [far] = [one for one in plans_on(state, 0, "2-volcanic") if one.move.kind == "deliver"]
    assert dict(in_all(far.price)) == {"ships": 1, "qic": 1, "power": 1}
    assert far.change.get("bowl-3") == (-1 if options else None)


@pytest.mark.parametrize(("faction", "first"), [("terrans", "convert"), ("itars", "power")])
def test_the_gaia_phase_comes_after_the_income_and_before_the_first_move(faction, first):
    # Bo starts the round. The institute's charge and token can come in either order.
    ready = [INSTITUTE, counted(gaia_area=4, bowl_1=0, bowl_2=1), entry("pass", 1), entry("round", number=2)]
    kinds = [
        one.choices[0].entries[0]["kind"] for one in prompts(stocked(*ready, ann=faction)) if one.choices[0].entries
    ]
    assert [kind for kind in kinds if kind != "ship"] == ["income-order", first]
    assert (awaited(*ready, ann=faction), awaited(*ready, entry("done", 0), ann=faction)) == ([0], [1])


def test_the_last_pass_leads_to_the_leftovers_and_the_accounts_add_up():
    replay = replay_of(stocked(mine("2-desert"), entry("round", number=6), entry("pass", 0), entry("pass", 1)))
    screen = GAIA.screen(replay.state, Viewer(0, (0,)))
    assert (screen.counts_itself, [prompt.seat for prompt in screen.prompts]) == (True, [0, 1])
    accounts = GAIA.accounts(replay.state, (line for step in replay.steps for line in step.outcome.resources))
    for player, (came, went) in zip(replay.state.players, accounts, strict=True):
        total = {
            name: sum(row.get(name, 0) for _, row in came) - sum(row.get(name, 0) for _, row in went)
            for name in RESOURCES
        }
        assert total == stock_of(player)
    assert {source.id: goods for source, goods in accounts[0].went}["terraforming"] == {"ore": 9}


def with_factions(seed, *factions):
    chosen = {f"players__{row}__faction": faction for row, faction in enumerate(factions)}
    return random_fleet(seed, rounds=3, spaceships="on", options__track_resources="on", **chosen)


PLAYED = {
    "base": lambda: random_gaia(1, 4, with_map=True, spaceships=False, track_resources=True),
    "ships": lambda: random_gaia(2, 3, with_map=True, track_resources=True),
    "converters": lambda: with_factions(3, "nevlas", "hadsch-hallas", "baltaks", "taklons"),
    "others": lambda: with_factions(4, "itars", "terrans", "gleens", "tinkeroids"),
}


def moments(played, every):
    """States of a random game, in which the seat has just been given a random stock."""
    record, rng = PLAYED[played](), Random(0)
    bot = Autoplayer(GAIA, record["setup"], rng)
    for index, logged in enumerate(record["entries"]):
        if bot.state.round and index % every == 0:
            state, seat = bot.state.copy(), rng.choice(bot.state.seats)
            stock = {name: rng.choice((0, 1, 2, 4, 7)) for name in EMPTY}
            GAIA.apply(state, GAIA.parse_entry(counted(seat, institutes=rng.randint(0, 1), **stock)))
            yield state, seat, rng
        bot.log(logged)


def assert_paid_as_shown(state, seat, whole):
    after = state.copy()
    outcomes = [GAIA.apply(after, GAIA.parse_entry(sent)) for sent in whole.entries]
    assert SHORTAGES.isdisjoint(warning.id for outcome in outcomes for warning in outcome.warnings), whole
    for_the_move = outcomes[len(whole.payment.entries) :]
    taken = [cost for outcome in for_the_move for cost in outcome.paid if cost.source.id != "wasted"]
    assert taken == list(whole.price), whole
    was, now = (stock_of(one.players[seat]) for one in (state, after))
    lines = in_all(line for outcome in outcomes for line in outcome.resources if line.seat == seat)
    assert all(now[name] - was[name] == whole.change.get(name, 0) == lines[name] for name in RESOURCES), whole
    assert after.points[seat] - state.points[seat] == whole.points


@pytest.mark.parametrize("played", quick_with(PLAYED, "base"))
def test_every_offered_move_can_be_paid_as_shown(played):
    tried = converted = 0
    with no_words():
        for state, seat, _ in moments(played, every=12):
            for whole in {(one.move.kind, one.price): one for one in GAIA.offers(state, seat)}.values():
                for way in (whole, *whole.others):
                    assert_paid_as_shown(state, seat, way)
                    tried, converted = tried + 1, converted + bool(way.payment.exchanges)
    assert tried > 100 and converted > 20


@pytest.mark.slow
@pytest.mark.parametrize("played", PLAYED)
def test_usual_offers_lit_planets_and_sheets_agree_with_all_offers(played):
    for state, seat, rng in moments(played, every=15):
        offers = GAIA.offers(state, seat)
        assert all(one in offers for one in GAIA.usual_offers(state, seat))
        built = [
            one for one in offers if one.move.kind in ("mine", "gaiaformer") and not getattr(one.move, "boosts", ())
        ]
        if not state.players[seat].follow_ups:
            assert lit_planets(state, seat) == {one.move.planet for one in built if not getattr(one.move, "eclipse", 0)}
        for whole in rng.sample(offers, min(len(offers), 6)):
            if whole.sheets and whole.move.kind != "federation":
                shown = [choice.entries or choice.to for choice in shown_on(GAIA, state, seat, whole.sheets[-1])]
                assert list(whole.entries) in shown or whole.ways_to_pay in shown, whole
