"""A Gaia Project setup, and how much its table logs. Modules add fields to it in subclasses."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from companion.core.kit import Facts, Invalid, Message, Model, Options, Player, Setup, Text, isolated, joined, quoted
from companion.core.messages import id_of
from companion.core.scores import round_name
from companion.core.setup import NONE, OFF, ON
from companion.games.gaia.base.components.factions import UNNAMED
from companion.games.gaia.base.components.planets import FULL_MAP, SMALL_MAP, Planet
from companion.games.gaia.base.components.tiles import ROUNDS, TOKEN_COPIES, Tile
from companion.games.gaia.ruleset import Module, Ruleset

MAX_BID = 99
# What a row of each table is called.
_NOUNS = {
    "factions": Message("faction"),
    "planets": Message("planet"),
    "sectors": Message("sector"),
    "tracks": Message("research track"),
    "boosters": Message("booster"),
    "round_tiles": Message("round tile"),
    "final_tiles": Message("final tile"),
    "standard_tiles": Message("standard tech tile"),
    "advanced_tiles": Message("advanced tile"),
    "tech_tiles": Message("tech tile"),
    "tokens": Message("federation token"),
    "supply_tokens": Message("federation token"),
    "actions": Message("action"),
    "figures": Message("figure"),
}


class Mode(NamedTuple):
    """How much a table logs. Each mode but the first is an option of the setup."""

    option: str
    name: Text
    # Whether mines, upgrades and passing are logged, so that the app always knows the players' boards and scores.
    logs_moves: bool


EVERY_MOVE = Mode("", Message("everything"), logs_moves=True)
# Only stored tables and records have it. Their logs hold a tally of each board at each pass.
BY_ROUND = Mode("by_round", Message("once a round"), logs_moves=False)
# It begins with the final count. A table can go over to it in mid-game, so the moves logged until then still count.
SCORE_SHEET = Mode("score_sheet", Message("only the end"), logs_moves=True)


def check_known(all_rules: Ruleset, table: str, name: str, field: str = "") -> None:
    if name not in all_rules.rows(table):
        raise Invalid(
            Message("There is no {noun} {value}.", noun=_NOUNS[table], value=quoted(name)), "unknown-id", field
        )


class KnowsRules:
    """For models that check their ids against every module's rows. `build_game` sets these for all of them."""

    all_rules: ClassVar[Ruleset]


class GaiaPlayer(Player, KnowsRules):
    # Empty only on a score sheet.
    faction: str = ""
    bid: Annotated[int, Field(ge=0, le=MAX_BID)] | None = None

    @property
    def role(self) -> Text:
        return self.all_rules.factions.get(self.faction, UNNAMED).name


class GaiaOptions(Options):
    # The options that log less than every move.
    modes: ClassVar[tuple[Mode, ...]] = (BY_ROUND, SCORE_SHEET)
    titles = {
        "passing_order": Message("Passing order"),
        "track_bowls": Message("Track bowls"),
        "track_resources": Message("Track resources"),
        "hide_resources": Message("Resources given up"),
    }
    passing_order: bool = False
    track_bowls: bool = False
    track_resources: bool = False
    # For a table that has given up its resources: their entries stay valid, and no stock is kept.
    hide_resources: bool = False
    by_round: bool = False

    def model_post_init(self, context: object) -> None:
        """Resources bring the bowls with them. Unlike a validator, this also runs for a setup that is not validated."""
        if self.track_resources and not self.hide_resources:
            vars(self)["track_bowls"] = True

    @property
    def chosen_modes(self) -> list[Mode]:
        """The setup page sets one at most, but a record can set several."""
        return [mode for mode in self.modes if vars(self)[mode.option]] or [EVERY_MOVE]


class Layout(Model):
    """Where the drawn tiles lie. Standard tiles that are under no track form the free row."""

    boosters: tuple[str, ...] = ()
    tech: dict[str, str] = {}
    advanced: dict[str, str] = {}
    token: str | None = None


