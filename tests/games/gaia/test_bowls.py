import pytest

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games import GAMES
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.rules.turns import placing
from tests.support.choices import offered
from tests.support.gists import gist, receipt, told, warnings
from tests.support.outcomes import refusal
from tests.support.records import gaia, replay_of, scored

INSTITUTE = placing(0, "1-terra", "institute")


def table(faction, *entries):
    return gaia(*entries, factions=(faction, "geodens"), options={"track_bowls": True})


def bowls(faction, *entries):
    found = scored(table(faction, *entries))["players"][0]["bowls"]
    return (*found["tokens"], found["brainstone"]) if found["brainstone"] else tuple(found["tokens"])


def power(move, amount, **more):
    return entry("power", 0, move=move, amount=amount, **more)


def holding(one, two, three, **more):
    return entry("tally", 0, counts={"bowl-1": one, "bowl-2": two, "bowl-3": three, **more})


@pytest.mark.parametrize(
    ("faction", "moves", "expected"),
    [
        ("xenos", [power("charge", 3)], (0, 5, 1, 0)),
        ("xenos", [power("charge", 20)], (0, 0, 6, 0)),
        ("xenos", [power("burn", 2), power("spend", 1)], (3, 0, 1, 0)),
        ("xenos", [power("gain", 2), power("discard", 1, bowl=2)], (4, 3, 0, 0)),
        ("xenos", [holding(0, 0, 4), entry("use", 0, action="power-tokens")], (5, 0, 1, 0)),
        ("xenos", [entry("federation", 0, token="8-tokens", satellites=3)], (2, 3, 0, 0)),
        ("ivits", [entry("federation", 0, token="12", satellites=3)], (2, 4, 0, 0)),
        ("xenos", [entry("research", 0, track="intelligence")] * 2, (0, 5, 1, 0)),
        ("xenos", [entry("charge", 0, power=2)], (0, 6, 0, 0)),
        ("xenos", [power("gaia", 4), entry("round", number=1)], (4, 2, 0, 0)),
        ("terrans", [power("gaia", 6), entry("round", number=1)], (0, 8, 0, 0)),
        ("taklons", [power("charge", 4)], (0, 6, 0, 0, 3)),
        ("taklons", [power("charge", 4), power("spend", 3)], (0, 6, 0, 0, 1)),
        ("taklons", [holding(0, 1, 0, brainstone=2), power("burn", 1)], (0, 0, 0, 0, 3)),
        ("taklons", [INSTITUTE, holding(0, 1, 0, brainstone=3), entry("charge", 0, power=1)], (1, 0, 1, 0, 3)),
        (
            "taklons",
            [INSTITUTE, holding(0, 1, 0, brainstone=3), entry("charge", 0, power=1, token_first=True)],
            (0, 2, 0, 0, 3),
        ),
        ("nevlas", [INSTITUTE, holding(0, 0, 3), power("spend", 3)], (2, 0, 1, 0)),
        ("nevlas", [holding(0, 0, 3), power("knowledge", 2)], (0, 0, 1, 2)),
        ("itars", [power("burn", 2)], (4, 0, 2, 2)),
    ],
)
def test_moves_in_the_bowls(faction, moves, expected):
    assert bowls(faction, *moves) == expected


def test_income_is_taken_in_the_order_that_gives_the_most_power():
    assert bowls("xenos", INSTITUTE, holding(0, 0, 0), entry("round", number=1)) == (0, 0, 0, 0)
    assert bowls("ambas", INSTITUTE, holding(0, 0, 0), entry("round", number=1)) == (0, 0, 2, 0)
    assert bowls("ambas", INSTITUTE, holding(0, 4, 0), entry("round", number=1)) == (2, 0, 4, 0)


def test_tokens_can_come_between_two_charges():
    outcomes = Bowls({1: 0, 2: 4, 3: 0, 4: 0}).after_income([4, 1], [2])
    assert [list(outcome.tokens.values()) for outcome in outcomes] == [[1, 1, 4, 0], [2, 0, 4, 0], [0, 3, 3, 0]]


def test_the_itars_buy_a_tile_with_four_tokens_from_the_gaia_area():
    moves = [INSTITUTE, holding(0, 0, 0, **{"gaia-area": 5}), entry("round", number=1), power("tech", 4)]
    assert sum(bowls("itars", *moves)) == 5 + 2 - 4
    assert refusal(table("itars", *moves, power("tech", 4))).code == "too-few-tokens"


