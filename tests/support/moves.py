"""What holds for the offers of any game, and what an entry paid and gained."""

from companion.core.kit import Ask, Message, Term, in_all
from tests.support.choices import offered
from tests.support.records import replay_of


def resources(record, seat=None):
    """What its last entry gained, less what it paid; for one seat or for all."""
    lines = replay_of(record).steps[-1].outcome.resources
    return dict(in_all(line for line in lines if seat in (None, line.seat)))


def figures_in(text):
    """The names and numbers that a text is made of, in the order of its parameters."""
    if isinstance(text, Term):
        return [] if isinstance(text.words, str) else figures_in(text.words)
    if isinstance(text, Message) and text.context == "cargo":
        return [text.text]
    if isinstance(text, Message | list | tuple):
        parts = text.params.values() if isinstance(text, Message) else text
        return [figure for part in parts for figure in figures_in(part)]
    return [text]


def assert_as_offered(game, state, offer):
    """Playing it is accepted, takes its price and scores its points."""
    after, paid = state.copy(), ()
    for sent in offer.entries:
        paid += game.apply(after, game.parse_entry(sent | dict.fromkeys(offer.roll or (), 1))).paid
    seat = offer.move.seat
    assert (paid, after.points[seat] - state.points[seat]) == (offer.price, offer.points), offer


def shown_on(game, state, seat, link):
    return offered(game.sheets[link.sheet](state, Ask(seat, {name: str(value) for name, value in link.params.items()})))
