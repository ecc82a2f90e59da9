"""The expansion's part of the rules reference."""

from companion.core.kit import Message, Text, Topic, joined
from companion.games.gaia.lost_fleet.components import actions, tiles
from companion.games.gaia.lost_fleet.components.artifacts import ARTIFACT_TOKENS, ARTIFACTS
from companion.games.gaia.ruleset import Ruleset

MARK = "✧"


def _ships(rules: Ruleset) -> Topic:
    def aboard(wreck: str) -> Text:
        rows = (row for row in rules.actions.values() if row.lies_on == wreck)
        return joined("sentences", *(Message("{cost}: {action}.", cost=row.cost, action=row.name) for row in rows))

    return Topic(
        Message("The Lost Fleet's ships {mark}", mark=MARK),
        [
            Message(
                "Exploring a ship in range is an action, once a ship for each player. It costs {exploring_vp} VP, and "
                "the Bal T'aks {dearer_vp}. The Taklons also move the brainstone to the Gaia area, and the Nevlas and "
                "Itars discard a token. The first to arrive charges nothing, the second and third 2, and the fourth "
                "3, for no VP. Two players have 2 shuttles each and no Rebellion; more have 3.",
                exploring_vp=actions.EXPLORING_VP,
                dearer_vp=actions.DEARER_EXPLORING["baltaks"],
            ),
            Message(
                "Only its explorers take a ship's tech tile, its gold federation token and its actions. Each action "
                "is open to one player a round. The QIC actions of the research board are covered. A ship gives no "
                "range, and no satellite goes on its hex."
            ),
            Message(
                "An instant Gaia project needs no tokens, and ends at once. More range serves one mine, Gaia project "
                "or exploration. The two upgrades cost nothing more, and score like any other."
            ),
        ],
        [(name, aboard(wreck)) for wreck, name in actions.WRECKS.items()],
        [Message("“Move ships” counts as a standard tile for the T F Mars.")],
    )


def _artifacts(rules: Ruleset) -> Topic:
    return Topic(
        Message("Artifacts {mark}", mark=MARK),
        [
            Message(
                "An explorer of the Twilight may discard {artifact_tokens} tokens for one, as an action. The two "
                "mines count as built, and from then on as a mine, a structure and a planet type. They lie in no "
                "sector.",
                artifact_tokens=ARTIFACT_TOKENS,
            )
        ],
        [(row.name, row.text(rules.actions)) for row in ARTIFACTS.values()],
        [Message("Those mines pay no income, take no steps, join no federation and add nothing to Culture Level.")],
    )


def reference(all_rules: Ruleset) -> dict[str, Topic]:
    rules = all_rules.only(all_rules.modules)
    one, other = (
        Message("{third} at level 3, and {fourth} at level 4", third=third.words, fourth=fourth.words)
        for third, fourth in tiles.ECONOMY.values()
    )
    needs = joined("or", *tiles.SEVENTH_NEEDS.values())
    return {
        "setup": Topic(
            "",
            [
                Message(
                    "{mark} marks The Lost Fleet. Its factions place their one structure after the mines, before the "
                    "Ivits.",
                    mark=MARK,
                )
            ],
            rulings=[Message("The two expansions can be played together.")],
        ),
        "research": Topic(
            "",
            [
                Message(
                    "The Economy overlay {mark} pays, on one side, {one}; on the other, {other}.",
                    mark=MARK,
                    one=one,
                    other=other,
                )
            ],
        ),
        "planets": Topic(
            "",
            [
                Message(
                    "A protoplanet {mark} takes everyone 3 steps, and a mine there pays 6 VP. An asteroid {mark} "
                    "takes no steps, and uses up a gaiaformer for good. Starting structures and shared mines do "
                    "neither. A single hex between sectors belongs to no sector.",
                    mark=MARK,
                )
            ],
            rulings=[
                Message("Deep space does not count for tiles that show a large sector."),
                Message("A mine on an asteroid costs the gaiaformer in place of its ore and credits."),
            ],
        ),
        "wrecks": _ships(rules),
        "artifacts": _artifacts(rules),
        "standard-tiles": Topic(
            "",
            [Message("Those marked {mark} lie on the ships, and bring a step on any track.", mark=MARK)],
            rulings=[Message("“Range +1” also counts for ships that trade.")],
        ),
        "advanced-tiles": Topic(
            "",
            [
                Message(
                    "The seventh tile {mark} needs no level 4, but {needs} as its board shows. With two players it is "
                    "always the VP, which are not spent.",
                    mark=MARK,
                    needs=needs,
                )
            ],
        ),
        "tokens": Topic(
            "", [Message("Those marked {mark} are gold. Each exists once, and lies on a ship.", mark=MARK)]
        ),
        "factions": Topic(
            "",
            [
                Message(
                    "Hard colours {mark} are the homes of the base factions in play, filled up to three at random. "
                    "The Tinkeroids and the Moweyds share no random one.",
                    mark=MARK,
                )
            ],
            [
                (Message("Bescods {mark}", mark=MARK), Message("They start with 3 knowledge.")),
                (Message("Ivits {mark}", mark=MARK), Message("Bowls 2 and 2.")),
                (
                    Message("Lantids {mark}", mark=MARK),
                    Message(
                        "Base income has a token more. With the institute: for two players, any mine on terra pays "
                        "the 2 knowledge; for three, a shared mine also charges 1."
                    ),
                ),
                (
                    Message("Xenos {mark}", mark=MARK),
                    Message("At any time in their turn, 1 ore buys a token in bowl III."),
                ),
                (
                    Message("Gleens {mark}", mark=MARK),
                    Message("Once a round: {action}.", action=actions.ACTIONS["gleens-range"].name),
                ),
            ],
            [
                Message("The Tinkeroids' bowls start at 4 and 2, and ships that trade start on their institute too."),
                Message("Asteroid and protoplanet are new types for the Geodens' institute, also from an artifact."),
            ],
        ),
        "final": Topic(
            "",
            [
                Message(
                    "Distance {mark} is the hexes from your institute to your farther academy, and 0 without both. "
                    "With The Lost Fleet the neutral player has {neutral} planet types.",
                    mark=MARK,
                    neutral=rules.final_tiles["planet-types"].neutral,
                )
            ],
        ),
    }
