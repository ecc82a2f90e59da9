"""Every round tile, booster, tech tile, federation token and action, with values worked out from the rules."""

import pytest

from companion.core.entry import entry
from tests.support.gaia_moves import (
    ANN,
    BO,
    CY,
    ROUND_1,
    booster,
    brought,
    counted,
    deliver,
    federation,
    gained,
    has,
    levels,
    mine,
    more_income,
    step,
    table,
    tech,
    upgrade,
    use,
)
from tests.support.gists import codes, lines, receipt, warnings
from tests.support.outcomes import player

# No two of these counts are alike: 5 mines, 3 trading stations, 2 labs, 1 institute and 1 academy, in 7 sectors, on 6
# planet types, with 4 Gaia planets.
EMPIRE = [
    *map(has, ("1-terra", "1-desert", "3-gaia", "3-transdim", "5-gaia")),
    *(has(planet, "trading-station") for planet in ("2-ice", "2-swamp", "6-gaia")),
    *(has(planet, "lab") for planet in ("4-terra", "4-titanium")),
    has("7-swamp", "institute"),
    has("7-titanium", "knowledge-academy"),
]
SITES = [has("4-ice"), has("4-swamp", "trading-station"), has("4-oxide", "lab"), has("9-ice", seat=BO)]
EVENTS = {
    "mine": mine("2-titanium"),
    "two steps": mine("2-desert"),
    "gaia mine": mine("3-gaia"),
    "research": step("science"),
    "trading station": upgrade("4-ice", "trading-station"),
    "lab": upgrade("4-swamp", "lab"),
    "institute": upgrade("4-swamp", "institute"),
    "knowledge academy": upgrade("4-oxide", "knowledge-academy"),
    "action academy": upgrade("4-oxide", "action-academy"),
    "federation": federation("6-knowledge"),
    "delivery": deliver("9-ice"),
    "pass": entry("pass", ANN),
}
MINES = ("mine", "two steps", "gaia mine")


def extra_points(*held, **setup):
    """By event, what it scores beyond what it would without these."""
    extra = {
        name: gained(table(*SITES, *held, event, **setup)) - 6 * (name == "federation")
        for name, event in EVENTS.items()
    }
    return {name: vp for name, vp in extra.items() if vp}


@pytest.mark.parametrize(
    ("tile", "scores"),
    [
        ("terraform-2", {"two steps": 4}),
        ("research-2", {"research": 2}),
        ("mine-2", dict.fromkeys(MINES, 2)),
        ("gaia-mine-3", {"gaia mine": 3}),
        ("gaia-mine-4", {"gaia mine": 4}),
        ("trading-station-3", {"trading station": 3}),
        ("trading-station-4", {"trading station": 4}),
        ("big-building-5", dict.fromkeys(("institute", "knowledge academy", "action academy"), 5)),
        ("federation-5", {"federation": 5}),
        ("delivery-3", {"delivery": 3}),
        ("delivery-4", {"delivery": 4}),
    ],
)
def test_a_round_tile_scores_its_event_and_no_other(tile, scores):
    assert extra_points(tile=tile) == scores


def test_a_round_tile_scores_for_everyone_and_only_in_its_round():
    tiles = ["research-2", "mine-2", "terraform-2", "federation-5", "big-building-5", "big-building-5"]
    rounds = [entry("round", number=number) for number in (1, 2, 3)]
    assert [gained(table(*rounds[:n], mine("2-volcanic", BO), round_tiles=tiles), BO) for n in range(4)] == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("held", "scores"),
    [
        (booster("deliveries"), {"delivery": 3}),
        (tech("gaia-mine-3"), {"gaia mine": 3}),
        (tech("delivery-2"), {"delivery": 2}),
        (tech("research-2"), {"research": 2}),
        (tech("mine-3"), dict.fromkeys(MINES, 3)),
        (tech("trading-station-3"), {"trading station": 3}),
        (tech("seven-points"), {}),
        (tech("now-mines"), {}),
    ],
)
def test_a_tile_that_is_held_scores_its_event_and_no_other(held, scores):
    assert extra_points(held) == scores