@pytest.mark.parametrize("move", [power("spend", 1), power("burn", 3), power("discard", 7), power("gaia", 7)])
def test_the_bowls_refuse_what_they_do_not_hold(move):
    assert told(table("xenos", move)) == "too-few-tokens: name=Ann one=2 two=4 three=0"


def test_an_offered_charge_shrinks_to_the_room_in_the_bowls():
    state = replay_of(table("xenos", holding(0, 2, 4))).state
    offered = GAMES["gaia"].sheets["charge"](state, Ask(0)).groups[0].choices[3]
    assert (offered.label, gist(offered.detail), offered.to["power"]) == ("4", "power=2 vp=-1", 2)


def test_tracked_bowls_count_as_leftovers():
    assert scored(table("xenos", power("charge", 8)))["players"][0]["final"]["resources"] == 2


@pytest.mark.parametrize("in_bowl_two", [0, 1])
def test_a_charge_too_large_for_the_bowls_says_how_much_fitted(in_bowl_two):
    record = table("xenos", holding(0, in_bowl_two, 4), entry("charge", 0, power=2))
    assert warnings(record) == [f"bowls-full: name=Ann room={in_bowl_two}"]


ITARS_IN_THE_GAIA_PHASE = [
    INSTITUTE,
    holding(0, 0, 0, **{"gaia-area": 6, "research": {"science": 2}}),
    entry("round", number=1),
]


def test_the_itars_tokens_return_after_their_tiles_and_steps():
    # The income's two tokens take its charge of 4.
    assert bowls("itars", *ITARS_IN_THE_GAIA_PHASE) == (0, 0, 2, 6)
    bought = [*ITARS_IN_THE_GAIA_PHASE, power("tech", 4), entry("tech", 0, tile="ore-qic")]
    assert bowls("itars", *bought) == (0, 0, 2, 2)
    assert bowls("itars", *bought, entry("research", 0, track="science")) == (2, 0, 2, 0)


@pytest.mark.parametrize(
    ("move", "expected"),
    [(entry("pass", 0), (6, 0, 2, 0)), (entry("charge", 0, power=1), (5, 1, 2, 0)), (power("gaia", 6), (0, 0, 2, 6))],
)
def test_the_itars_who_buy_nothing_have_their_tokens_for_the_next_move(move, expected):
    assert bowls("itars", *ITARS_IN_THE_GAIA_PHASE, move) == expected


def test_the_itars_can_buy_from_the_power_sheet_too():
    state = replay_of(table("itars", *ITARS_IN_THE_GAIA_PHASE)).state
    assert power("tech", 4) in [choice.to for choice in offered(GAMES["gaia"].sheets["power"](state, Ask(0)))]


def test_another_order_of_income_keeps_a_token_that_came_since():
    delivered = [entry("deliver", 1, planet="1-terra", rewards=["knowledge"]), entry("receive", 0, take="token")]
    moves = [INSTITUTE, holding(1, 4, 0), entry("round", number=1)]
    [income] = GAMES["gaia"].screen(replay_of(table("terrans", *moves)).state, Viewer(0, (0,))).prompts[:1]
    assert [(gist(choice.label), bowls("terrans", *moves)) for choice in income.choices] == [
        ("one=0 two=4 three=2", (1, 2, 3, 0))
    ]
    assert bowls("terrans", *moves, *delivered, income.choices[0].to) == (1, 4, 2, 0)
    assert refusal(table("terrans", *moves, power("spend", 1), income.choices[0].to)).code == "income-settled"


def test_the_taklons_can_keep_the_brainstone_for_a_power_action():
    full = holding(0, 0, 4, brainstone=3)
    choices = offered(GAMES["gaia"].sheets["actions"](replay_of(table("taklons", full)).state, Ask(0)))
    sent = [one for choice in choices for one in choice.entries]
    keeping, spending = sorted((one for one in sent if one["action"] == "power-ore"), key=len, reverse=True)
    assert bowls("taklons", full, spending) == (1, 0, 3, 0, 1)
    assert bowls("taklons", full, keeping) == (4, 0, 0, 0, 3)
    assert not [one for one in sent if one["action"] == "power-two-steps" and one.get("brainstone") is False]


