"""The expansion's part of the rules reference."""

from companion.core.screen import Topic
from companion.core.words import listing
from companion.games.gaia.lost_fleet.components import actions, tiles
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS
from companion.games.gaia.ruleset import Ruleset

MARK = "✧"


def _ships(rules: Ruleset) -> Topic:
    def aboard(wreck: str) -> str:
        return " ".join(f"{row.cost}: {row.name}." for row in rules.actions.values() if row.lies_on == wreck)

    return Topic(
        f"The Lost Fleet's ships {MARK}",
        [
            f"Exploring a ship in range is an action, once a ship for each player. It costs {actions.EXPLORING_VP} VP, "
            f"and the Bal T'aks {actions.DEARER_EXPLORING['baltaks']}. The Taklons also move the brainstone to the "
            "Gaia area, and the Nevlas and Itars discard a token. The first to arrive charges nothing, the second and "
            "third 2, and the fourth 3, for no VP. Two players have 2 shuttles each and no Rebellion; more have 3.",
            "Only its explorers take a ship's tech tile, its gold federation token and its actions. Each action is "
            "open to one player a round. The QIC actions of the research board are covered. A ship gives no range, and "
            "no satellite goes on its hex.",
            "An instant Gaia project needs no tokens, and ends at once. More range serves one mine, Gaia project or "
            "exploration. The two upgrades cost nothing more, and score like any other.",
        ],
        [(name, aboard(wreck)) for wreck, name in actions.WRECKS.items()],
        ["“Move ships” counts as a standard tile for the T F Mars."],
    )


def _artifacts(rules: Ruleset) -> Topic:
    return Topic(
        f"Artifacts {MARK}",
        [
            f"An explorer of the Twilight may discard {ARTIFACT_TOKENS} tokens for one, as an action. The two mines "
            "count as built, and from then on as a mine, a structure and a planet type. They lie in no sector."
        ],
        [(row.name, row.text(rules.actions)) for row in ARTIFACTS.values()],
        ["Those mines pay no income, take no steps, join no federation and add nothing to Culture Level."],
    )


def reference(box: Ruleset) -> dict[str, Topic]:
    rules = box.only(box.modules)
    overlay = (f"{listing(map(str, levels), 'at level 3, and')} at level 4" for levels in tiles.ECONOMY.values())
    return {
        "setup": Topic(
            "",
            [f"{MARK} marks The Lost Fleet. Its factions place their one structure after the mines, before the Ivits."],
            rulings=["The two expansions can be played together."],
        ),
        "research": Topic("", [f"The Economy overlay {MARK} pays, on one side, {'; on the other, '.join(overlay)}."]),
        "planets": Topic(
            "",
            [
                f"A protoplanet {MARK} takes everyone 3 steps, and a mine there pays 6 VP. An asteroid {MARK} takes no "
                "steps, and uses up a gaiaformer for good. Starting structures and shared mines do neither. A single "
                "hex between sectors belongs to no sector."
            ],
            rulings=[
                "Deep space does not count for tiles that show a large sector.",
                "A mine on an asteroid costs the gaiaformer in place of its ore and credits.",
            ],
        ),
        "wrecks": _ships(rules),
        "artifacts": _artifacts(rules),
        "standard-tiles": Topic(
            "",
            [f"Those marked {MARK} lie on the ships, and bring a step on any track."],
            rulings=["“Range +1” also counts for ships that trade."],
        ),
        "advanced-tiles": Topic(
            "",
            [
                f"The seventh tile {MARK} needs no level 4, but {listing(tiles.SEVENTH_NEEDS.values(), 'or')} "
                "as its board shows. With two players it is always the VP, which are not spent."
            ],
        ),
        "tokens": Topic("", [f"Those marked {MARK} are gold. Each exists once, and lies on a ship."]),
        "factions": Topic(
            "",
            [
                f"Hard colours {MARK} are the homes of the base factions in play, filled up to three at random. "
                "The Tinkeroids and the Moweyds share no random one."
            ],
            [
                (f"Ivits {MARK}", "Bowls 2 and 2."),
                (
                    f"Lantids {MARK}",
                    "Base income has a token more. With the institute: for two players, any mine on terra pays the 2 "
                    "knowledge; for three, a shared mine also charges 1.",
                ),
                (f"Xenos {MARK}", "At any time in their turn, 1 ore buys a token in bowl III."),
                (f"Gleens {MARK}", f"Once a round: {actions.ACTIONS['gleens-range'].name}."),
            ],
            [
                "The Tinkeroids' bowls start at 4 and 2, and ships that trade start on their institute too.",
                "Asteroid and protoplanet are new types for the Geodens' institute, also from an artifact.",
            ],
        ),
        "final": Topic(
            "",
            [
                f"Distance {MARK} is the hexes from your institute to your farther academy, and 0 without both. With "
                f"The Lost Fleet the neutral player has {rules.final_tiles['planet-types'].neutral} planet types."
            ],
        ),
    }
