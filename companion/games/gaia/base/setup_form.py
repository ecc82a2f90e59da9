"""The setup page's fields."""

from collections.abc import Iterable
from random import Random
from typing import Protocol

from companion.core.correction import Moved
from companion.core.messages import Message, Text
from companion.core.refusal import Json, Refusal
from companion.core.setup_form import SetupForm, Values, flags, flatten, number
from companion.core.words import isolated
from companion.games.gaia.base import slots
from companion.games.gaia.base.components.tiles import EXTRA_BOOSTERS, ROUNDS
from companion.games.gaia.base.count_questions import counts_differently
from companion.games.gaia.base.draw import dealt_standard_tiles, draw_faction, draw_tiles
from companion.games.gaia.base.modes import BY_ROUND, SCORE_SHEET
from companion.games.gaia.base.setup import MAX_BID, GaiaSetup, Layout
from companion.games.gaia.base.view.laid_out import LaidOut, laid_out
from companion.games.gaia.ruleset import Ruleset

_DRAWN = ("round_tiles", "final_tiles", "layout")
_MODES_ON_OFFER = (BY_ROUND.option, SCORE_SHEET.option)
_RESOURCES, _GIVEN_UP = "options.track_resources", "options.hide_resources"
_MOST_BOOSTERS = 4 + EXTRA_BOOSTERS


def _chosen(values: Values, prefix: str, count: int) -> list[str]:
    return [value for index in range(count) if (value := values.get(f"{prefix}.{index}"))]


def _boosters(values: Values, players: int) -> list[str]:
    chosen, needed = _chosen(values, "layout.boosters", _MOST_BOOSTERS), players + EXTRA_BOOSTERS
    if 0 < len(chosen) < needed:
        raise Refusal(
            Message("This many players need {needed} boosters. Add to them, or draw again.", needed=needed),
            field="layout",
            code="tile-count",
        )
    # Once they lie on the table, only the players know which one goes back into the box.
    if len(chosen) > needed and "corrections" in values:
        raise Refusal(
            Message("This many players have {needed} boosters. Set those out of play to None.", needed=needed),
            field="layout",
            code="tile-count",
        )
    return chosen[:needed]


class ModuleForm(Protocol):
    """A module's fields of the setup page. Each method takes what the base game has made, and adds to it."""

    def act(self, values: Values, action: str, rules: Ruleset, players: int, rng: Random) -> Values: ...

    def to_setup(self, values: Values, setup: Json) -> Json: ...

    def from_setup(self, setup: Json) -> Values: ...

    def context(self, values: Values, rules: Ruleset) -> Json: ...


