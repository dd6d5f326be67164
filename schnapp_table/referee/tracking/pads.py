"""What the pads say about the hands during a round. They never make a move."""

from collections import Counter
from collections.abc import Iterator
from math import inf

from schnapp_table.referee.journal import Journal
from schnapp_table.referee.sensing.scene import Scene, Visit
from schnapp_table.referee.tracking.dealing import BRIEF
from schnapp_table.referee.tracking.showing import Show, overrules, readable, show_of
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.table.times import Times

_LAG = 0.2  # a card has lain on a pad this much longer than it was heard, or more
_Key = tuple[Card, int, float]  # a visit, however long it goes on


class Pads:
    def __init__(self, journal: Journal, times: Times, now: float) -> None:
        self.shows: dict[int, Show] = {}  # the latest of each seat
        self._journal, self._times, self._dealt_at = journal, times, now
        self._since: dict[int, float] = {}  # what a seat showed before it was doubted is void
        self._doubts = Counter(journal.doubts)
        self._moves = journal.game.moves
        self._visits: dict[int, list[Visit]] = {}
        self._strays: set[_Key] = set()  # they have made a seat unsure
        self._parked: set[_Key] = set()  # they may be the stock or an old pile, put down there
        self._of_guests: set[_Key] = set()  # a seat without a pad has shown them there
        self._looked_at: Game | None = None
        self._recalled = [  # a power cut has come between the cards of these hands
            Visit(card, seat, now - times.read, now, gone=True)
            for seat in journal.game.unsure
            for card in sorted(journal.game.showing.get(seat, ()))
        ]

    def recalled(self, seat: int) -> list[Visit]:
        since = self._since.get(seat, -inf)
        return [visit for visit in self._recalled if visit.place == seat and visit.last >= since]

    def store(self, seat: int, show: Show) -> None:
        game = self._journal.game
        is_news = show.cards != game.showing.get(seat, frozenset())
        if is_news and len(show.cards) < 3 and seat in game.unsure:
            self._journal.write(log.Showing(seat, show.cards))

    def forget(self, seat: int, now: float) -> None:
        self._since[seat] = now
        self._looked_at = None

    def leave_to_guest(self, cards: Cards, scene: Scene) -> None:
        """They must not become part of the show of the seat on whose pad they were shown."""
        visits = scene.pad_visits(self._dealt_at)
        self._of_guests.update(_key(visit) for visit in visits if visit.card in cards)

    def forget_all_before(self, moment: float) -> None:
        for seat in self._journal.game.players:
            self._since[seat] = max(moment, self._since.get(seat, -inf))

    def is_stirred(self, scene: Scene) -> bool:
        """For longer than any wait that a card on a pad can start."""
        return scene.now - scene.pads_stirred_at < self._times.patience + 1.5

    def look(self, scene: Scene, excluded: Cards) -> bool:
        """Brings `shows` up to date. False if nothing can have changed since the last look."""
        game, times = self._journal.game, self._times
        for seat in self._journal.doubts - self._doubts:
            self._since[seat] = scene.now
        self._doubts = Counter(self._journal.doubts)
        if game.moves is not self._moves:  # nor does a show outlast the seat's next swap
            for move in set(game.moves) - set(self._moves):
                if isinstance(move, log.Swap | log.Exchange) and move.seat:
                    swapped_at = scene.now - times.passing - _LAG
                    self._since[move.seat] = max(swapped_at, self._since.get(move.seat, -inf))
            self._moves = game.moves
        fresh = any(visit.last - self._since.get(visit.place, -inf) < 2 for visit in scene.on_pads)
        if game is self._looked_at and not self.is_stirred(scene) and not fresh:
            return False
        self._looked_at = game
        self._visits = {seat: [] for seat in game.players}
        heard = self._recalled + scene.pad_visits(self._dealt_at)
        for visit in readable(game, scene, heard, times):
            is_leftover = visit.card in game.leftovers and (
                visit.found or visit.first < self._dealt_at
            )
            counts = visit.last >= self._since.get(visit.place, -inf) and not is_leftover
            is_cleared_away = visit.gone and _key(visit) in self._parked
            counts &= visit.card not in excluded and not is_cleared_away
            counts &= _key(visit) not in self._of_guests
            if counts and visit.place in self._visits:
                self._visits[visit.place].append(visit)
        for seat, visits in self._visits.items():
            # Seats may take turns to show a card each. A sure one has to mean it more clearly.
            gap = 2 * times.thinking if game.over or seat in game.unsure else times.question
            self.shows[seat] = show_of(visits, scene.now, gap, times)
        return True

    def new_hands(self, scene: Scene) -> Iterator[tuple[int, Show]]:
        """The whole shows that tell something new."""
        for seat, show in self.shows.items():
            game = self._journal.game
            hand = game.sure_hands.get(seat)
            if not show.whole or show.cards == hand or self.is_parked(seat):
                continue
            blind = scene.blind and not game.over
            if hand is None or blind or overrules(show, self._visits[seat], hand, self._times.read):
                yield seat, show

    def is_parked(self, seat: int) -> bool:
        """Three strangers are no hand in play. At the end they are, if they still can be."""
        game, cards = self._journal.game, self.shows.get(seat, Show()).cards
        if len(cards) < 3:
            return False
        parked = self._keys_of_show(seat) & self._parked
        if not _is_credible(game, seat, cards):
            return bool(parked) or (game.over and self._is_old_pile(seat, cards))
        may_count = game.over or kind_of(cards) >= Kind.SCHNAPP
        lie_there = cards <= {visit.card for visit in self._visits[seat] if not visit.gone}
        return len(parked) > 1 and not (may_count and lie_there)

    def _is_old_pile(self, seat: int, cards: Cards) -> bool:
        """The table may have taken a hand for a pile, so it believes a called seat that insists."""
        game = self._journal.game
        has_another = len(game.hands[seat]) == 3 and cards.isdisjoint(game.hands[seat])
        laid = Counter(visit.card for visit in self._visits[seat] if not visit.found)
        insists = seat in game.unsure and all(laid[card] > 1 for card in cards)
        return has_another and cards <= _discarded(game) and not insists

    def _keys_of_show(self, seat: int) -> set[_Key]:
        cards = self.shows[seat].cards
        return set({v.card: _key(v) for v in self._visits[seat] if v.card in cards}.values())

    def read_in_play(self, scene: Scene) -> None:
        """Only while the centre is at rest, or a card on its way to a hand would be a stray."""
        if not self.look(scene, self._journal.game.pile):
            return
        for seat, show in self.new_hands(scene):
            game = self._journal.game
            is_believed = _is_credible(game, seat, show.cards) and not self._is_foreign(seat)
            if scene.blind or is_believed:
                self._journal.write(log.Shown(seat, show.cards))
                continue
            if show.cards.isdisjoint(game.hands[seat]):
                self._parked |= self._keys_of_show(seat)
            if seat not in game.unsure:
                self._journal.write(log.Doubt((seat,)))
        for seat in self._journal.game.doubted if not scene.blind else ():
            self.store(seat, self.shows[seat])
        if not self._journal.game.turns_taken:
            self._finish_deal()
        if not scene.blind:
            self._doubt_strays(scene)

    def _is_foreign(self, seat: int) -> bool:
        """The show has no card of a hand that only parked cards, if anything, speak against."""
        game, cards = self._journal.game, self.shows[seat].cards
        parks = any(place == seat for _, place, _ in self._parked) and kind_of(cards) < Kind.SCHNAPP
        return (seat in game.sure_hands or parks) and cards.isdisjoint(game.hands[seat])

    def stray_at(self, scene: Scene) -> int | None:
        """A seat on whose pad a card still lies that has made it unsure."""
        game = self._journal.game
        for visit in scene.on_pads:
            if _key(visit) in self._strays and game.holder(visit.card) != visit.place:
                return visit.place
        return None

    def _finish_deal(self) -> None:
        """The pile may be laid before the last cards have been dealt."""
        for seat, visits in self._visits.items():
            for visit in visits:
                game = self._journal.game
                holder, is_short = game.holder(visit.card), len(game.hands[seat]) < 3
                if holder == seat or seat in game.doubted | game.shown:
                    continue
                if is_short and holder and holder in game.sure_hands:
                    self._journal.write(log.Doubt(tuple(sorted((seat, holder)))))
                elif is_short or (holder is None and self._is_still_dealt(visit)):
                    self._journal.write(log.Read(visit.card, seat))
                    self._parked.update([] if is_short else [_key(visit)])

    def _is_still_dealt(self, visit: Visit) -> bool:
        """A fourth card, which tells that one of the first three was none of this seat's."""
        return not self._journal.game.turned_up and visit.length >= self._times.read * BRIEF

    def _doubt_strays(self, scene: Scene) -> None:
        for visit in scene.on_pads:
            game, seat = self._journal.game, visit.place
            holder, key = game.holder(visit.card), _key(visit)
            rested = visit.last - max(visit.first, self._dealt_at) >= self._times.patience - _LAG
            at_home = holder == seat or visit.card in game.pile | scene.centre | game.leftovers
            if rested and not at_home and seat in game.players and key not in self._strays:
                seats = {seat, holder} & game.sure_hands.keys()
                if seats:
                    self._strays.add(key)
                    self._journal.write(log.Doubt(tuple(sorted(s for s in seats if s))))


def _key(visit: Visit) -> _Key:
    return visit.card, visit.place, visit.first


def _is_credible(game: Game, seat: int, cards: Cards) -> bool:
    """Cards that went under the stock are no hand, and what the seat took must be among them."""
    if game.lapsed:
        return True
    taken: Cards = frozenset()
    for move in game.moves:
        if isinstance(move, log.Swap | log.Exchange):
            taken -= move.gave
            if move.seat == seat and not log.is_guessed(move):
                taken |= move.took
    return taken <= cards and cards.isdisjoint(_discarded(game))


def _discarded(game: Game) -> Cards:
    discarded: Cards = frozenset()
    pile = game.first_pile
    for move in game.moves:
        if isinstance(move, log.NewPile):
            discarded, pile = (discarded | pile) - move.pile, move.pile
        elif isinstance(move, log.Swap | log.Exchange):
            pile = pile - move.took | move.gave
    return discarded
