"""A group's history, in and out."""

import re
from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response, request, stream_with_context
from werkzeug.exceptions import RequestEntityTooLarge

from companion.core.language import speaking, spoken
from companion.core.messages import Message, joined
from companion.core.record import explain
from companion.core.refusal import Refusal
from companion.groups import exporting, importing
from companion.groups.files import MAX_BYTES
from companion.groups.planning import Import
from companion.groups.same_people import same_people
from companion.groups.service import Group, NoSuchGroup
from companion.tables.errors import NoSuchTable, StoreError
from companion.tables.exports import note_export
from companion.web.context import groups_of, phone, tables_of
from companion.web.groups.visit import TO_KEEP, TO_READ, Visit
from companion.web.http import guards, rates
from companion.web.http.transfer import download

routes = Blueprint("files", __name__)

_TOO_LARGE = Message(
    "That file is larger than {most} MB. If it is an archive, unpack it and import each file.",
    most=MAX_BYTES // 1_000_000,
)


def read_upload(group: Group) -> Import:
    """The request's body is the file."""
    guards.limit_body(MAX_BYTES)
    rates.count_creation()
    return importing.read(groups_of(), group, request.get_data())


@routes.post(f"{TO_KEEP}/import")
def upload(at: Visit) -> Response:
    """Replies with a line "DONE/ALL" for each step, and then with the report."""
    try:
        plan = read_upload(at.group)
    except Refusal as refusal:
        return Response(at.show("imported", problem=explain(refusal)), 422)
    except RequestEntityTooLarge:
        return Response(at.show("imported", problem=_TOO_LARGE), 413)

    @speaking(spoken())
    def report(**parts: object) -> str:
        return at.show("imported", **parts)

    def steps() -> Iterator[str]:
        try:
            yield from (f"{done}/{len(plan.new)}\n" for done in importing.save(groups_of(), at.group, plan))
        except StoreError as error:
            advice = Message("Import the same file again to add the rest.")
            yield report(problem=joined("sentences", error.message, advice))
        except NoSuchGroup:
            yield report(problem=Message("The group has just been deleted."))
        else:
            yield report(plan=plan, same_people=same_people(groups_of().ledger(at.group)))

    return Response(stream_with_context(steps()), headers={"X-Accel-Buffering": "no"})


def _file_name(group: Group, suffix: str) -> str:
    words = re.findall(r"\w+", group.name)
    return f"{'_'.join(words) or 'group'}.{suffix}"


def _note_exports(group: Group) -> None:
    """The file holds the records of running tables too, and so their secrets."""
    tables = tables_of()
    for play in groups_of().ledger(group).shown:
        if play.table and play.status == "running":
            with suppress(NoSuchTable):
                note_export(tables, tables.open_as_stored(play.table.key), phone())


@routes.get(f"{TO_KEEP}/group.json")
def group_file(at: Visit) -> Response:
    _note_exports(at.group)
    content, suffix = exporting.group_file(groups_of(), at.group)
    return download(content, _file_name(at.group, suffix), f"application/{suffix}")


@routes.get(f"{TO_READ}/plays.csv")
def plays_file(at: Visit) -> Response:
    return download(exporting.plays_csv(at.ledger), _file_name(at.group, "csv"), "text/csv")
