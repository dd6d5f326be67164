"""The menu as it is shown: a title and some lines."""

from dataclasses import dataclass
from enum import StrEnum, auto

from schnapp_table.rules.cards import Card


class Item(StrEnum):
    """A line or a title. The comment says what else the `Line` holds."""

    MENU = auto()  # title
    BACK = auto()  # to the game
    UNDO = auto()  # an Undone, with `seat` for a step that one seat made
    WHOSE_TURN = auto()
    DEAL_AGAIN = auto()
    SCORE_NOW = auto()
    SCORE_AGAIN = auto()
    WHO_PAYS = auto()
    PAYS = auto()  # seat, and a bool: whether it is ticked
    DONE = auto()
    PLAYERS = auto()
    JOIN = auto()
    LEAVE = auto()  # as the title of the question, with `seat`
    SIT_OUT = auto()
    MOVE_SEAT = auto()
    MOVE_TO = auto()  # title, with `seat`
    CORRECT_STAKES = auto()
    STAKES_OF = auto()  # title, with `seat`
    NUMBER = auto()  # int
    NEW_GAME = auto()
    NEW_EVENING = auto()
    SETTINGS = auto()
    HOUSE_RULES = auto()
    STAKES = auto()  # int
    ANTE = auto()  # int
    FIRST_LAP_KNOCK = auto()  # bool
    PAIRS = auto()  # the option's value, as for the next four
    FEUER = auto()
    TIES = auto()
    GAME = auto()
    SUITS = auto()
    HOLD = auto()  # seconds, or 0 for off
    LANGUAGE = auto()  # "en" or "de"
    SOUND = auto()  # bool
    VOICE = auto()  # "off", "important" or "all"
    SET_UP = auto()
    GUIDED_ROUND = auto()  # bool
    DECK = auto()
    REPLACE_CARD = auto()
    ENROL = auto()
    STOP_ENROLLING = auto()
    PHONES = auto()
    PAIR_PHONE = auto()
    FORGET_PHONES = auto()
    SELF_TEST = auto()
    POWER_OFF = auto()
    SEAT = auto()  # with `seat`
    SUIT = auto()  # a Card of that suit
    RANK = auto()  # a Card
    CANCEL = auto()  # up one level
    NO = auto()
    YES = auto()


class Undone(StrEnum):
    """What an undo takes back. The values are those of the `undo` event."""

    SWAP = "swap"
    PUSH = "push"
    KNOCK = "knock"
    NEW_PILE = "new-pile"
    VERDICT = "verdict"
    BEGIN_DEAL = "begin-deal"
    TURN_UP = "turn-up"
    DEAL_AGAIN = "deal-again"
    LEAVE = "leave"
    END_OF_ROUND = "end-of-round"
    TURN = "turn"
    JOIN = "join"
    SIT_OUT = "sit-out"
    MOVE_SEAT = "move-seat"
    STAKES = "stakes"


@dataclass(frozen=True)
class Line:
    item: Item
    value: Undone | Card | bool | int | float | str | None = None
    seat: int | None = None
