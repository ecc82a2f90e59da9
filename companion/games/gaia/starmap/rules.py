"""What the map adds to the base game's rules. The table is still the truth, so distances only ever get a warning."""

from companion.core.kit import (
    Checked,
    Counted,
    Entry,
    Json,
    Message,
    Outcome,
    Price,
    Refusal,
    SeatEntry,
    Warn,
    costs,
    nothing,
)
from companion.games.gaia.base import entries, sources
from companion.games.gaia.base.components.effects import Grant
from companion.games.gaia.base.components.planets import Planet
from companion.games.gaia.base.mines import Terms, grant_for
from companion.games.gaia.base.rules.building import price_of_upgrade
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.base.tally import Tally
from companion.games.gaia.board.hexes import Hex, grown
from companion.games.gaia.starmap import federations
from companion.games.gaia.starmap.entries import ChargeFor, Decline, FederationOf, MineAt, StationAt
from companion.games.gaia.starmap.state import (
    OfferedCharge,
    charges_offered,
    distance_from,
    galaxy_of,
    hex_of,
    in_range,
    map_of,
    need_on_map,
    neighbours_of,
    planet_at,
    qic_to_reach,
    range_price,
    sites,
    who_may_charge,
)

# Nobody is likely to have more QIC than this, with an action's extra range on top.
FEW_QIC = 5
NEIGHBOUR_DISCOUNT = 3


def _check_range(state: GaiaState, seat: int, at: Hex | None, warn: Warn, grant: Grant | None = None) -> None:
    if at and qic_to_reach(state, seat, at, grant) > FEW_QIC:
        warn(
            Counted(
                "That is {count} hex from the nearest structure of {name}.",
                "That is {count} hexes from the nearest structure of {name}.",
                count=distance_from(state, seat, at) or 0,
                name=state.name(seat),
            ),
            "out-of-range",
        )


def _need_empty(state: GaiaState, at: Hex) -> None:
    need_on_map(state, at)
    if planet := planet_at(state, at):
        raise Refusal(
            Message("This needs empty space, and {planet} is there.", planet=state.rules.planets[planet].name),
            code="not-empty",
        )
    if landmark := galaxy_of(state).landmarks.get(at):
        raise Refusal(
            Message("This needs empty space, and the {landmark} is there.", landmark=landmark.tile.name),
            code="not-empty",
        )


def _join_federations(state: GaiaState, seat: int) -> None:
    """What touches a federation is part of it from then on."""
    own, built = map_of(state).players[seat], sites(state, seat)
    own.federated = grown(own.federated, {*built, *own.stations})
    was, own.federated_structures = own.federated_structures, len(own.federated & built.keys())
    state.players[seat].add("federated-structures", own.federated_structures - was)


def offer_charges(state: GaiaState, builder: int, planet: str, out: Outcome) -> None:
    board, at = map_of(state), hex_of(state, planet)
    offered, board.built_last = charges_offered(state, builder, at) if at else {}, planet
    for seat, presence in enumerate(board.players):
        presence.latest_offer = offered.get(seat, 0)
        waiting = [] if seat == builder else [offer for offer in presence.offers if offer.planet != planet]
        new = [OfferedCharge(builder, seat, planet, offered[seat])] if seat in offered else []
        presence.offers = waiting + new
        out.to_answer += tuple(new)
    if offered:
        out.note(who_may_charge(state, offered))


def lapse_offers(state: GaiaState, sent: Entry, out: Outcome) -> None:
    """Whoever makes a move of their own, or their final count, has had their chance to charge."""
    if not isinstance(sent, SeatEntry) or isinstance(sent, entries.Charge):
        return
    if state.moved_last == sent.seat or (isinstance(sent, Tally) and sent.final):
        map_of(state).players[sent.seat].offers = []


def check_mine(state: GaiaState, sent: MineAt, warn: Warn) -> None:
    planet = state.rules.planets[sent.planet]
    if sent.hex and not planet.lost and sent.hex != hex_of(state, planet.id):
        raise Refusal(Message("A “hex” goes with the Lost Planet, and with no other."), code="wrong-fields")
    if sent.hex and sent.hex != hex_of(state, planet.id):
        _need_empty(state, sent.hex)
        if (sector := galaxy_of(state).tile_at[sent.hex].sector) != planet.sector:
            warn(
                Message("That hex is in sector {sector}, not {named}.", sector=sector, named=planet.sector),
                "other-sector",
            )
    check_gaiaformer(state, sent, warn)


def mine(state: GaiaState, sent: MineAt, out: Outcome) -> None:
    if state.rules.planets[sent.planet].lost and state.owner(sent.planet) == sent.seat:
        map_of(state).lost_hex = sent.hex
    _join_federations(state, sent.seat)
    offer_charges(state, sent.seat, sent.planet, out)


def amend_mine(state: GaiaState, seat: int, planet: Planet, terms: Terms) -> None:
    terms.knows_range = hex_of(state, planet.id) is not None


def _reached(state: GaiaState, sent: entries.Founding) -> Hex | None:
    """The hex that a mine or gaiaformer needs range to: none if a ship or a gaiaformer has gone there."""
    if sent.is_carried or sent.planet in state.players[sent.seat].gaiaformers:
        return None
    return getattr(sent, "hex", None) or hex_of(state, sent.planet)


