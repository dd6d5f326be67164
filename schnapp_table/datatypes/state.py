"""All that the table may show. Nothing in here tells of a hidden card, so no presenter can leak."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.menus import Line
from schnapp_table.datatypes.options import CHOICES, Options, Value
from schnapp_table.datatypes.troubles import Trouble
from schnapp_table.rules.card_game import CardGame
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAME_OF_CARD, GAMES, game_of
from schnapp_table.rules.house_rules import HouseRules
from schnapp_table.rules.verdict import Verdict


class Stage(StrEnum):
    """Where the game stands, as the players see it."""

    LOBBY = auto()
    GATHER = auto()  # between rounds, with the last verdict still up
    DEAL = auto()
    PLAY = auto()
    SHOWDOWN = auto()  # the round is over, and the table needs to see some hands
    WON = auto()


IN_ROUND = (Stage.DEAL, Stage.PLAY, Stage.SHOWDOWN)


@dataclass(frozen=True)
class Player:
    seat: int
    stakes: int  # 0: swimming
    out: bool = False
    sitting_out: bool = False
    unsure: bool = False  # the table will ask this seat to show
    cards_read: int = 0  # so far, in the deal and at the showdown
    person: int = 0  # their number, by which a verdict knows them at whatever seat


@dataclass(frozen=True)
class PublicGame:
    stage: Stage = Stage.LOBBY
    players: tuple[Player, ...] = ()  # all who joined
    pot: int = 0
    round: int = 1
    dealer: int = 0
    # In the deal as many as lie there, in play three, by slot. None: face down for all that the
    # table knows, or on a slot that it cannot see.
    pile: tuple[Card | None, ...] = ()
    turn: int | None = None  # None: nobody is to move
    knocker: int | None = None
    may_knock: bool = True  # False: the house allows none in the first lap, or somebody has
    pile_due: bool = False  # everyone has pushed
    sees_swaps: bool = True  # False: a centre reader is missing, so whoever has moved holds
    countdown: int | None = None  # whole seconds until the round is taken to be over
    called: tuple[int, ...] = ()  # the seats that are to show now; in play, after their last move
    on_any_reader: bool = False  # they have no working pad, so each shows and then presses
    unclaimed: int = 0  # cards that have been shown there since the last such press
    verdict: Verdict | None = None  # the last round's, until the next deal is under way
    winner: int | None = None
    winner_name: str = ""  # the seat may have been given away since
    rules: HouseRules = field(default_factory=HouseRules)  # in the lobby, the next game's

    @property
    def card_game(self) -> CardGame:
        return game_of(self.rules)

    @property
    def still_in(self) -> tuple[int, ...]:
        """The seats that are not out. In the lobby, those that have joined."""
        return tuple(player.seat for player in self.players if not player.out)

    @property
    def cards_read(self) -> dict[int, int]:
        return {player.seat: player.cards_read for player in self.players if not player.out}

    @property
    def playing(self) -> list[int]:
        """The seats that play this round, from the dealer's left round to the dealer."""
        seats = (each.seat for each in self.players if not each.out and not each.sitting_out)
        return sorted(seats, key=lambda seat: (seat <= self.dealer, seat))

    @property
    def to_move(self) -> list[int]:
        """From the lit seat once round the table, or as far as the knocker."""
        if (turn := self.turn) is None or turn not in self.playing:
            return []
        lap = sorted(self.playing, key=lambda seat: (seat < turn, seat))
        return lap[: lap.index(self.knocker)] if self.knocker in lap else lap

    @property
    def cards_owed(self) -> dict[int, int]:
        """By the seats that are to show. Those on a shared reader count if only one seat is."""
        if self.on_any_reader and len(self.called) == 1:
            return {self.called[0]: 3 - self.unclaimed}
        return {seat: 3 - self.cards_read.get(seat, 0) for seat in self.called}

    @property
    def awaiting_claim(self) -> int:
        """The cards on a shared reader that wait for a press. Before a knock they may be swaps."""
        return self.unclaimed if self.on_any_reader and (self.called or self.knocker) else 0

    @property
    def face_up(self) -> tuple[Card, ...]:
        """The cards of the pile that may be named."""
        return tuple(card for card in self.pile if card)


class Action(StrEnum):
    """What letting go of a button will do."""

    NOTHING = auto()
    JOIN = auto()
    LEAVE = auto()
    START = auto()
    BEGIN_DEAL = auto()
    TURN_UP = auto()
    CLAIM = auto()  # the three cards on a shared reader are this seat's
    KNOCK = auto()
    PUSH = auto()
    ASK = auto()  # out of turn: a second press will be needed
    SHOWDOWN = auto()  # cut the countdown short, or score the round
    LOBBY = auto()
    NEXT = auto()
    CHOOSE = auto()
    STEP_BACK = auto()  # enrolment
    OTHER_CARD = auto()  # the check of an imported deck


