"""Starts, steps and ends the modes that take the table away from the game.

The self-test and the set-up can lie on top of the enrolment, since a new table has no deck yet.
"""

from collections.abc import Callable, Collection
from itertools import takewhile
from math import inf

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.guided_test import PHONE, GuidedTest, Usher
from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.inputs import CENTRE, Focus, Sighting
from schnapp_table.datatypes.memory import Deck, Draft, Memory, NewDeck, without
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import Action, Guidance, Overlay
from schnapp_table.referee.modes.card_filter import CardFilter
from schnapp_table.referee.modes.deck_check import DeckCheck
from schnapp_table.referee.modes.enrolment import Enrolment
from schnapp_table.referee.output import Output
from schnapp_table.referee.rounds import Rounds
from schnapp_table.rules.game import Phase
from schnapp_table.rules.games import GAMES

_IN_THE_GAME: frozenset[type] = frozenset({c.EnrolDeck, c.ReplaceCard, c.SelfTest})


class Modes:
    def __init__(
        self,
        output: Output,
        rounds: Rounds,
        readers: tuple[str, ...],
        memory: Memory,
        new_test: Callable[[], GuidedTest],
        now: float,
        usher: Usher | None,
    ) -> None:
        self._output, self._rounds, self._readers = output, rounds, readers
        self._deck, self._new_test = memory.deck, new_test
        self._unchecked, self._usher = memory.unchecked, usher
        self._filter = CardFilter()
        self._enrolment: Enrolment | None = None
        self.test: GuidedTest | None = None
        self.active_at = -inf  # the table goes to sleep by this
        self._game = rounds.rules.game  # the one on the table
        if memory.draft is not None:
            self._enrol_deck(memory.draft_game, memory.draft, now)
        self.see_to_the_deck(now)

    @property
    def active(self) -> bool:
        """The game stands still."""
        return self._filter.closed

    @property
    def unfitted(self) -> frozenset[str]:
        return self._usher.parts.unfitted if self._usher else frozenset()

    @property
    def question(self) -> Guidance | None:
        return self.test.screen if self.test and isinstance(self.test.screen, Guidance) else None

    @property
    def focus(self) -> Focus:
        in_the_centre = not self.test and any(reader in CENTRE for reader in self._fitted())
        return Focus.CENTRE if in_the_centre else Focus.PADS

    @property
    def overlay(self) -> Overlay | None:
        mode = self.test or self._enrolment
        return mode.screen if mode else None

    @property
    def hint(self) -> Hint | None:
        return self._enrolment.hint if self._enrolment and not self.test else None

    @property
    def lit(self) -> frozenset[int]:
        return self.test.lit if self.test else frozenset()

    @property
    def action(self) -> Action:
        """What a button does in the enrolment."""
        if isinstance(self._enrolment, DeckCheck):
            return Action.OTHER_CARD
        return Action.STEP_BACK if c.EnrolStepBack in self.offered else Action.NOTHING

    @property
    def offered(self) -> frozenset[type]:
        if self.test:
            return frozenset({c.StopMode, c.Answer} if self.question else {c.StopMode})
        if not self._enrolment:
            return _IN_THE_GAME | {c.SetUp, c.GuideRound} if self._usher else _IN_THE_GAME
        is_check = isinstance(self._enrolment, DeckCheck)
        applies = {
            c.SelfTest: True,
            c.SetUp: bool(self._usher),
            c.EnrolDeck: is_check,
            c.EnrolStepBack: self._enrolment.can_step_back,
            c.StopMode: self._way_back() is not None,
        }
        return frozenset(kind for kind in applies if applies[kind])

    def see(self, sighting: Sighting) -> None:
        """Hands it to the modes, or else to the game."""
        if self.test:
            self.test.see(sighting)
        if self._enrolment:
            self._enrolment.see(sighting)
        if seen := self._filter.let_through(sighting):
            self._rounds.see(seen)

    def obey(self, command: c.Command, now: float) -> None:
        """Takes only what is `offered`."""
        match command:
            case c.EnrolDeck():
                self._enrol_deck(self._game, (), now)
                self._output.changes.append(Draft((), self._game))
            case c.ReplaceCard(card):
                self._enrol(
                    self._game, {k: uid for k, uid in self._deck.items() if k != card}, True, now
                )
            case c.EnrolStepBack() if self._enrolment:
                self._enrolment.step_back()
            case c.SelfTest():
                self.test = self._new_test()
            case c.SetUp() | c.GuideRound() if self._usher:
                self._usher.obey(command)
            case c.Answer(held) if self.test:
                self.test.answer(PHONE, yes=not held)
            case c.StopMode() if self.test:
                self.test = None
            case c.StopMode():
                if (game := self._way_back()) and game != self._game:
                    self._rounds.choose_game(game)
                self._stop_enrolling()
        self.see_to_the_deck(now)

    def see_to_the_deck(self, now: float) -> None:
        """The game on the table needs its deck, enrolled and checked."""
        if (game := self._rounds.rules.game) != self._game:
            self._game = game
            if self._enrolment and self._enrolment.game != game:
                self._stop_enrolling()
        if not self._enrolment and not self._has_deck(game):
            self._enrol_deck(game, (), now)
        elif not self._enrolment and game in self._unchecked:
            self._enrolment = DeckCheck(self._output, self._fitted, game, self._deck)
        self._set_filter(now)

    def _has_deck(self, game: str) -> bool:
        return GAMES[game].deck[0] in self._deck

    def _way_back(self) -> str | None:
        """The game to play without this enrolment. Before its start, that may be another one."""
        games = [self._game, *(GAMES if self._rounds.game.phase is Phase.LOBBY else ())]
        checked = self._game if isinstance(self._enrolment, DeckCheck) else None
        return next((game for game in games if self._has_deck(game) and game != checked), None)

    def usher_in(self, options: Options, now: float) -> None:
        if self._usher and not self.test:
            game = self._rounds.public_game(now)
            self.test = self._usher.due(
                game, options, bool(self._deck), self._enrolment is not None
            )
            self._set_filter(now)

    def tick(
        self, now: float, menu_is_open: bool, long_held: Collection[int], stuck: Collection[int]
    ) -> None:
        if self._enrolment and (self.test or menu_is_open):
            self._enrolment.look_away()
        elif self._enrolment:
            self._enrolment.tick(now)
            self.active_at = max(self.active_at, self._enrolment.learnt_at)
            if deck := self._enrolment.deck:
                self._deck, self._unchecked = deck, self._unchecked - {self._enrolment.game}
                self._output.changes.append(NewDeck(deck, self._unchecked))
                self._rounds.use_deck(deck)
                self._stop_enrolling()
                self.see_to_the_deck(now)
        if self.test:
            if not self.question:  # which waits for good, so the table must be able to sleep
                self.active_at = now
            if not self.test.step(now, long_held, stuck):
                self.test = None
            elif self.test.wants_beeps():
                self._output.events.append(e.BuzzerTried())
        self._set_filter(now)

    def _enrol_deck(self, game: str, draft: tuple[bytes, ...], now: float) -> None:
        others = without(self._deck, game)  # which an import may have changed since the draft
        free = takewhile(lambda uid: uid not in others.values(), draft)
        learnt = zip(GAMES[game].deck[:-1], free, strict=False)
        self._enrol(game, {**others, **dict(learnt)}, False, now)

    def _enrol(self, game: str, known: Deck, single: bool, now: float) -> None:
        self._rounds.void_for_good(now)  # enrolment names any card that it is shown
        self._enrolment = Enrolment(self._output, self._fitted, game, known, single)

    def _stop_enrolling(self) -> None:
        if self._enrolment:
            self._enrolment.stop()
        self._enrolment = None

    def _fitted(self) -> list[str]:
        return [reader for reader in self._readers if reader not in self.unfitted]

    def _set_filter(self, now: float) -> None:
        wanted = bool(self.test or self._enrolment)
        if wanted and not self._filter.closed:
            self._filter.close()
        elif self._filter.closed and not wanted:
            self._filter.open(now)
            self._rounds.wait_afresh(now)  # the time in the mode must not run out a countdown
