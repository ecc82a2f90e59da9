"""What can be changed on a play's page: its date, place and note, whether it counts, and who was who."""

import json
from collections.abc import Sequence
from datetime import date

from companion.core.messages import Message
from companion.core.refusal import Refusal
from companion.groups import text
from companion.groups.edits import Fields, PostedForm
from companion.groups.people import GUEST, NameLink, People
from companion.groups.plays import Play
from companion.groups.service import Group, Groups, in_turn

_CALLED = {"date": Message("the date"), "location": Message("the place"), "note": Message("the note")}


class Overtaken(Refusal):
    """Saving would erase what another phone has saved since the page was drawn."""

    def __init__(self, fields: Sequence[str]) -> None:
        what = list(dict.fromkeys(_CALLED.get(name, Message("who is who")) for name in fields))
        super().__init__(
            Message(
                "Another phone has just changed {what} to what is shown above. Save again to put yours in its place.",
                what=what,
            ),
            code="play-changed",
        )


def person_field(seat: int) -> str:
    return f"person.{seat}"


def fields_of(play: Play) -> dict[str, str]:
    """`players` is not edited. It tells whether the seats are still those that a form showed."""
    own = {"date": play.date, "location": play.location, "note": play.note, "ignored": "on" * play.ignored}
    people = {person_field(number): seat.person for number, seat in enumerate(play.seats)}
    return own | people | {"players": json.dumps([name for name, _ in play.links])}


def _day(typed: str) -> str:
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise Refusal(
            Message("Give the date as year, month and day, such as 2025-03-14."), code="wrong-value"
        ) from None


def _players_changed() -> Refusal:
    return Refusal(Message("The players have just changed. Open the play again."), code="play-changed")


def _links(play: Play, edited: Fields, people: People) -> list[NameLink]:
    chosen = [edited.get(person_field(number), seat.person) for number, seat in enumerate(play.seats)]
    persons = [people.now(person) for person in chosen if person != GUEST]
    if not all(persons):
        raise _players_changed()
    if len(set(persons)) < len(persons):
        raise Refusal(Message("One person is chosen for two players."), code="same-person")
    # An unchanged seat keeps its stored id, even of someone since merged, so that the merge can still be undone.
    return [
        (name, was if person == seat.person else person)
        for (name, was), seat, person in zip(play.links, play.seats, chosen, strict=True)
    ]


def _values(play: Play, form: PostedForm, people: People) -> dict[str, object]:
    edited, stored = form.edited, fields_of(play)
    values: dict[str, object] = {}
    if "date" in edited:
        values["played"] = _day(edited["date"]) + play.played[10:]
    if "location" in edited:
        values["location"] = text.checked(text.one_line(edited["location"]), Message("A place"))
    if "note" in edited:
        values["note"] = text.checked(text.paragraphs(edited["note"]), Message("A note"), text.MAX_NOTE)
    if "ignored" in edited:
        values["ignored"] = bool(edited["ignored"])
    if any(name.startswith("person.") for name in edited):
        if form.is_behind("players", stored["players"]) or not edited.keys() <= stored.keys():
            raise _players_changed()
        values["people"] = json.dumps(_links(play, edited, people))
    if clashes := form.clashes(stored):
        raise Overtaken(clashes)
    return values


@in_turn
def change(groups: Groups, group: Group, play_id: str, form: PostedForm) -> None:
    ledger = groups.ledger(group)
    if (play := ledger.by_id.get(play_id)) and (values := _values(play, form, ledger.people)):
        groups.store.change_play(group.id, play_id, **values)
