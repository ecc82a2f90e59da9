"""The setup page: what its buttons do, and the setup that its fields make."""

from random import Random
from typing import Any

from companion.core.kit import Json, Message, Refusal, SetupForm, Values, flags, flatten, isolated, number
from companion.games.gaia.base import slots
from companion.games.gaia.base.count_questions import counts_differently
from companion.games.gaia.base.draft import ALONE, SEATS, Draft, Part
from companion.games.gaia.base.setup import MAX_BID, GaiaSetup
from companion.games.gaia.base.setup_parts import TilesForm, draw_faction
from companion.games.gaia.ruleset import Ruleset

_RESOURCES, _GIVEN_UP = "options.track_resources", "options.hide_resources"
_ANY_FACTION = "any"


def _new_seed(rng: Random) -> str:
    return str(rng.getrandbits(48))


def _nested(fields: Json) -> Any:
    """The reverse of `flatten`. A list closes its gaps."""
    if "" in fields:
        return fields[""]
    within: dict[str, Json] = {}
    for path, value in fields.items():
        name, _, rest = path.partition(".")
        within.setdefault(name, {})[rest] = value
    parts = {name: _nested(own) for name, own in within.items()}
    return list(parts.values()) if all(map(str.isdecimal, parts)) else parts


def _drawn_again(draft: Draft, rng: Random) -> Values:
    """What the players have entered or changed stays."""
    own = {part.seed_field for part in draft.parts.values() if not part.seed(draft.values) and part.lying(draft.values)}
    kept = {field: value for field, value in draft.values.items() if not field.startswith("seed.")}
    return kept | dict.fromkeys(own, "") | {"seed": _new_seed(rng)}


def _draw_taken_away(draft: Draft) -> Values:
    """Also from the places that more players would have."""
    for_four = draft.with_fields({f"players.{row}.name": "" for row in range(SEATS)})
    drawn = (part for part in (*for_four.parts.values(), *draft.parts.values()) if part.seed(draft.values))
    return {field: value for part in drawn for field, value in part.to_enter().items()}


def _onward(draft: Draft, done: Part | None) -> Values:
    """The part to show next: while a game that is laid out is being entered, the next one with an empty place."""
    parts = list(draft.parts.values())
    later = parts[list(draft.parts).index(done.id) + 1 :] if done else parts
    following = next((part.id for part in later if draft.values.get("entering") and part.gaps(draft.values)), "")
    return {"part": following, "place": ""} | ({} if following else {"entering": ""})


def _taking(draft: Draft, faction: str) -> Values:
    """A free faction goes to the marked row, or else to the first that has none. One that is taken is put back."""
    if faction not in draft.rules.factions:
        return {}
    if faction in draft.factions.values():
        return {f"players.{row}.faction": "" for row, taken in draft.factions.items() if taken == faction}
    if not (rows := [row for row in range(SEATS) if str(row) == draft.values.get("row")] or draft.choosing):
        raise Refusal(Message("Everyone has a faction. Tap one to put it back first."), code="no-seat-left")
    home = draft.rules.factions[faction].home
    alike = [name for name, other in draft.rules.factions.items() if other.home == home]
    # A row whose name was cleared still holds its faction.
    freed = {field: "" for field, value in draft.values.items() if field.endswith(".faction") and value in alike}
    return freed | {f"players.{rows[0]}.faction": faction}


def _factions_dealt(draft: Draft, rng: Random) -> Values:
    """To those who have none; or to everyone, once all have one."""
    factions = dict(draft.factions) if draft.choosing else {}
    for row in draft.choosing or draft.rows:
        factions[row] = draw_faction(rng, factions.values(), draft.rules)
    return {f"players.{row}.faction": factions.get(row, "") for row in range(SEATS)}


