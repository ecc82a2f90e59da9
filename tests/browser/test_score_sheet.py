"""The result's table of figures."""

from tests.support.records import finished, gaia_begun

_GAP = """cells => {
    const [left, right] = cells.map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        return range.getBoundingClientRect();
    });
    return right.left - left.right;
}"""


def test_the_remarks_under_two_figures_do_not_run_together(new_phone, server):
    phone = new_phone(locale="de").open(f"/t/{server.create(finished(gaia_begun()))}")
    remarks = phone.page.locator("#score-sheet tr", has_text="neutral").last.locator("td small")
    for width in range(360, 431, 10):
        phone.page.set_viewport_size({"width": width, "height": 664})
        assert remarks.evaluate_all(_GAP) >= 10, width
