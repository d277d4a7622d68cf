"""A round robin: `plan` lists the games, `fixtures` plays them, `journal` keeps them, `standings` sums up."""
