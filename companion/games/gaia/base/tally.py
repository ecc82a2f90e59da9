"""The entry that gives figures as they are read off the table."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from companion.core.kit import BaseTally, Correction, Invalid, Message, Text, quoted
from companion.core.setup import NONE
from companion.games.gaia.base import count_questions
from companion.games.gaia.base.components.figures import Figure
from companion.games.gaia.base.components.phrases import all_of
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.setup import GaiaSetup, KnowsRules, check_known
from companion.games.gaia.ruleset import Ruleset


def _check_levels(all_rules: Ruleset, levels: object) -> None:
    if not isinstance(levels, dict):
        why = Message("“research” must give levels by track, not {value}.", value=quoted(levels))
        raise Invalid(why, "wrong-value")
    for track, level in levels.items():
        check_known(all_rules, "tracks", track)
        check_figure(track, Figure(all_rules.tracks[track].name, TOP_LEVEL), level)


def _check_tiles(all_rules: Ruleset, tiles: object) -> None:
    if not isinstance(tiles, list) or not all(isinstance(tile, str) for tile in tiles):
        raise Invalid(Message("“tiles” must be a list of tech tiles, not {value}.", value=quoted(tiles)), "wrong-value")
    for tile in tiles:
        check_known(all_rules, "tech_tiles", tile)
    if len(set(tiles)) < len(tiles):
        raise Invalid(Message("“tiles” names a tile twice, and a player has each once."), "wrong-value")


def check_figure(name: str, figure: Figure, value: object) -> None:
    low, high, shown = figure.low, figure.high, quoted(value)
    if figure.switch and not isinstance(value, bool):
        why = Message("{field} must be true or false, not {value}.", field=quoted(name), value=shown)
        raise Invalid(why, "wrong-value")
    if not figure.switch and not (type(value) is int and low <= value <= high):
        why = Message(
            "“{figure}” must be a whole number from {low} to {high}, not {value}.",
            figure=figure.name,
            low=low,
            high=high,
            value=shown,
        )
        raise Invalid(why, "wrong-value")


class Tally(BaseTally, KnowsRules):
    counts: dict[str, Any]
    # Set when a corrected setup needs more figures than this final count gave: those that it was asked for.
    asked: Annotated[tuple[str, ...], Field(max_length=99)] | None = None

    @model_validator(mode="after")
    def _figures_known(self) -> Self:
        for name, value in self.counts.items():
            if name == "research":
                _check_levels(self.all_rules, value)
            elif name == "tiles":
                _check_tiles(self.all_rules, value)
            else:
                check_known(self.all_rules, "figures", name)
                # A module can change a figure's range. That depends on the setup, so the rule checks it instead.
                if type(value) is not int or not self.all_rules.is_amended("figures", name):
                    check_figure(name, self.all_rules.figures[name], value)
        for name in self.asked or ():
            check_known(self.all_rules, "tracks" if name in self.all_rules.tracks else "figures", name)
        return self

    def carried_over(self, correction: Correction) -> Self:
        carried = super().carried_over(correction)
        if not self.final or self.asked is not None or self.seat >= len(correction.was.players):
            return carried
        asked = count_questions.asked(correction.was, self.seat)
        enough = set(count_questions.asked(correction.now, carried.seat)) <= set(asked)
        return carried if enough else carried.model_copy(update={"asked": tuple(asked)})

    def sheet_params(self) -> dict[str, str]:
        return {"final": "1"} if self.final else {"given": " ".join(self.counts)}

    def _figures(self) -> list[Text]:
        def shown(value: int) -> Text | int:
            return (Message("yes") if value else Message("no")) if isinstance(value, bool) else value

        all_rules = self.all_rules
        named = [(all_rules.tracks[track].name, level) for track, level in self.counts.get("research", {}).items()]
        named += [
            (all_rules.figures[name].name, shown(value))
            for name, value in self.counts.items()
            if name in all_rules.figures
        ]
        if "tiles" in self.counts:
            tiles = (Message("“{tile}”", tile=all_rules.tech_tiles[tile].name) for tile in self.counts["tiles"])
            named.append((Message("Tiles"), all_of(*tiles) or NONE))
        return [Message("{figure} {value}", figure=name, value=value) for name, value in named]

    def describe(self, setup: GaiaSetup) -> Text:
        name = setup.name(self.seat)
        if not self.final and "labs" in self.counts:
            return Message("{name} counted their board", name=name)
        if not self.final and not setup.logs_everything and self.counts.keys() == {"vp"}:
            return Message("{name}'s marker is on {vp}", name=name, vp=self.counts["vp"])
        what = (
            Message("{name}'s final count", name=name)
            if self.final
            else Message("{name}'s figures were corrected", name=name)
        )
        figures = self._figures()
        return Message("{what}: {figures:semicolons}", what=what, figures=figures) if figures else what
