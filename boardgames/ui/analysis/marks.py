"""How a verdict looks. Each error has a shape and a sign of its own, as well as a colour."""

from typing import Any

from pygame import Rect, Vector2
from pygame.typing import Point

from boardgames.coach.survey import ERRORS
from boardgames.coach.wording import MARKS
from boardgames.engines.base import Verdict
from boardgames.language import _
from boardgames.ui.board.view import ALERT, CHARCOAL, Arrow
from boardgames.ui.kit import shapes
from boardgames.ui.kit.canvas import Canvas
from boardgames.ui.kit.theme import SMALL, Colour, Theme

_TRIANGLE = ((0, -1.15), (1.15, 0.85), (-1.15, 0.85))
_DIAMOND = ((0, -1.35), (1.35, 0), (0, 1.35), (-1.35, 0))


def colour_of(theme: Theme, verdict: Verdict | None) -> Colour:
    return {Verdict.BLUNDER: theme.danger, Verdict.MISTAKE: theme.warning}.get(
        verdict or Verdict.BEST, theme.text
    )


def draw_shape(ui: Canvas, centre: Point, verdict: Verdict) -> None:
    """A ring for an inaccuracy, a triangle for a mistake and a diamond for a blunder."""
    colour, radius, centre = colour_of(ui.theme, verdict), ui.px(4), (round(centre[0]), round(centre[1]))
    if verdict is Verdict.INACCURACY:
        shapes.disc(ui.surface, ui.theme.background, centre, radius)
        shapes.disc(ui.surface, colour, centre, radius, ui.px(1.2))
    else:
        corners = _TRIANGLE if verdict is Verdict.MISTAKE else _DIAMOND
        shapes.polygon(ui.surface, colour, [Vector2(centre) + Vector2(c) * radius for c in corners])


def played_arrow(move: Any, verdict: Verdict | None) -> Arrow[Any]:
    # Translators: on the arrow of the move that was played.
    label = _("Played")
    if verdict in ERRORS:
        return Arrow(move, f"{label} {MARKS[verdict]}", ALERT)
    return Arrow(move, label, CHARCOAL)


def draw_card(ui: Canvas, rect: Rect, headline: str, words: str, colour: Colour | None = None) -> None:
    """A headline and a few sentences, in smaller type if they need it."""
    ui.box(rect, ui.theme.background)
    area = ui.inset(rect, 10, 6)
    ui.text(headline, ui.take_top(area, 24, 0), 15, colour, bold=True)
    fitting = (
        size for size in (14, SMALL, 12) if ui.paragraph_height(words, area.width, size) <= area.height
    )
    ui.paragraph(words, area, next(fitting, 11))
