"""The tic-tac-toe engine."""
