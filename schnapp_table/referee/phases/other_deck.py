"""Cards of another game's deck: that game is offered, or the stray card is pointed out.

The first cards of a deal with the other deck look like strays, and are about to be somebody's
hand. So a stray is named only once a deal with this game's cards has gone on after it.
"""

from typing import NamedTuple

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import Sighting
from schnapp_table.datatypes.memory import Deck, without
from schnapp_table.datatypes.times import Times
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games import GAME_OF_CARD


class _Stay(NamedTuple):
    first: float
    last: float
    reader: str
    card: Card


class OtherDeck:
    def __init__(self, deck: Deck, game: str, times: Times) -> None:
        self.game, self._times = game, times
        self._cards = {uid: card for card, uid in deck.items()} if without(deck, game) else {}
        self._own: dict[Card, _Stay] = {}  # each card's latest
        self._others: dict[Card, _Stay] = {}

    def see(self, sighting: Sighting) -> None:
        for uid, first, last in sighting.tags:
            if card := self._cards.get(uid):
                stays = self._own if GAME_OF_CARD[card] == self.game else self._others
                stays[card] = _Stay(first, last, sighting.reader, card)

    def offer(self, now: float) -> str | None:
        """The game of the last three cards, unless they came as one stack, as a pack put aside."""
        if not self._lately(now):
            return None
        three = sorted([*self._own.values(), *self._others.values()])[-3:]
        games, readers = {GAME_OF_CARD[s.card] for s in three}, {stay.reader for stay in three}
        is_dealt = len(readers) > 1 or three[-1].first - three[0].first > self._times.passing
        is_other = len(three) == 3 and len(games) == 1 and self.game not in games
        return games.pop() if is_other and is_dealt else None

    def stray(self, now: float) -> Hint | None:
        times, strays = self._times, self._lately(now)
        if not strays or now - strays[-1].first > times.thinking:
            return None
        first, _, reader, card = strays[-1]
        around = sorted(s for s in self._own.values() if abs(s.first - first) < times.question)
        is_dealt = len(around) > 2 and len({stay.reader for stay in around}) > 1
        if len(strays) < 3 and is_dealt and around[-1].first > first:
            return Hint(Ask.NAMED_STRAY, card=card, part=reader, game=GAME_OF_CARD[card])
        has_waited = now - first > times.patience  # more of them may follow
        return Hint(Ask.OTHER_DECK, part=reader, game=GAME_OF_CARD[card]) if has_waited else None

    def _lately(self, now: float) -> list[_Stay]:
        return sorted(s for s in self._others.values() if now - s.last < 2 * self._times.thinking)
