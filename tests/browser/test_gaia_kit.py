"""The kit of Interplanetary Spaceships, as it comes out of a printer."""

from collections import Counter

import pytest

from tests.support.paper import PAPERS, has_true_ruler, printed, words_on

TITLES = [
    "Player aid",
    "Trading board",
    "Tech tiles",
    "Boosters, scoring tiles and tokens",
    "Ships and trade tokens",
    "pink and turquoise",
]
# How many of each piece there are, and its width and height in millimetres, as the manual gives them.
PIECES = {
    ".tech-tiles:not(.advanced-tiles) > li": (16, 40, 30),
    ".advanced-tiles > li": (6, 40, 30),
    ".booster-tiles > li": (3, 30, 88),
    ".round-tiles > li": (2, 44, 50),
    ".final-tiles > li": (2, 56, 35),
    ".federation-tokens > li": (1, 52, 32),
    ".action-tokens > li": (15, 21, 21),
    ".wild-tokens > li": (5, 13, 13),
    ".advanced-ship > li": (1, 20, 26),
    ".trade-token": (9 * 15, 13, 13),
    ".track-marker": (9 * 2, 13, 13),
    ".colour .ships > li": (9 * 3, 20, 26),
}
SIZES = """all => all.map(one => one.getBoundingClientRect())
    .map(({ width, height }) => [width, height].map(px => Math.round(px * 25.4 / 96)))"""
SPILLING = """all => all.filter(one => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1)
    .map(one => one.innerText.slice(0, 60))"""
UNDRAWN = "all => all.map(use => use.getAttribute('href')).filter(id => !document.querySelector(id))"


@pytest.fixture
def page(phone):
    phone.open("/rules/gaia/print").page.emulate_media(media="print")
    return phone.page


@pytest.mark.parametrize("paper", PAPERS)
def test_it_is_six_sheets_at_true_scale(page, paper):
    sheets = printed(page, paper)
    assert len(sheets) == 6
    for sheet, title in zip(sheets, TITLES, strict=True):
        assert title in words_on(sheet)
        assert has_true_ruler(sheet)


def test_every_piece_is_there_at_its_size_and_holds_its_words(page):
    for selector, (count, *size) in PIECES.items():
        assert page.locator(selector).evaluate_all(SIZES) == [size] * count, selector
    assert page.locator(".paper, .cut > li, .face, .column, .rung, .power-action").evaluate_all(SPILLING) == []
    assert page.locator(".kit use").evaluate_all(UNDRAWN) == []
    assert "for a mine or gaiaformer" in page.locator(".tech-tiles > li", has_text="+2 range").first.inner_text()
    assert page.locator(".rung > b").all_inner_texts() == list("543210") * 2
    assert page.locator(".power-action > b").all_inner_texts() == ["3 power", "3 power", "5 power"]


@pytest.mark.parametrize("language", ["de", "fr"])
def test_both_kits_hold_the_longer_languages(new_phone, language):
    phone = new_phone(locale=language)
    for game, parts in (("gaia", ".paper, .cut > li, .face, .rung, .power-action"), ("truckin", ".print-cards > li")):
        phone.open(f"/rules/{game}/print").page.emulate_media(media="print")
        assert phone.page.locator(parts).evaluate_all(SPILLING) == []


def test_a_players_pieces_can_be_told_apart_without_colour(page):
    homes = ("Terra", "Oxide", "Volcanic", "Desert", "Swamp", "Titanium", "Ice", "Asteroid", "Protoplanet")
    assert Counter(page.locator(".trade-token").all_inner_texts()) == dict.fromkeys(homes, 15)
    for home in homes:
        assert page.locator(f".colour li:has(use[href='#i-planet-{home.lower()}'])").count() == 15 + 2 + 3
