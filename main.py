"""Starts boardgames: the window, or a command if one is given."""

import sys

from boardgames.cli import main

if __name__ == "__main__":
    sys.exit(main())
