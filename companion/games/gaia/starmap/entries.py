"""The positions that entries can give."""

from typing import Annotated, ClassVar, Self

from pydantic import Field

from companion.core.kit import Correction, Counted, Message, Refusal
from companion.games.gaia.base.entries import Charge, Federation, Mine, Move, SpaceStation
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import Hex
from companion.games.gaia.starmap.federations import new_satellites
from companion.games.gaia.starmap.setup import Position

_MOST_HEXES = 99


class Positioned(Move):
    """When the map is corrected, a position goes with its sector tile, as the planets do."""

    positions: ClassVar[tuple[str, ...]] = ("hex", "hexes", "origin", "to")

    def carried_over(self, correction: Correction) -> Self:
        def carried(at: Hex) -> Hex:
            found: Hex | None = correction.was.galaxy.same_place(at, correction.now.galaxy)
            if found is None:
                raise Refusal(Message("It names a hex that the map no longer has."), code="not-on-map")
            return found

        entry = super().carried_over(correction)
        if correction.was.map == correction.now.map or not correction.was.map:
            return entry
        given = {name: at for name in self.positions if (at := vars(self).get(name))}
        moved = {name: tuple(map(carried, at)) if name == "hexes" else carried(at) for name, at in given.items()}
        return entry.model_copy(update=moved)


class MineAt(Mine, Positioned):
    # Where the Lost Planet goes.
    hex: Position | None = None


class StationAt(SpaceStation, Positioned):
    hex: Position | None = None


class FederationOf(Federation, Positioned):
    hexes: Annotated[tuple[Position, ...], Field(max_length=_MOST_HEXES)] | None = None

    def satellites_placed(self, state: GaiaState) -> int:
        if self.hexes is None or "starmap" not in state.parts:
            return super().satellites_placed(state)
        return len(new_satellites(state, self.seat, self.hexes))

    def sheet_params(self) -> dict[str, str]:
        formed = {"formed": "1"} if self.hexes or self.satellites else {}
        return formed if self.hexes else formed | {"counted": "1"}

    def remarks(self) -> list[Message]:
        if self.hexes:
            return [Message("with {pieces}", pieces=Counted("{count} hex", "{count} hexes", count=len(self.hexes)))]
        return super().remarks()


class ChargeFor(Charge):
    names = {"planet": "planets"}
    # Where the neighbour built.
    planet: str | None = None

    def sheet_params(self) -> dict[str, str]:
        return {"planet": self.planet} if self.planet else {}


class Decline(Move):
    """Needed only where the game waits for an answer. Elsewhere a charge is declined by not taking it."""

    kind = "decline"
    sentence = Message("{name} declined a charge")
