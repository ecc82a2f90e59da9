"""The frame and the map of Gaia Project's play screen, on a phone."""

import itertools

import pytest
from playwright.sync_api import expect

from companion.core.entry import entry
from tests.games.gaia.map.test_map_rules import built
from tests.support.records import on_the_map

SAFARI = (390, 664)
# The centre of a planet on the screen. Its target's path starts there.
CENTRE = """target => {
    const [x, y] = target.getAttribute("d").slice(1).split(/[ m]/).map(Number);
    const at = new DOMPoint(x, y).matrixTransform(target.getScreenCTM());
    return [at.x, at.y];
}"""


@pytest.fixture
def table(new_phone, server):
    def table(*entries, **setup):
        key = server.create(on_the_map(*entries, **{"spaceships": False} | setup))
        phones = [new_phone(size=SAFARI).sit(key, name) for name in ("Ann", "Bo")]
        for phone in phones:
            while phone.find("Put away").count():
                phone.later(1000).tap("Put away")
        return phones

    return table


def where(phone, planet):
    return phone.page.locator(f"#starmap [hx-get$='planet={planet}']").evaluate(CENTRE)


def apart(phone, one="2-ice", other="3-terra"):
    return abs(complex(*where(phone, one)) - complex(*where(phone, other)))


def touch(phone, *moments):
    """Each moment is where the fingers are then."""
    session = phone.context.new_cdp_session(phone.page)
    for kind, fingers in zip(itertools.chain(["touchStart"], itertools.repeat("touchMove")), moments, strict=False):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    return lambda: session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_the_map_has_most_of_the_screen_with_every_planet_in_view_and_nothing_over_it(table):
    ann, _ = table()
    box = ann.page.locator("#starmap").bounding_box()
    assert box["width"] * box["height"] >= 0.55 * SAFARI[0] * SAFARI[1]
    centres = [target.evaluate(CENTRE) for target in ann.page.locator("#region-targets .target").all()]
    on_top = "points => points.map(([x, y]) => document.elementFromPoint(x, y)?.getAttribute('class'))"
    assert set(ann.page.evaluate(on_top, centres)) == {"target"}


def test_a_tap_takes_the_nearest_planet_and_shows_it_close_above_its_card(table):
    ann, _ = table()
    whole, (x, y) = apart(ann), where(ann, "2-ice")
    ann.page.touchscreen.tap(x + 5, y + 5)
    ann.shows("Ice in sector 2", "#sheet")
    ann.until("document.querySelector('#spot .aim')")
    card, tray = ann.sheet.bounding_box(), ann.page.locator("#now").bounding_box()
    assert 98 + 40 < where(ann, "2-ice")[1] < card["y"] - 40 and apart(ann) > 1.3 * whole
    assert card["y"] + card["height"] == pytest.approx(tray["y"], abs=1)
    ann.tap("Close").until("!document.querySelector('#starmap.zoomed')")
    assert apart(ann) == pytest.approx(whole, abs=1)
    ann.later(1000).page.touchscreen.tap(3, 104)
    expect(ann.sheet).to_be_visible()


def test_the_map_is_pinched_and_dragged_and_one_tap_shows_all_of_it_again(table):
    ann, _ = table()
    whole = apart(ann)
    touch(ann, *([(195 - n, 300), (195 + n, 300)] for n in (40, 60, 80)))()
    assert apart(ann) == pytest.approx(2 * whole, rel=0.05)
    x, y = where(ann, "2-ice")
    touch(ann, *([(200 + n, 300 + n)] for n in (0, 20, 40)))()
    assert where(ann, "2-ice") == pytest.approx([x + 40, y + 40], abs=2)
    expect(ann.sheet).to_be_hidden()
    assert apart(ann.tap("The whole galaxy")) == pytest.approx(whole, abs=1)


