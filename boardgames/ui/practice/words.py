"""What practice calls its goals, rule sets and themes."""

from typing import NamedTuple

from boardgames.language import N_
from boardgames.training.puzzles import Goal, Theme

GOALS = {
    (True, Goal.WIN): N_("White to play and win"),
    (False, Goal.WIN): N_("Black to play and win"),
    (True, Goal.DRAW): N_("White to play and draw"),
    (False, Goal.DRAW): N_("Black to play and draw"),
}
"""By whether White is to move, and the goal."""
RULES = {
    "traditional": N_("Traditional rules"),
    "compulsory": N_("Compulsory rules"),
    "single": N_("Single rules"),
}


class Named(NamedTuple):
    title: str
    meaning: str


THEMES = {
    Theme.CHAIN: Named(N_("Chains"), N_("Take several beads in one turn.")),
    Theme.SACRIFICE: Named(N_("Sacrifices"), N_("Give a bead up, and get more back.")),
    Theme.TRAP: Named(N_("Traps"), N_("Leave the other side no safe move.")),
    Theme.DEFENCE: Named(N_("Defence"), N_("Find the one way to save the game.")),
    Theme.ENDING: Named(N_("Endings"), N_("Seven beads or fewer are left.")),
}
