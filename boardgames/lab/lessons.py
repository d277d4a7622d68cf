"""The built-in lessons, in the order of a lecture."""

from dataclasses import dataclass

from boardgames.games.base import AnyGame
from boardgames.games.catalog import make_game
from boardgames.games.tree import TreeGame
from boardgames.lab.problem import Problem


@dataclass(frozen=True)
class Lesson:
    title: str
    game: str
    position: str
    algorithm: str
    text: str
    depth: int | None = None
    table: bool = False

    def problem(self) -> Problem:
        game: AnyGame = TreeGame() if self.game == TreeGame.name else make_game(self.game)
        return Problem(game, game.parse_position(self.position), self.algorithm, self.depth, table=self.table)


LESSONS = (
    Lesson(
        "Two levels",
        "tree",
        "[[-10, 5], [20, -5]]",
        "minimax",
        "MAX moves, then MIN answers. The 20 is tempting, but MIN would never allow it, so a move is worth "
        "only its worst reply. MAX takes the better of −10 and −5.",
    ),
    Lesson(
        "Three by three",
        "tree",
        "[[3, 12, 8], [2, 4, 6], [14, 5, 2]]",
        "alphabeta",
        "The first move promises MAX a 3. Once the second shows a 2, nothing else under it can matter, and "
        "two leaves are never read. The third hides its 2 until last, so nothing is saved there.",
    ),
    Lesson(
        "Best move order",
        "tree",
        "[[[14, 13], [16, 15]], [[10, 9], [12, 11]], [[6, 5], [8, 7]]]",
        "alphabeta",
        "Each player's best move comes first, so one reply refutes every other move. Alpha-beta reads 7 of "
        "12 leaves. In a large tree it reads about the square root of them, and so can look twice as deep.",
    ),
    Lesson(
        "Worst move order",
        "tree",
        "[[[7, 8], [5, 6]], [[11, 12], [9, 10]], [[15, 16], [13, 14]]]",
        "alphabeta",
        "The same tree in a mirror. Every move is better than the last, so alpha-beta reads all 12 leaves, "
        "just as minimax would. Turn on move ordering to win the cuts back.",
    ),
    Lesson(
        "A sure 5 or a die",
        "tree",
        "max(A: 5, B: chance(1/3: 10, 1/3: 0, 1/3: 6))",
        "expectimax",
        "A die is no enemy: it does not pick the 0. A chance node is worth the average of its outcomes, "
        "here exactly 16/3, which beats the sure 5 by a third.",
    ),
    Lesson(
        "Pruning under chance",
        "tree",
        "max(A: chance(8, 10, 6), B: chance(0, 9, 10), C: chance(9, 1, 7))",
        "star1",
        "No leaf here is above 10. A averages 8. After B's first outcome, even two tens would bring it only "
        "to 20/3, so Star1 skips them and still finds the exact value of the root.",
    ),
    Lesson(
        "One cut-off in five leaves",
        "tictactoe",
        "XOX/OX./..O x",
        "alphabeta",
        "X is MAX, and a win is worth +1. Square 7 wins, so alpha-beta asks of square 8 only whether it "
        "could be better. It learns “at most +1”; minimax reads one more leaf and finds that it is 0.",
    ),
    Lesson(
        "Three ways to win",
        "tictactoe",
        "XOX/.X./O.. x",
        "minimax",
        "Squares 4, 6 and 9 are all worth +1, and the textbook search takes the first. The playing engine "
        "also counts the moves, and takes 9, which wins at once. This position cannot arise in play.",
    ),
    Lesson(
        "The whole game",
        "tictactoe",
        ".../.../... x",
        "alphabeta",
        "Tic-tac-toe is a draw. Minimax visits 549,946 nodes to prove it, and alpha-beta 18,297. There are "
        "only 5,478 different positions: open Compare to see what the transposition table makes of that.",
    ),
    Lesson(
        "Two roads, one position",
        "tictactoe",
        ".X./.XO/X.O o",
        "minimax",
        "Different orders of the same moves lead to the same board. The transposition table remembers each "
        "answer, so nothing under a node marked “seen” is searched. The deeper the tree, the more it saves.",
        table=True,
    ),
    Lesson(
        "Deeper and deeper",
        "tree",
        "max(A: [[9, 8], [1, 2]], B: [[4, 5], [6, 3]])",
        "deepening",
        "Each pass looks one move further, and guesses the rest by the average of what lies below. A looks "
        "best until MIN's reply comes into view. If time ran out, the last whole pass would give the move.",
    ),
    Lesson(
        "Learning from random games",
        "tictactoe",
        "XOX/OX./..O x",
        "mcts",
        "Monte Carlo search needs no evaluation. It plays games at random, keeps each node's visits and mean "
        "result, and returns more and more often to the moves that do well.",
    ),
    Lesson(
        "A bead for a bead",
        "beads",
        "wb.../ww.../b..../b..../..... w",
        "alphabeta",
        "The value is White's lead in beads. At depth 1 the capture a5xc5 looks free; at depth 2 the search "
        "sees Black strike back. Change the depth to move this horizon.",
        depth=2,
    ),
    Lesson(
        "The next tile",
        "2048",
        "8,4,32,32/2,32,16,4/8,4,32,8/16,32,2,4",
        "expectimax",
        "After each slide a 2 or a 4 appears by chance, so 2048 is an expectimax tree. Depth counts slides. "
        "The value is the points scored, with 4 more for each empty cell.",
        depth=2,
    ),
)
