"""Culture Level for one player, with no table."""

from collections.abc import Mapping
from dataclasses import replace

from companion.core.kit import Calculator, Field, Message, Part
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.tiles import POWER_4_TILE
from companion.games.gaia.base.components.tracks import TOP_LEVEL
from companion.games.gaia.base.state import Player
from companion.games.gaia.base.view.final_count import YES_OR_NO
from companion.games.gaia.ruleset import Ruleset
from companion.games.gaia.spaceships.counts import culture_parts


def calculators(all_rules: Ruleset) -> dict[str, Calculator]:
    amending = (module for module in all_rules.modules if "culture" in module.amends.get("final_tiles", ()))
    # There is no log to count pieces in, so each figure is just what the player answers.
    rules = replace(
        all_rules.only([all_rules.modules[0], all_rules.origin("final_tiles", "culture"), *amending]), pieces={}
    )
    culture = rules.final_tiles["culture"]
    others = [track for track in all_rules.tracks if track not in culture.tracks]
    # Only this faction has a bonus to power values. It stays 0 unless it is answered, so this serves for all.
    faction = next(name for name, row in all_rules.factions.items() if row.ability is Ability.TITANIUM_POWER)

    def question(name: str) -> Field:
        figure, module = rules.figures[name], all_rules.origin("figures", name)
        able = [
            row.name
            for row in all_rules.factions.values()
            if row.ability and row.ability in (figure.only, figure.asked_of)
        ]
        hint = (
            Message("{faction} only", faction=able[0])
            if able
            else Message("with {module}", module=module.title)
            if module.mark
            else figure.hint
        )
        options = YES_OR_NO if figure.high == 1 else ()
        label = figure.short or figure.name
        return Field(name, label, 0, "grid", high=figure.high, options=options, hint=hint, icon=figure.icon)

    def parts(answers: Mapping[str, int]) -> list[Part]:
        research = dict.fromkeys(others[: answers["top-levels"]], TOP_LEVEL)
        player = Player(rules, faction, research | {track: answers[track] for track in culture.tracks})
        player.extra, player.tiles = dict(answers), [POWER_4_TILE] * answers[POWER_4_TILE]
        return culture_parts(player)

    questions = [
        *map(question, culture.figures),
        *(
            Field(
                track, all_rules.tracks[track].name, 0, "grid", high=TOP_LEVEL, icon="research", tone=f"track-{track}"
            )
            for track in culture.tracks
        ),
        Field("top-levels", Message("Others at level 5"), 0, "grid", high=len(others), icon="research"),
    ]
    return {"culture": Calculator(Message("Culture Level"), questions, parts)}
