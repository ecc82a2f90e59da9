"""Reading a page's forms as a browser would send them."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._fields, self._within = {}, {}, None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self._fields = self.forms.setdefault(has.get("action"), {})
        elif tag == "input" and "name" in has and (has.get("type") not in ("checkbox", "radio") or "checked" in has):
            self._fields.setdefault(has["name"], []).append(has.get("value", "on" if "checked" in has else ""))
        elif tag in ("textarea", "select"):
            self._within = tag, self._fields.setdefault(has["name"], [])
            self._within[1].append("")
        elif tag == "option" and self._within and "selected" in has:
            self._within[1][-1] = has["value"]

    def handle_data(self, data):
        if self._within and self._within[0] == "textarea":
            self._within[1][-1] += data.replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self._within = None


def forms_in(page):
    """By its action, each form's fields with their lists of values."""
    parser = _Forms()
    parser.feed(page)
    return parser.forms
