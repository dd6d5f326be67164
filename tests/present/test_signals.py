from itertools import groupby

import pytest

from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import Action, Holding, PublicState
from schnapp_table.present.signals import PATTERNS, Beeps, Lights, Signal


def cue(signal, seat=None):
    """An event that gives this signal."""
    return {
        Signal.ACCEPTED: e.ButtonAnswered(seat, e.Reply.ACCEPTED),
        Signal.REFUSED: e.ButtonAnswered(seat, e.Reply.REFUSED),
        Signal.TICK: e.ButtonAnswered(seat, e.Reply.HOLDING),
        Signal.CARD_READ: e.CardRead(seat),
        Signal.KNOCK: e.Knocked(seat),
        Signal.HINT: e.Hinted(Hint(Ask.LAY_SINGLY, seat)),
        Signal.VERDICT: e.RoundEnded(verdict=None),
        Signal.WINNER: e.Won(seat, pot=4),
    }[signal]


class Signals:
    """The two presenters, and what they have switched on."""

    def __init__(self):
        self.outputs, self.events = [], []
        self.presenters = Lights(self.outputs.append), Beeps(self.outputs.append)

    def at(self, state, now):
        events, self.events = self.events, []
        for presenter in self.presenters:
            presenter.publish(now, state, events)
        return self.outputs[-2:]


def view(*lit, sound=True, **details):
    return PublicState(lit=frozenset(lit), options=Options(sound=sound), **details)


def watch(signals, view, start=0.0, every=0.001):
    """The LEDs and the buzzer on each pass of a loop, for three seconds."""
    passes = [signals.at(view, start + n * every) for n in range(round(3 / every))]
    return [leds for leds, _ in passes], [buzzing for _, buzzing in passes]


def runs(states):
    return [(state, len(list(run))) for state, run in groupby(states)]


def cued(*cues):
    signals = Signals()
    signals.events += cues
    return signals


def test_lit_seats_are_steady():
    leds, buzzer = watch(Signals(), view(2, 5))
    assert set(leds) == {frozenset({2, 5})} and not any(buzzer)


@pytest.mark.parametrize("signal", Signal)
def test_a_cue_sounds_and_flashes_its_seat_in_steps_of_40_ms_or_more(signal):
    leds, buzzer = watch(cued(cue(signal, 3)), view(1))
    for_all = signal in (Signal.VERDICT, Signal.WINNER)
    assert leds == [{1, 3} if on and not for_all else {1} for on in buzzer]
    assert buzzer[0] and not buzzer[-1]
    assert min(length for _, length in runs(buzzer)) >= 40


def test_no_two_signals_are_alike():
    assert len(set(PATTERNS.values())) == len(Signal)


@pytest.mark.parametrize("signal", Signal)
def test_a_slow_loop_loses_no_beep(signal):
    _, buzzer = watch(cued(cue(signal)), view(), every=0.085)
    assert sum(on for on, _ in runs(buzzer)) == len(PATTERNS[signal]) / 2


def test_of_a_burst_the_first_and_the_longest_are_heard():
    signals = cued(*[cue(Signal.CARD_READ)] * 9, cue(Signal.VERDICT), cue(Signal.TICK))
    _, buzzer = watch(signals, view())
    beeps = [length for on, length in runs(buzzer) if on]
    assert beeps == pytest.approx([50, 100, 100, 400], abs=1)


def test_without_sound_the_flash_remains():
    leds, buzzer = watch(cued(cue(Signal.REFUSED, 2)), view(sound=False))
    assert {2} in leds and not any(buzzer)


@pytest.mark.parametrize("signal", Signal)
@pytest.mark.parametrize("later", [0.0, 0.03, 0.06])
def test_no_cue_delays_the_led_of_the_seat_to_move(signal, later):
    signals = Signals()
    signals.at(view(1), 0.0)
    signals.events.append(cue(signal, 2))
    leds, _ = watch(signals, view(2), start=later)
    assert all(2 in lit for lit in leds)


def test_a_cue_at_a_seat_that_is_lit_already_blinks_it_dark():
    signals = Signals()
    signals.at(view(2), 0.0)
    signals.events.append(cue(Signal.REFUSED, 2))
    leds, _ = watch(signals, view(2))
    assert [2 in lit for lit, _ in runs(leds)] == [False, True] * 3


@pytest.mark.parametrize("lit", [(), (2,)])
def test_a_button_that_is_down_is_steady_for_a_press_and_blinks_for_a_hold(lit):
    pressed, _ = watch(Signals(), view(*lit, holding=Holding(2, Action.KNOCK, held=False)))
    held, _ = watch(Signals(), view(*lit, holding=Holding(2, Action.PUSH, held=True)))
    assert all(leds == {2} for leds in pressed)
    assert len(runs(held)) > 30
