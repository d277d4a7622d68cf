"""Twelve Beads, tic-tac-toe and 2048 against a strong AI, with a lab that shows the search."""

__version__ = "1.0.0"