class GaiaSetupForm(SetupForm):
    def __init__(self, model: type[GaiaSetup]) -> None:
        self.all_rules = model.all_rules
        self.switches = [module for module in self.all_rules.modules if not module.on]
        self.forms = slots.SETUP_FORM.ask(self.all_rules)
        options = model.model_fields["options"].default
        self.options = list(options.model_dump())
        self.modes = [mode.option for mode in options.modes]
        # A new setup starts with those switches on that a record has to give.
        self.usually_on = [module.id for module in self.switches if model.model_fields[module.id].is_required()]

    def rules(self, values: Values) -> Ruleset:
        """The base game and what is switched on."""
        return self.all_rules.only(
            [self.all_rules.modules[0], *(module for module in self.switches if values.get(module.id))]
        )

    def blank(self) -> Values:
        return dict.fromkeys([*self.usually_on, _RESOURCES], "on")

    def _switched_on(self, values: Values) -> Values:
        """Choosing one of a module's factions says that it is in the game."""
        chosen = {value for field, value in values.items() if field.endswith(".faction")}
        return values | {module.id: "on" for module in self.switches if not chosen.isdisjoint(module.factions)}

    def act(self, values: Values, action: str, rng: Random) -> Values:
        if action != "draw-factions":
            values = self._switched_on(values)
        if action.startswith("log-"):
            chosen = f"options.{action.removeprefix('log-')}"
            return values | {f"options.{mode}": "on" if f"options.{mode}" == chosen else "" for mode in self.modes}
        rows, rules = self.names(values), self.rules(values)
        if action == "draw-factions":
            factions: dict[str, str] = {}
            for row in rows:
                factions[f"players.{row}.faction"] = draw_faction(rng, factions.values(), rules)
            values = values | factions
        elif not action.endswith("-map"):
            kept = {key: value for key, value in values.items() if not key.startswith(_DRAWN)}
            values = kept | flatten(draw_tiles(rng, len(rows), rules))
        for form in self.forms:
            values = form.act(values, action, rules, len(rows), rng)
        return values

    def to_setup(self, values: Values, rng: Random) -> Json:
        setup: Json = dict.fromkeys(self.usually_on, False)
        setup |= {module.id: True for module in self.switches if values.get(module.id)}
        setup |= {"players": self._players(values), "final_tiles": _chosen(values, "final_tiles", 2)}
        if len(setup["final_tiles"]) < 2:
            why = (
                Message("Choose both final tiles.")
                if values.get("options.score_sheet")
                else Message("Choose both final tiles, or let the app draw them.")
            )
            raise Refusal(why, field="final_tiles", code="tile-count")
        if round_tiles := _chosen(values, "round_tiles", ROUNDS):
            if len(round_tiles) < ROUNDS:
                raise Refusal(Message("Choose all six round tiles, or none."), field="round_tiles", code="tile-count")
            setup["round_tiles"] = round_tiles
        if sectors := [sector for sector in self.all_rules.sectors if values.get(f"sector.{sector}")]:
            setup["sectors"] = sectors
        tracks = self.rules(values).tracks
        layout = {
            "boosters": _boosters(values, len(setup["players"])),
            "tech": {track: tile for track in tracks if (tile := values.get(f"layout.tech.{track}"))},
            "advanced": {track: tile for track in tracks if (tile := values.get(f"layout.advanced.{track}"))},
            "token": values.get("layout.token"),
        }
        if any(layout.values()):
            setup["layout"] = {name: part for name, part in layout.items() if part}
        for form in self.forms:
            setup = form.to_setup(values, setup)
        resources = {_RESOURCES: values.get(_RESOURCES, "") if self._can_keep_stocks(values) else "", _GIVEN_UP: ""}
        return setup | {"options": flags(values | resources, *self.options)}

    def _can_keep_stocks(self, values: Values) -> bool:
        return bool(values.get("map")) and not any(values.get(f"options.{mode}") for mode in self.modes)

    def corrected(self, was: Json, values: Values, rng: Random) -> Json:
        """A table that has had resources keeps the option, so that their entries stay valid."""
        setup = self.to_setup(values, rng)
        if was.get("options", {}).get("track_resources") and "map" in setup:
            setup["options"] |= {"track_resources": True} | ({} if values.get(_RESOURCES) else {"hide_resources": True})
        return setup

    def _players(self, values: Values) -> list[Json]:
        players, names = [], self.names(values)
        for row in range(self.most_players):
            field = f"players.{row}.faction"
            if row not in names:
                if values.get(field):
                    raise Refusal(
                        Message("Name this player, or clear their faction."),
                        field=f"players.{row}.name",
                        code="blank-name",
                    )
                continue
            if not values.get(field) and not values.get("options.score_sheet"):
                raise Refusal(
                    Message("Choose a faction for {name}.", name=isolated(names[row])),
                    field=field,
                    code="missing-field",
                )
            bid = number(
                values,
                f"players.{row}.bid",
                Message("The bid of {name}", name=isolated(names[row])),
                0,
                MAX_BID,
                default=0,
            )
            given = {"name": names[row], "faction": values.get(field), "bid": bid}
            players.append({name: value for name, value in given.items() if value})
        return players

    def from_setup(self, setup: Json) -> Values:
        values = flatten(setup) | {f"sector.{sector}": "on" for sector in setup.get("sectors") or ()}
        if values.pop(_GIVEN_UP, ""):
            values.pop(_RESOURCES, "")
        return values | {name: value for form in self.forms for name, value in form.from_setup(setup).items()}

    def moved(self, was: Json, values: Values) -> Moved:
        # A module's lists for a player have fields of their own, which are not in that player's row.
        rows = [{name: part for name, part in one.items() if not isinstance(part, list)} for one in was["players"]]
        return super().moved(was | {"players": rows}, values)

    def rematch(self, values: Values) -> Values:
        again = super().rematch(values) | {module.id: values.get(module.id, "") for module in self.switches}
        if not self._can_keep_stocks(values):
            again[_RESOURCES] = "on"  # the last game had no choice to carry over
        retired = [f"options.{mode}" for mode in self.modes if mode not in _MODES_ON_OFFER]
        if any(map(again.get, retired)):
            again |= dict.fromkeys(retired, "") | {"options.by_round": "on"}
        return again

    def _picture(self, values: Values) -> LaidOut | None:
        """Of the tiles, once all of them are chosen."""
        rules, rounds, finals = (
            self.rules(values),
            _chosen(values, "round_tiles", ROUNDS),
            _chosen(values, "final_tiles", 2),
        )
        drawn = Layout(
            boosters=tuple(_chosen(values, "layout.boosters", _MOST_BOOSTERS)),
            tech={track: values.get(f"layout.tech.{track}", "") for track in rules.tracks},
            advanced={track: values.get(f"layout.advanced.{track}", "") for track in rules.tracks},
            token=values.get("layout.token") or None,
        )
        try:
            return laid_out(rules, tuple(rounds), tuple(finals), drawn) if len(rounds) == ROUNDS else None
        except KeyError:
            return None  # a field is empty, or holds a tile that is not in this game

    def context(self, values: Values) -> Json:
        def options(table: str, names: Iterable[str] = ()) -> list[tuple[str, Text]]:
            return [(name, all_rules.marked(table, name)) for name in names or all_rules.rows(table)]

        all_rules = self.all_rules
        under = [values.get(f"layout.tech.{track}") for track in all_rules.tracks]
        free_row = [
            all_rules.standard_tiles[name].name
            for name in dealt_standard_tiles(self.rules(values))
            if name not in under
        ]
        return {
            **{name: value for form in self.forms for name, value in form.context(values, self.rules(values)).items()},
            "modules": all_rules.modules,
            "can_keep_stocks": self._can_keep_stocks(values),
            "modes": [mode for mode in self.modes if values.get(f"options.{mode}")],
            # A table that goes over to the count alone keeps all that its log refers to.
            "brief": bool(values.get("options.score_sheet")) and "corrections" not in values,
            "counted_differently": [
                row.name for row in self.rules(values).factions.values() if counts_differently(all_rules, row)
            ],
            "switches": [
                (module, bool(slots.SETUP_FORM.functions(all_rules.only([module])))) for module in self.switches
            ],
            "factions": [
                (
                    name,
                    Message(
                        "{faction} ({home})", faction=label, home=all_rules.type_names[all_rules.factions[name].home]
                    ),
                )
                for name, label in options("factions")
            ],
            "round_tiles": options("round_tiles"),
            "final_tiles": options("final_tiles"),
            "boosters": options("boosters"),
            "standard": options("standard_tiles", dealt_standard_tiles(all_rules)),
            "advanced": options("advanced_tiles"),
            "tokens": options("supply_tokens"),
            "tracks": options("tracks"),
            "sectors": list(all_rules.only(all_rules.modules[:1]).sectors),
            "most_boosters": _MOST_BOOSTERS,
            "free_row": free_row if any(under) else [],
            "picture": self._picture(values),
        }
