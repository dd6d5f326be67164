"""Learning which tag is which card: the whole deck, or one card that has a new sticker."""

from collections.abc import Callable
from math import inf

from schnapp_table.datatypes.events import CardRead
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import CENTRE, Sighting, Tag, is_random
from schnapp_table.datatypes.memory import Deck, Draft, deck_of
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.referee.output import Output
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAMES


class Enrolment:
    """Asks for each card of a game that is not `known`, on the centre's readers or else the pads.

    The other games' cards are known too, so that no sticker gets into two decks.
    """

    def __init__(
        self, output: Output, fitted: Callable[[], list[str]], game: str, known: Deck, single: bool
    ) -> None:
        self._output, self._known, self._single = output, dict(known), single
        self._fitted = fitted  # a reader may be found at any time
        self.game, self._cards = game, GAMES[game].deck
        self._latest: dict[str, Sighting] = {}
        self._since = inf  # what lay there before this is not the card asked for
        self._mixed = False  # two came together: the one that stays longer may be the wrong one
        self.hint: Hint | None = None
        self.learnt_at = -inf

    @property
    def deck(self) -> Deck | None:
        """All decks, once this one is whole."""
        return self._known if all(card in self._known for card in self._cards) else None

    @property
    def screen(self) -> EnrolScreen:
        return EnrolScreen(self._wanted, None if self._single else len(self._learnt) + 1)

    @property
    def can_step_back(self) -> bool:
        return bool(self._learnt) and not self._single

    def see(self, sighting: Sighting) -> None:
        if sighting.reader in self._readers:
            if sighting.reader not in self._latest:
                self.look_away()
            self._latest[sighting.reader] = sighting

    def look_away(self) -> None:
        """What is laid from now until the next tick does not count."""
        self._since = inf

    def step_back(self) -> None:
        self._known.popitem()
        self.look_away()
        self._output.changes.append(Draft(self._learnt, self.game))

    def stop(self) -> None:
        if not self._single:
            self._output.changes.append(Draft(None))

    def tick(self, now: float) -> None:
        heard = [self._latest[reader] for reader in self._readers if reader in self._latest]
        working = [sighting for sighting in heard if sighting.sure]
        if len(heard) < len(self._readers) or not all(s.settled for s in working):
            return
        self._since = min(self._since, now)
        slots = [sighting.tags for sighting in working]
        laid = {tag.uid for tags in slots for tag in tags if tag.first > self._since}
        used = [card for card, uid in self._known.items() if uid in laid]
        self._mixed = len(laid) > 1 or (self._mixed and bool(laid))
        self.hint = None
        if len(laid) > 1:
            self.hint = Hint(Ask.ONE_TAG_ONLY)
        elif self._mixed:
            self.hint = Hint(Ask.MAKE_ROOM)
        elif used:
            self.hint = Hint(Ask.TAG_IN_USE, card=used[0])
        elif any(map(is_random, laid)):
            self.hint = Hint(Ask.NOT_A_STICKER)
        elif laid:
            self._learn(laid.pop(), now)
        elif any(map(self._in_the_way, slots)):
            self.hint = Hint(Ask.MAKE_ROOM)

    def _in_the_way(self, tags: tuple[Tag, ...]) -> bool:
        """A pile soon silences its reader, and a new tag may be the wanted one, laid too early."""
        return len(tags) > 1 or any(tag.uid not in self._known.values() for tag in tags)

    @property
    def _readers(self) -> list[str]:
        return [reader for reader in self._fitted() if reader in CENTRE] or self._fitted()

    @property
    def _learnt(self) -> tuple[bytes, ...]:
        return tuple(deck_of(self._known, self.game).values())

    @property
    def _wanted(self) -> Card:
        return next(card for card in self._cards if card not in self._known)

    def _learn(self, uid: bytes, now: float) -> None:
        self._known[self._wanted] = uid
        self._since = self.learnt_at = now
        self._output.events.append(CardRead(None))
        if not self.deck:
            self._output.changes.append(Draft(self._learnt, self.game))