def test_a_tile_scores_only_for_its_holder_and_after_it_is_taken():
    assert player(table(mine("3-gaia"), tech("gaia-mine-3"), mine("5-gaia", BO)))["vp"] == 10
    assert gained(table(tech("gaia-mine-3"), mine("5-gaia", BO)), BO) == 0


def test_every_tile_in_force_has_its_own_line():
    record = table(*SITES, booster("deliveries"), tech("delivery-2"), deliver("9-ice"), tile="delivery-4")
    assert lines(record) == [
        (ANN, 4, "round-tiles", "round-tile"),
        (ANN, 3, "boosters", "booster"),
        (ANN, 2, "tech-tiles", "tech-tile"),
    ]


@pytest.mark.parametrize(
    ("name", "pays", "on_passing", "action"),
    [
        ("ore-knowledge", {"ore": 1, "knowledge": 1}, 0, None),
        ("ore-tokens", {"ore": 1, "tokens": 2}, 0, None),
        ("qic-credits", {"qic": 1, "credits": 2}, 0, None),
        ("terraform", {"credits": 2}, 0, "booster-step"),
        ("range", {"charge": 2}, 0, "booster-range"),
        ("mines", {"ore": 1}, 5 * 1, None),
        ("trading-stations", {"ore": 1}, 3 * 2, None),
        ("labs", {"knowledge": 1}, 2 * 3, None),
        ("big-buildings", {"charge": 4}, 2 * 4, None),
        ("gaia-planets", {"credits": 4}, 4 * 1, None),
        ("deliveries", {}, 0, "booster-short-range"),
        ("extra-ship", {"ships": 1}, 0, "booster-move-all"),
        ("highest-level", {"knowledge": 2}, 3, None),
    ],
)
def test_a_booster(name, pays, on_passing, action):
    held = [*EMPIRE, levels(science=3, economy=2), booster(name)]
    assert more_income(table(*held)) == pays
    assert gained(table(*held, ROUND_1, entry("pass", ANN))) == on_passing
    actions = ("booster-step", "booster-range", "booster-short-range", "booster-move-all")
    assert [one for one in actions if not warnings(table(*held, use(one)))] == [action] * bool(action)


def test_passing_scores_the_booster_handed_back_and_takes_another_except_in_round_6():
    def passed(number):
        return table(
            *EMPIRE, booster("mines"), entry("round", number=number), entry("pass", ANN, booster="big-buildings")
        )

    assert (gained(passed(5)), more_income(passed(5)), warnings(passed(5))) == (5, {"charge": 4}, [])
    assert (gained(passed(6)), more_income(passed(6))) == (5, {})
    assert warnings(passed(6)) == ["last-round"]


TWO_TOKENS = [federation("7-ore"), federation("12")]


@pytest.mark.parametrize(
    ("tile", "vp", "takes", "pays"),
    [
        ("ore-qic", 0, "take(ore=1 qic=1)", {}),
        ("knowledge-per-type", 0, "take(knowledge=6)", {}),
        ("seven-points", 7, "", {}),
        ("income-ore-charge", 0, "", {"ore": 1, "charge": 1}),
        ("income-knowledge-credit", 0, "", {"knowledge": 1, "credits": 1}),
        ("income-credits", 0, "", {"credits": 4}),
        ("now-mines", 5 * 2, "", {}),
        ("now-sectors", 7 * 2, "", {}),
        ("now-gaia-planets", 4 * 2, "", {}),
        ("now-trading-stations", 3 * 4, "", {}),
        ("now-federations", 2 * 5, "", {}),
        ("now-ore-per-sector", 0, "take(ore=7)", {}),
        ("now-research-levels", 4 + 2 + 3, "", {}),
        ("now-trade-tokens", 11, "", {}),
        ("pass-labs", 0, "", {}),
    ],
)
def test_what_a_tech_tile_brings_at_once_and_as_income(tile, vp, takes, pays):
    record = table(*EMPIRE, *TWO_TOKENS, levels(gaia=4, science=2, trade_bonus=3), counted(trade_tokens=11), tech(tile))
    assert lines(record) == [(ANN, vp, "tech-tiles", "tech-tile")] * bool(vp)
    assert (receipt(record).removeprefix("flip-token()").strip(), more_income(record)) == (
        takes,
        pays,
    )


