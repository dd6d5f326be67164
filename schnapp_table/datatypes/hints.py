"""What the table asks of the players."""

from dataclasses import dataclass
from enum import StrEnum, auto

from schnapp_table.rules.cards import Card


class Ask(StrEnum):
    """The comment lists the fields of `Hint` that are filled, and what has happened."""

    # Questions. A press answers yes; unanswered, they lapse.
    KNOCK_OUT_OF_TURN = auto()  # seat: "knock? Press again"
    PUSH_OUT_OF_TURN = auto()  # seat: the same in the last lap
    JOIN_LATE = auto()  # seat: "join? Press again"
    ROUND_OVER = auto()  # the pile was gathered and nobody knocked: "Press to score it"
    SCORE_THESE = auto()  # hands shown after the gathering may be the next deal: "Press to score"
    SECOND_PRESS = auto()  # seat: the press for those hands may have been meant for the next round
    DEALT_SCHOEPFUNG = auto()  # seat: was the dealer dealt the one it shows? Press yes, hold no
    OTHER_GAME = auto()  # game: its cards are being dealt: "Press to play it"
    END_THIS_GAME = auto()  # game: and this one has rounds: "Press again"

    # The deal
    OTHER_DECK = auto()  # game, part: one of its cards has been laid there
    NAMED_STRAY = auto()  # game, part, card: the same, where that cannot be anybody's card
    CLEAR_CENTRE = auto()  # the last round's cards still lie there
    LAY_PILE = auto()  # the centre needs exactly three cards, one in each slot
    UNKNOWN_TAG = auto()  # part: a tag there may be a card that was never enrolled
    ROUND_VOID = auto()  # the next pile was laid before the last round had its verdict

    # Play
    PUT_BACK = auto()  # card: it belongs in the centre
    LAY_A_CARD = auto()  # seat: has taken a centre card, and has not laid one yet
    ONE_OR_THREE = auto()  # seat, card: two were swapped; swap the third, or put this one back
    TAKE_BACK = auto()  # seat, slot: that seat's card does not belong there
    TAKE_AWAY = auto()  # slot: a card there belongs to the stock
    REPLACE = auto()  # card: it is left from the old pile
    OLD_PILE = auto()  # three new cards lie on what is left of it
    SPREAD = auto()  # slot: it holds several cards while another slot is empty
    NUDGE = auto()  # slot: its card keeps dropping out
    NO_KNOCK_YET = auto()  # the house rules allow none in the first lap
    STRAY_CARD = auto()  # seat: a card rests on its pad that it does not hold

    # The end of a round
    KNOCK_NEEDED = auto()  # seat: hands lie open, and nobody has pressed to knock
    LAST_PLAYER_PRESS = auto()  # seat: hands lie open, and the last player has not moved
    LAY_SINGLY = auto()  # seat: it is to show, and its pad hears nothing new
    TOO_LATE = auto()  # the pile has changed after the end
    CROWDED = auto()  # part: a seat is to show, and that reader can hear no more cards

    # People
    OTHER_NAME = auto()  # seat: the name that was sent is too long, or says nothing

    # Enrolment
    ONE_TAG_ONLY = auto()
    MAKE_ROOM = auto()  # what lies in the centre came too early, or is piling up
    TAG_IN_USE = auto()  # card: the tag is this card's already
    NOT_A_STICKER = auto()  # a phone or the like, whose UID changes
    LIST_MISFITS = auto()  # the imported list has another tag for the card that was asked for


@dataclass(frozen=True)
class Hint:
    ask: Ask
    seat: int | None = None
    card: Card | None = (
        None  # only ever one that has lain face up in the centre, or is no part of play
    )
    slot: int | None = None  # 1 to 3
    part: str | None = None  # a reader's name
    game: str | None = None
