"""The named places of the map that other modules can add to. An `int` after the state is a seat."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.games.gaia.ruleset import Slot

if TYPE_CHECKING:
    from collections.abc import Iterable

    from companion.core.kit import Ask, Offer, Prompt, Viewer
    from companion.games.gaia.base.asking import Way
    from companion.games.gaia.base.components.planets import Planet
    from companion.games.gaia.base.plans import Plan
    from companion.games.gaia.base.state import GaiaState
    from companion.games.gaia.board.galaxy import SmallTile
    from companion.games.gaia.starmap.looks import Look
    from companion.games.gaia.starmap.pieces import Piece
    from companion.games.gaia.starmap.planets import OnPlanet

# Tiles that can lie beside the sectors, by id.
SMALL_TILES: Slot[[], Iterable[tuple[str, SmallTile]]] = Slot()
# A player's pieces that are drawn under their structures, and over them.
UNDER_PIECES: Slot[[GaiaState, int], Iterable[Piece]] = Slot()
PIECES: Slot[[GaiaState, int], Iterable[Piece]] = Slot()
# Prompts to put pieces on the map. They come before the boosters, and before the income.
PLACINGS: Slot[[GaiaState, Viewer], Iterable[Prompt]] = Slot()
# A seat's other moves on a planet, given the number of the piece that it has picked to make one, if any.
MOVES_ON: Slot[[GaiaState, int, Planet, int | None], Iterable[Offer | None]] = Slot()
# Other ways to bring a mine or a gaiaformer to a planet, each with the planets that it reaches for nothing.
FERRIES: Slot[[GaiaState, int], Iterable[tuple[Way, set[str]]]] = Slot()
# How a module's move looks on a planet's card, given how the map would show it. None for any other move.
LOOKS: Slot[[GaiaState, Plan, Look], Look | None] = Slot()
PLANET_CARD: Slot[[GaiaState, Ask, Planet], OnPlanet] = Slot()