class GaiaSetupForm(SetupForm):
    """Besides the setup's own, the fields say what is open: a `part`, or else a `view`."""

    def __init__(self, model: type[GaiaSetup]) -> None:
        self.all_rules = model.all_rules
        self.switches = [module for module in self.all_rules.modules if not module.on]
        self.forms = [TilesForm(), *slots.SETUP_FORM.ask(self.all_rules)]
        options = model.model_fields["options"].default
        self.options = list(options.model_dump())
        self.ways = [mode.option for mode in options.modes]
        # A new setup starts with those switches on that a record has to give.
        self.usually_on = [module.id for module in self.switches if model.model_fields[module.id].is_required()]

    def rules(self, values: Values) -> Ruleset:
        """The base game and what is switched on."""
        return self.all_rules.only(
            [self.all_rules.modules[0], *(module for module in self.switches if values.get(module.id))]
        )

    def draft(self, values: Values) -> Draft:
        if values.get(ALONE):
            values = values | {f"options.{way}": "" for way in self.ways}
        way = next((way for way in ("score_sheet", *self.ways) if values.get(f"options.{way}")), "")
        draft = Draft(values, self.rules(values), self.forms, way)
        for form in self.forms:
            draft = draft.with_fields(form.seated(draft))
        return draft.dealt()

    def names(self, values: Values) -> dict[int, str]:
        """Who plays alone need not type one."""
        unnamed = values.get(ALONE) and not values.get("players.0.name", "").strip()
        return super().names(values | {"players.0.name": "Player"} if unnamed else values)

    def for_one(self) -> Values:
        return {ALONE: "on", _RESOURCES: "on"}

    def blank(self) -> Values:
        return dict.fromkeys([*self.usually_on, _RESOURCES], "on")

    def opened(self, values: Values, rng: Random) -> Values:
        return values | {"seed": _new_seed(rng)}

    def act(self, values: Values, action: str, rng: Random) -> Values:
        draft, (verb, _, what) = self.draft(values), action.partition(":")
        if changed := next(filter(None, (form.act(draft, verb, what, rng) for form in self.forms)), None):
            return draft.values | changed
        if verb == "draw-all":
            return self.draft(_drawn_again(draft, rng)).values
        if verb == "enter":
            self.names(draft.values)  # the places to fill depend on how many play
            seeds = {field: "" for field in values if field.startswith("seed")}
            draft = draft.with_fields(_draw_taken_away(draft) | seeds | {"entering": "on"})
            return draft.values | _onward(draft, None)
        if verb == "log":
            ways = {f"options.{way}": "on" if way == what else "" for way in self.ways}
            # A game that is only counted has been played with other tiles than the app has drawn.
            counted = _draw_taken_away(draft) | {"view": ""} if what == "score_sheet" else {}
            return draft.values | ways | counted
        if verb == "view":
            view, _, row = what.partition(":")
            return draft.values | {"view": view, "row": row, "part": "", "entering": ""}
        if verb == "open":
            name, _, place = what.partition(":")
            return draft.values | {"part": name, "place": place, "step": ""}
        if verb == "faction":
            return draft.values | _taking(draft, what) | {"view": "", "row": "", "taken": what}
        if verb == "deal":
            return draft.values | _factions_dealt(draft, rng)
        part = draft.parts.get("final_tiles" if draft.brief else values.get("part", ""))
        return self._act_on(part, draft, verb, what, rng) if part else draft.values

    def _act_on(self, part: Part, draft: Draft, verb: str, what: str, rng: Random) -> Values:
        if verb == "draw":
            return draft.values | {part.seed_field: _new_seed(rng), "place": ""}
        if verb in ("place", "step"):
            return draft.values | {verb: what}
        if verb == "next":
            return draft.values | _onward(draft, part)
        changed = part.left_out() | {"part": ""} if verb == "leave-out" else part.act(draft, verb, what)
        draft = draft.with_fields(changed | {part.seed_field: ""})
        return draft.values | (_onward(draft, part) if changed.get("part") == "" else {})

    def _players(self, draft: Draft) -> Json:
        fields: Json = {}
        for row, name in self.names(draft.values).items():
            whose = Message("The bid of {name}", name=isolated(name))
            bid = number(draft.values, f"players.{row}.bid", whose, 0, MAX_BID, default=0)
            given = {"name": name, "faction": draft.factions.get(row), "bid": bid}
            fields |= {f"players.{row}.{field}": value for field, value in given.items() if value}
        return fields

    def to_setup(self, values: Values, rng: Random) -> Json:
        draft = self.draft(values)
        fields = dict.fromkeys(self.usually_on, False) | self._players(draft)
        fields |= {module.id: True for module in self.switches if values.get(module.id)}
        if draft.choosing and draft.way != "score_sheet":
            fields["factions_open"] = True
        for part in draft.parts.values():
            fields |= part.fields(draft.values)
        setup: Json = _nested(fields)
        for form in self.forms:
            setup = form.to_setup(draft, setup)
        off = [_GIVEN_UP] if draft.can_keep_stocks else [_GIVEN_UP, _RESOURCES]
        if draft.way and not draft.corrects:
            off.append("options.track_bowls")
        return setup | {"options": flags(draft.values | dict.fromkeys(off, ""), *self.options)}

    def corrected(self, was: Json, values: Values, rng: Random) -> Json:
        """A table that has had resources keeps the option, so that their entries stay valid."""
        setup = self.to_setup(values, rng)
        if was.get("options", {}).get("track_resources") and "map" in setup:
            setup["options"] |= {"track_resources": True} | ({} if values.get(_RESOURCES) else {"hide_resources": True})
        return setup

    def with_role(self, was: Json, seat: int, role: str, rng: Random) -> Json:
        if not was.get("factions_open"):
            raise Refusal(
                Message("Everyone has a faction now. To change one, correct the setup."), code="factions-settled"
            )
        values = self.from_setup(was) | {"corrections": "", f"players.{seat}.faction": ""}
        draft = self.draft(values)
        role = draw_faction(rng, draft.factions.values(), draft.rules) if role == _ANY_FACTION else role
        if role and role not in draft.rules.factions:
            raise Refusal(Message("That faction is not in this game."), code="unknown-id")
        for card in draft.cards:
            if card.row is not None and any(side.faction == role for side in card.sides):
                quicker = isolated(was["players"][card.row]["name"])
                raise Refusal(
                    Message("{name} has just taken that colour. Choose another.", name=quicker), code="shared-home"
                )
        values[f"players.{seat}.faction"] = role
        following = [part.seed_field for part in self.draft(values).parts.values() if part.by_factions]
        return self.corrected(was, values | dict.fromkeys(following, _new_seed(rng)), rng)

    def from_setup(self, setup: Json) -> Values:
        values = flatten({name: part for name, part in setup.items() if name not in ("map", "sectors")})
        if values.pop(_GIVEN_UP, ""):
            values.pop(_RESOURCES, "")
        return values | {name: value for form in self.forms for name, value in form.from_setup(setup).items()}

    def rematch(self, values: Values) -> Values:
        again = super().rematch(values) | {module.id: values.get(module.id, "") for module in self.switches}
        if not self.draft(values).can_keep_stocks:
            again[_RESOURCES] = "on"  # the last game had no choice to carry over
        if again.pop("options.by_round", ""):
            again["options.score_sheet"] = "on"  # new tables no longer log once a round
        return again | {name: value for form in self.forms for name, value in form.rematch(values).items()}

    def context(self, values: Values) -> Json:
        draft = self.draft(values)
        special = [row.name for row in draft.rules.factions.values() if counts_differently(self.all_rules, row)]
        page, drawn = next(filter(None, (form.page(draft) for form in self.forms)), ("", {}))
        return {"draft": draft, "counted_differently": special, "own_page": page, **drawn}
