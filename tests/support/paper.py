"""A page as Chromium prints it."""

import pypdfium2

PAPERS = ("A4", "Letter")
_MM_PER_POINT = 25.4 / 72


def printed(page, paper):
    """Its sheets, with the print dialog's defaults."""
    return list(pypdfium2.PdfDocument(page.pdf(format=paper)))


def words_on(sheet):
    return " ".join(sheet.get_textpage().get_text_bounded().split())


def has_true_ruler(sheet):
    """Whether `ruler.html` came out 100 mm long. A browser shrinks every sheet if anything is too wide for one."""
    paths = (path.get_bounds() for path in sheet.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
    sizes = (((right - left) * _MM_PER_POINT, (top - bottom) * _MM_PER_POINT) for left, bottom, right, top in paths)
    return any(abs(width - 100) < 0.4 and 2 < height < 3 for width, height in sizes)