def check_gaiaformer(state: GaiaState, sent: entries.Founding, warn: Warn) -> None:
    _check_range(state, sent.seat, _reached(state, sent), warn, grant_for(state, sent))


def price_of_gaiaformer(state: GaiaState, sent: entries.Founding) -> Price:
    return range_price(state, sent.seat, _reached(state, sent), grant_for(state, sent))


def price_of_mine(state: GaiaState, sent: MineAt) -> Price:
    """On a transdim planet the gaiaformer has paid the range, even if the log lacks it."""
    formed = state.rules.planets[sent.planet].printed == "transdim" and state.owner(sent.planet) is None
    return () if formed else price_of_gaiaformer(state, sent)


def upgrade(state: GaiaState, sent: entries.Upgrade, out: Outcome) -> None:
    offer_charges(state, sent.seat, sent.planet, out)


def discount_on_upgrade(state: GaiaState, sent: entries.Upgrade) -> Price:
    at = hex_of(state, sent.planet) if sent.to == "trading-station" and price_of_upgrade(state, sent) else None
    return costs(sources.BUILDING, credits=-NEIGHBOUR_DISCOUNT) if at and neighbours_of(state, sent.seat, at) else ()


def placed(state: GaiaState, sent: entries.PlanetEntry, out: Outcome) -> None:
    if not state.lost_planet:
        map_of(state).lost_hex = None
    _join_federations(state, sent.seat)


def check_station(state: GaiaState, sent: StationAt, warn: Warn) -> None:
    if sent.hex:
        _need_empty(state, sent.hex)
        if sent.hex in map_of(state).players[sent.seat].stations:
            raise Refusal(Message("There is a space station there already."), code="not-empty")
        _check_range(state, sent.seat, sent.hex, warn)


def price_of_station(state: GaiaState, sent: StationAt) -> Price:
    return range_price(state, sent.seat, sent.hex)


def station(state: GaiaState, sent: StationAt, out: Outcome) -> None:
    if sent.hex:
        map_of(state).players[sent.seat].stations.append(sent.hex)
        _join_federations(state, sent.seat)


def check_federation(state: GaiaState, sent: FederationOf, warn: Warn) -> None:
    if sent.hexes is not None:
        for at in sorted(federations.new_satellites(state, sent.seat, sent.hexes)):
            _need_empty(state, at)
        federations.check_shape(state, sent.seat, sent.hexes, warn)


def federation(state: GaiaState, sent: FederationOf, out: Outcome) -> None:
    own = map_of(state).players[sent.seat]
    if sent.hexes is None:
        # With nothing joined, it is the token from Terraforming 5.
        formed = bool(sent.satellites or sent.structures)
        own.federations, own.all_drawn = own.federations + formed, own.all_drawn and not formed
        return
    state.players[sent.seat].add("federated-structures", -(sent.structures or 0))
    own.satellites |= federations.new_satellites(state, sent.seat, sent.hexes)
    own.federated |= set(sent.hexes)
    own.federations += 1
    _join_federations(state, sent.seat)


def _answered(state: GaiaState, sent: ChargeFor) -> list[OfferedCharge]:
    offers = map_of(state).players[sent.seat].offers
    return [offer for offer in offers if offer.planet == sent.planet] if sent.planet else offers[-1:]


def check_charge(state: GaiaState, sent: ChargeFor, warn: Warn) -> None:
    if sent.planet and not _answered(state, sent):
        warn(
            Message("No charge from there waits for {name}. It may be logged twice.", name=state.name(sent.seat)),
            "no-offer",
        )


def charge(state: GaiaState, sent: ChargeFor, out: Outcome) -> None:
    for offer in _answered(state, sent):
        map_of(state).players[sent.seat].offers.remove(offer)
        out.answered = offer


def decline(state: GaiaState, sent: Decline, out: Outcome) -> None:
    if offers := map_of(state).players[sent.seat].offers:
        out.answered = offers.pop()


def begin_round(state: GaiaState, sent: entries.Round, out: Outcome) -> None:
    for presence in map_of(state).players:
        presence.offers = []


def summarise(state: GaiaState, seat: int, summary: Json) -> None:
    if "starmap" in state.parts:
        summary |= {"offer": map_of(state).players[seat].latest_offer, "in_range": in_range(state, seat)}


RULES: dict[type[Entry], Checked[GaiaState]] = {
    MineAt: Checked(check_mine, mine, price_of_mine),
    entries.Gaiaformer: Checked(check_gaiaformer, nothing, price_of_gaiaformer),
    entries.Upgrade: Checked(nothing, upgrade, discount_on_upgrade),
    entries.Start: Checked(nothing, placed),
    entries.StructureCorrection: Checked(nothing, placed),
    StationAt: Checked(check_station, station, price_of_station),
    FederationOf: Checked(check_federation, federation),
    ChargeFor: Checked(check_charge, charge),
    Decline: Checked(nothing, decline),
    entries.Round: Checked(nothing, begin_round),
}
