"""A group's pages. Those that the read-only link opens give away no playing key."""

from flask import Blueprint

from companion.web.groups import figures, files, managing, people, plays, tables, visit

routes = Blueprint("groups", __name__)
routes.before_request(visit.hand_over_the_visit)
for module in (plays, figures, people, files, managing, tables):
    routes.register_blueprint(module.routes)
