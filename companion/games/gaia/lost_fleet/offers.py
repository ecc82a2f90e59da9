"""Exploring, artifacts, rings and the Eclipse's mine. The wrecks' other actions are listed with the base game's."""

from collections.abc import Collection, Iterator

from companion.core.kit import Offer, entry, link, of_kind
from companion.games.gaia.base.asking import PLAINLY, Lister, Way, as_a_turn, fits, offer, on_a_map, sheets_for
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.offers.building import mine_on, opening, payable_grants
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS, RESCORE
from companion.games.gaia.lost_fleet.components.factions import Trait
from companion.games.gaia.lost_fleet.entries import TakeArtifact
from companion.games.gaia.lost_fleet.state import explored, explorers, holdings, setup_of


def exploration(state: GaiaState, seat: int, wreck: str, way: Way = PLAINLY) -> Offer | None:
    sheet = link("wreck", at=wreck) if on_a_map(state) else link("actions")
    return offer(state, entry("explore", seat, wreck=wreck), sheets=way.sheets or [sheet], begun=way.begun)


def explorations_with_actions(
    state: GaiaState, seat: int, kinds: Collection[str], usual: bool
) -> Iterator[Offer | None]:
    if "explore" in kinds and state.setup.logs_moves and not usual:
        for name in payable_grants(state, seat, ["explore"]):
            if way := opening(state, seat, name):
                yield from (exploration(state, seat, wreck, way) for wreck in explorers(state))


def artifacts_left(state: GaiaState) -> list[str]:
    taken = [name for player in state.players for name in holdings(player).artifacts]
    return [name for name in setup_of(state).fleet_layout.artifacts or ARTIFACTS if name not in taken]


def artifacts(state: GaiaState, seat: int) -> list[Offer[TakeArtifact]]:
    tokens, sheets = [*dict.fromkeys(state.players[seat].tokens)], [link("actions"), link("artifact")]
    candidates = (
        entry("artifact", seat, artifact=name, token=token)
        for name in artifacts_left(state)
        for token in (tokens if name == RESCORE and tokens else [None])
    )
    return of_kind(TakeArtifact, (move for sent in candidates if (move := offer(state, sent, sheets=sheets))))


def eclipse_mine(state: GaiaState, seat: int, planet: Planet) -> Offer | None:
    if planet.type != "asteroid":
        return None
    sheets = sheets_for(state, planet.id, link("actions"), link("eclipse"))
    return fits(mine_on(state, seat, planet.id, Way({"eclipse": True}, sheets)))


def ring_on(state: GaiaState, seat: int, planet: str) -> Offer | None:
    sheets = sheets_for(state, planet, link("actions"), link("ring"))
    return offer(state, entry("ring", seat, planet=planet), sheets=sheets)


def moves_on(state: GaiaState, seat: int, planet: Planet, piece: int | None) -> Iterator[Offer | None]:
    if not piece:
        yield eclipse_mine(state, seat, planet)
        yield fits(ring_on(state, seat, planet.id)) if state.players[seat].can(Trait.RINGS) else None


def _eclipse_mines(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    if "eclipse" in explored(state, seat):
        yield from (eclipse_mine(state, seat, planet) for planet in state.setup.planets.values())


def _rings(state: GaiaState, seat: int) -> Iterator[Offer | None]:
    player = state.players[seat]
    return (ring_on(state, seat, planet) for planet in player.structures if player.can(Trait.RINGS))


OFFERS: dict[str, Lister] = {
    "explore": as_a_turn(lambda state, seat: (exploration(state, seat, wreck) for wreck in explorers(state))),
    "artifact": as_a_turn(
        lambda state, seat: artifacts(state, seat) if ARTIFACT_WRECK in explored(state, seat) else ()
    ),
    "mine": as_a_turn(_eclipse_mines),
    "ring": as_a_turn(_rings),
}
