"""What a player may be called. The referee, the page, scripts and all texts go by this."""

import unicodedata

MAX_NAME = 16  # characters

# They print nothing, but shape Persian and Indic letters, and join emoji and flags.
_JOINERS = {
    "\N{ZERO WIDTH NON-JOINER}",
    "\N{ZERO WIDTH JOINER}",
    *map(chr, range(0xE0020, 0xE0080)),
}


def tidied(typed: str) -> str:
    """On one line, and with one spelling for what looks the same."""
    return " ".join(unicodedata.normalize("NFC", typed).split())


def may_be_in_a_name(character: str) -> bool:
    """Unassigned characters may be emoji that are newer than this Python."""
    return character.isprintable() or character in _JOINERS or _is_picture(character)


def says_something(name: str) -> bool:
    return any(character.isalnum() or _is_picture(character) for character in name)


def can_be_had(typed: str) -> bool:
    """An empty name can: it gives the seat its number back."""
    name = tidied(typed)
    fits = len(name) <= MAX_NAME and all(map(may_be_in_a_name, name))
    return not name or (fits and says_something(name))


def _is_picture(character: str) -> bool:
    return unicodedata.category(character) == "So" or "\U0001f300" <= character <= "\U0001faff"