@dataclass(frozen=True)
class Holding:
    seat: int
    action: Action
    held: bool  # down for long enough to be a hold


@dataclass(frozen=True)
class MenuScreen:
    title: Line  # above NO and YES, it is the question
    lines: tuple[Line, ...]
    selected: int
    seat: int | None = None  # whose button works it


@dataclass(frozen=True)
class EnrolScreen:
    """Lay this card on a reader."""

    card: Card
    number: int | None  # from 1; None: a single card is being replaced
    is_check: bool = False  # or it is to show whether an imported list fits

    @property
    def total(self) -> int:
        return len(GAMES[GAME_OF_CARD[self.card]].deck)

    @property
    def purpose(self) -> str:
        """The key of its texts."""
        return "check" if self.is_check else "enrol" if self.number else "replace"


@dataclass(frozen=True)
class NoticeScreen:
    """Words from outside the game: the self-test's prompts and findings, a broken config."""

    title: str
    text: str
    page: int | None = None  # the one to show; None: its pages take turns


@dataclass(frozen=True)
class Guidance:
    """One step of the set-up or the guided round. The OLED, the voice and the page all give it."""

    title: str
    text: str
    press: str = ""  # what a press of any button answers, if anything
    hold: str = ""  # and a hold
    seat: int | None = None  # its own button answers as the text says, and only the others skip
    framed: bool = False  # it is about the OLED's picture

    @property
    def is_question(self) -> bool:
        return bool(self.press or self.hold)


@dataclass(frozen=True)
class PairingScreen:
    """For the OLED alone: a phone that could read it would need no pairing."""

    code: str
    address: str  # of the page; empty while the companion is not running


class PlainScreen(StrEnum):
    ASLEEP = auto()
    RESTORE = auto()  # a long hold says yes, and any other press no
    GOODBYE = auto()  # powering off
    TEST_PICTURE = auto()


Overlay = MenuScreen | EnrolScreen | NoticeScreen | Guidance | PairingScreen | PlainScreen


@dataclass(frozen=True)
class Tally:
    """One person's score of the evening."""

    seat: int
    games_won: int
    rounds_lost: int


@dataclass(frozen=True)
class PublicState:
    game: PublicGame = field(default_factory=PublicGame)  # also under a menu, and asleep
    overlay: Overlay | None = None  # what the OLED shows in place of the game
    seats: tuple[int, ...] = ()  # that the table has
    unfitted: frozenset[str] = frozenset()  # the config's readers that it does not have
    guidance: Guidance | None = None  # also asleep. A question is the overlay too.
    names: Mapping[int, str] = field(default_factory=dict)  # of the seats that have one
    options: Options = field(default_factory=Options)
    choices: Mapping[str, tuple[Value, ...]] = field(default_factory=lambda: CHOICES)
    hint: Hint | None = None
    troubles: tuple[Trouble, ...] = ()  # the most urgent first
    holding: Holding | None = None
    lit: frozenset[int] = frozenset()  # the seats whose LED is steadily on
    undo: Line | None = None  # what an undo would take back
    offered: frozenset[type] = frozenset()  # the kinds of command that make sense now
    version: int = 0  # grows with each stored change and each command that was carried out
    tally: tuple[Tally, ...] = ()

    @property
    def language(self) -> str:
        return self.options.language

    @property
    def dialect(self) -> str:
        """The language in which cards are named: with their pattern, unless that is the usual."""
        suits = self.options.suits
        return self.language if suits == Options.suits else f"{self.language}-{suits}"

    @property
    def settings(self) -> tuple[str, ...]:
        """The keys of the options to offer, beside the house rules."""
        has_patterns = self.game.card_game.patterns or GAMES[self.options.game].patterns
        return "hold", "language", "sound", "voice", "game", *["suits"] * bool(has_patterns)

    @property
    def screen(self) -> PublicGame | Overlay:
        """What the OLED is about."""
        return self.overlay or self.game

    def showing(self, *stages: Stage) -> PublicGame | None:
        """The game, if it is at one of these stages and nothing covers it."""
        return self.game if self.overlay is None and self.game.stage in stages else None

    @property
    def warning(self) -> Hint | Trouble | None:
        """The one hint or trouble that the OLED has room for."""
        if isinstance(self.overlay, MenuScreen | PlainScreen):
            return None
        return self.hint or next(iter(self.troubles), None)
