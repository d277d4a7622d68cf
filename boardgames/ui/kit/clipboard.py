"""The system clipboard."""

import pygame

from boardgames.games.errors import InputError


def copy(text: str) -> None:
    try:
        pygame.scrap.put_text(text.encode(errors="replace").decode().replace("\0", " "))
    except pygame.error as error:
        raise InputError(f"the clipboard would not take the text: {error}") from None


def paste() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):
        return ""
