"""An imported list counts once a real card has shown that it fits, and in which byte order."""

from collections.abc import Callable

from schnapp_table.datatypes.events import CardRead
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.memory import Deck, deck_of, without
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.referee.modes.enrolment import Enrolment
from schnapp_table.referee.output import Output
from schnapp_table.rules.cards import Card


class DeckCheck(Enrolment):
    """An enrolment in which one card teaches all."""

    def __init__(
        self, output: Output, fitted: Callable[[], list[str]], game: str, deck: Deck
    ) -> None:
        super().__init__(output, fitted, game, without(deck, game), single=True)
        self._listed, self._passed_over = deck_of(deck, game), 0

    @property
    def screen(self) -> EnrolScreen:
        return EnrolScreen(self._wanted, None, is_check=True)

    @property
    def can_step_back(self) -> bool:
        return True

    def step_back(self) -> None:
        """Asks for another card, since this one may be lost or have a dead sticker."""
        self._passed_over += 1
        self.look_away()

    @property
    def _wanted(self) -> Card:
        return list(self._listed)[self._passed_over % len(self._listed)]

    def _learn(self, uid: bytes, now: float) -> None:
        turned = {card: listed[::-1] for card, listed in self._listed.items()}
        for deck in (self._listed, turned):
            if deck[self._wanted] == uid and set(deck.values()).isdisjoint(self._known.values()):
                self._known, self.learnt_at = {**self._known, **deck}, now
                self._output.events.append(CardRead(None))
                return
        self.hint = Hint(Ask.LIST_MISFITS)
