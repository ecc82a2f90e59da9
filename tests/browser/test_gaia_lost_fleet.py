"""Gaia Project with The Lost Fleet, through the screens."""

from tests.support.fleet_moves import mapped
from tests.support.map_taps import Player

SAFARI = (390, 664)
DRAWN = {"tokens": {"eclipse": "gold-12"}, "artifacts": ["asteroid-mine", "rescore"]}


def on_the_map(phone, address):
    return Player(phone).close().tap(phone.page.locator(f"#starmap [hx-get$='{address}']")).phone


def picks(phone, planet):
    return Player(phone).tap(phone.sheet.locator(f""".target[data-tap*='"planet":"{planet}"']""")).phone


def test_a_game_is_played_to_its_result(new_phone, server):
    record = mapped(ann="darkanians", final_tiles=["asteroids", "deep-space"], fleet_layout=DRAWN)
    key = server.create(record | {"entries": []})
    ann, bo = (new_phone(size=SAFARI, sheets_ahead=False).sit(key, name) for name in ("Ann", "Bo"))
    bo.taps_through("Sector 1", "Volcanic in sector 2")
    ann.tap("Lone asteroid 1")
    bo.taps_through("Pick a booster", "Planet types")
    ann.taps_through("Pick a booster", "Deep space", "Start round 1")

    with ann.budget(2):
        on_the_map(ann, "at=twilight").tap("Explore the Twilight")
    ann.shows("Pay 1 QIC for range. Put a shuttle on place 1.", "#receipt")
    with ann.budget(3):
        ann.taps_through("Actions", "An artifact", "Asteroid mine")
    ann.shows("Discard 6 power tokens.", "#receipt")
    with ann.budget(3):
        ann.taps_through("Actions", "+3 range").shows("Dotted ones take QIC", "#sheet")
        picks(ann, "11-protoplanet")
    ann.shows("Pay 2 credits, 10 ore and 1 QIC.", "#receipt")
    with bo.budget(2):
        bo.taps_through("Actions", "Eclipse")
    with bo.budget(3):
        picks(bo.taps_through("Actions", "A mine on an asteroid"), "11-asteroid")
    bo.shows_points(10 - 5 + 7 + 6, 10 - 5)

    # Only the first boosters score: 2 for Ann's deep space sector, and 2 for Bo's two types.
    for number, taken in enumerate([("Range", "Free step"), ("Ore and tokens", "QIC and credits")] * 3, 1):
        for phone, name in zip((ann, bo), taken, strict=True):
            Player(phone).dock("Pass").tap(name if number < 6 else phone.sheet.locator("button.primary"))
        if number < 6:
            bo.tap(f"Start round {number + 1}")
            ann.shows(f"Round {number + 1}", "h1")
    for phone in (ann, bo):
        phone.tap(phone.page.locator("#counts .primary")).tap("Save the count")
    # The neutral player leads both tiles. Ann has 2 asteroids to Bo's 1, and they tie in deep space.
    bo.tap("Show the result").shows_totals(20 + 12 + 9, 7 + 6 + 9)