@pytest.mark.parametrize(("tile", "vp"), [("pass-federations", 2 * 3), ("pass-labs", 2 * 3), ("pass-planet-types", 6)])
def test_an_advanced_tile_scores_on_every_pass(tile, vp):
    passes = [ROUND_1, entry("pass", ANN), entry("round", number=2), entry("pass", ANN)]
    assert [gained(table(*EMPIRE, *TWO_TOKENS, tech(tile), *passes[:n])) for n in (2, 4)] == [vp, vp]
    assert gained(table(has("1-terra", "lab"), tech(tile), *passes)) == {"pass-federations": 0, "pass-labs": 3}.get(
        tile, 1
    )


@pytest.mark.parametrize(
    ("tile", "action", "takes"),
    [
        ("charge-4", "charge-4", "charge(power=4)"),
        ("range-for-knowledge", "range-for-knowledge", "pay(knowledge=1)"),
        ("action-qic-credits", "qic-credits", "take(credits=5 qic=1)"),
        ("action-ore", "ore", "take(ore=3)"),
        ("action-knowledge", "knowledge", "take(knowledge=3)"),
        ("action-double-turn", "double-turn", "take(ore=1 qic=1)"),
    ],
)
def test_a_tile_s_action(tile, action, takes):
    record = table(tech(tile), use(action))
    assert (receipt(record), warnings(record), gained(record)) == (takes, [], 0)
    assert warnings(table(use(action)))[0].startswith("action-not-held")


def test_the_starting_tile_can_be_covered():
    assert warnings(table(use("move-ships"))) == []
    assert warnings(table(tech("action-ore", "move-ships"), use("move-ships")))[0].startswith("action-not-held")


def test_a_covered_tile_stops_first_and_the_others_go_on():
    held = [tech("income-credits"), tech("income-ore-charge")]
    assert more_income(table(*held, tech("mine-3", "income-credits"))) == {"credits": -4}


def test_knowledge_for_visited_planets_counts_one_s_own_up_to_8():
    planets = [sent["planet"] for sent in EMPIRE]

    def knowledge(*visits):
        return receipt(table(*EMPIRE, *visits, tech("knowledge-per-visited"), others=["geodens", "xenos"]))

    elsewhere = [has("9-ice", seat=BO), deliver("9-ice"), deliver("9-ice", seat=CY)]
    twice = [deliver(planets[0], seat=BO), deliver(planets[0], seat=CY), deliver(planets[1], seat=CY)]
    assert knowledge(*elsewhere, *twice) == "take(knowledge=2)"
    assert knowledge(*(deliver(planet, seat=BO) for planet in planets[:9])) == "take(knowledge=8)"


def test_four_first_steps_come_beside_the_tile_s_own_step():
    taken = [levels(science=1, economy=2), tech("four-first-steps")]
    firsts = ["terraforming", "navigation", "intelligence", "gaia", "trade-bonus", "trade-volume"]
    assert brought(table(*taken)) == [*firsts, "research"]
    assert brought(table(*taken, *map(step, firsts[:3]))) == [*firsts[3:], "research"]
    assert brought(table(*taken, *map(step, firsts[:4]))) == ["research"]
    assert brought(table(*taken, step("science"))) == firsts


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [(0, 2, "place-ships(count=2)"), (2, 3, "place-ships(count=1)"), (3, 3, "no-ship-placed()")],
)
def test_two_ships_come_as_far_as_the_fleet_allows(before, after, said):
    record = table(counted(ships=before), tech("two-ships"))
    assert (player(record)["ships"], receipt(record)) == (after, said)


LAYOUT = {"tech": {"economy": "ore-qic"}, "advanced": {"science": "mine-3"}}


