"""A request to a group: what its link allows, and where the group's other pages are."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups import table_plays
from companion.groups.edits import PostedForm, marks
from companion.groups.ledger import Ledger
from companion.groups.people import Person
from companion.groups.plays import Play
from companion.groups.service import Group
from companion.groups.statistics import Evening, last_evening
from companion.web.context import PLAY, WATCH, groups_of, phone

# What a link gives access to, as the first part of its path: keeping the group's books, or only reading them.
KEEP, READ = "g", "r"
TO_KEEP = f"/<any({KEEP}):access>/<key>"
TO_READ = f"/<any({KEEP}, {READ}):access>/<key>"

_A_DAY = timedelta(days=1)


def group_url(group: Group, page: str = "plays.home", **params: Any) -> str:
    return url_for(f"groups.{page}", access=KEEP, key=group.key, **params)


class Visit:
    def __init__(self, access: str, key: str) -> None:
        self.access, self.key, self.keeps = access, key, access == KEEP
        self.group = groups_of().open(key, read_only=not self.keeps)
        # The id of the person that this phone has said it belongs to. None until it has been asked.
        self.said = groups_of().note_visit(phone(), self.group) if self.keeps else None

    @cached_property
    def ledger(self) -> Ledger:
        return groups_of().ledger(self.group)

    @cached_property
    def tonight(self) -> list[Play]:
        return table_plays.tonight(groups_of(), self.group)

    @property
    def evening(self) -> Evening | None:
        """Tonight's, once one of its tables has a result that counts."""
        # A play's time is by a phone's clock, in any zone. One a day away was only entered or ended tonight.
        now = datetime.fromtimestamp(groups_of().tables.clock())
        times = (play.played for play in self.tonight if not play.status)
        latest = max((time for time in times if abs(now - datetime.fromisoformat(time)) < _A_DAY), default="")
        so_far = [play for play in self.ledger.counting if play.played <= latest] if latest else []
        return last_evening(so_far) if so_far else None

    @property
    def me(self) -> Person | None:
        return self.ledger.people.listed.get(self.ledger.people.now(self.said))

    def play(self, play_id: str) -> Play:
        play = self.ledger.by_id.get(play_id)
        return play if play and (self.keeps or play.status != "deleted") else abort(404)

    def person(self, person_id: str) -> Person:
        return self.ledger.people.listed.get(self.ledger.people.now(person_id)) or abort(404)

    def url(self, page: str = "plays.home", **params: Any) -> str:
        given = {name: value for name, value in params.items() if value}
        return url_for(f"groups.{page}", access=self.access, key=self.key, **given)

    def table_url(self, play: Play) -> str:
        if not play.table:
            return ""
        access, key = (PLAY, play.table.key) if self.keeps else (WATCH, play.table.watch_key)
        return url_for("pages.play", access=access, key=key)

    def show(self, template: str, **inputs: Any) -> str:
        return render_template(f"groups/{template}.html", at=self, marks=marks, **inputs)

    def form(self, **sent: str) -> PostedForm:
        """The posted form's fields, with the `marks` that its page put into it."""
        return PostedForm(sent, request.form.get("shown", ""))

    def go(self, page: str = "plays.home", **params: Any) -> ResponseReturnValue:
        return redirect(self.url(page, **params), 303)


def hand_over_the_visit() -> None:
    """Gives a page at a group's link its `Visit`, as `at`, in place of the link's two parts."""
    if (args := request.view_args) and "access" in args:
        args["at"] = Visit(args["access"], args["key"])
        del args["access"], args["key"]
