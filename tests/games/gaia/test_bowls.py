import pytest

from companion.core.autoplay import offered
from companion.core.entry import entry
from companion.core.refusal import Refusal
from companion.core.screen import Ask, Viewer
from companion.games import GAMES
from companion.games.gaia.base.bowls import Bowls
from companion.games.gaia.base.rules.turns import placing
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
    assert [str(outcome) for outcome in outcomes] == ["1 / 1 / 4", "2 / 0 / 4", "0 / 3 / 3"]


def test_the_itars_buy_a_tile_with_four_tokens_from_the_gaia_area():
    moves = [INSTITUTE, holding(0, 0, 0, **{"gaia-area": 5}), entry("round", number=1), power("tech", 4)]
    assert sum(bowls("itars", *moves)) == 5 + 2 - 4
    with pytest.raises(Refusal, match="does not allow"):
        replay_of(table("itars", *moves, power("tech", 4)))


@pytest.mark.parametrize("move", [power("spend", 1), power("burn", 3), power("discard", 7), power("gaia", 7)])
def test_the_bowls_refuse_what_they_do_not_hold(move):
    with pytest.raises(Refusal, match="hold 2 / 4 / 0"):
        replay_of(table("xenos", move))


def test_an_offered_charge_shrinks_to_the_room_in_the_bowls():
    state = replay_of(table("xenos", holding(0, 2, 4))).state
    offered = GAMES["gaia"].sheets["charge"](state, Ask(0)).groups[0].choices[3]
    assert (offered.label, offered.detail, offered.to["power"]) == ("4", "takes 2, −1 VP", 2)


def test_tracked_bowls_count_as_leftovers():
    assert scored(table("xenos", power("charge", 8)))["players"][0]["final"]["resources"] == 2


@pytest.mark.parametrize(("in_bowl_two", "room"), [(0, "no room for any"), (1, "room for only 1")])
def test_a_charge_too_large_for_the_bowls_says_how_much_fitted(in_bowl_two, room):
    step = replay_of(table("xenos", holding(0, in_bowl_two, 4), entry("charge", 0, power=2))).steps[-1]
    assert step.counts
    assert list(step.outcome.warnings) == [f"Ann's bowls had {room} of this charge."]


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
    assert [(choice.label, bowls("terrans", *moves)) for choice in income.choices] == [("0 / 4 / 2", (1, 2, 3, 0))]
    assert bowls("terrans", *moves, *delivered, income.choices[0].to) == (1, 4, 2, 0)
    with pytest.raises(Refusal, match="used since the income"):
        bowls("terrans", *moves, power("spend", 1), income.choices[0].to)


def test_the_taklons_can_keep_the_brainstone_for_a_power_action():
    full = holding(0, 0, 4, brainstone=3)
    choices = offered(GAMES["gaia"].sheets["actions"](replay_of(table("taklons", full)).state, Ask(0)))
    keeping, spending = (choice.to for choice in choices if choice.label == "2 ore")
    assert bowls("taklons", full, spending) == (1, 0, 3, 0, 1)
    assert bowls("taklons", full, keeping) == (4, 0, 0, 0, 3)
    assert [choice.to.get("brainstone") for choice in choices if choice.label == "Two terraforming steps"] == [None]
