"""Buttons, LEDs, the buzzer and the OLED's picture: only a person can tell whether they work."""

from schnapp_table.checks.bench import Bench, Check
from schnapp_table.checks.findings import Finding, Grade
from schnapp_table.config.model import Seat
from schnapp_table.datatypes.state import PlainScreen

READING = 6.0  # seconds to read the question, before the picture takes its place


def check_seat(bench: Bench, seat: Seat) -> Check:
    """One gesture tests both: which button it comes from, and what it says of the LED."""
    words, number = bench.words, seat.number
    button, led = words.say("button", seat=number), words.say("led", seat=number)
    if number not in bench.stuck:
        bench.lit = frozenset({number})
        bench.prompt("ask_seat", button, seat=number)
        yield from bench.wait_for_person(lambda: number in bench.stuck)
        bench.lit = frozenset()
    pin = words.pin(seat.button, seat.hub)
    others = [answer.seat for answer in bench.answers if answer.seat != number]
    if number in bench.stuck:
        yield words.finding(Grade.FAULT, button, "stuck", pin=pin)
    elif others:
        yield words.finding(Grade.FAULT, button, "wrong_button", pin=pin, other=others[0])
    elif not bench.answers:
        yield words.finding(Grade.FAULT, button, "no_press", pin=pin)
    else:
        yield words.finding(Grade.OK, button, "works")
    if number in bench.stuck:
        yield words.finding(Grade.SKIPPED, led, "unasked")
    else:
        yield _as_answered(bench, led, "bad_led", pin=words.pin(seat.led, seat.hub))


def check_buzzer(bench: Bench) -> Check:
    buzzer = bench.words.say("buzzer")
    bench.prompt("ask_buzzer", buzzer)
    bench.beep()
    yield from bench.wait_for_person()
    yield _as_answered(bench, buzzer, "no_beep", pin=bench.words.pin(bench.config.buzzer))


def check_picture(bench: Bench) -> Check:
    oled = bench.words.say("oled")
    bench.prompt("ask_oled", oled)
    # A press now is too early to be an answer: they have read the question.
    if (yield from bench.wait(READING, lambda: bench.answers)):
        yield from bench.wait(bench.config.times.double_press)
    bench.show(PlainScreen.TEST_PICTURE)
    yield from bench.wait_for_person()
    yield _as_answered(bench, oled, "bad_picture")


def _as_answered(bench: Bench, part: str, fault: str, **fields: object) -> Finding:
    if not bench.answers:
        return bench.words.finding(Grade.SKIPPED, part, "unasked")
    if bench.answers[0].yes:
        return bench.words.finding(Grade.OK, part, "works")
    return bench.words.finding(Grade.FAULT, part, fault, **fields)
