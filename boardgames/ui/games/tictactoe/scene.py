"""The tic-tac-toe scene."""

from boardgames.games.tictactoe import TicTacToeState
from boardgames.language import N_, _
from boardgames.ui.games.tictactoe.board import TicTacToeBoard
from boardgames.ui.kit.keys import Shortcut
from boardgames.ui.play.rules import Rule
from boardgames.ui.play.scene import GameScene


class TicTacToeScene(GameScene[TicTacToeState, int]):
    board_kind = TicTacToeBoard
    board: TicTacToeBoard
    tagline = N_("Three in a row. Small enough for the AI to see to the very end.")
    showcase = "XO./.X./O.. x"
    level_ratings = (800, 950, 1055, 1140, 1285)
    illustrated_rules = (
        Rule(
            N_("Take turns"),
            N_("X starts. On your turn, put your mark in any empty square."),
            ".../.X./... o",
            "1",
        ),
        Rule(
            N_("Three in a row"), N_("The first to fill a row, a column or a diagonal wins."), "XO./.X./O.X o"
        ),
        Rule(
            N_("Block"),
            N_("When the other side has two in a line, take the third square."),
            "XX./.O./... o",
            "3",
        ),
        Rule(
            N_("A full board"),
            N_("If the squares run out and nobody has a line, it is a draw."),
            "XOX/XOO/OXX o",
        ),
    )

    def prompt(self) -> str:
        return _("Click an empty square, or press its number.")

    def shortcuts(self) -> list[Shortcut]:
        cursor = Shortcut("up down enter", _("Show and use the board cursor"))
        return [Shortcut("1 9", _("Play a square, 1 to 9")), cursor, *super().shortcuts()]
