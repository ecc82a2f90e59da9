"""One person and two computers."""

from tests.support.phone import SAME_TAP_MS

_NO_COMPUTER_IS_DUE = "(({ turn, mine }) => ['', mine].includes(turn))(document.getElementById('table').dataset)"
_OWN_MOVE = "document.querySelector('#tray .stage-cards, #dock [data-tap], #tray .primary')"


def test_a_game_alone_from_the_setup_to_the_result(phone, server):
    phone.open("/new/truckin").page.get_by_label("Player 1").fill("Ann")
    phone.tap("More").page.get_by_label("Agreed rounds").fill("1")
    phone.tap("Start the table")
    table, tray = phone.page.locator("#table"), phone.page.locator("#tray")
    for _ in range(10):
        phone.until(f"{_NO_COMPUTER_IS_DUE} && {_OWN_MOVE}")
        if not table.get_attribute("data-turn"):
            break
        phone.later(SAME_TAP_MS).tap(
            tray.locator(".stage-cards button").first if "draw a" in tray.inner_text() else "Done"
        )
    summary = server.summary(phone.tap("End the game").key)
    phone.shows_totals(*(player["score"] for player in summary["players"]))
    assert {sent["seat"] for sent in server.entries(phone.key) if sent["kind"] == "stage"} == {0, 1, 2}
    assert (summary["warnings"], summary["not_counting"]) == ([], [])
