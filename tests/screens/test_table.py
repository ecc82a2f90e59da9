"""The table of screens names every page and every sheet, so that a new one cannot go unchecked."""

from urllib.parse import urlsplit

from companion.games import GAMES
from companion.web.sheets import common
from tests.screens.table import SCENES

# They answer with a file, a part of another page or a redirection.
NO_SCREENS = {"static", "service_worker", "qr", "record", "scores", "events", "group_file", "plays_file", "tonight"}
NO_SCREENS |= {"sequel", "robots", "backup", "words", "manifest"}
# Their addresses hold an id, so the scene "group" taps its way to them.
TAPPED = {"groups.plays.play", "groups.plays.share", "groups.people.person"}


def paths(scene):
    return [scene.pattern + urlsplit(screen.split(" > ")[0]).path for screen in scene.screens]


def sheets_of(scenes):
    return {path.split("/sheet/")[1] for scene in scenes for path in paths(scene) if "/sheet/" in path}


def test_every_page_is_listed(app):
    routes = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    pages = {route for route in routes if not route.startswith("api.") and route.split(".")[-1] not in NO_SCREENS}
    router = app.url_map.bind("localhost")
    listed = {router.match(path)[0] for scene in SCENES.values() for path in paths(scene) if router.test(path)}
    assert pages - listed == TAPPED


def test_every_game_s_pages_are_listed():
    wanted = {f"/{page}/{game}" for game in GAMES for page in ("new", "rules")}
    wanted |= {f"/calculate/{game.id}/{name}" for game in GAMES.values() for name in game.calculators}
    assert wanted - {path for scene in SCENES.values() for path in paths(scene)} == set()


def test_every_sheet_is_listed_and_none_that_is_gone():
    shared = {*common.SHEETS, "points", "moves"}
    assert shared - sheets_of(SCENES.values()) == set()
    for game in GAMES.values():
        assert sheets_of(scene for scene in SCENES.values() if scene.game == game.id) - shared == set(game.sheets)
