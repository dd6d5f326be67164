"""The LEDs and the buzzer. The buzzer has one pitch, so rhythm tells its signals apart."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.state import PublicState


class Signal(Enum):
    """A short sound, and a flash at its seat if it has one."""

    ACCEPTED = auto()
    REFUSED = auto()
    TICK = auto()  # a press has become a hold
    CARD_READ = auto()
    KNOCK = auto()
    HINT = auto()
    VERDICT = auto()
    WINNER = auto()


Pattern = tuple[int, ...]  # milliseconds on, off, on, off ...

PATTERNS: dict[Signal, Pattern] = {
    Signal.TICK: (40, 40),
    Signal.CARD_READ: (50, 50),
    Signal.ACCEPTED: (90, 50),
    Signal.REFUSED: (40, 40, 40, 40, 40, 80),
    Signal.KNOCK: (80, 120, 80, 120),
    Signal.HINT: (250, 80, 60, 100),
    Signal.VERDICT: (100, 80, 100, 80, 400, 100),
    Signal.WINNER: (80, 60, 80, 60, 80, 60, 300, 120, 80, 60, 600, 100),
}
TRIAL: Pattern = (300, 300) * 3  # of the buzzer, in the self-test
BLINK = 0.08  # on and off for this long, while letting go would be a hold


class _Pulses:
    """Plays patterns on one LED or the buzzer. A slow loop stretches a step and never skips one."""

    def __init__(self) -> None:
        self._steps: Pattern = ()
        self._since = 0.0
        self._waiting: Pattern = ()

    def play(self, pattern: Pattern, now: float) -> None:
        if self._steps:
            # Only the longest waits, so that a burst of cues does not beep on and on.
            self._waiting = max(self._waiting, pattern, key=sum)
        else:
            self._steps, self._since = pattern, now

    def on(self, now: float) -> bool:
        if self._steps and now >= self._since + self._steps[0] / 1000:
            self._steps, self._since = self._steps[1:], now
            if not self._steps:
                self._steps, self._waiting = self._waiting, ()
        return bool(self._steps) and len(self._steps) % 2 == 0


_REPLIES = {
    e.Reply.ACCEPTED: Signal.ACCEPTED,
    e.Reply.REFUSED: Signal.REFUSED,
    e.Reply.HOLDING: Signal.TICK,
}


def _signals(events: Sequence[e.Event]) -> Iterator[tuple[Signal, int | None]]:
    """Each with the seat that it is meant for."""
    for event in events:
        match event:
            case e.ButtonAnswered(seat, reply):
                yield _REPLIES[reply], seat
            case e.CardRead():
                yield Signal.CARD_READ, event.seat
            case e.Knocked(seat):
                yield Signal.KNOCK, seat
            case e.Hinted(about) | e.TroubleBegan(about):
                yield Signal.HINT, about.seat
            case e.RoundEnded() if not any(isinstance(other, e.Won) for other in events):
                yield Signal.VERDICT, None
            case e.Won():
                yield Signal.WINNER, None


class Beeps:
    def __init__(self, buzz: Callable[[bool], None]) -> None:
        self._buzz = buzz
        self._pulses, self._trial = _Pulses(), _Pulses()

    def publish(self, now: float, state: PublicState, events: Sequence[e.Event]) -> None:
        for signal, _ in _signals(events):
            self._pulses.play(PATTERNS[signal], now)
        if e.BuzzerTried() in events:  # it sounds even if the sound is switched off
            self._trial.play(TRIAL, now)
        self._buzz(self._trial.on(now) or (self._pulses.on(now) and state.options.sound))


class Lights:
    def __init__(self, light: Callable[[frozenset[int]], None]) -> None:
        self._light = light
        self._flashes: defaultdict[int, _Pulses] = defaultdict(_Pulses)
        self._lit: frozenset[int] = frozenset()

    def publish(self, now: float, state: PublicState, events: Sequence[e.Event]) -> None:
        for signal, seat in _signals(events):
            if seat is not None:
                self._flashes[seat].play(PATTERNS[signal], now)
        # A flash darkens a lit LED, so it must not stand in the way of one that is just lighting.
        for seat in state.lit - self._lit:
            self._flashes.pop(seat, None)
        self._lit = state.lit
        leds = state.lit ^ {seat for seat, flash in self._flashes.items() if flash.on(now)}
        if holding := state.holding:
            dark = holding.held and int(now / BLINK) % 2
            leds = leds - {holding.seat} if dark else leds | {holding.seat}
        self._light(leds)
