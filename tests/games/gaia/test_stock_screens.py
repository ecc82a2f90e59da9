"""What the tray, the boards and the result say of a player's resources."""

from companion.core.entry import entry
from companion.core.screen import Ask, Viewer
from companion.games.gaia import GAIA
from companion.games.gaia.base.view.faces import Glyph
from tests.support.gaia_moves import counted
from tests.support.records import replay_of
from tests.support.stocks import stocked
from tests.support.web import create, text_of


def state_of(*entries):
    return replay_of(stocked(*entries)).state


def sheet(name, *entries, **params):
    return GAIA.sheets[name](state_of(*entries), Ask(0, params)).data


def space(action, *entries):
    return next(one for one in sheet("actions", *entries).spaces if one.picture == action)


TWO_ORE, SEVEN_CREDITS = (Glyph("ore", "2"),), (Glyph("credits", "7"),)


def test_the_tray_has_the_next_income_and_what_a_limit_would_cut_off_it():
    state = state_of(counted(knowledge=15))
    stock = GAIA.screen(state, Viewer(0, (0,))).tray
    now, income, wasted = stock.data.goods
    assert [(now[name], income[name]) for name in ("knowledge", "qic")] == [(15, 1), (5, 0)]
    assert wasted["knowledge"] == 1 and "qic" not in wasted
    assert stock == GAIA.holdings(state, 0).data.stock != GAIA.holdings(state, 1).data.stock


def test_an_action_shows_its_burning_what_it_lacks_what_it_wastes_and_its_taker():
    burning = space(TWO_ORE, counted(bowl_2=4, bowl_3=2))
    assert (burning.choice.primary, burning.payment.burned) == (True, 2)
    short = space(TWO_ORE, counted(bowl_2=0, bowl_3=3))
    assert (short.choice.primary, short.payment.missing) == (False, {"power": 1}) and short.choice.entries
    assert space(SEVEN_CREDITS, counted(credits=25)).wasted == {"credits": 2}
    taken = space(TWO_ORE, entry("use", 1, action="power-ore"))
    assert (taken.taker, taken.choice.to) == (1, None)


def test_a_card_lights_what_can_be_paid_for_and_previews_its_first_way():
    paid = sheet("planet", counted(credits=3, ore=1, qic=0), planet="2-ice")
    assert [(way.choice.primary, way.payment.exchanges) for way in paid.ways[:1]] == [
        (True, (("power", 3, {"ore": 1}),))
    ]
    assert paid.change == {"credits": -3, "ore": -1, "bowl-1": 3, "bowl-3": -3} and len(paid.otherwise) == 1
    short = sheet("planet", counted(credits=3, ore=1, qic=0, bowl_2=0, bowl_3=0), planet="2-ice")
    assert [
        (way.choice.primary, way.payment.missing) for way in short.ways if way.choice.entries[-1]["kind"] == "upgrade"
    ] == [(False, {"ore": 1})]


def test_only_the_steps_that_can_be_paid_for_are_lit():
    def lit(knowledge):
        steps = sheet("research", counted(knowledge=knowledge, bowl_2=0, bowl_3=0)).steps
        return {choice.primary for _, choice in steps.values()}

    assert (lit(4), lit(3)) == ({True}, {False})


def test_a_figure_offers_its_conversions_as_often_as_the_stock_pays_for_them():
    ore = sheet("stock", counted(qic=3), of="ore")
    assert [[(one.choice.to["pay"], one.choice.to.get("times", 1)) for one in row] for row in ore.rows] == [
        [("power", 1), ("power", 2)],
        [("qic", 1), ("qic", 2), ("qic", 3)],
    ]
    assert [key.to["counts"] for key in ore.numbers] == [{"ore": count} for count in range(16)]


def test_the_taklons_can_convert_with_or_without_the_brainstone():
    start = counted(bowl_1=0, bowl_2=0, bowl_3=4, brainstone=3)
    ore = GAIA.sheets["stock"](replay_of(stocked(start, ann="taklons")).state, Ask(0, {"of": "ore"})).data
    (keeping,) = ore.keeping_the_stone
    after = [replay_of(stocked(start, row[0].choice.to, ann="taklons")).state for row in (ore.rows[0], keeping)]
    assert [(one.players[0].bowls.stone, one.players[0].bowls.tokens[3]) for one in after] == [(1, 4), (3, 1)]
    assert len(keeping) == 1 and sheet("stock", of="ore").keeping_the_stone == []


def gaia_phase(faction):
    institute = entry("place", 0, planet="2-ice", building="institute")
    return replay_of(stocked(institute, counted(gaia_area=5), entry("round", number=2), ann=faction)).state


def test_the_terrans_gaia_power_is_among_their_conversions_and_the_itars_see_what_they_can_spend():
    rows = GAIA.sheets["stock"](gaia_phase("terrans"), Ask(0, {"of": "credits"})).data.rows
    [of_gaia] = [row for row in rows if row[0].exchange.pay == "gaia-power"]
    assert [one.choice.to.get("times", 1) for one in of_gaia] == [1, 2, 3, 4, 5]
    assert GAIA.holdings(gaia_phase("itars"), 0).data.stock.data.bowls.tokens[4] == 5


def test_a_shared_phone_has_the_stock_of_the_player_that_it_logs_for():
    state = state_of()
    assert [GAIA.screen(state, Viewer(seat, (0, 1))).tray.data.goods.stock["credits"] for seat in (0, 1)] == [20, 15]


def test_the_result_says_where_the_resources_came_from_and_went(client):
    key = create(client, stocked(entry("research", 0, track="science"), entry("finish")))
    assert "Went to Credits Ore Knowledge QIC Research 4 In all 0 0 4 0" in text_of(client.get(f"/t/{key}").text)
