"""A Gaia Project setup."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from companion.core.setup import Options, Player, Setup
from companion.core.validation import Model, one_of
from companion.core.words import isolated, quoted
from companion.games.gaia.components import tiles
from companion.games.gaia.components.factions import FACTIONS
from companion.games.gaia.components.planets import FULL_MAP, SECTORS, SMALL_MAP
from companion.games.gaia.components.tracks import TRACKS, Track

TrackId = Annotated[str, one_of(TRACKS, "research track")]
BoosterId = Annotated[str, one_of(tiles.BOOSTERS, "booster")]
StandardId = Annotated[str, one_of(tiles.STANDARD_TILES, "standard tech tile")]
MAX_BID = 99


class GaiaPlayer(Player):
    faction: Annotated[str, one_of(FACTIONS, "faction")]
    bid: Annotated[int, Field(ge=0, le=MAX_BID)] | None = None

    @property
    def role(self) -> str:
        return FACTIONS[self.faction].name


class GaiaOptions(Options):
    trade_only: bool = False
    wild_tokens: bool = False
    free_delivery_charge: bool = False
    passing_order: bool = False
    track_bowls: bool = False


class Layout(Model):
    """Where the drawn tiles lie. Standard tiles that are under no track form the free row."""

    boosters: tuple[BoosterId, ...] = ()
    tech: dict[TrackId, StandardId] = {}
    advanced: dict[TrackId, Annotated[str, one_of(tiles.ADVANCED_TILES, "advanced tile")]] = {}
    token: Annotated[str, one_of(tiles.SUPPLY_TOKENS, "federation token")] | None = None


def _check_drawn(drawn: Iterable[str], table: Mapping[str, tiles.Component], info: ValidationInfo) -> None:
    for name, count in Counter(drawn).items():
        row = table[name]
        if row.expansion and not info.data.get("spaceships", True):
            raise ValueError(f"{quoted(row.name)} belongs to Interplanetary Spaceships, which is off.")
        if count > getattr(row, "copies", 1):
            raise ValueError(f"{quoted(row.name)} is chosen more often than the box has it.")


class GaiaSetup(Setup):
    spaceships: bool
    players: Annotated[tuple[GaiaPlayer, ...], Field(min_length=2, max_length=4)]
    final_tiles: tuple[Annotated[str, one_of(tiles.FINAL_TILES, "final tile")], ...]
    round_tiles: tuple[Annotated[str, one_of(tiles.ROUND_TILES, "round tile")], ...] | None = None
    sectors: tuple[Annotated[str, one_of(SECTORS, "sector")], ...] | None = None
    options: GaiaOptions = GaiaOptions()
    layout: Layout = Layout()

    @field_validator("players")
    @classmethod
    def _one_faction_a_home(cls, players: Sequence[GaiaPlayer]) -> Sequence[GaiaPlayer]:
        homes: dict[str, GaiaPlayer] = {}
        for player in players:
            home = FACTIONS[player.faction].home
            if (other := homes.setdefault(home, player)) is not player:
                raise ValueError(
                    f"{isolated(other.name)} ({other.role}) and {isolated(player.name)} ({player.role}) would "
                    f"share the home planet type {home}. Choose another faction for one of them."
                )
        return players

    @field_validator("final_tiles")
    @classmethod
    def _two_final_tiles(cls, drawn: Sequence[str], info: ValidationInfo) -> Sequence[str]:
        if len(drawn) != 2:
            raise ValueError("A game has two final tiles.")
        _check_drawn(drawn, tiles.FINAL_TILES, info)
        return drawn

    @field_validator("round_tiles")
    @classmethod
    def _six_round_tiles(cls, drawn: Sequence[str] | None, info: ValidationInfo) -> Sequence[str] | None:
        if drawn is not None and len(drawn) != tiles.ROUNDS:
            raise ValueError("A game has six round tiles.")
        _check_drawn(drawn or (), tiles.ROUND_TILES, info)
        return drawn

    @field_validator("sectors")
    @classmethod
    def _each_sector_once(cls, sectors: Sequence[str] | None) -> Sequence[str] | None:
        if sectors is not None and not sectors:
            raise ValueError("A map needs at least one sector.")
        for tile, count in Counter(sector.removesuffix("b") for sector in sectors or ()).items():
            if count > 1:
                raise ValueError(f"Sector {tile} can lie on the table only once, with one side up.")
        return sectors

    @field_validator("layout")
    @classmethod
    def _each_tile_once(cls, layout: Layout, info: ValidationInfo) -> Layout:
        _check_drawn(layout.boosters, tiles.BOOSTERS, info)
        _check_drawn(layout.tech.values(), tiles.STANDARD_TILES, info)
        _check_drawn(layout.advanced.values(), tiles.ADVANCED_TILES, info)
        _check_drawn({*layout.tech, *layout.advanced}, TRACKS, info)
        if tiles.STARTING_TILE in layout.tech.values():
            raise ValueError("Everyone starts with the tile that moves ships; it lies under no track.")
        return layout

    @model_validator(mode="after")
    def _trade_needs_ships(self) -> Self:
        if self.options.trade_only and not self.spaceships:
            raise ValueError("Logging only trade needs Interplanetary Spaceships, which is off.")
        return self

    @cached_property
    def map(self) -> tuple[str, ...]:
        return self.sectors or (SMALL_MAP if len(self.players) == 2 else FULL_MAP)

    @cached_property
    def tracks(self) -> dict[str, Track]:
        return tiles.in_box(TRACKS, self.spaceships)

    def tone(self, seat: int) -> str:
        return FACTIONS[self.players[seat].faction].home

    def facts(self) -> dict[str, str]:
        def names(ids: Iterable[str], table: Mapping[str, tiles.Component]) -> str:
            return ", ".join(table[name].name for name in ids) or "none"

        layout = self.layout
        return {
            **super().facts(),
            **{f"{isolated(player.name)}'s bid": str(player.bid) for player in self.players if player.bid},
            "Interplanetary Spaceships": "on" if self.spaceships else "off",
            **{f"Round {n}": tiles.ROUND_TILES[tile].name for n, tile in enumerate(self.round_tiles or (), 1)},
            "Final tiles": names(self.final_tiles, tiles.FINAL_TILES),
            "Sectors": ", ".join(self.map),
            "Boosters": names(layout.boosters, tiles.BOOSTERS),
            **{f"Under {TRACKS[track].name}": tiles.TECH_TILES[tile].name for track, tile in layout.tech.items()},
            **{f"Above {TRACKS[track].name}": tiles.TECH_TILES[tile].name for track, tile in layout.advanced.items()},
            "On Terraforming 5": names(filter(None, [layout.token]), tiles.SUPPLY_TOKENS),
        }
