import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.sums import exact, read_score


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("54", 54),
        ("-3", -3),
        ("−3", -3),
        (" 007 ", 7),
        ("13.5", 13.5),
        ("13,5", 13.5),
        ("13½", 13.5),
        (".5+.5", 1),
        ("15 + 16 - 30", 1),
        ("5--2", 7),
        ("2+3*4", 14),
        ("(2+3)×4", 20),
        ("1/3", 0.333),
        ("１２", 12),
        (2.0, 2),
    ],
)
def test_a_score_is_read_as_it_was_meant(typed, value):
    assert repr(read_score(typed)) == repr(value)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "86+84+",
        "1 2",
        "1,234",
        "1.2.3",
        "1/0",
        "2**8",
        "(1",
        "1)",
        "1e5",
        "won",
        "abs(1)",
        "9" * 10,
        "1+" * 100 + "1",
        1e999,
    ],
)
def test_anything_else_is_no_score(typed):
    assert read_score(typed) is None


@given(st.text("0123456789+-*/()., x", max_size=200))
def test_no_text_makes_it_fail(typed):
    assert (score := read_score(typed)) is None or abs(score) < 1e9


def test_fractions_add_up_as_on_paper():
    assert [str(sum(map(exact, parts))) for parts in ((0.1, 0.2), (0.5, 3, 0.5), (0.1,) * 30)] == ["0.3", "4", "3"]
