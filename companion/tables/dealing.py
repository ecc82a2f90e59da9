"""What chance adds to a tap: the dice that it rolls and the cards that it deals."""

from collections.abc import Mapping
from itertools import count, takewhile

from companion.core.changes import Change, Redeal
from companion.core.items import read_entry
from companion.core.luck import Luck
from companion.core.refusal import Json, Refusal
from companion.core.replay import Replay
from companion.tables.table import Table
from companion.tables.threads import in_thread


def _rolled(replay: Replay, kind: object, dice: Mapping[str, int], luck: Luck) -> Json:
    """A roll depends only on its round and its number in that round, so undoing it gives the same result again."""
    now = replay.state.round
    this_round = takewhile(lambda step: step.round == now, reversed(replay.steps))
    earlier = sum(step.counts and step.item.entry.kind == kind for step in this_round)
    return {name: luck.of(kind, name, now, earlier).randint(1, sides) for name, sides in dice.items()}


def _dealt(replay: Replay, change: Change, luck: Luck) -> list[Json]:
    game, state = replay.game, replay.state.copy()
    assert game.dealer
    entries: list[Json] = []
    ids = (f"{change.id}+{number}" for number in count())
    for index, tapped in enumerate(change.entries):
        body = {name: value for name, value in tapped.items() if name not in ("id", "at")}
        when = {"at": tapped["at"]} if "at" in tapped else {}
        try:
            game.parse_entry(body)
            for sent in game.dealer(state, body, luck):
                game.apply(state, game.parse_entry(sent))
                entries.append(tapped if sent is body else sent | when | {"id": next(ids)})
        except Refusal as refusal:
            if len(entries) <= index:
                return change.entries  # undealt: it may belong to an earlier phase, which a later step asks about
            raise refusal.at(index) from None
    return entries


def _redealt(table: Table, change: Change, entries: list[Json]) -> Change:
    """A changed entry takes back the cards that it had dealt, and deals those that it brings now."""
    end, place = entries.index(change.entries[-1]) + 1, table.history.position(change.targets[0])
    was, *later = table.history.items[place:]
    dealt = takewhile(lambda item: item.entry.implied, later if was.entry.opens_phase else ())
    replaced = [item.id for item in dealt if not item.undone]
    unchanged = replaced and was.entry == read_entry(table.game, change.entries[-1])
    redeal = Redeal(cards=entries[end:], before=later[0].id if later else None, replaced=replaced)
    needed = (redeal.cards or replaced) and not unchanged
    return change.but(entries=entries[:end], redeal=redeal if needed else None)


def with_luck(table: Table, change: Change, dice: Mapping[str, int], luck: Luck) -> Change:
    """The change with its `dice` rolled, by field, and with all that the game's dealer adds."""
    deals = table.game.dealer is not None
    if not change.entries or not table.playable or not (dice or deals):
        return change
    place = change.targets[0] if change.op == "amend" else change.before
    replay = in_thread(lambda: table.replay_before(place), slow=bool(place) and table.is_long)
    if dice:
        change = change.but(entries=[sent | _rolled(replay, sent.get("kind"), dice, luck) for sent in change.entries])
    if not deals:
        return change
    entries = _dealt(replay, change, luck)
    return _redealt(table, change, entries) if change.op == "amend" else change.but(entries=entries)
