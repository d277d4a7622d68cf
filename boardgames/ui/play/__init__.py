"""The scene that every game is played in, and its side panel."""