def test_the_map_cannot_be_dragged_out_of_view(table):
    ann, _ = table()
    touch(ann, *([(195 - n, 300), (195 + n, 300)] for n in (40, 80, 120)))()
    in_view = f"""all => all.map({CENTRE}).some(([x, y]) => x > 0 && x < 390 && y > 98 && y < 500)"""
    for x, y in itertools.product((-1, 1), repeat=2):
        touch(ann, *([(195 + n * x, 300 + n * y)] for n in (0, 20, 3000)))()
        assert ann.page.locator("#region-targets .target").evaluate_all(in_view), (x, y)


def test_the_prompts_of_several_players_leave_the_map_a_third_of_a_shared_phone(new_phone, server):
    key = server.create(on_the_map(entry("round", number=2), options={"track_resources": True}))
    phone = new_phone(size=SAFARI).sit(key, "Ann")
    phone.shows("Bo: Place", "#asks")
    assert phone.page.locator("#starmap").bounding_box()["height"] > SAFARI[1] / 3
    expect(phone.tap("Research", "#dock").page.locator("#asks")).to_be_hidden()


def test_the_map_stays_turned_as_the_player_sits(table, server):
    ann, _ = table()

    def direction():
        return complex(*where(ann, "2-ice")) - complex(*where(ann, "3-terra"))

    before = direction()
    ann.taps_through("Turn the map", "Turn the map")
    server.add(ann.key, entry("research", 1, track="science"))
    ann.shows("Bo advanced", "#news")
    for _ in range(2):
        assert abs(direction() + before) < 2
        ann.open(f"/t/{ann.key}")


def test_a_delivery_brings_its_planet_into_view_but_not_under_a_finger(table, server):
    ann, bo = table(spaceships=True, options={"ships_off_map": True})
    whole = apart(bo)
    server.add(ann.key, entry("deliver", 0, planet="2-volcanic", rewards=["knowledge"]))
    bo.shows("Ann delivered to volcanic in sector 2", "#asks")
    box = bo.page.locator("#starmap").bounding_box()
    assert where(bo, "2-volcanic") == pytest.approx([195, box["y"] + box["height"] / 2], abs=2)
    assert apart(bo) > whole
    before = where(ann, "2-ice")
    lift = touch(ann, [(100, 200)])
    server.add(ann.key, entry("deliver", 1, planet="2-ice", rewards=["knowledge"]))
    ann.shows("Bo delivered to ice in sector 2", "#asks")
    assert where(ann, "2-ice") == pytest.approx(before, abs=1)
    lift()


def test_a_phone_buzzes_for_its_turn_and_for_a_charge_unless_told_not_to(table, server):
    ann, bo = table(built("2-volcanic", "lab", 1))
    for phone in (ann, bo):
        phone.page.evaluate("() => { window.buzzes = 0; navigator.vibrate = (how) => (buzzes += how.length > 0) }")

    def buzzes_after(sent):
        version = max(int(phone.page.locator("#table").get_attribute("data-version")) for phone in (ann, bo))
        server.add(ann.key, sent)
        for phone in (ann, bo):
            phone.until(f"document.getElementById('table').dataset.version > {version}")
        return [phone.page.evaluate("buzzes") for phone in (ann, bo)]

    assert buzzes_after(entry("research", 0, track="science")) == [0, 1]
    bo.shows("Your turn", ".standings .turn")
    assert buzzes_after(entry("mine", 0, planet="2-titanium")) == [0, 2]
    ann.taps_through("Menu", "This table", "Buzz for my turn", "Close")
    assert buzzes_after(entry("research", 1, track="science")) == [0, 2]
    ann.shows("Your turn", ".standings .turn")


def test_a_hint_leaves_the_answer_that_it_points_to_in_view(new_phone, server):
    delivery = entry("deliver", 0, planet="2-volcanic", rewards=["knowledge"])
    key = server.create(on_the_map(delivery, options={"guided": True}))
    asks = new_phone(size=SAFARI).sit(key, "Ann").page.locator("#asks")
    expect(asks.get_by_text("Now answer")).to_be_in_viewport()
    expect(asks.get_by_role("button", name="Charge")).to_be_in_viewport(ratio=0.9)
