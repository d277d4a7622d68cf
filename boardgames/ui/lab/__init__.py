"""The Search Lab's scene. What it shows comes from boardgames.lab."""
