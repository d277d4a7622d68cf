"""The 2048 engine."""
