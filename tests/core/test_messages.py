import pickle

import pytest

from companion.core.language import speaking
from companion.core.messages import Counted, Message, Term, joined, key_of
from companion.core.words import listing, ordinal, plural
from tests.support.languages import SHOUTED, english_in, no_words

MINES = Counted("{count} mine", "{count} mines", count=2)


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (Message("{name} builds {what}.", name="{Ann}", what=MINES), "{Ann} builds 2 mines."),
        (Counted("{count} mine", "{count} mines", count=1), "1 mine"),
        (Message("{a} {a:signed} {b:signed} {b:ordinal}", a=-1.0, b=22), "−1 −1 +22 22nd"),
        (
            Message("{all}; {all:or}; {all:commas}", all=["a", "b", MINES]),
            "a, b and 2 mines; a, b or 2 mines; a, b, 2 mines",
        ),
        (Message("{what:capital}", what=Term("mine", "a mine")), "A mine"),
        (joined("dots", "", MINES, None, "x"), "2 mines · x"),
    ],
)
def test_a_message_in_words(message, words):
    assert str(message) == words
    assert pickle.loads(pickle.dumps(message)) in {message}


def test_one_message_is_put_into_each_phone_s_language_and_users_text_into_none():
    message = Message("{name} builds {what}.", name="Ann", what=MINES)
    with speaking(SHOUTED):
        assert str(message) == "Ann BUILDS 2 MINES."
    assert str(message) == "Ann builds 2 mines."


def test_a_term_is_never_the_same_as_a_user_s_words():
    term = Term("by-hand", "By hand")
    assert term != "By hand" and key_of(term) not in ("By hand", "by-hand")
    assert key_of(term) == key_of(Term("by-hand", "Reworded"))


def test_the_kit_s_small_words():
    assert [ordinal(place) for place in (1, 2, 3, 4, 11, 12, 13, 101)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "12th",
        "13th",
        "101st",
    ]
    assert [plural(count, "pear") for count in (0, 1, 2)] == ["0 pears", "1 pear", "2 pears"]
    assert [listing("abc"[:count], "or") for count in range(4)] == ["", "a", "a or b", "a, b or c"]
    assert listing("abc", "and then") == "a, b and then c"


def test_words_that_come_too_early_or_bypass_a_message_are_noticed():
    with no_words(), pytest.raises(AssertionError):
        f"{MINES}"
    assert english_in([Message("{a}{b}", a="Ann", b="a mine"), "an-id"], ["Ann"]) == {"a mine"}
