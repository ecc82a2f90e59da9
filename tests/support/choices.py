"""The buttons within a sheet or a screen."""

from collections.abc import Iterator
from copy import deepcopy

from companion.core.kit import Choice, Form, Json, Region, Sheet


def choices_in(data: object) -> Iterator[Choice]:
    """The choices within what a game hands to its own templates."""
    if isinstance(data, Choice):
        yield data
    elif isinstance(data, dict | list | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from choices_in(part)
    elif isinstance(data, Region):
        yield from choices_in(data.data)
    elif isinstance(choice := getattr(data, "choice", None), Choice):
        yield choice


def _filled(form: Form, submit: Choice) -> Json | list[Json]:
    """The form's entries with every field as it is preset."""
    ahead, last = deepcopy((list(form.ahead), form.entry | (submit.entries[0] if submit.entries else {})))
    for field in (field for fields in form.sections.values() for field in fields if field.value is not None):
        *parents, name = field.keys
        place = ahead[int(parents.pop(0))] if parents and parents[0].isdecimal() else last
        for parent in parents:
            place = place.setdefault(parent, {})
        place[name] = field.value
    return [*ahead, last] if ahead else last


def offered(sheet: Sheet) -> list[Choice]:
    """Everything on a sheet that can be tapped."""
    choices = [*sheet.tabs, *choices_in(sheet.data), *(choice for group in sheet.groups for choice in group.choices)]
    if form := sheet.form:
        choices += [Choice(submit.label, _filled(form, submit)) for submit in form.submits]
    return [choice for choice in choices if choice.to]
