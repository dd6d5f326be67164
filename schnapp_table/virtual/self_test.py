"""Does what the table's self-test asks, and answers it truthfully.

The test speaks only in sentences, so its prompts are recognised by their words.
"""

from schnapp_table.checks.findings import Words
from schnapp_table.datatypes.commands import StopMode
from schnapp_table.datatypes.state import NoticeScreen, PlainScreen
from schnapp_table.players.layout import STOCK
from schnapp_table.players.onlooker import in_self_test
from schnapp_table.players.party import Party
from schnapp_table.players.routines import Routine
from schnapp_table.rules.cards import Card

READ_PROMPT, READ_RESULT = 0.7, 3.0  # seconds


class SelfTester:
    def __init__(self, party: Party) -> None:
        self._party, self._layout, self._routines = party, party.layout, party.routines
        self.running = False
        self._homes: dict[Card, str] = {}  # of the cards that lay on the readers before

    def tick(self) -> None:
        party = self._party
        if self.running and not in_self_test(party.view):
            party.interrupt()
            self._tidy_up()
            self.running = False
        elif self.running and not party.busy:
            party.begin(self._follow_prompt())

    def run(self) -> Routine:
        self._homes = {card: self._layout.place_of(card) for card in self._layout.on_readers()}
        self.running = True
        yield 0.0

    def stop(self) -> Routine:
        if self.running:
            self._tidy_up()
            self.running = False
        yield from self._routines.send(StopMode())

    def _follow_prompt(self) -> Routine:
        party, screen = self._party, self._party.view.overlay
        words, failed = Words(party.view.language), party.table.world.failed
        text, title = (screen.text, screen.title) if isinstance(screen, NoticeScreen) else ("", "")
        readers = {words.reader(reader.name): reader.name for reader in party.table.config.readers}
        place = readers.get(title, STOCK)
        lays = [words.say(f"lay_{n}", place=words.place(place)) for n in (1, 2, 3)]
        yield READ_PROMPT
        if party.view.overlay != screen or text in map(words.say, ("listening", "measuring")):
            return
        if text in lays:
            if text == lays[0]:
                self._clear_readers()
            self._layout.draw(place, shown=False)
            yield from self._routines.until(lambda: party.view.overlay != screen)
            if party.view.overlay == screen:  # "Nothing happens? Press."
                yield from self._routines.press(party.anyone)
        elif party.view.lit:
            yield from self._routines.press(min(party.view.lit))
        elif screen is PlainScreen.TEST_PICTURE or text == words.say("ask_buzzer"):
            broken = ("buzzer" if text else "display") in failed
            yield from (self._routines.hold if broken else self._routines.press)(party.anyone)
        elif text == words.say("tidy_up"):
            self._tidy_up()
            yield from self._routines.press(party.anyone)
        else:
            self._clear_readers()
            yield READ_RESULT
            if party.view.overlay == screen:
                yield from self._routines.press(party.anyone)

    def _clear_readers(self) -> None:
        for card in self._layout.on_readers():
            self._layout.move(card, STOCK)

    def _tidy_up(self) -> None:
        layout = self._layout
        for card, place in self._homes.items():
            if layout.place_of(card) != place:
                layout.move(card, place)
        for card in layout.on_readers():
            if card not in self._homes:
                layout.move(card, STOCK)