class GaiaSetup(Setup, KnowsRules):
    players: tuple[GaiaPlayer, ...]
    # Set while players may lack a faction, because they choose it on their own phones.
    factions_open: bool = False
    final_tiles: tuple[str, ...]
    round_tiles: tuple[str, ...] | None = None
    sectors: tuple[str, ...] | None = None
    options: GaiaOptions = GaiaOptions()
    layout: Layout = Layout()

    @cached_property
    def rules(self) -> Ruleset:
        return self.all_rules.only(module for module in self.all_rules.modules if module.is_on(self))

    @cached_property
    def mode(self) -> Mode:
        """Of several, the first that does without moves."""
        return min(self.options.chosen_modes, key=lambda mode: mode.logs_moves)

    @property
    def logs_moves(self) -> bool:
        return self.mode.logs_moves

    @property
    def logs_everything(self) -> bool:
        """False also for a table that has gone over to only the end, whose earlier moves still count."""
        return self.mode is EVERY_MOVE

    @property
    def only_counts(self) -> bool:
        return self.options.score_sheet

    @cached_property
    def keeps_stocks(self) -> bool:
        """Whether the app knows each player's credits, ore, knowledge and QIC."""
        return self.options.track_resources and not self.options.hide_resources and self.logs_everything

    @property
    def keeps_bowls(self) -> bool:
        """A table that has gone over to a lighter way keeps the option, but its bowls are on the cardboard."""
        return self.options.track_bowls and self.logs_everything

    @cached_property
    def alone(self) -> bool:
        """Whether one person plays against the app."""
        return any(player.computer for player in self.players)

    @property
    def token_copies(self) -> int:
        return TOKEN_COPIES

    def may_have_advanced(self, tile: str) -> bool:
        """Whether an advanced tile can be in play, as far as the setup says."""
        return len(self.layout.advanced) < len(self.rules.tracks) or tile in self.layout.advanced.values()

    def chosen_sectors(self) -> tuple[str, ...] | None:
        return self.sectors

    def usual_sectors(self) -> tuple[str, ...]:
        return SMALL_MAP if len(self.players) == 2 else FULL_MAP

    def planets_of(self, sector: str) -> list[Planet]:
        return self.rules.sectors[sector]

    @cached_property
    def sectors_in_play(self) -> tuple[str, ...]:
        return self.chosen_sectors() or self.usual_sectors()

    @cached_property
    def planets(self) -> dict[str, Planet]:
        """Those of this table, with a Lost Planet for each sector that it could lie in."""
        return {planet.id: planet for sector in self.sectors_in_play for planet in self.planets_of(sector)}

    @model_validator(mode="after")
    def _playable(self) -> Self:
        self._check_factions()
        self._check_drawn("final_tiles", self.final_tiles, "final_tiles")
        if len(self.final_tiles) != 2:
            raise Invalid(Message("A game has two final tiles."), "tile-count", "final_tiles")
        self._check_drawn("round_tiles", self.round_tiles or (), "round_tiles")
        if self.round_tiles is not None and len(self.round_tiles) != ROUNDS:
            raise Invalid(Message("A game has six round tiles."), "tile-count", "round_tiles")
        self._check_sectors()
        self._check_layout()
        return self

    def _check_drawn(self, table: str, drawn: Iterable[str], field: str) -> None:
        for name, count in Counter(drawn).items():
            check_known(self.all_rules, table, name, field)
            row = self.all_rules.rows(table)[name]
            copies = row.copies if isinstance(row, Tile) else 1
            self._check_in_the_game(row.name, self.all_rules.origin(table, name), count <= copies, field)

    def _check_in_the_game(self, tile: Text, module: Module, enough_copies: bool, field: str) -> None:
        if module not in self.rules.modules:
            raise Invalid(
                Message("“{tile}” belongs to {module}, which is off.", tile=tile, module=module.title),
                "module-off",
                field,
            )
        if not enough_copies:
            raise Invalid(
                Message("“{tile}” is chosen more often than the box has it.", tile=tile), "drawn-twice", field
            )

    def _check_factions(self) -> None:
        homes: dict[str, GaiaPlayer] = {}
        for seat, player in enumerate(self.players):
            if not player.faction:
                if self.options.score_sheet or self.factions_open:
                    continue
                raise Invalid(
                    Message("Choose a faction for {name}.", name=isolated(player.name)),
                    "missing-field",
                    f"players.{seat}.faction",
                )
            self._check_drawn("factions", [player.faction], f"players.{seat}.faction")
            home = self.all_rules.factions[player.faction].home
            if (other := homes.setdefault(home, player)) is not player:
                raise Invalid(
                    Message(
                        "{other} ({other_faction}) and {name} ({faction}) would share the home planet type {home}. "
                        "Choose another faction for one of them.",
                        other=isolated(other.name),
                        other_faction=other.role,
                        name=isolated(player.name),
                        faction=player.role,
                        home=self.all_rules.type_names[home],
                    ),
                    "shared-home",
                    "players",
                )

    def _check_sectors(self) -> None:
        if self.sectors is not None and not self.sectors:
            raise Invalid(Message("A map needs at least one sector."), "no-sectors", "sectors")
        for sector in self.sectors_in_play:
            check_known(self.all_rules, "sectors", sector, "sectors")
            module = self.all_rules.origin("sectors", sector)
            self._check_in_the_game(Message("Sector {sector}", sector=sector), module, True, "sectors")
        for tile, count in Counter(sector.removesuffix("b") for sector in self.sectors_in_play).items():
            if count > 1:
                raise Invalid(
                    Message("Sector {tile} can lie on the table only once, with one side up.", tile=tile),
                    "drawn-twice",
                    "sectors",
                )

    def _check_layout(self) -> None:
        layout = self.layout
        self._check_drawn("boosters", layout.boosters, "layout")
        self._check_drawn("standard_tiles", layout.tech.values(), "layout")
        self._check_drawn("advanced_tiles", layout.advanced.values(), "layout")
        self._check_drawn("tracks", (layout.tech | layout.advanced).keys(), "layout")
        self._check_drawn("supply_tokens", [] if layout.token is None else [layout.token], "layout")
        for tile in map(self.rules.standard_tiles.__getitem__, layout.tech.values()):
            if tile.apart or tile.held_from_start:
                why = Message("“{tile}” does not lie under a track.", tile=tile.name)
                raise Invalid(why, "wrong-place" if tile.apart else "starting-tile", "layout")

    def shape(self, seat: int) -> str:
        return ("hexagon", "square", "diamond", "shield")[seat % 4]

    def tone(self, seat: int) -> str:
        return self.all_rules.factions.get(self.players[seat].faction, UNNAMED).home or super().tone(seat)

    def changes_from(self, old: Setup) -> list[Text]:
        """While factions are being chosen, a choice is told by itself, and not as the whole list of players."""
        changes, names = super().changes_from(old), [player.name for player in self.players]
        if not isinstance(old, GaiaSetup) or not (old.factions_open or self.factions_open):
            return changes
        if names != [player.name for player in old.players]:
            return changes
        chosen: list[Text] = [
            Message("{name} plays the {faction}", name=isolated(now.name), faction=now.role)
            if now.faction
            else Message("{name} chooses again", name=isolated(now.name))
            for was, now in zip(old.players, self.players, strict=True)
            if was.faction != now.faction
        ]
        # The list of players is the first of the facts.
        return chosen + changes[bool(chosen) :]

    def facts(self) -> Facts:
        def names(ids: Iterable[str], table: str) -> Text:
            return joined("commas", *(all_rules.rows(table)[name].name for name in ids)) or NONE

        all_rules, layout, modes = self.all_rules, self.layout, [mode.option for mode in self.options.modes]
        bids = [player.bid or 0 for player in self.players]
        return {
            **{topic: fact for topic, fact in super().facts().items() if id_of(topic) not in modes},
            Message("Logging"): self.options.chosen_modes[-1].name,
            Message("Bids"): joined("commas", *map(str, bids)) if any(bids) else NONE,
            **{module.title: ON if module.is_on(self) else OFF for module in all_rules.modules if not module.on},
            **{round_name(n): all_rules.round_tiles[tile].name for n, tile in enumerate(self.round_tiles or (), 1)},
            Message("Final tiles"): names(self.final_tiles, "final_tiles"),
            Message("Sectors"): joined("commas", *self.sectors_in_play),
            Message("Boosters"): names(layout.boosters, "boosters"),
            **{
                Message("Under {track}", track=all_rules.tracks[track].name): all_rules.tech_tiles[tile].name
                for track, tile in layout.tech.items()
            },
            **{
                Message("Above {track}", track=all_rules.tracks[track].name): all_rules.tech_tiles[tile].name
                for track, tile in layout.advanced.items()
            },
            Message("On Terraforming 5"): names(filter(None, [layout.token]), "tokens"),
        }