@pytest.mark.parametrize(
    ("faction", "moves", "expected"),
    [
        ("xenos", [holding(1, 1, 1), power("discard", 2)], (0, 0, 1, 0)),
        ("xenos", [holding(1, 1, 1), power("gaia", 1), power("gaia", 2)], (0, 0, 0, 3)),
        ("xenos", [holding(1, 1, 1), entry("federation", 0, token="12", satellites=3)], (0, 0, 0, 0)),
        ("xenos", [holding(0, 0, 2), power("spend", 2)], (2, 0, 0, 0)),
        ("xenos", [holding(0, 2, 0), power("burn", 1)], (0, 0, 1, 0)),
        ("xenos", [holding(0, 0, 0), entry("federation", 0, token="8-tokens"), power("charge", 1)], (1, 1, 0, 0)),
        ("xenos", [holding(1, 0, 0), entry("round", number=1), entry("federation", 0, token="8-tokens")], (3, 0, 0, 0)),
        ("nevlas", [INSTITUTE, holding(0, 0, 2), power("spend", 4)], (2, 0, 0, 0)),
        ("nevlas", [INSTITUTE, holding(0, 0, 2), power("spend", 4, brainstone=False)], (2, 0, 0, 0)),
        ("nevlas", [INSTITUTE, holding(0, 0, 3), entry("use", 0, action="power-ore")], (2, 0, 1, 0)),
        ("itars", [power("burn", 1), power("burn", 1), entry("round", number=1)], (4 + 2 + 1, 0, 2, 0)),
        ("taklons", [power("charge", 1)], (2, 4, 0, 0, 2)),
        ("taklons", [holding(0, 0, 3, brainstone=3), power("spend", 2)], (2, 0, 1, 0, 3)),
        ("taklons", [holding(0, 0, 2, brainstone=3), power("spend", 2)], (2, 0, 0, 0, 3)),
        ("taklons", [holding(0, 0, 3, brainstone=3), power("spend", 3)], (0, 0, 3, 0, 1)),
        ("taklons", [holding(0, 0, 1, brainstone=3), power("spend", 2)], (0, 0, 1, 0, 1)),
        ("taklons", [holding(0, 0, 1, brainstone=3), power("spend", 4)], (1, 0, 0, 0, 1)),
        ("taklons", [holding(0, 0, 3, brainstone=3), power("spend", 1, brainstone=True)], (0, 0, 3, 0, 1)),
        ("taklons", [holding(0, 0, 3, brainstone=3), power("spend", 3, brainstone=False)], (3, 0, 0, 0, 3)),
        ("taklons", [holding(0, 0, 3, brainstone=2), power("spend", 3)], (3, 0, 0, 0, 2)),
        ("taklons", [power("discard", 2, brainstone=True)], (1, 4, 0, 0)),
        ("taklons", [holding(1, 0, 0, brainstone=2), power("gaia", 2, brainstone=True)], (0, 0, 0, 1, 4)),
        ("taklons", [holding(0, 0, 0, brainstone=3), power("gaia", 1, brainstone=True)], (0, 0, 0, 0, 4)),
        ("taklons", [power("gaia", 3, brainstone=True), entry("round", number=1)], (2, 4, 0, 0, 1)),
        ("taklons", [holding(0, 0, 0, **{"brainstone-in-gaia": True})], (0, 0, 0, 0, 4)),
        ("taklons", [holding(0, 0, 0, brainstone=2, **{"brainstone-in-gaia": False})], (0, 0, 0, 0, 2)),
    ],
)
def test_tokens_and_the_brainstone_move_as_the_rules_say(faction, moves, expected):
    assert bowls(faction, *moves) == expected
    assert scored(table(faction, *moves))["warnings"] == []


@pytest.mark.parametrize(
    ("faction", "moves"),
    [
        ("xenos", [holding(0, 1, 0), power("burn", 1)]),
        ("xenos", [power("discard", 3, bowl=1)]),
        ("nevlas", [holding(0, 0, 1), power("knowledge", 2)]),
        ("nevlas", [holding(0, 0, 1), power("spend", 2)]),
        ("taklons", [holding(0, 0, 0, brainstone=2), power("burn", 1)]),
        ("taklons", [holding(0, 0, 1, brainstone=3), power("spend", 2, brainstone=False)]),
        ("taklons", [holding(0, 0, 1, brainstone=3), power("spend", 5)]),
        ("taklons", [holding(0, 0, 1, brainstone=2), power("spend", 1, brainstone=True)]),
        ("taklons", [power("gaia", 1, brainstone=True)] * 2),
        ("itars", [*ITARS_IN_THE_GAIA_PHASE, power("tech", 5)]),
        ("itars", [*ITARS_IN_THE_GAIA_PHASE, power("gain", 9), power("tech", 4)]),
        ("itars", [*ITARS_IN_THE_GAIA_PHASE, entry("mine", 0, planet="2-ice"), power("tech", 4)]),
        ("itars", [*ITARS_IN_THE_GAIA_PHASE, holding(0, 0, 0), power("tech", 4)]),
    ],
)
def test_what_the_bowls_do_not_allow(faction, moves):
    assert refusal(table(faction, *moves)).code == "too-few-tokens"


