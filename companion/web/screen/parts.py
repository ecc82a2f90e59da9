"""The regions that every game's screen has: the template of each, and what it is given."""

import time
from collections.abc import Callable

from companion.core.messages import Message, Text
from companion.core.refusal import Json
from companion.core.scores import standings, yet_to_count
from companion.core.screen import Region
from companion.core.words import isolated
from companion.tables import sequels
from companion.tables.durations import clock
from companion.web.phone import seating
from companion.web.phone.view import View, viewer_of
from companion.web.screen import notices
from companion.web.screen.regions import Part
from companion.web.screen.result import count_of, result_of
from companion.web.screen.tabs import tabs
from companion.web.sheets.points import points_sheet


def _mode(view: View) -> str:
    state = view.table.state
    if state.finished:
        return "result"
    if view.shared:
        return "screen"
    if view.my_seat is None and not state.setup.options.score_sheet:
        return "join"
    return "count" if state.counting else "play"


class Parts:
    """One phone's regions. The method `x` gives the region "app-x"; any other name is the game's."""

    def __init__(self, view: View) -> None:
        self._view, self._table, self._viewer = view, view.table, viewer_of(view)
        self.mode = _mode(view)
        self._screen = screen = view.table.game.screen(view.state, self._viewer)
        framed = {"app-header": screen.header, "app-tools": screen.tools, "app-tray": screen.tray}
        self._of_the_game = {**screen.regions, **framed}
        self._standings = standings(view.table.replay)
        self._tabs = tabs(view, self._screen, self._standings)
        self._fills = self._screen.fills and self.mode == "play"

    def __call__(self, name: str, given: Region | None) -> Part | None:
        if name.startswith("app-") and name not in self._of_the_game:
            kind, _, seat = name[4:].partition("-")
            method: Callable[..., Part | None] = getattr(self, kind)
            return method(int(seat)) if seat else method()
        if not (found := given or self._of_the_game.get(name)):
            return None
        return Part(f"games/{self._table.game.id}/{found.template.removesuffix('.html')}.html", {"data": found.data})

    def _with_the_table(self, template: str, **more: object) -> Part:
        """For a template that includes a game's own, which may read anything."""
        table, screen = self._table, self._screen
        inputs = {
            "v": self._view,
            "game": table.game,
            "state": self._view.state,
            "screen": screen,
            "board": screen.board,
        }
        return Part(template, inputs | {"mode": self.mode, "standings": self._standings} | more, reusable=False)

    def facts(self) -> Json:
        """What the page's scripts and styles need to know."""
        table = self._table
        return {
            "version": table.version,
            "cause": table.latest_id,
            "phase": table.replay.phase,
            "corrections": self._view.corrections,
            "turn": " ".join(map(str, seating.awaited(table))),
            "mode": self.mode,
            "layout": self._screen.layout,
            "fills": int(self._fills),
            **{name: "" if seat is None else seat for name, seat in self._view.place._asdict().items()},
        }

    def frame(self) -> Part:
        under_way = self.mode == "play" and seating.has_begun(self._table)
        return Part("live/frame.html", {"mode": self.mode, "fills": self._fills, "under_way": under_way})

    def heading(self) -> Part:
        table, screen = self._table, self._screen
        title = isolated(table.title)
        words: tuple[Text, Text]
        if self.mode == "result":
            words = Message("Provisional result") if yet_to_count(table.replay) else Message("Result"), title
        elif self.mode == "join":
            words = title, screen.subline if screen.headline == title else screen.headline
        elif table.state.counting:
            words = Message("Final count"), title
        else:
            words = screen.headline, screen.subline or title
        has_header = bool(screen.header) and self.mode in ("play", "screen") and not table.state.counting
        return Part("live/heading.html", {"headline": words[0], "subline": words[1], "has_header": has_header})

    def clock(self) -> Part | None:
        """A game places it where it wants it."""
        found = clock(self._table.replay)
        return Part("live/clock.html", {"clock": found}) if found else None

    def standing(self, seat: int) -> Part:
        return Part("live/standing.html", {"seat": seat, "tab": self._tabs[seat]})

    def main(self) -> Part:
        table = self._table
        if self.mode == "play":
            return Part("live/play.html", {"fills": self._fills})
        more: Json = {}
        if self.mode == "count":
            more = {"count": count_of(table, self._screen, self._view.my_seat)}
        elif self.mode == "result":
            more = result_of(table, self._screen)
        elif self.mode == "screen":
            more = {"all_seated": not seating.unattended(table)}
        return self._with_the_table(f"live/{self.mode}.html", **more)

    def prompts(self) -> Part:
        table = self._table
        inputs = {
            "prompts": self._screen.prompts,
            "my_seat": self._view.my_seat if self._screen.prompts else None,
            "goes_round": bool(self._screen.prompts) and self._view.goes_round,
            "alone": not seating.has_begun(table) and len(table.history.phones) == 1 < len(table.people),
        }
        return Part("live/prompts.html", inputs)

    def _pane(self, name: str) -> Part:
        if self._screen.only_regions:
            return Part("live/of_the_game.html", {"game": self._table.game, "own": name})
        return self._with_the_table("live/of_the_game.html", own=name)

    def board(self) -> Part:
        return self._pane("board")

    def aside(self) -> Part:
        return self._pane("aside")

    def latest(self) -> Part | None:
        count = 6 if self.mode == "count" else 1 if self._screen.fills else 3
        news = notices.latest(self._table, count)
        return Part("live/latest.html", {"latest": news}) if news else None

    def receipt(self) -> Part:
        table, seat = self._table, self._view.my_seat
        receipt = notices.receipt(table, seat)
        inputs = {
            "news": notices.news(table, receipt) if self.mode == "play" else None,
            "receipt": receipt,
            "undone": notices.undone(table, seat),
            "corrected": notices.corrected(table, seat),
            "seat": self._view.seat,
        }
        return Part("live/receipt.html", inputs)

    def _acts_for_others(self) -> bool:
        if len(self._viewer.answers_for) < 2 or self._view.covered:
            return False
        place = self._view.place
        # Where a phone is passed on under a cover, that takes the place of this row.
        return not (
            self._table.replay.setup.has_secrets and seating.has_begun(self._table) and place.seat == place.usual
        )

    def acting(self) -> Part | None:
        if not self._acts_for_others():
            return None
        inputs = {"place": self._view.place, "goes_round": self._view.goes_round, "people": self._table.people}
        return Part("live/acting.html", inputs)

    def dock(self) -> Part:
        if self._view.covered:
            return Part("live/cover.html", {"place": self._view.place})
        return Part("live/dock.html", {"dock": self._screen.dock})

    def sequel(self) -> Part | None:
        view = self._view
        if not (offer := sequels.shown_at(self._table, view.my_seat, view.shared, time.time())) or not view.plays:
            return None
        return Part("live/sequel.html", {"title": offer.title, "tag": offer.key[:6]})

    def points(self) -> Part:
        return Part("live/points.html", {"seat": self._view.seat or 0, "points_sheet": points_sheet})
