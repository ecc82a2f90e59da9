"""A group's pages. Those that the read-only link opens give away no playing key."""

from flask import Blueprint

from companion.web.groups import figures, files, managing, people, plays, tables

routes = Blueprint("groups", __name__)
for module in (plays, figures, people, files, managing, tables):
    routes.register_blueprint(module.routes)
