"""The players: tuned, compiled engines for each game, and the five levels."""
