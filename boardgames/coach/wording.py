"""Verdicts in words."""

from boardgames.coach.survey import ERRORS
from boardgames.engines.base import Proof, Verdict
from boardgames.language import N_, _

MARKS = dict(zip(ERRORS, ("?!", "?", "??"), strict=True))
_RESULT_CHANGES = {
    (Proof.WIN, Proof.DRAW): N_("It turns a win into a draw."),
    (Proof.WIN, Proof.LOSS): N_("It turns a win into a loss."),
    (Proof.DRAW, Proof.LOSS): N_("It turns a draw into a loss."),
    (Proof.DRAW, Proof.DRAW): N_("The game is still a draw, but a harder one to hold."),
}
_HEADLINES = {
    # Translators: in these headlines {move} is a move's name, such as "c2-c3", "Square 5" or "Sliding up".
    Verdict.BEST: N_("{move} is best"),
    Verdict.GOOD: N_("{move} is a good move"),
    Verdict.INACCURACY: N_("{move} is an inaccuracy"),
    Verdict.MISTAKE: N_("{move} is a mistake"),
    Verdict.BLUNDER: N_("{move} is a blunder"),
}
_RESULTS = {
    Proof.WIN: N_("{move} wins"),
    Proof.DRAW: N_("{move} holds the draw"),
    Proof.LOSS: N_("{move} cannot save the game"),
}


def result_change(before: Proof | None, after: Proof | None) -> str:
    """What an error does to a proven result, if anything."""
    return _(_RESULT_CHANGES.get((before, after), "")) if before and after else ""


def headline(move: str, verdict: Verdict, result: Proof | None = None) -> str:
    """`move` is as `Explainer.name` gives it. A known result says more of a sound move than praise would."""
    return _(_RESULTS[result] if result and verdict not in ERRORS else _HEADLINES[verdict], move=move)


def sentences(*parts: str) -> str:
    """Joins whole sentences, each of which has its own full stop."""
    return " ".join(filter(None, parts))
