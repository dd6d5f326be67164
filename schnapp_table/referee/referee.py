"""The referee: hands each sighting, gesture and command to the game, the menu or a mode."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import inf
from typing import Any

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.guided_test import GuidedTest, Usher
from schnapp_table.datatypes.hints import Hint
from schnapp_table.datatypes.inputs import Edge, Focus, Sighting
from schnapp_table.datatypes.memory import Memory
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import (
    Action,
    Holding,
    Overlay,
    PlainScreen,
    PublicGame,
    PublicState,
)
from schnapp_table.datatypes.times import Times
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.referee.health import Health, worth_telling
from schnapp_table.referee.modes.menu import Menu
from schnapp_table.referee.modes.switch import Modes
from schnapp_table.referee.output import Output, Step
from schnapp_table.referee.rounds import Rounds
from schnapp_table.referee.sensing.buttons import Buttons, Gesture, Touch
from schnapp_table.referee.sensing.idling import Idling
from schnapp_table.referee.settings import Settings

GOODBYE = 30.0  # if the Pi still runs after this long, powering off has failed
RESTORE_QUESTION = 120.0
_REACT = 0.3  # a finger that is on its way to the button cannot be stopped any sooner

_ALWAYS: frozenset[type] = frozenset(
    {c.SetOption, c.PairPhone, c.ForgetPhones, c.OfferBackup, c.PowerOff}
)
_MOVES = (e.Swapped, e.Pushed, e.Knocked, e.PileReplaced)


class Referee:
    def __init__(
        self,
        seats: tuple[int, ...],
        readers: tuple[str, ...],
        times: Times,
        options: Options,
        memory: Memory,
        self_test: Callable[[str], GuidedTest],
        now: float,
        usher: Usher | None = None,
    ) -> None:
        self._seats, self._times, self._usher = seats, times, usher
        self._output = Output()
        self._settings = Settings(options, times, memory.choices)
        self._buttons = Buttons(times)
        self._idling = Idling()
        self._health = Health(times.patience)
        self.rounds = Rounds(self._output, memory, self._settings, times, seats, now)
        # The loop keeps these two up to date.
        self.disk_problem: Problem | None = None
        self.unplugged: frozenset[int] = frozenset()  # the seats whose hub is away
        self._menu: Menu | None = None
        self._menu_taken_from = 0, -inf  # the seat whose menu a move has closed, and when
        self._modes = Modes(
            self._output,
            self.rounds,
            readers,
            memory,
            lambda: self_test(self._settings.options.language),
            now,
            usher,
        )
        self._touched_at = now
        self._goodbye_until = self._restore_until = -inf
        self._asleep = False
        self._told: list[Hint | Trouble] = []
        self._version = 0
        self._fields: dict[str, Any] = {}
        self._under_menu = self._state = PublicState(seats=seats, options=self._settings.options)

    @property
    def focus(self) -> Focus:
        if self._asleep:
            return Focus.ASLEEP
        return self._modes.focus if self._modes.active else self.rounds.focus

    def step(self, now: float, inputs: Iterable[Sighting | Edge | c.Command]) -> Step:
        """Sightings are taken first, since the buttons and commands refer to how the cards lie."""
        self._buttons.hold = self._settings.options.hold or self._times.hold
        deeds: list[Edge | c.Command] = []
        for item in inputs:
            if isinstance(item, Sighting):
                self._health.see(item)
                self._modes.see(item)
                self._idling.see(item)
            else:
                deeds.append(item)
        if deeds or self._modes.active or self._state.holding:
            self._idling.stir(now)
        if self._idling.may_skip(now):
            return self._output.take(self._state)
        if not self._modes.active:
            self.rounds.look(now, self.unplugged.union(self._buttons.stuck()))
        for deed in deeds:
            if isinstance(deed, Edge):
                self._edge(deed, now)
            else:
                self._command(deed, now)
        for gesture in self._buttons.tick(now):
            self._gesture(gesture, now)
        self._tick(now)
        return self._output.take(self._publish(now))

    def _tick(self, now: float) -> None:
        modes, buttons, events = self._modes, self._buttons, self._output.events
        question = modes.question
        modes.see_to_the_deck(now)
        modes.usher_in(self._settings.options, now)
        if modes.active:
            long_held = [seat for seat in self._seats if buttons.long_held(seat)]
            modes.tick(now, self._menu is not None, long_held, buttons.stuck())
            if not modes.active:
                buttons.cancel()  # they were meant for the mode
        else:
            if self._menu and not buttons.long_held(self._menu.opener):
                self.rounds.wait_afresh(now)  # they may be about to undo what would show all hands
            was_packing_up = self.rounds.packing_up
            self.rounds.tick(now)
            if self.rounds.packing_up and not was_packing_up and self._menu and self._menu.unused:
                self._menu = None  # it was opened by a push that lasted too long
        if modes.question and modes.question != question:
            buttons.cancel()  # they were meant for the last question, as is a tap on its way
            self._version += 1
        if any(isinstance(event, e.RoundEnded | e.Won) for event in events):
            buttons.cancel()  # they were meant for the round
        if self._menu and (modes.test or any(isinstance(event, _MOVES) for event in events)):
            self._menu_taken_from = self._menu.opener, now
            self._menu = None
        active_at = max(self._touched_at, modes.active_at, self.rounds.active_at)
        self._asleep = now - active_at > self._times.sleep

    # Buttons

    def _edge(self, edge: Edge, now: float) -> None:
        gestures = self._buttons.edge(edge)
        if edge.down is not None:
            self._touched_at = now
            if self._asleep:
                self._buttons.cancel()
                self._asleep = False
        for gesture in gestures:
            self._gesture(gesture, now)

    def _gesture(self, gesture: Gesture, now: float) -> None:
        seat, touch, menu = gesture.seat, gesture.touch, self._menu_of(gesture.seat)
        if touch is Touch.TICK:
            self._answer(seat, e.Reply.HOLDING)
        elif now < self._restore_until:
            self._restore_until = -inf
            self._answer(seat, e.Reply.ACCEPTED)
            if touch is Touch.LONG_HOLD:
                self._output.events.append(e.RestoreConfirmed())
        elif test := self._modes.test:
            is_echo = touch is Touch.REPEAT and self._modes.question
            if touch not in (Touch.LONG_HOLD, Touch.STUCK) and not is_echo:  # it looks at those
                test.answer(seat, yes=not gesture.held)
        elif touch is Touch.LONG_HOLD:
            self._menu = None if menu else Menu(seat, self._under_menu)
            self._touched_at = now
            self._answer(seat, e.Reply.ACCEPTED)
        elif touch is Touch.STUCK:
            self._menu = None if menu else self._menu
        elif menu:
            if not gesture.held:
                menu.next()
            elif (command := menu.choose()) and not self._command(command, now):
                self._answer(seat, e.Reply.REFUSED)
            self._menu = None if menu.closed else menu
        elif seat == self._menu_taken_from[0] and gesture.began < self._menu_taken_from[1] + _REACT:
            self._answer(seat, e.Reply.REFUSED)  # it was meant for the menu
        elif touch is not Touch.REPEAT:
            self._menu = None
            if not self._modes.active:
                self.rounds.press(gesture, now)
            elif self._command(c.EnrolStepBack(), now):
                self._answer(seat, e.Reply.ACCEPTED)
            else:
                self._answer(seat, e.Reply.REFUSED)

    def _answer(self, seat: int, reply: e.Reply) -> None:
        self._output.events.append(e.ButtonAnswered(seat, reply))

    def _menu_of(self, seat: int) -> Menu | None:
        """The menu belongs to the seat that opened it. The others' buttons are still for play."""
        return self._menu if self._menu and self._menu.opener == seat else None

    def _holding(self) -> Holding | None:
        if (down := self._buttons.holding()) is None:
            return None
        seat, touch = down
        held = touch is not Touch.PRESS
        if self._modes.test:
            return Holding(seat, Action.NOTHING, held) if self._modes.question else None
        if self._menu_of(seat):
            return Holding(seat, Action.CHOOSE if held else Action.NEXT, held)
        action = self._modes.action if self._modes.active else self.rounds.action(seat, touch)
        return Holding(seat, action, held)

    # Commands

    def _offered(self) -> frozenset[type]:
        offered = _ALWAYS | self._modes.offered
        return offered if self._modes.active else offered | self.rounds.offered | {c.NewEvening}

    def _command(self, command: c.Command, now: float) -> bool:
        self._touched_at = now
        obeyed = type(command) in self._offered() and self._obey(command, now)
        self._output.events.append(e.Obeyed(command) if obeyed else e.Refused(command))
        self._version += obeyed
        self._modes.see_to_the_deck(now)
        return obeyed

    def _obey(self, command: c.Command, now: float) -> bool:
        if isinstance(command, c.GameCommand):
            return self.rounds.obey(command, now)
        match command:
            case c.SetOption(key, value):
                if not (chosen := self._settings.choose(key, value)):
                    return False
                self._output.changes += chosen
            case c.ReplaceCard(card) if card not in self._state.game.card_game.deck:
                return False
            case c.PowerOff():
                self._goodbye_until = now + GOODBYE
            case c.OfferBackup():
                self._restore_until, self._menu = now + RESTORE_QUESTION, None
                self._buttons.cancel()  # they went down before the question
            case c.PairPhone() | c.ForgetPhones() | c.NewEvening():
                pass  # whoever serves the phones, or keeps the books, acts on the event
            case _:
                self._modes.obey(command, now)
                self._buttons.cancel()  # they went down for whatever came before
        return True

    # What is public

    def _publish(self, now: float) -> PublicState:
        rounds, modes = self.rounds, self._modes
        game = rounds.public_game(now)
        if game.stage is not self._state.game.stage or now - self._touched_at > self._times.menu:
            self._menu = None
        hint = modes.hint if modes.active else rounds.hint(now)
        stuck, usher = self._buttons.stuck(), self._usher
        self._health.forget(modes.unfitted)
        guidance = usher.guidance(game, self._settings.options) if usher else None
        troubles = self._health.troubles(now, game, stuck, self.unplugged, self.disk_problem)
        if modes.test:  # it needs the whole OLED, and reports on the same parts
            troubles = ()
        if not self._asleep:
            self._tell(hint, troubles)
        self._version += len(self._output.changes)
        overlay = self._overlay(now)
        idle = overlay in (PlainScreen.ASLEEP, PlainScreen.GOODBYE)
        fields: dict[str, Any] = {
            "game": game,
            "overlay": overlay,
            "seats": self._seats_in_use(game),
            "unfitted": modes.unfitted,
            "guidance": modes.question if modes.active else guidance,
            "names": rounds.names,
            "options": self._settings.options,
            "choices": self._settings.choices,
            "hint": hint,
            "troubles": troubles,
            "holding": self._holding(),
            "lit": modes.lit if idle or modes.active else rounds.lit(),
            "undo": None if modes.active else rounds.undo_line,
            "offered": self._offered(),
            "version": self._version,
        }
        if fields != self._fields:
            self._fields, self._under_menu = fields, PublicState(**fields)
        state = self._under_menu
        if self._menu and not idle:
            self._menu.follow(state)
            state = replace(state, overlay=self._menu.screen)
            state = self._state if state == self._state else state
        self._state = state
        return state

    def _seats_in_use(self, game: PublicGame) -> tuple[int, ...]:
        if not self._usher:
            return self._seats
        in_use = {*self._usher.parts.seats, *game.still_in}
        return tuple(seat for seat in self._seats if seat in in_use)

    def _overlay(self, now: float) -> Overlay | None:
        if now < self._goodbye_until:
            return PlainScreen.GOODBYE
        if now < self._restore_until:
            return PlainScreen.RESTORE
        if self._asleep:
            return PlainScreen.ASLEEP
        return self._modes.overlay

    def _tell(self, hint: Hint | None, troubles: tuple[Trouble, ...]) -> None:
        """Each hint and each trouble is an event once, when it begins."""
        standing: list[Hint | Trouble] = [hint] if hint else []
        standing += worth_telling(troubles)
        for new in standing:
            if new not in self._told:
                event = e.Hinted(new) if isinstance(new, Hint) else e.TroubleBegan(new)
                self._output.events.append(event)
        self._told = standing
