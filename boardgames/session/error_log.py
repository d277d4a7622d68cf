"""Writes unexpected errors to a file that a player can send in."""

import logging
import platform
from contextlib import closing
from logging.handlers import RotatingFileHandler

from boardgames import __version__
from boardgames.language import _
from boardgames.paths import user_folder
from boardgames.storage import cause_of


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        raise  # the caller tells the player, where logging would only print it


def log_error(error: BaseException) -> str:
    """Returns a sentence that says where the details went."""
    path = user_folder() / "errors.log"
    heading = f"%(asctime)s  boardgames {__version__}  {platform.platform()}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(
            _Log(path, maxBytes=1_000_000, backupCount=1, encoding="utf-8", errors="replace")
        ) as log:
            log.setFormatter(logging.Formatter(heading))
            log.emit(logging.makeLogRecord({"exc_info": (type(error), error, error.__traceback__)}))
    except OSError as failure:
        return _("The details could not be written to {path}: {cause}.", path=path, cause=cause_of(failure))
    return _("The details are in {path}", path=path)
