"""Between groups and tables. A table's key does not open its group."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.core.messages import in_english
from companion.core.names import name_key
from companion.groups import onward, table_plays, text
from companion.tables import sequels
from companion.web.context import PLAY, WATCH, groups_of, phone, play_url, tables_of
from companion.web.groups.sharing import share_page
from companion.web.groups.visit import TO_KEEP, Visit, group_url
from companion.web.http import invitation, rates
from companion.web.pages.setup import setup_page

routes = Blueprint("tables", __name__)

_MOST_OFFERED, _MOST_SUGGESTED = 8, 300


@routes.get(f"{TO_KEEP}/start")
def start(at: Visit) -> str:
    games = tables_of().games.values()
    if title := text.one_line(request.args.get("title", "")):
        # It may be typed in the phone's language.
        title = next((in_english(game.title) for game in games if name_key(str(game.title)) == name_key(title)), title)
        game, values = onward.setup_fields_for(groups_of(), at.group, title[: text.MAX_LABEL])
        playing = next((play.seats for play in at.tonight), ())
        names = [seat.name for seat in playing if at.ledger.people.is_shown(seat.person)]
        if len(names) <= game.setup_form.most_players:
            values = values | {f"players.{row}.name": name for row, name in enumerate(names)}
        sheet = {"options.score_sheet": "on"} if "sheet" in request.args else {}
        return setup_page(game, values | sheet | {"group": at.key})
    own = {name_key(in_english(game.title)): game for game in games if not game.setup_form.scores_any}
    titles = {game: play.title for game, play in at.ledger.games.items()}
    offered = dict(list(titles.items())[:_MOST_OFFERED])
    # In English, as titles are stored: the links hold them, and the page translates what it shows.
    offered |= {name: in_english(game.title) for name, game in own.items()}
    return at.show("start", offered=offered, own=own, titles=list(titles.values())[:_MOST_SUGGESTED])


@routes.route(f"/{PLAY}/<key>/group", methods=["GET", "POST"])
def group_of(key: str) -> ResponseReturnValue:
    groups, table = groups_of(), tables_of().open_as_stored(key)
    mine = {group.id: group for group in groups.known_to(phone())}
    if request.method == "POST":
        if "name" in request.form:
            invitation.require()
            rates.count_creation()
        group = groups.create(request.form["name"]) if "name" in request.form else mine.get(request.form["group"])
        if not group:
            abort(404)
        return redirect(group_url(group, "plays.play", play_id=table_plays.add_table(groups, group, table)), 303)
    if (home := table_plays.home_of(groups, table)) and home.group.id in mine:
        return redirect(group_url(home.group, "plays.play", play_id=home.row.id))
    return render_template("groups/of_a_table.html", table=table, home=home and home.group.name, groups=mine.values())


@routes.get(f"/{PLAY}/<key>/next")
def sequel(key: str) -> ResponseReturnValue:
    groups, tables = groups_of(), tables_of()
    table = tables.open_as_stored(key)
    offer = sequels.offer_at(table, tables.clock()) or abort(404)
    following = tables.open_as_stored(offer.key)
    if not onward.may_follow(groups, offer, following, phone()):
        watching = url_for("pages.play", access=WATCH, key=following.watch_key)
        return redirect(watching) if offer.everyone and "screen" in request.args else abort(404)
    if "screen" in request.args:
        return redirect(url_for("pages.screen", key=following.key))
    onward.move_on(groups, table, following, phone())
    return redirect(play_url(following.key))


@routes.get(f"/{PLAY}/<key>/share")
def share(key: str) -> ResponseReturnValue:
    table = tables_of().open(key)
    if not table.state.finished:
        return redirect(play_url(key))
    return share_page(table_plays.as_play(groups_of(), table), play_url(key), table)
