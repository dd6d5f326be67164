"""The questions of the first start. Each step is stored as it ends, so any can be taken up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count

from schnapp_table.checks.bench import PATIENCE, Bench, Waiting
from schnapp_table.checks.findings import Words
from schnapp_table.checks.kit import KitKeeper
from schnapp_table.config.load import DRIVERS
from schnapp_table.config.model import Seat
from schnapp_table.datatypes.commands import Command, SetOption
from schnapp_table.datatypes.options import Options
from schnapp_table.languages import next_language
from schnapp_table.present.texts import say
from schnapp_table.rules.games import GAMES

PICTURE = 10.0  # seconds for each driver, since nobody answers a question that they cannot read
UNREAD = 60.0  # after so long without a language, they may have said yes to snow
BLINK = 0.5
ROLL_CALL = 1.0  # by then, every reader that works has said so
STICKERS = 3


@dataclass
class SetUpSteps:
    bench: Bench
    parts: KitKeeper
    options: Options
    send: Callable[[Command], None]
    has_deck: bool

    def run(self) -> Waiting[None]:
        parts = self.parts
        seats = {f"seat{seat.number}": seat for seat in parts.allowed.seats}
        for step in parts.kit.steps:
            if step == "display":
                yield from self._display()
            elif step == "language":
                yield from self._language()
            elif step in seats:
                yield from self._seat(seats[step])
            elif step == "readers":
                yield from self._lost_readers()
            elif step == "stickers" and not self.has_deck:
                yield from self._stickers()
            elif step == "deck" and not self.has_deck:
                yield from self._deck()
            parts.note(steps=parts.kit.steps[1:])

    def _deck(self) -> Waiting[None]:
        bench, games = self.bench, list(GAMES)
        for at in count(games.index(self.options.game)):
            game, other = games[at % len(games)], games[(at + 1) % len(games)]
            answer = yield from bench.ask(bench.words.guidance(f"deck_{game}", other=other.title()))
            if not answer or answer.yes:
                return
            self.send(SetOption("game", other))

    def _lost_readers(self) -> Waiting[None]:
        bench, parts = self.bench, self.parts
        expected = sorted(parts.kit.readers & parts.allowed.unnamed_readers)
        if expected:
            yield from bench.wait(ROLL_CALL, lambda: self._working() >= set(expected))
        for reader in expected:
            if reader not in self._working():
                question = bench.words.guidance("lost_reader", place=bench.words.place(reader))
                answer = yield from bench.ask(question)
                if answer and not answer.yes:
                    parts.note(readers=parts.kit.readers - {reader})

    def _display(self) -> Waiting[None]:
        bench, parts, screen = self.bench, self.parts, self.parts.screen
        for attempt in count(DRIVERS.index(parts.config.display.driver)):
            number = attempt % len(DRIVERS)
            screen.use(DRIVERS[number])
            question = bench.words.guidance("picture", number=number + 1, total=len(DRIVERS))
            question = replace(question, framed=True)
            answer = yield from bench.ask(question, lambda: screen.trouble, PICTURE)
            if answer and not answer.yes:
                parts.note(driver=DRIVERS[number], instead_of=parts.allowed.display.driver)
                return
            if screen.trouble and (yield from self._goes_without_display()):
                screen.use(parts.config.display.driver)
                return

    def _goes_without_display(self) -> Waiting[bool]:
        """All LEDs blink until the OLED answers, or somebody does."""
        bench, answer = self.bench, None
        while self.parts.screen.trouble and not (answer and not answer.yes):
            bench.lit = frozenset(() if bench.lit else self.parts.seats)
            answer = yield from bench.ask(bench.words.guidance("no_display"), seconds=BLINK)
        bench.lit = frozenset()
        return self.parts.screen.trouble is not None

    def _language(self) -> Waiting[None]:
        bench, language = self.bench, self.options.language
        while True:
            other = next_language(language)
            own, others = say(language, "word.language"), say(other, "word.language")
            question = bench.words.guidance("language", own=own, other=others)
            answer = yield from bench.ask(question, seconds=UNREAD)
            if answer is None:
                yield from self._display()
            elif answer.yes:
                language, bench.words = other, Words(other)
                self.send(SetOption("language", language))
            else:
                return

    def _seat(self, seat: Seat) -> Waiting[None]:
        """One gesture tells of both: which button it comes from, and what it says of the LED."""
        bench, words, number = self.bench, self.bench.words, seat.number
        pins = {"button": words.pin(seat.button, seat.hub), "led": words.pin(seat.led, seat.hub)}
        question = words.guidance("seat", seat=number)
        bench.lit = frozenset({number})
        while (answer := (yield from bench.ask(question))) and answer.yes and answer.seat != number:
            question = words.guidance("other_seat", seat=number, other=answer.seat, **pins)
        if answer and answer.seat != number:
            self.parts.note(absent_seats=self.parts.kit.absent_seats | {number})
        elif answer and not answer.yes:
            yield from bench.ask(words.guidance("dark_led", seat=number, **pins))
        bench.lit = frozenset()

    def _stickers(self) -> Waiting[None]:
        bench, key = self.bench, "sticker"
        tried: set[bytes] = set()
        before: set[bytes] = set()

        def is_changed() -> bool:
            return self._lying() != before or bool(self._working()) != has_reader

        yield from bench.wait(ROLL_CALL, self._working)
        while len(tried) < STICKERS:
            has_reader = bool(self._working())
            shown = key if has_reader else "no_reader"
            question = bench.words.guidance(shown, number=len(tried) + 1, total=STICKERS)
            answer = yield from bench.ask(question, is_changed, PATIENCE)
            if answer and not answer.yes:
                return
            lying = self._lying()
            # Bank cards, phones and the key fob that comes with a reader have four bytes.
            if stickers := {uid for uid in lying - before if len(uid) > 4}:
                key = "next_sticker" if stickers - tried else "same_sticker"
            elif lying - before:
                key = "no_sticker"
            elif not is_changed():
                key = "unread_sticker"
            tried, before = tried | stickers, lying

    def _working(self) -> set[str]:
        return {reader for reader, seen in self.bench.latest.items() if seen.sure}

    def _lying(self) -> set[bytes]:
        return {tag.uid for seen in self.bench.latest.values() for tag in seen.tags}
