"""Each phone in its own language, shown with a made-up one: longer words, in Greek letters."""

import re
import string
from html.parser import HTMLParser
from types import SimpleNamespace
from urllib.parse import unquote

import pytest
from babel.messages import Catalog

from companion import translations
from companion.core.entry import entry
from companion.translations import upkeep
from tests.screens.table import SCENES
from tests.support.languages import every_message
from tests.support.records import pad, row
from tests.support.server import ROOT
from tests.support.web import create, seated, sheets_in, tap

pytestmark = pytest.mark.slow

_GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title", "data-says", "data-words", "data-label", "data-hint"}
# The app's name, units, numerals, and the letters on the wrecks.
_THE_SAME_EVERYWHERE = r"Table Companion|\b(UTC|cm|[kMGT]B|II|III|TW|RE|TF|EC)\b|\S*(http|localhost|/host/|/[tg]/)\S*"


def made_up(text):
    return re.sub(r"(\{.*?\}|<.*?>)|[A-Za-z]+", lambda part: part[1] or part[0].translate(_LETTERS) + "ώ", text)


@pytest.fixture(scope="module", autouse=True)
def made_up_language(tmp_path_factory):
    file, catalogue = tmp_path_factory.mktemp("translations") / "el.po", Catalog("el")
    upkeep.update(catalogue, every_message())
    for message in catalogue:
        message.string = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
    upkeep.write(catalogue, file)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(translations, "files", lambda: {"el": file})
        yield


def abroad(client):
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "el-CY, en;q=0.8"
    return client


