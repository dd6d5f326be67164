"""A round in play: the centre and the buttons make moves, until a verdict is safe to give."""

from math import ceil, inf

from schnapp_table.referee.book import Book
from schnapp_table.referee.buttons import Gesture, Kind
from schnapp_table.referee.places import Places
from schnapp_table.referee.repairs import repair, two_of_three
from schnapp_table.referee.times import Times
from schnapp_table.referee.trail import Trail
from schnapp_table.referee.view import Action, Ask, Hint, Signal, Undone
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase, Reason


class Play:
    def __init__(self, book: Book, places: Places, times: Times, now: float) -> None:
        self._book, self._places, self._times = book, places, times
        self._trail = Trail.of(book.game)
        self._kept: list[Gesture] = []  # presses that have neither counted nor been refused yet
        self._watched_since = now
        self._moved_at = -inf  # when cards last made a move

    @property
    def turn(self) -> int | None:
        """The seat to move. A Schnapp that waits for its verdict must not show here."""
        game = self._book.game
        return None if game.pile_due or game.lap_over or game.restoring else game.turn

    def countdown(self, now: float) -> int | None:
        if not (self._book.game.lap_over and self._calm and self._places.sure):
            return None
        return max(1, ceil(self._times.last_lap_wait - self._still_for(now)))

    def action(self, seat: int, held: bool) -> Action:
        game = self._book.game
        if game.lap_over:
            return Action.SHOWDOWN
        if seat != self.turn:
            return Action.NOTHING
        if held or game.knocker is not None:
            return Action.PUSH
        return Action.KNOCK if game.may_knock else Action.NOTHING

    def press(self, gesture: Gesture) -> None:
        self._kept.append(gesture)

    def tick(self, now: float) -> None:
        if not self._places.sure:
            self._watched_since = now
        if self._places.settled:
            self._watch_centre(now)
        for press in list(self._kept):
            if press in self._kept and self._playing:
                self._weigh(press, now)
        if self._playing and self._verdict_is_safe(now):
            self._book.write(log.Settle())

    def hint(self, now: float) -> Hint | None:
        game, trail, places = self._book.game, self._trail, self._places
        patient = self._still_for(now) < self._times.patience
        if not places.sure:
            return None
        if game.restoring:
            return repair(game, places)
        if self._two_ways:
            card = min(game.pile - places.centre)
            return None if patient else Hint(Ask.PUSH_OR_PUT_BACK, seat=game.turn, card=card)
        if not self._calm and not patient:
            return repair(trail.end, places)
        if trail.route:
            may_be_three = patient and game.open_swap and len(game.players) == 2
            return None if may_be_three else Hint(Ask.PUSH_FIRST, seat=game.turn)
        return self._stray_card()

    # The centre

    @property
    def _playing(self) -> bool:
        return self._book.game.phase is Phase.PLAY

    @property
    def _calm(self) -> bool:
        """The centre holds what the moves so far explain, those that wait included."""
        return self._places.centre == self._trail.end.pile

    @property
    def _two_ways(self) -> bool:
        game = self._book.game
        duel = len(game.players) == 2 and not game.lap_over
        return duel and two_of_three(game, self._places.centre)

    def _still_for(self, now: float) -> float:
        return now - max(self._places.touched_at, self._watched_since)

    def _watch_centre(self, now: float) -> None:
        game, places = self._book.game, self._places
        if game.restoring:
            if places.centre == game.pile:
                self._count(log.PutBack())
                self._watched_since, places.unwatched = now, False
        elif game.ending and self._cards_are_shown():
            self._book.write(log.Settle())
        elif places.unwatched:
            self._catch_up(now)
        elif len(places.centre) == 3:
            self._trail = self._trail.follow(places.centre)
            self._count_route(now)
            if self._trail.lost:
                self._book.write(log.ReadAgain())

    def _catch_up(self, now: float) -> None:
        """After a lapse, only what cannot hide a second swap counts."""
        game, centre = self._book.game, self._places.centre
        trail = self._trail.follow(centre) if len(centre) == 3 else self._trail
        match trail.route:
            case _ if self._calm and not trail.lost:
                plain = True
            case (log.Swap() | log.NewPile(),):
                plain = not self._trail.route
            case (log.TakeBack(), log.Swap(gave=gave)):
                plain = not self._trail.route and len(gave) == 3
            case _:
                plain = False
        if plain:
            self._trail, self._places.unwatched = trail, False
            self._count_route(now)
        elif not self._may_be_under_way(game) or (
            len(centre) == 3 and self._still_for(now) >= self._times.patience
        ):
            self._book.write(log.ReadAgain())

    def _may_be_under_way(self, game: Game) -> bool:
        centre, swap = self._places.centre, game.open_swap
        came = centre - game.pile
        if self._trail.route or self._trail.hands != game.hands:
            return False
        if game.pile_due:
            return not any(map(game.holder, came))
        if came <= game.hands[game.turn]:
            return True
        return (
            swap is not None and swap.gave <= centre and came <= game.hands[swap.seat] - swap.took
        )

    def _count_route(self, now: float) -> None:
        while (route := self._trail.route) and not isinstance(step := route[0], log.Push):
            swap = step if isinstance(step, log.Swap) else self._book.game.open_swap
            amended = len(route) > 1 and isinstance(route[1], log.Swap)
            self._count(step)
            if not isinstance(step, log.TakeBack):
                self._moved_at = now
            elif not amended:
                self._book.output.events.append({"event": "undo", "what": Undone.SWAP.value})
            if swap:  # whoever swaps has had their turn
                self._refuse([press for press in self._kept if press.seat == swap.seat])

    def _count(self, step: log.Entry) -> None:
        self._trail = self._trail.counted(step)
        self._book.write(step)
        self._book.notice = None

    def _stray_card(self) -> Hint | None:
        game = self._book.game
        for seat, card, tag in self._places.on_pads():
            holder = game.holder(card)
            matters = seat in game.players or holder is not None  # the stock may lie at a free seat
            rested = tag.last - max(tag.first, self._moved_at) >= self._times.patience
            if holder != seat and matters and rested and card not in self._places.centre:
                return Hint(Ask.STRAY_CARD, seat=seat)
        return None

    # The buttons

    def _weigh(self, press: Gesture, now: float) -> None:
        """Counts a press, refuses it, or keeps it for another look."""
        game, places, times = self._book.game, self._places, self._times
        expired = now >= press.at + times.kept_press
        # With a centre reader away, go by what was last known: a verdict waits for it anyway.
        calm = self._calm and (places.settled or not places.sure) and not game.restoring
        if game.ending:
            gathered = expired and not places.centre
            # The next player's early press would close any other swap, so it closes this one.
            closes = press.seat == self.turn and self._moved_at >= press.at
            after_swap = calm and (places.touched_at <= press.at or closes)
            if places.settled and not places.unwatched and (after_swap or gathered):
                self._book.write(log.Settle())
                return
        elif press.seat == self.turn and calm and self._counts(press, now, expired):
            self._move(press, now)
            return
        too_early = calm and places.sure and places.seen_at > press.at + times.early_press
        next_up = press.seat == game.left_of(game.turn) and not too_early
        ends_wait = game.ending is not None and self._calm
        if expired or not (press.seat == game.turn or next_up or ends_wait):
            self._refuse([press])

    def _counts(self, press: Gesture, now: float, expired: bool) -> bool:
        if self._two_ways:  # the third card may be about to land
            waited = expired or self._still_for(now) >= self._times.patience
            return waited and self.action(press.seat, press.kind is Kind.HOLD) is Action.PUSH
        undisturbed = self._places.touched_at <= press.at + self._times.early_press
        return undisturbed or self._moved_at >= press.at or bool(self._trail.route)

    def _move(self, press: Gesture, now: float) -> None:
        self._kept.remove(press)
        action = self.action(press.seat, press.kind is Kind.HOLD)
        if action is Action.NOTHING:
            self._book.refuse(press.seat, Hint(Ask.NO_KNOCK_YET))
            return
        self._refuse([other for other in self._kept if other.seat != press.seat])
        self._count(log.Knock(press.seat) if action is Action.KNOCK else log.Push(press.seat))
        self._book.cue(Signal.KNOCK if action is Action.KNOCK else Signal.ACCEPTED, press.seat)
        self._count_route(now)

    def _refuse(self, presses: list[Gesture]) -> None:
        for press in presses:
            self._kept.remove(press)
            self._book.refuse(press.seat)

    # The verdict

    def _verdict_is_safe(self, now: float) -> bool:
        game, places = self._book.game, self._places
        if game.ending is None or game.restoring:
            return False
        if game.ending is Reason.DEALER_SCHOEPFUNG:
            return True
        if places.unwatched or not places.settled or not self._calm:
            return False
        if game.open_swap is None or len(game.open_swap.gave) == 3:
            return True
        # A single swap may be the first of three, and a verdict shows all hands.
        knocked = game.ending is Reason.KNOCK
        wait = self._times.last_lap_wait if knocked else self._times.schnapp_wait
        return self._still_for(now) >= wait

    def _cards_are_shown(self) -> bool:
        game, centre = self._book.game, self._places.centre
        swap, on_top = game.open_swap, game.pile <= centre
        if swap is None:
            return on_top or not self._places.unwatched
        if self._places.unwatched and not on_top:
            return False
        own = game.hands[swap.seat]
        others = any(game.holder(card) not in (None, swap.seat) for card in centre)
        return own <= centre or (others and (on_top or not own & centre))
