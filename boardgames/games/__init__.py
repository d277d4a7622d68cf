"""The rules and notation of each game. States are immutable, and nothing here does I/O."""
