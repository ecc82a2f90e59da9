"""The expansion's part of a setup."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from companion.core.kit import Facts, Invalid, Message, Model, isolated, joined, one_of
from companion.core.setup import NONE
from companion.games.gaia.base.components.phrases import all_of
from companion.games.gaia.base.components.planets import WHEEL, Planet
from companion.games.gaia.base.setup import GaiaPlayer
from companion.games.gaia.lost_fleet.components import space
from companion.games.gaia.lost_fleet.components.actions import ARTIFACT_WRECK, WRECKS, wrecks_for
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACTS
from companion.games.gaia.lost_fleet.components.factions import HARD_COLOURS, WITH_HARD_COLOURS
from companion.games.gaia.lost_fleet.components.space import BETWEEN, DEEP_SPACE, EMPTY_HEX
from companion.games.gaia.lost_fleet.components.tiles import SEVENTH_NEEDS, STANDARD_TILES, TOKENS
from companion.games.gaia.starmap.setup import MapSetup

WreckId = Annotated[str, one_of(WRECKS, Message("ship"))]
ArtifactId = Annotated[str, one_of(ARTIFACTS, Message("artifact"))]


_SIDES = {"charge": Message("charge"), "points": Message("points"), None: NONE}


class FleetPlayer(GaiaPlayer):
    hard: (
        Annotated[tuple[Annotated[str, one_of(WHEEL, Message("planet colour"))], ...], Field(max_length=len(WHEEL))]
        | None
    ) = None


class FleetLayout(Model):
    """What was drawn for the wrecks, and the seventh advanced tile with what it needs."""

    tokens: dict[WreckId, Annotated[str, one_of(TOKENS, Message("gold federation token"))]] = {}
    tiles: dict[WreckId, Annotated[str, one_of(STANDARD_TILES, Message("tech tile of a ship"))]] = {}
    artifacts: tuple[ArtifactId, ...] = ()
    advanced: str | None = None
    needs: Literal["points", "wrecks"] | None = None


class FleetSetup(MapSetup):
    players: tuple[FleetPlayer, ...]
    lost_fleet: bool = False
    economy: Literal["charge", "points"] | None = None
    fleet_layout: FleetLayout = FleetLayout()

    @property
    def wrecks(self) -> list[str]:
        return wrecks_for(len(self.players), self.alone)

    @property
    def seventh_needs(self) -> str:
        return self.fleet_layout.needs or ("points" if len(self.players) == 2 else "wrecks")

    def may_have_advanced(self, tile: str) -> bool:
        return super().may_have_advanced(tile) or (self.lost_fleet and self.fleet_layout.advanced in (None, tile))

    def _usual_deep_space(self) -> tuple[str, ...]:
        return space.with_enough_asteroids(space.deep_space(len(self.players)), len(self.players), self.final_tiles)

    def usual_sectors(self) -> tuple[str, ...]:
        if not self.lost_fleet:
            return super().usual_sectors()
        return *space.large_sectors(len(self.players)), *self._usual_deep_space(), BETWEEN

    def chosen_sectors(self) -> tuple[str, ...] | None:
        if not ((chosen := super().chosen_sectors()) and self.lost_fleet):
            return chosen
        if self.map and not self.galaxy.small:
            # A map of the large sectors alone: deep space is in play, and has no positions.
            chosen += tuple(sector for sector in self.sectors or self._usual_deep_space() if sector in DEEP_SPACE)
        return *(sector for sector in chosen if sector != BETWEEN), BETWEEN

    def planets_of(self, sector: str) -> list[Planet]:
        planets, hexes = super().planets_of(sector), space.single_hexes(len(self.players))
        return [one for one in planets if sector != BETWEEN or (EMPTY_HEX if one.lost else one.id) in hexes]

    @model_validator(mode="after")
    def _fleet_fits(self) -> Self:
        hard = any(player.hard is not None for player in self.players)
        if not self.lost_fleet and (hard or self.economy or self.fleet_layout != FleetLayout()):
            raise Invalid(
                Message("“economy”, “hard” and “fleet_layout” belong to The Lost Fleet, which is off."),
                "module-off",
                "lost_fleet",
            )
        self._check_hard_colours()
        self._check_fleet_layout()
        for tile in self.galaxy.small:
            if tile.sector == BETWEEN and tile.id not in space.single_hexes(len(self.players), self.alone):
                raise Invalid(
                    Message("This game is played without “{tile}”.", tile=tile.tile.name),
                    "not-in-play",
                    "map",
                )
        return self

    def _check_hard_colours(self) -> None:
        for player in self.players:
            if (hard := player.hard) is None:
                continue
            if player.faction not in WITH_HARD_COLOURS:
                raise Invalid(
                    Message("Only the Tinkeroids and the Moweyds have hard colours."), "wrong-faction", "hard"
                )
            if not len(hard) == len(set(hard)) == HARD_COLOURS:
                raise Invalid(
                    Message("The {faction} have three different hard colours.", faction=player.role),
                    "tile-count",
                    "hard",
                )

    def _check_fleet_layout(self) -> None:
        drawn = self.fleet_layout
        if absent := {*drawn.tokens, *drawn.tiles}.difference(self.wrecks):
            raise Invalid(
                Message("This game is played without the {wreck}.", wreck=WRECKS[absent.pop()]),
                "not-in-play",
                "fleet_layout",
            )
        if ARTIFACT_WRECK in drawn.tiles:
            raise Invalid(Message("The Twilight has artifacts, and no tech tile."), "wrong-place", "fleet_layout")
        if len(set(drawn.artifacts)) < len(drawn.artifacts):
            raise Invalid(Message("Each artifact exists once."), "drawn-twice", "fleet_layout")
        self._check_drawn("tokens", drawn.tokens.values(), "fleet_layout")
        self._check_drawn("standard_tiles", drawn.tiles.values(), "fleet_layout")
        if drawn.advanced is not None:
            self._check_drawn("advanced_tiles", [drawn.advanced, *self.layout.advanced.values()], "fleet_layout")

    def facts(self) -> Facts:
        if not self.lost_fleet:
            return super().facts()
        all_rules, drawn = self.all_rules, self.fleet_layout
        return super().facts() | {
            Message("Economy overlay"): _SIDES[self.economy],
            **{
                Message("Hard colours of {name}", name=isolated(player.name)): all_of(
                    *(all_rules.type_names[colour] for colour in player.hard)
                )
                for player in self.players
                if player.hard
            },
            **{
                Message("Token on the {wreck}", wreck=WRECKS[wreck]): all_rules.tokens[name].name
                for wreck, name in drawn.tokens.items()
            },
            **{
                Message("Tile on the {wreck}", wreck=WRECKS[wreck]): all_rules.tech_tiles[name].name
                for wreck, name in drawn.tiles.items()
            },
            Message("Artifacts"): joined("commas", *(ARTIFACTS[name].name for name in drawn.artifacts)) or NONE,
            Message("Seventh advanced tile"): all_rules.tech_tiles[drawn.advanced].name if drawn.advanced else NONE,
            Message("The seventh tile needs"): SEVENTH_NEEDS[self.seventh_needs],
        }