class _Words(HTMLParser):
    """What is seen or heard. Words for screen readers are neither if they lie within a picture."""

    def __init__(self, page):
        super().__init__()
        self.found, self._open = [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.found += [value for name, value in attrs if name in _ATTRIBUTES and value]
        if tag not in ("input", "img", "br", "meta", "link"):
            self._open.append(given)

    def handle_endtag(self, tag):
        del self._open[-1:]

    def handle_data(self, data):
        pictured = any("aria-hidden" in one or one.get("role") == "img" for one in self._open)
        unheard = pictured and self._open[-1].get("class") == "unseen"
        if not unheard and not any(one.get("name") == "language" or one.get("class") == "code" for one in self._open):
            self.found.append(data)


def english_on(page, users_words=frozenset()):
    texts = (re.sub(_THE_SAME_EVERYWHERE, "", text) for text in _Words(page).found)
    return {" ".join(text.split()) for text in texts if set(re.findall("[A-Za-z]{2,}", text)) - users_words}


def translated_for_programs(page):
    """The addresses, values and keys that hold a translation. What they do would depend on the phone's language."""
    found = re.findall(r"""\s(?:href|action|hx-get|hx-vals|value|name|data-tap|data-key)=("[^"]*"|'[^']*')""", page)
    return {text for text in map(unquote, found) if re.search(r"ώ|\\u03ce", text)}


def test_no_template_has_words_of_its_own():
    """Also in the branches that no scene reaches."""
    found = {}
    for file in (ROOT / "templates").rglob("*.html"):
        markup = re.sub(r"\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}", "", file.read_text(), flags=re.DOTALL)
        # Some macros write attributes or a part of one.
        found[file.name] = {text for text in english_on(markup) if not re.search("=|-$|^disabled$|^data-", text)}
    assert {name: texts for name, texts in found.items() if texts} == {}


_TYPED = ("name", "title", "plays_as", "team", "note", "categories", "expansions", "location", "role", "comments")


def _users_words(sent, typed=False):
    if isinstance(sent, dict):
        return {word for key, part in sent.items() for word in _users_words(part, key in _TYPED)}
    if isinstance(sent, list | tuple):
        return {word for part in sent for word in _users_words(part, typed)}
    return set(re.findall("[A-Za-z]{2,}", sent)) if typed and isinstance(sent, str) else set()


@pytest.mark.parametrize("name", SCENES)
def test_no_screen_bypasses_the_catalogue(app, sqlite_url, name):
    scene, client, users_words = SCENES[name], abroad(app.test_client()), {"Azul"}

    def request(method, path, body):
        users_words.update(_users_words(body))
        reply = client.open(path, method=method, json=body)
        return reply.status_code, reply.json

    server = SimpleNamespace(request=request, database=sqlite_url)
    server.create = lambda record: request("POST", "/api/tables", record)[1]["key"]
    base = scene.make(server)
    if scene.seated:
        tap(client, base.removeprefix("/t/"), op="sit", seat=0)
    addresses = [base + screen.split(" > ")[0] for screen in scene.screens]
    pages = {address: client.get(address, follow_redirects=True).text for address in dict.fromkeys(addresses)}
    # In place of the taps, which need a browser: some of what the first screen leads to.
    first = pages[addresses[0]]
    onward = {link.partition("?")[0]: link for link in sheets_in(first)}.values()
    for address in (*onward, *re.findall(r'href="(/g/\w+/plays/[^"]*)"', first)[:1]):
        pages.setdefault(address, client.get(address).text)
    # A long name may be cut short.
    users_words |= {word[:end] for word in users_words for end in range(2, len(word))}
    found = {text: address for address, page in pages.items() for text in english_on(page, users_words)}
    assert found == {}
    assert {text: address for address, page in pages.items() for text in translated_for_programs(page)} == {}


@pytest.mark.parametrize(
    ("wish", "tag"),
    [("el-CY, en;q=0.9", "el"), ("sv, EL;q=0.5", "el"), ("en-US, el", "en"), ("el;q=0", "en"), ("*", "en")],
)
def test_a_phone_gets_its_browser_s_language_and_only_its_words(client, wish, tag):
    page = client.get("/", headers={"Accept-Language": wish}).text
    assert (f'<html lang="{tag}"' in page, "/static/words/" in page) == (True, tag != "en")


def test_a_choice_outweighs_the_browser_and_leads_back_to_the_table_only(client):
    table = f"/t/{create(client, pad())}"
    assert client.post("/language", data={"language": "el", "then": table}).location == table
    assert '<html lang="el"' in client.get(table, headers={"Accept-Language": "en"}).text
    assert client.get("/app.webmanifest").json["lang"] == "el"
    assert client.post("/language", data={"language": "en", "then": "//elsewhere.test"}).location == "/"
    assert client.post("/language", data={"language": "sv"}).status_code == 400


def test_scripts_get_their_own_words_and_no_others(client):
    script = client.get("/static/words/el.js").text
    assert (made_up("Offline") in script, made_up("Start a table") in script) == (True, False)


def test_phones_at_one_table_hear_of_it_each_in_its_own(app, client):
    key = create(client, pad(row(1.5, 2, 3)))
    ann, bo = seated(app, key, 0), abroad(seated(app, key, 1))
    streams = [phone.get(f"/t/{key}/events") for phone in (ann, bo)]
    english, greek = (next(stream.response).decode() for stream in streams)
    for stream in streams:
        stream.close()
    assert [text in english for text in ("Menu", made_up("Menu"), ">1.5<")] == [True, False, True]
    assert [text in greek for text in ('\\"Menu', made_up("Menu"), ">1,5<")] == [False, True, True]
    # The build tells a page that was loaded in another language to load again.
    assert len({re.search('"build":"(.*?)"', event)[1] for event in (english, greek)}) == 2
    assert english_on(tap(bo, key, entry("points", 7, vp=1)).json["error"]) == set()


def test_sheets_that_are_held_in_another_language_are_sent_again(app, client):
    key = create(client, pad())
    ann = seated(app, key, 0)
    tags = [tag for tag, _ in ann.post(f"/t/{key}/held", json={}).json["fresh"].values()]
    assert set(ann.post(f"/t/{key}/held", json={"tags": tags}).json["kept"]) == {1}
    assert set(abroad(ann).post(f"/t/{key}/held", json={"tags": tags}).json["kept"]) == {0}


def test_what_programs_read_stays_english(app, client):
    key = create(client, pad(row(1.5, 2, 3), entry("finish")))
    for address in (f"/api/tables/{key}", f"/api/tables/{key}/record", f"/t/{key}/scores.csv", "/api/tables/none"):
        assert abroad(app.test_client()).get(address).text == client.get(address).text


def test_users_text_in_a_sentence_stays_text(app):
    template = app.jinja_env.from_string("""{{ _('<b>"{names:or}"</b> {mark}', names=names, mark=icon("x")) }}""")
    assert template.render(names=["<i>", "{a}"]).startswith("<b>&#34;&lt;i&gt; or {a}&#34;</b> <svg")