@pytest.mark.parametrize(
    ("faction", "institutes", "tokens", "waiting"),
    [("itars", 1, 4, 4), ("itars", 1, 3, 0), ("itars", 0, 4, 0), ("xenos", 1, 4, 0)],
)
def test_only_the_itars_with_their_institute_keep_four_tokens_waiting(faction, institutes, tokens, waiting):
    held = holding(0, 0, 0, institutes=institutes, **{"gaia-area": tokens})
    assert bowls(faction, held, entry("round", number=1))[3] == waiting


def test_the_itars_buy_as_often_as_they_can_pay():
    def bought(tile, track):
        return [power("tech", 4), entry("tech", 0, tile=tile), entry("research", 0, track=track)]

    first = [INSTITUTE, holding(0, 0, 0, **{"gaia-area": 8}), entry("round", number=1), *bought("ore-qic", "science")]
    assert bowls("itars", *first) == (0, 0, 2, 4)
    assert bowls("itars", *first, power("tech", 4)) == (0, 0, 2, 0)
    assert bowls("itars", *first, *bought("charge-4", "science")) == (0, 0, 2, 0)
    assert bowls(
        "itars", *first, entry("deliver", 0, planet="2-ice", rewards=["knowledge"], owner=1, building="mine")
    ) == (4, 0, 2, 0)


def test_a_charge_in_the_gaia_phase_leaves_the_waiting_tokens_alone():
    # The income's charge of 4 leaves 2 / 2 / 4 with its two tokens last, and level 3 then charges 3.
    held = holding(0, 6, 0, **{"gaia-area": 9, "research": {"science": 2}})
    moves = [INSTITUTE, held, entry("round", number=1), power("tech", 4), entry("tech", 0, tile="ore-qic")]
    assert bowls("itars", *moves, entry("research", 0, track="science")) == (0, 3, 5, 5)


def test_an_action_spends_nothing_that_it_does_not_cost():
    kept = [holding(0, 0, 0, brainstone=3), entry("use", 0, action="move-ships", brainstone=True)]
    assert bowls("taklons", *kept) == (0, 0, 0, 0, 3)


def test_receipts_of_moves_in_the_bowls():
    stone, ore = holding(0, 0, 4, brainstone=3), entry("use", 0, action="power-ore")
    assert receipt(table("taklons", stone, ore)) == "stone-spent() take(ore=2)"
    assert receipt(table("taklons", stone, ore | {"brainstone": False})) == "take(ore=2)"
    assert receipt(table("nevlas", holding(0, 0, 3), power("knowledge", 2))) == "take(knowledge=2)"
    assert receipt(table("xenos", *[entry("research", 0, track="science")] * 3)) == "level(level=3) bowls-got(charge=3)"
    other_order = [INSTITUTE, holding(1, 4, 0), entry("round", number=1), entry("income-order", 0, order=1)]
    assert receipt(table("terrans", *other_order)) == "bowls-hold(one=0 two=4 three=2)"
    assert refusal(table("terrans", *other_order, entry("income-order", 0, order=2))).code == "income-settled"
    for figure in ({"brainstone": 2}, {"brainstone-in-gaia": True}):
        corrected = [entry("round", number=1), entry("tally", 0, counts=figure), entry("income-order", 0, order=0)]
        assert refusal(table("taklons", *corrected)).code == "income-settled"
    for used in (holding(1, 1, 1), entry("federation", 0, token="12", satellites=1), entry("charge", 0, power=1)):
        assert refusal(table("terrans", *other_order[:-1], used, other_order[-1])).code == "income-settled"


def test_a_correction_of_the_figures_starts_from_what_is_tracked():
    def shown(*moves):
        sheet = GAMES["gaia"].sheets["figures"](replay_of(table("taklons", *moves)).state, Ask(0))
        values = {field.keys[-1]: field.value for fields in sheet.form.sections.values() for field in fields}
        return [values[name] for name in ("vp", "bowl-2", "brainstone", "brainstone-in-gaia")]

    assert shown() == [10, 4, 1, False]
    assert shown(power("gaia", 1, brainstone=True)) == [10, 4, 0, True]
