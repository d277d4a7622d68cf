"""A game in progress: seats, history, the thinking thread, records, saves and review."""
