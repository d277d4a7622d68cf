"""A view of each game's board: it draws a position, animates a move, and turns input into moves."""
