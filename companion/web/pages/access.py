"""The pages for deleting a table or a group, bringing it back, and replacing its links."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups import access as use_cases
from companion.groups.table_plays import home_of
from companion.web.context import PLAY, groups_of, phone, play_url, tables_of
from companion.web.groups.visit import TO_KEEP, Visit, group_url

routes = Blueprint("access", __name__)


def _home(deleted: bool) -> ResponseReturnValue:
    return redirect(url_for("home.home", undo=1 if deleted else None), 303)


@routes.route(f"/{PLAY}/<key>/delete", methods=["GET", "POST"])
def delete_table(key: str) -> ResponseReturnValue:
    tables = tables_of()
    table = tables.open_as_stored(key)
    if request.method != "POST":
        return render_template("delete.html", table=table, home=home_of(groups_of(), table))
    if everyone := request.form.get("for") == "everyone":
        tables.note_visit(phone(), table)  # so that this phone's home page can bring it back
        use_cases.delete_table(tables, table)
    else:
        tables.forget_visit(phone(), table)
    return _home(everyone)


@routes.post(f"/{PLAY}/<key>/restore")
def restore_table(key: str) -> ResponseReturnValue:
    return redirect(play_url(use_cases.restore_table(tables_of(), key).key), 303)


@routes.route(f"/{PLAY}/<key>/links", methods=["GET", "POST"])
def table_links(key: str) -> ResponseReturnValue:
    table = tables_of().open_as_stored(key)
    if request.method != "POST":
        return render_template("links.html", table=table, home=home_of(groups_of(), table), back=play_url(key))
    tables_of().note_visit(phone(), table)  # so that it finds the new link even if the answer is lost
    return redirect(play_url(use_cases.replace_table_links(tables_of(), table, phone())), 303)


@routes.route(f"{TO_KEEP}/delete", methods=["GET", "POST"])
def delete_group(access: str, key: str) -> ResponseReturnValue:
    at = Visit(access, key)
    if request.method != "POST":
        return at.show("delete")
    if everyone := request.form.get("for") == "everyone":
        use_cases.delete_group(groups_of(), at.group)
    else:
        groups_of().forget_visit(phone(), at.group)
    return _home(everyone)


@routes.post(f"{TO_KEEP}/restore")
def restore_group(access: str, key: str) -> ResponseReturnValue:
    return redirect(group_url(use_cases.restore_group(groups_of(), key)), 303)


@routes.route(f"{TO_KEEP}/links", methods=["GET", "POST"])
def group_links(access: str, key: str) -> ResponseReturnValue:
    at = Visit(access, key)
    if request.method != "POST":
        return render_template("links.html", group=at.group, back=at.url("managing.invite"))
    return redirect(group_url(use_cases.replace_group_links(groups_of(), at.group, phone()), "managing.invite"), 303)
