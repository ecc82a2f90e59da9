"""Setting a form's figures by the fewest taps. `tap` makes one, and counts it."""

import json


def _on_the_grid(sheet, cell, wanted, tap):
    keys = json.loads(cell.get_attribute("data-keys"))
    if isinstance(keys, list):
        # A level below 3 has one key, whatever it is.
        label = next((label for label, value in keys if value == wanted), keys[0][0])
        if cell.locator("b").inner_text() == label:
            return
    elif json.loads(cell.locator("input").input_value()) == wanted:
        return
    else:
        label = str(wanted)

    def key(text):
        return sheet.locator("#grid").get_by_role("button", name=text, exact=True)

    if cell.get_attribute("aria-pressed") != "true":
        tap(cell)
    if not key(label).count():
        if key("More").count():
            tap(key("More"))
        tap(key(f"{wanted // 10 * 10}+"))
    tap(key(label))


def set_figures(sheet, counts, tap, prefix="counts."):
    """In the order of the form. Figures that it does not ask for are left out."""
    wanted = counts | {f"research.{track}": level for track, level in counts.get("research", {}).items()}
    paths = sheet.locator("[data-path]").evaluate_all("fields => fields.map((field) => field.dataset.path)")
    for index, path in enumerate(paths):
        name, field = ".".join(json.loads(path)).removeprefix(prefix), sheet.locator("[data-path]").nth(index)
        if name not in wanted or not field.is_visible():
            continue
        kind, value = field.get_attribute("data-kind"), wanted[name]
        if kind == "grid":
            _on_the_grid(sheet, field, value, tap)
        elif kind == "number":
            steps = [int(button.get_attribute("data-step")) for button in field.locator("[data-step]").all()]
            while gap := value - int(field.locator("input").input_value()):
                tap(field.locator(f"[data-step='{min(steps, key=lambda step: abs(gap - step))}']"))
        elif not (pick := field.locator("input" if kind == "toggle" else f"[value='{value}']")).is_checked():
            tap(pick)
