"""Phones in different languages at one table."""

import pytest
from playwright.sync_api import expect

from companion import translations
from companion.core.language import speaking
from companion.core.messages import Message
from companion.web.languages import language
from tests.support.records import pad

# By player: the browser's language, the app's, and the decimal sign.
PHONES = {
    "Ann": ("de-AT", "de", ","),
    "Bo": ("fr-FR", "fr", ","),
    "Cy": ("ko-KR", "ko", "."),
    "Di": ("zh-CN", "zh-Hans", "."),
}


def said(tag, english):
    with speaking(language(tag)):
        return str(Message(english))


@pytest.mark.skipif(not translations.files(), reason="there are no catalogues")
def test_four_phones_play_a_round_in_four_languages(server, new_phone):
    key = server.create(pad(names=list(PHONES)))
    phones = [new_phone(locale=wish).open(f"/t/{key}").tap(name) for name, (wish, *_) in PHONES.items()]
    for seat, (phone, (_, tag, sign)) in enumerate(zip(phones, PHONES.values(), strict=True)):
        phone.tap(said(tag, "Add scores"))
        for pressed in f"{seat + 1}{sign}5":
            phone.page.locator(f'[data-key-of-pad="{pressed}"]').tap()
        phone.tap(said(tag, "Save"))
    for phone, (_, tag, sign) in zip(phones, PHONES.values(), strict=True):
        expect(phone.page.locator("#scores .points")).to_have_text([f"{whole}{sign}5" for whole in (1, 2, 3, 4)])
        expect(phone.page.locator("html")).to_have_attribute("lang", tag)
        expect(phone.page.locator("#connection")).to_have_text(said(tag, "Live"))
    assert [player["score"] for player in server.summary(key)["players"]] == [1.5, 2.5, 3.5, 4.5]

    ann = phones[0].tap(said("de", "Menu")).tap(said("de", "Language"))
    ann.page.get_by_role("button", name="English").tap()
    expect(ann.page.locator("#scores .points").first).to_have_text("1.5")
    ann.shows("Add scores")


def test_the_offline_copy_follows_a_change_of_language(new_phone, own_server):
    ann = new_phone(own_server, host="127.0.0.1", locale="de").sit(own_server.create(pad()), "Ann")
    ann.until("'copied' in document.body.dataset")
    ann.tap(said("de", "Menu")).tap(said("de", "Language"))
    ann.page.get_by_role("button", name="Français").tap()
    ann.until("document.documentElement.lang === 'fr' && 'copied' in document.body.dataset")
    own_server.kill()
    ann.page.reload()
    ann.shows(said("fr", "Add scores"))
    ann.shows(said("fr", "Offline"), "#connection")
    ann.page.goto(ann.origin)
    ann.shows(said("fr", "Try again"))
