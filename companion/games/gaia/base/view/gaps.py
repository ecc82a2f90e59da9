"""A player's board as the log has it, to compare with the cardboard, and what the log itself shows to be missing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.core.kit import Choice, Link, Message, entry, link
from companion.games.gaia.base.asking import accepted
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.counts import off_the_board
from companion.games.gaia.base.rules.research import step_fits
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.view.faces import Face, face

_MISSING = {
    "tech": Choice(
        Message("A tech tile is due and not in the log"),
        link("tech"),
        Message("from a lab, an academy or a level"),
        "tile",
    ),
    "mine": Choice(
        Message("The Lost Planet is not in the log"),
        link("mine", how="lost"),
        Message("from Navigation 5"),
        "planet-lost",
    ),
    "federation": Choice(
        Message("A federation token is not in the log"),
        link("federation"),
        Message("from Terraforming 5"),
        "federation",
    ),
}


def missing(state: GaiaState, seat: int, pending_too: bool = False) -> Iterator[Choice]:
    """What earlier moves brought and cannot be declined."""
    player = state.players[seat]
    for kind in dict.fromkeys(one.kind for one in player.skipped + player.follow_ups * pending_too):
        if (choice := _MISSING.get(kind)) and isinstance(choice.to, Link):
            token = state.setup.layout.token if kind == "federation" else None
            known = token and accepted(state, entry("federation", seat, token=token))
            yield replace(choice, to=known or link(choice.to.sheet, seat=seat, **choice.to.params))


class LoggedBoard(NamedTuple):
    missing: list[Choice]
    step_due: bool
    # How many are left on the faction board, and the level on each track.
    structures: list[tuple[int, Choice]]
    tracks: list[tuple[int, Choice]]
    tiles: tuple[list[Face], Choice]
    tokens: tuple[list[Face], Choice]


def board(state: GaiaState, seat: int) -> LoggedBoard:
    """Each part leads to the entry that is likely to be missing if the cardboard differs there."""
    player, rules = state.players[seat], state.rules
    left = {building: row.supply - off_the_board(player, building) for building, row in STRUCTURES.items()}
    due = {
        track: any(step_fits(one, player, track) for one in player.skipped + player.follow_ups)
        for track in rules.tracks
    }
    return LoggedBoard(
        missing=list(missing(state, seat, pending_too=True)),
        step_due=any(due.values()),
        structures=[
            (count, Choice(STRUCTURES[building].name, link("mine" if building == "mine" else "upgrade"), icon=building))
            for building, count in left.items()
        ],
        tracks=[
            (
                player.research[name],
                Choice(track.name, accepted(state, entry("research", seat, track=name, late=due[name] or None))),
            )
            for name, track in rules.tracks.items()
        ],
        tiles=([face(rules, "tech_tiles", name) for name in player.tiles], Choice(Message("Tile"), link("tech"))),
        tokens=(
            [face(rules, "tokens", name) for name in player.tokens],
            Choice(Message("Federation"), link("federation")),
        ),
    )
