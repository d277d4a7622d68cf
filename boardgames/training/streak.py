"""How many days running something daily has been done."""

from collections.abc import Callable
from datetime import date, timedelta


def days_in_a_row(was_done: Callable[[date], bool], today: date) -> int:
    """Today is not missed until tomorrow."""
    last, days = today if was_done(today) else today - timedelta(1), 0
    while was_done(last - timedelta(days)):
        days += 1
    return days
