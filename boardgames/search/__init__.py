"""Game-tree search over any Game, one algorithm to a file, written to be read beside a textbook."""
