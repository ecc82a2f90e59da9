"""Setting up Gaia Project on a phone, by taps alone."""

from companion.games.gaia import GAIA


def name(phone, *names):
    for number, one in enumerate(names, 1):
        phone.page.get_by_label(f"Player {number}", exact=True).fill(one)
    return phone


def press(phone, action):
    return phone.tap(phone.page.locator(f"button[value='{action}']").first)


def switch(phone, field, on=True):
    """One that draws the page anew."""
    if (box := phone.page.locator(f"input[type=checkbox][name='{field}']")).is_checked() != on:
        box.tap()
        phone.settle()
    return phone


def enter(phone, setup):
    """A game that is laid out without a map: its players and options, and then each part that it has."""
    draft = GAIA.setup_form.draft(values := GAIA.setup_form.from_setup(setup))
    name(phone, *(player["name"] for player in setup["players"])).tap("Options")
    for field in ("spaceships", "lost_fleet", *(f"options.{option}" for option in setup.get("options", ()))):
        switch(phone, field, field in values)
    for field in (field for field in values if field.endswith(".bid")):
        phone.page.locator(f"[name='{field}']").fill(values[field])
    phone.taps_through("Done", "Enter ours", "No map")
    for part in (part for part in draft.parts.values() if part.id != "map" and not part.by_factions):
        for tile in part.lying(values).values():
            press(phone, f"put:{tile}")
        if part.gaps(values):
            press(phone, "next")
    for faction in draft.factions.values():
        press(phone, f"faction:{faction}")
    return phone
