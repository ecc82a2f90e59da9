"""Mines on the new planets and by the new factions, and the distance between big buildings."""

from companion.core.kit import Message, Outcome, Price, Refusal, Term, Warn, costs, in_all
from companion.games.gaia.base import sources
from companion.games.gaia.base.components.effects import NOTHING, Gain, total
from companion.games.gaia.base.components.factions import Ability
from companion.games.gaia.base.components.phrases import payment_and_range
from companion.games.gaia.base.components.planets import WHEEL, Planet
from companion.games.gaia.base.components.prices import paid_for, price_words
from companion.games.gaia.base.components.structures import STRUCTURES
from companion.games.gaia.base.counts import gaiaformers, has_institute, planet_types, spare_gaiaformers
from companion.games.gaia.base.entries import PlanetEntry
from companion.games.gaia.base.mines import Terms
from companion.games.gaia.base.rules.turns import check_action, spend_action
from companion.games.gaia.base.state import GaiaState
from companion.games.gaia.board.hexes import distance
from companion.games.gaia.lost_fleet.components.actions import ECLIPSE_MINE
from companion.games.gaia.lost_fleet.components.effects import Fleet
from companion.games.gaia.lost_fleet.components.factions import (
    FOR_NEW_SECTOR,
    HARD_STEPS,
    STEPS,
    WITH_HARD_COLOURS,
    Trait,
)
from companion.games.gaia.lost_fleet.components.space import BETWEEN, PROTOPLANET_STEPS
from companion.games.gaia.lost_fleet.counts import sectors_of
from companion.games.gaia.lost_fleet.entries import MineByEclipse
from companion.games.gaia.lost_fleet.rules.wrecks import check_aboard
from companion.games.gaia.lost_fleet.state import holdings, setup_of


def hard_colours(state: GaiaState, seat: int) -> tuple[str, ...]:
    """The other factions' homes, whatever the setup says, and those that it gives."""
    if state.players[seat].faction_id not in WITH_HARD_COLOURS:
        return ()
    homes = (player.faction.home for player in state.players)
    given = setup_of(state).players[seat].hard or ()
    return tuple(dict.fromkeys((*(home for home in homes if home in WHEEL), *given)))


def _lantids_reward(state: GaiaState, seat: int, planet: Planet, shared: bool) -> Gain:
    """What their institute pays on top at a smaller table."""
    if len(state.players) == 2 and planet.type == "terra" and not shared:
        return state.players[seat].faction.for_sharing
    return Gain(charge=1) if len(state.players) == 3 and shared else NOTHING


def amend_mine(state: GaiaState, seat: int, planet: Planet, terms: Terms) -> None:
    player = state.players[seat]
    if planet.sector != BETWEEN and planet.sector not in sectors_of(player):
        terms.events.append(Fleet.NEW_SECTOR)
        if player.can(Trait.NEW_SECTORS) and has_institute(player):
            terms.reward = FOR_NEW_SECTOR
    if player.can(Ability.SHARE) and has_institute(player):
        terms.reward = total(terms.reward, _lantids_reward(state, seat, planet, terms.shared))
    if terms.shared:
        return
    if planet.type not in planet_types(player):
        terms.events.append(Fleet.NEW_TYPE)
    if planet.type == "protoplanet":
        terms.steps = PROTOPLANET_STEPS
        terms.events.append(Fleet.PROTOPLANET)
    elif planet.type == "asteroid":
        terms.price = NOTHING
        terms.remarks.append(
            Term("uses-gaiaformer", "uses up a gaiaformer")
            if gaiaformers(player)
            else Term("needs-gaiaformer", "needs a gaiaformer")
        )
    elif planet.type in WHEEL and player.faction_id in STEPS:
        terms.steps = HARD_STEPS if planet.type in hard_colours(state, seat) else STEPS[player.faction_id]


def check_mine(state: GaiaState, sent: MineByEclipse, warn: Warn) -> None:
    seat, player, kind = sent.seat, state.players[sent.seat], state.rules.planets[sent.planet].type
    if sent.eclipse:
        if kind != "asteroid":
            raise Refusal(Message("The Eclipse builds on an asteroid, and nowhere else."), code="wrong-fields")
        check_aboard(state, seat, ["eclipse"], warn)
        check_action(state, seat, ECLIPSE_MINE, warn)
    elif kind == "asteroid" and state.owner(sent.planet) is None and not spare_gaiaformers(player):
        warn(
            Message("An asteroid takes a gaiaformer, and the log shows none left for {name}.", name=state.name(seat)),
            "no-gaiaformer",
        )
    unknown = player.faction_id in WITH_HARD_COLOURS and not setup_of(state).players[seat].hard
    if unknown and kind in WHEEL and kind not in hard_colours(state, seat):
        warn(
            Message(
                "The setup lacks the hard colours of the {faction}, so this is 1 step.", faction=player.faction.name
            ),
            "setup-lacks",
        )


def price_of_mine(state: GaiaState, sent: MineByEclipse) -> Price:
    if sent.eclipse:
        return state.rules.actions[ECLIPSE_MINE].whole_price
    on_asteroid = state.rules.planets[sent.planet].type == "asteroid" and state.owner(sent.planet) is None
    return costs(sources.BUILDING, gaiaformers=1) if on_asteroid and gaiaformers(state.players[sent.seat]) else ()


def mine(state: GaiaState, sent: MineByEclipse, out: Outcome) -> None:
    if sent.eclipse:
        spend_action(state, sent.seat, ECLIPSE_MINE)
        out.note(payment_and_range(price_words(paid_for(out.paid, sources.ACTIONS))))
    elif in_all(out.paid)["gaiaformers"]:
        state.players[sent.seat].add("used-gaiaformers", 1)
        out.note(Term("give-up-gaiaformer", "Give up a gaiaformer for good."))


def moved(state: GaiaState, sent: PlanetEntry, out: Outcome) -> None:
    measure_distance(state, sent.seat, sent.planet)


def measure_distance(state: GaiaState, seat: int, changed: str) -> None:
    """After a change that may have moved a big building. A distance that was given by hand is then out of date."""
    player, hex_of = state.players[seat], setup_of(state).galaxy.hex_of
    if STRUCTURES[player.structures.get(changed, "mine")].big:
        player.counted_figures.discard("distance")
        player.extra.pop("distance", None)
    at = {building: hex_of[planet] for planet, building in player.structures.items() if planet in hex_of}
    academies = (at[building] for building in ("knowledge-academy", "action-academy") if building in at)
    holdings(player).distance = max(
        (distance(at["institute"], one) for one in academies if "institute" in at), default=0
    )
