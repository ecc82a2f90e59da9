"""The Automa in a setup. The app settles all its choices, so the setup must tell all that they rest on."""

from typing import Annotated, Self

from pydantic import model_validator

from companion.core.kit import Facts, Invalid, Message, Text, one_of
from companion.games.gaia.automa.components import AUTOMA, DIFFICULTIES, FACTIONS, TOKEN_COPIES, Difficulty
from companion.games.gaia.base.components.tiles import EXTRA_BOOSTERS, OPENING_POINTS
from companion.games.gaia.base.components.tracks import TRACKS
from companion.games.gaia.base.setup import EVERY_MOVE
from companion.games.gaia.lost_fleet.components.actions import WRECKS
from companion.games.gaia.lost_fleet.setup import FleetPlayer, FleetSetup, WreckId


class AutomaPlayer(FleetPlayer):
    # Its difficulty.
    automa: Annotated[str, one_of(DIFFICULTIES, Message("difficulty"))] | None = None
    # With The Lost Fleet: where its first shuttle stands.
    wreck: WreckId | None = None

    @property
    def computer(self) -> Text:
        return DIFFICULTIES[self.automa].name if self.automa else ""


class AutomaSetup(FleetSetup):
    players: tuple[AutomaPlayer, ...]

    @property
    def difficulty(self) -> Difficulty:
        return DIFFICULTIES[self.players[AUTOMA].automa or ""]

    @property
    def token_copies(self) -> int:
        return TOKEN_COPIES if self.alone else super().token_copies

    def head_start(self, seat: int) -> int:
        if not self.players[seat].automa:
            return 0
        row = self.difficulty
        return (row.starting_vp_with_the_fleet if self.lost_fleet else row.starting_vp) - OPENING_POINTS

    @model_validator(mode="after")
    def _automa_can_play(self) -> Self:
        if any(player.wreck and not (player.automa and self.lost_fleet) for player in self.players):
            why = Message("Only the Automa has a “wreck”, and only with The Lost Fleet.")
            raise Invalid(why, "wrong-fields", "players")
        if self.alone:
            self._check_its_seat()
            self._check_all_is_laid_out()
            if self.lost_fleet:
                self._check_its_fleet()
        return self

    def _check_its_seat(self) -> None:
        if [bool(player.automa) for player in self.players] != [False, True]:
            why = Message("A game with the Automa is for two: you sit first, and it sits second.")
            raise Invalid(why, "wrong-fields", "players")
        if self.players[AUTOMA].faction not in FACTIONS:
            factions = [self.all_rules.factions[name].name for name in FACTIONS]
            why = Message("The Automa plays the {factions:or}.", factions=factions)
            raise Invalid(why, "wrong-faction", "players.1.faction")
        if self.players[AUTOMA].bid:
            raise Invalid(Message("The Automa makes no bid."), "wrong-fields", "players.1.bid")
        if self.options.chosen_modes != [EVERY_MOVE]:
            raise Invalid(Message("The Automa needs every move in the log."), "wrong-fields", "options")

    def _check_all_is_laid_out(self) -> None:
        if not self.galaxy.laid:
            raise Invalid(Message("The Automa needs the map."), "missing-field", "map")
        if not self.round_tiles:
            raise Invalid(Message("The Automa needs the round tiles."), "missing-field", "round_tiles")
        if len(self.layout.boosters) != len(self.players) + EXTRA_BOOSTERS:
            raise Invalid(Message("The Automa needs the row of five boosters."), "missing-field", "layout.boosters")
        if not self.layout.advanced.keys() >= TRACKS.keys():
            why = Message("The Automa needs the advanced tile above each of the six usual tracks.")
            raise Invalid(why, "missing-field", "layout.advanced")

    def _check_its_fleet(self) -> None:
        if not self.galaxy.small:
            raise Invalid(Message("The Automa needs the map's small tiles too."), "missing-field", "map")
        if self.players[AUTOMA].wreck not in self.wrecks:
            why = Message("The Automa's first shuttle stands on the {wrecks:or}.", wrecks=map(WRECKS.get, self.wrecks))
            raise Invalid(why, "missing-field", "players.1.wreck")
        if self.fleet_layout.artifacts:
            raise Invalid(Message("A game with the Automa has no artifacts."), "not-in-play", "fleet_layout")

    def facts(self) -> Facts:
        facts = super().facts()
        for player in self.players:
            if player.automa:
                facts[Message("Difficulty")] = player.computer
            if player.wreck:
                facts[Message("The Automa's first shuttle")] = WRECKS[player.wreck]
        return facts