@pytest.mark.parametrize(
    ("tile", "steps"), [("ore-qic", ["economy"]), ("charge-4", ["research"]), ("mine-3", ["research"])]
)
def test_a_tile_brings_a_step_on_the_track_above_it_or_on_any(tile, steps):
    assert brought(table(tech(tile), layout=LAYOUT)) == steps
    assert brought(table(tech(tile), step("economy"), layout=LAYOUT)) == []
    assert brought(table(tech(tile), mine("1-terra"), layout=LAYOUT)) == []


def test_an_advanced_tile_needs_level_4_on_its_track_a_green_token_and_a_tile_to_cover():
    def warned(*before, covers="move-ships", layout=LAYOUT):
        return codes(table(*before, tech("mine-3", covers), layout=layout))

    green, high = federation("7-ore"), levels(science=4)
    assert warned(green, high) == warned(green, levels(gaia=4), layout={}) == []
    assert warned(green, levels(science=3, gaia=4)) == warned(green, levels(gaia=3), layout={}) == ["level-missing"]
    assert warned(federation("12"), high) == warned(green, high, tech("now-mines")) == ["no-green-token"]
    assert warned(green, federation("8-qic"), high, tech("now-mines"), tech("ore-qic")) == []
    assert warned(green, high, covers="ore-qic") == ["cover-not-held"]


@pytest.mark.parametrize(
    ("token", "vp", "takes"),
    [
        ("12", 12, ""),
        ("8-qic", 8, "take(qic=1)"),
        ("8-tokens", 8, "take(tokens=2)"),
        ("7-ore", 7, "take(ore=2)"),
        ("7-credits", 7, "take(credits=6)"),
        ("6-knowledge", 6, "take(knowledge=2)"),
    ],
)
def test_a_federation_token_pays_again_without_being_a_new_one(token, vp, takes):
    record = table(federation(token))
    assert (lines(record), receipt(record)) == ([(ANN, vp, "federations", "federation")], takes)
    again = [federation(token), entry("action", ANN, action="rescore", token=token)]
    record = table(*again, tile="federation-5")
    assert (lines(record), receipt(record), warnings(record)) == (
        [(ANN, vp, "actions", "token-again")],
        takes,
        [],
    )
    assert gained(table(*again, tech("now-federations"))) == 5
    assert bool(warnings(table(federation(token), levels(gaia=4), step("gaia")))) is (token == "12")


def test_the_actions_that_score():
    assert lines(table(*EMPIRE, entry("action", ANN, action="planet-types"))) == [(ANN, 3 + 6, "actions", "action")]
    record = table(tech("action-five-points"), entry("action", ANN, action="five-points"))
    assert (gained(record), warnings(record)) == (5, [])


@pytest.mark.parametrize(
    ("action", "power", "takes"),
    [
        ("power-3-knowledge", 7, "take(knowledge=3)"),
        ("power-two-steps", 5, ""),
        ("power-ore", 4, "take(ore=2)"),
        ("power-credits", 4, "take(credits=7)"),
        ("power-2-knowledge", 4, "take(knowledge=2)"),
        ("power-one-step", 3, ""),
        ("power-tokens", 3, "bowls-got(tokens=2)"),
        ("power-move-all", 3, ""),
        ("power-qic", 3, "take(qic=1)"),
        ("power-range", 5, ""),
    ],
)
def test_a_power_action_is_taken_by_one_player_a_round(action, power, takes):
    record = table(counted(bowl_3=power), use(action), options={"track_bowls": True})
    assert (player(record)["bowls"]["tokens"][2], receipt(record), warnings(record)) == (0, takes, [])
    short = table(counted(bowl_3=power - 1), use(action), options={"track_bowls": True})
    assert warnings(short) == [f"too-little-power: name=Ann power={power}"]
    assert warnings(table(use(action, BO), use(action))) == ["action-used: name=Bo"]
    assert warnings(table(use(action, BO), ROUND_1, use(action))) == []


def test_four_qic_buy_a_tech_tile():
    assert brought(table(use("qic-tech"))) == ["tech"]
    assert brought(table(use("qic-tech"), tech("ore-qic"))) == ["research"]
