"""A group's people: adding, renaming and merging them, and whose phone this is."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.core.names import name_key
from companion.groups import statistics
from companion.groups.same_people import answer, same_people
from companion.tables.threads import in_thread
from companion.web.context import groups_of, phone
from companion.web.groups.visit import TO_KEEP, TO_READ, Visit
from companion.web.http.paging import paged

routes = Blueprint("people", __name__)


@routes.get(f"{TO_READ}/people")
def everyone(at: Visit) -> str:
    ledger = at.ledger
    careers = in_thread(lambda: statistics.by_person(ledger.counting), slow=ledger.is_large)
    people = sorted(ledger.people.listed.values(), key=lambda person: name_key(person.label))
    shown = paged([person for person in people if not person.hidden], "people", 50)
    hidden = paged([person for person in people if person.hidden], "hidden", 50)
    offered = in_thread(lambda: same_people(ledger), slow=ledger.is_large) if at.keeps else []
    last = {seat.person: play.date for play in ledger.counting for seat in play.seats}
    return at.show("people", people=shown, hidden=hidden, careers=careers, last=last, same_people=offered)


@routes.post(f"{TO_KEEP}/people")
def add(at: Visit) -> ResponseReturnValue:
    groups_of().add_person(at.group, request.form["name"])
    return at.go("people.everyone")


@routes.post(f"{TO_KEEP}/people/merge")
def merge_pairs(at: Visit) -> ResponseReturnValue:
    answer(groups_of(), at.group, set(request.form.getlist("asked")), set(request.form.getlist("pair")))
    return at.go("people.everyone")


@routes.post(f"{TO_KEEP}/me")
def me(at: Visit) -> ResponseReturnValue:
    groups, form = groups_of(), request.form
    groups.say_who(at.group, phone(), groups.add_person(at.group, form["name"]) if "name" in form else form["person"])
    return at.go()


@routes.get(f"{TO_KEEP}/people/<person_id>")
def person(at: Visit, person_id: str) -> str:
    found = at.person(person_id)
    ever = [play for play in at.ledger.by_id.values() if play.seat_of(found.id)]
    plays = [play for play in ever if play.status != "deleted"]
    met = {seat.person for play in plays for seat in play.seats}
    return at.show("person", person=found, plays=len(plays), met=met, removable=not ever)


@routes.post(f"{TO_KEEP}/people/<person_id>/<any(hide, show):deed>")
def hide(at: Visit, person_id: str, deed: str) -> ResponseReturnValue:
    groups_of().set_hidden(at.group, at.person(person_id), deed == "hide")
    return at.go("people.everyone", people=request.args.get("people"))


@routes.post(f"{TO_KEEP}/people/<person_id>/<any(rename, merge, split, remove):deed>")
def change(at: Visit, person_id: str, deed: str) -> ResponseReturnValue:
    groups = groups_of()
    found = at.person(person_id)
    if deed == "remove":
        groups.remove_person(at.group, found)
        return at.go("people.everyone")
    if deed != "rename":
        (groups.merge if deed == "merge" else groups.split)(at.group, found, request.form["other"])
    elif name := at.form(name=request.form["name"]).edited:
        groups.rename_person(at.group, found, **name)
    return at.go("people.person", person_id=person_id)
