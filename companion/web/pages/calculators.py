"""A game's calculators."""

from flask import Blueprint, abort, render_template, request

from companion.core.setup_form import number
from companion.web.context import game_or_404

routes = Blueprint("calculators", __name__)


@routes.get("/calculate/<game_id>/<name>")
def calculate(game_id: str, name: str) -> str:
    game = game_or_404(game_id)
    calculator = game.calculators.get(name) or abort(404)
    answers = {one.id: number(request.args, one.id, one.label, 0, one.high, 0) for one in calculator.questions}
    parts = calculator.parts(answers)
    return render_template("calculator.html", game=game, calculator=calculator, answers=answers, parts=parts)
