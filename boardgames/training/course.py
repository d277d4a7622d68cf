"""The course that follows the rules lesson. Every position is within the shipped tables, which prove it."""

from dataclasses import dataclass

from boardgames.games.beads import Beads
from boardgames.language import N_
from boardgames.training.attempt import Attempt, EndingAttempt, LineAttempt
from boardgames.training.puzzles import Goal


@dataclass(frozen=True)
class Exercise:
    """The person has White. The words are English, and are translated when they are shown."""

    name: str
    """Progress is stored under it."""
    chapter: str
    heading: str
    task: str
    moral: str
    position: str
    solution: str = ""
    """The moves of both sides. An ending has none, since it is played out."""
    goal: Goal = Goal.WIN
    rules: str = "traditional"

    def attempt(self) -> Attempt:
        game = Beads(self.rules)
        start = game.parse_position(self.position)
        if self.solution:
            return LineAttempt(game, start, self.goal, self.solution.split())
        return EndingAttempt(game, start, self.goal)


# Translators: the course's chapters. A shot is a short forced line that wins a bead.
_SHOTS, _SACRIFICES, _POINTS, _ENDINGS = N_("Shots"), N_("Sacrifices"), N_("The strong points"), N_("Endings")

EXERCISES = (
    Exercise(
        "fork",
        _SHOTS,
        N_("The fork"),
        N_(
            "A shot is a short forced line that wins a bead. Step between two beads, so that you attack both."
        ),
        N_("Only one could run. Two beads in a line, with a gap between them, invite a fork."),
        "...../...../.b.b./..w../.w.w. w",
        "c2-c3 b3-a3 c3xe3",
    ),
    Exercise(
        "no_escape",
        _SHOTS,
        N_("No escape"),
        N_("Attack the bead on b3 from the edge, so that wherever it runs, it can still be jumped."),
        N_(
            "Running was no use: a3 covered b2 and b4, and c2 covered c3. "
            "Count the ways out before you attack."
        ),
        "b..../...b./.b.../.ww../.w.w. w",
        "b2-a3 d4-c5 a3xc3",
    ),
    Exercise(
        "zugzwang",
        _SHOTS,
        N_("No safe move"),
        N_("Nobody may pass. Find the quiet move after which every move of Black's loses a bead."),
        N_("You threatened nothing, but Black had to move. This is called zugzwang."),
        "..bb./....w/...../...../w.w.. w",
        "e4-e5 d5-d4 e5xc3",
    ),
    Exercise(
        "bigger_threat",
        _SACRIFICES,
        N_("Let one go"),
        N_("Black attacks two of your beads, and you cannot save both. Save one with a threat of your own."),
        N_("One bead for two. When you must lose a bead, look for a chain in return."),
        "...../.w.bb/..b../...w./.ww.. w",
        "b4-c5 c3xe1 c5xe3xe5",
    ),
    Exercise(
        "one_for_two",
        _SACRIFICES,
        N_("One for two"),
        N_("Under compulsory rules a gift cannot be refused. Give a bead, to draw Black into a chain."),
        N_("The capture put Black's bead just where you wanted it."),
        "...../...b./...../.w.b./w.... w",
        "b2-c2 d2xb2 a1xc3xe5",
        rules="compulsory",
    ),
    Exercise(
        "two_for_three",
        _SACRIFICES,
        N_("Two for three"),
        N_("Black must take whatever you offer. Lead the bead on e2 across the board to a2."),
        N_("Work backwards: first see the chain, and then bring a bead to the point where it starts."),
        ".b.../b..../..w../....b/ww... w",
        "c3-d2 e2xc2 b1-b2 c2xa2 a1xa3xa5xc5",
        rules="compulsory",
    ),
    Exercise(
        "centre",
        _POINTS,
        N_("Eight lines"),
        N_("Points with diagonals are strong, and the rest are weak. Take the strongest, and use its lines."),
        N_(
            "Eight lines meet at c3, b2, d2, b4 and d4, and at most four at a weak point. "
            "Only from c3 can a bead jump along all eight."
        ),
        "...../.b.../...../.w.b./ww... w",
        "b2-c3 d2-d1 c3xa5",
    ),
    Exercise(
        "weak_point",
        _POINTS,
        N_("A weak point"),
        N_("Black's last bead stands on a weak point, with no diagonal to run along. Catch it."),
        N_("Two beads can trap a lone one only while it stands on a weak point."),
        "...../...../...b./.w..w/..... w",
    ),
    Exercise(
        "lone_bead",
        _POINTS,
        N_("One against two"),
        N_("Now the lone bead is yours. Make for the strong points, and look before each step."),
        N_("Under these rules one bead holds against two, with a little care."),
        "...../....b/bw.../...../..... w",
        goal=Goal.DRAW,
    ),
    Exercise(
        "corner",
        _ENDINGS,
        N_("Three against one"),
        N_("Nobody can be jumped in a corner, but Black must move. Take away the safe points one by one."),
        N_("The corner is no shelter for a last bead, because it has to come out."),
        "b..../...../w.w.w/...../..... w",
    ),
    Exercise(
        "hunt",
        _ENDINGS,
        N_("The whole hunt"),
        N_("Three beads beat one. Hold the strong points, close in step by step, and give no bead away."),
        N_(
            "You needed all three, since two against one is a draw. "
            "So think before you swap beads in an ending."
        ),
        "....b/...../..w../..w.w/..... w",
    ),
    Exercise(
        "two_against_three",
        _ENDINGS,
        N_("Two against three"),
        N_("You are a bead down, but not lost. Keep both beads, or give one only for one of Black's."),
        N_("A lead of one bead is seldom enough when so few are left. Play on!"),
        "b..../...../b...b/..w../....w w",
        goal=Goal.DRAW,
    ),
    Exercise(
        "last_gift",
        _ENDINGS,
        N_("Two against one"),
        N_("Under compulsory rules two beads do beat one. Offer one of them, where the other can take back."),
        N_("When capturing is compulsory, a lead of one bead wins this ending."),
        "...../....b/..w../....w/..... w",
        rules="compulsory",
    ),
)
