"""Entering a Gaia Project record on phones, by taps alone and within the tap budgets."""

from companion.games.gaia import GAIA
from tests.support.figures import set_figures

ALL_RULES = GAIA.setup_model.all_rules
BUDGETS = {"mine": 2, "upgrade": 3, "research": 2, "charge": 2, "deliver": 3, "receive": 1, "pass": 2}
# The ship is a choice, which may take a third tap.
BUDGETS["mine by ship"] = 3


def logging(phone, within="#sheet", **fields):
    """The button that logs an entry with these fields."""
    parts = (f'"{name}":' + (f'"{value}"' if isinstance(value, str) else str(value)) for name, value in fields.items())
    return phone.page.locator(within).locator("".join(f"[data-tap*='{part}']" for part in parts)).first


def _closed(phone):
    return phone.tap("Close") if phone.sheet.is_visible() else phone


def _dock(phone, name):
    return _closed(phone).tap(name, "#dock")


def _planet(phone, sent):
    return phone.tap(phone.page.locator(f"#planet-{sent['planet']}"))


def _mine(phone, sent):
    if phone.sheet.is_visible():  # an action has brought it
        return _planet(phone, sent)
    if sent["planet"].endswith("-lost") and phone.find("Pick where").count():
        return phone.tap("Pick where").tap(logging(phone, planet=sent["planet"]))
    return _planet(_dock(phone, "Mine").tap("By ship") if sent.get("by_ship") else _dock(phone, "Mine"), sent)


def _upgrade(phone, sent):
    if _planet(_dock(phone, "Upgrade"), sent).sheet.is_visible():
        phone.tap(logging(phone, to=sent["to"]))


def _deliver(phone, sent):
    if _planet(_dock(phone, "Deliver"), sent).sheet.is_visible():
        phone.tap(phone.sheet.locator("".join(f"[data-tap*='\"{reward}\"']" for reward in sent["rewards"])))


def _receive(phone, sent):
    answer = {name: sent[name] for name in ("take", "power", "planet") if name in sent}
    button = logging(phone, ".prompt:has([data-tap*=receive])" if "planet" in sent else ".prompt >> nth=0", **answer)
    phone.unfold(button).tap(button)


def _tech(phone, sent):
    phone.tap("Pick a tile") if phone.find("Pick a tile").count() else _closed(phone).tap("Menu").tap("Tech tile")
    if sent["tile"] not in ALL_RULES.advanced_tiles:
        return phone.tap(logging(phone, tile=sent["tile"]))
    if not (tile := phone.sheet.locator(f"[hx-get*='tile={sent['tile']}&']")).count():
        phone.tap("Other advanced tiles")
    return phone.tap(tile).tap(logging(phone, covers=sent["covers"]) if "covers" in sent else "A tile that is not")


def _federation(phone, sent):
    if (lying := logging(phone, "main", token=sent["token"])).count():
        return phone.tap(lying)
    _dock(phone, "Federate")
    set_figures(phone.sheet, {name: sent[name] for name in ("satellites", "structures") if name in sent}, phone.tap, "")
    return phone.tap(str(ALL_RULES.tokens[sent["token"]].name))


def _action(phone, sent):
    _dock(phone, "Actions")
    if sent["kind"] == "swap":
        _planet(phone.tap("Swap the institute"), sent)
    elif (granting := phone.sheet.locator(f"[hx-get*='action={sent.get('action')}']")).count():
        phone.tap(granting)  # it is logged with the mine that it brings
    elif "token" in sent:
        phone.tap("Score a federation token").tap(logging(phone, token=sent["token"]))
    else:
        phone.tap(logging(phone, **{name: sent[name] for name in ("kind", "action") if name in sent}))


def _count(phone, sent):
    phone.tap(phone.page.locator(f"#counts [hx-get$='seat={sent['seat']}']"))
    set_figures(phone.sheet, sent["counts"], phone.tap)
    phone.tap("Save the count")


_BY_KIND = {
    "start": lambda phone, sent: phone.tap(logging(phone, "main", planet=sent["planet"])),
    "booster": lambda phone, sent: phone.tap("Pick a booster").tap(logging(phone, booster=sent["booster"])),
    "round": lambda phone, sent: phone.tap(f"Start round {sent['number']}"),
    "mine": _mine,
    "upgrade": _upgrade,
    "research": lambda phone, sent: _dock(phone, "Research").tap(logging(phone, track=sent["track"])),
    "charge": lambda phone, sent: _dock(phone, "Charge").tap(logging(phone, power=sent["power"])),
    "deliver": _deliver,
    "receive": _receive,
    "tech": _tech,
    "federation": _federation,
    "pass": lambda phone, sent: _dock(phone, "Pass").tap(
        logging(phone, kind="pass", **({"booster": sent["booster"]} if "booster" in sent else {}))
    ),
    "tally": _count,
    "finish": lambda phone, sent: phone.tap("Show the result"),
} | dict.fromkeys(("action", "use", "swap", "space-station"), _action)


def play(phones, entries):
    """Each entry on its own player's phone. Returns the most taps that each kind took."""
    most, last = {}, phones[-1]
    for sent in entries:
        phone = phones[sent.get("seat", 0)]
        version = last.page.locator("#table").get_attribute("data-version")
        phone.until(f"document.getElementById('table').dataset.version >= {version}")
        before, last = phone.taps, phone
        follow_ups = phone.page.locator("[data-opens]").count()
        _BY_KIND[sent["kind"]](phone, sent)
        if phone.page.locator("[data-opens]").count() > follow_ups:
            phone.until("document.querySelector('#sheet[open]:not([aria-busy=true])')")
        assert not phone.page.locator("#refusals > *").count(), sent
        kind = "mine by ship" if sent.get("by_ship") else sent["kind"]
        most[kind] = max(most.get(kind, 0), phone.taps - before)
    return most
