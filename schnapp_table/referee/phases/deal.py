"""From a verdict to the next round's pile: the cards are gathered, shuffled and dealt."""

from math import inf

from schnapp_table.referee.phases.phase import Context, GamePhase, Looks
from schnapp_table.referee.sensing.buttons import Gesture
from schnapp_table.referee.sensing.scene import Scene, Visit
from schnapp_table.referee.tracking.centre import HEARING_LAG, flickering
from schnapp_table.referee.tracking.dealing import NOWHERE, Reading, read_deal, uncovered
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.showdown import Hands
from schnapp_table.table.hints import Ask, Hint
from schnapp_table.table.inputs import Focus
from schnapp_table.table.state import Action, Stage
from schnapp_table.table.times import Times


class Deal(GamePhase):
    def __init__(self, context: Context, scene: Scene, cleared_at: float, undone: bool) -> None:
        """After an undo, the cards that lie there must not start the deal or the round again."""
        super().__init__(context)
        self._cleared_at = min(cleared_at, scene.now) if self._game.cleared else cleared_at
        self._left_lying = frozenset(v.card for v in scene.in_centre if v.first < cleared_at)
        self._shuffled_at = -inf
        self._forgot_at: dict[int, float] = {}
        self._undone = scene if undone else None
        self._dealers_press: Gesture | None = None
        self._reading = Reading({}, frozenset())
        self._began_at = self._progress_at = scene.now
        self._layout = scene.layout

    def focus(self, scene: Scene) -> Focus:
        return Focus.PADS

    def tick(self, scene: Scene) -> None:
        if scene.layout is not self._layout:
            self._layout, self._progress_at = scene.layout, scene.now
        if self._undone and max(scene.pads_stirred_at, self._progress_at) > self._undone.now:
            self._undone = None
        if not self._game.cleared and scene.settled and self._is_cleared(scene):
            self._journal.write(log.Cleared())
            self._cleared_at = min(self._cleared_at, scene.now)
        reads = self._game.cleared and not self._undone
        if reads and scene.now - max(scene.pads_stirred_at, self._progress_at) < 1.5:
            self._read(scene)
        if self._dealers_press:
            self._answer_dealer(self._dealers_press, scene)
        elif reads and scene.settled and self._new_pile_lies(scene):
            self._start_play(scene)

    # Buttons

    def action(self, seat: int, held: bool, scene: Scene) -> Action:
        game = self._game
        if seat not in game.players:
            return Action.NOTHING if seat in game.stakes else Action.JOIN
        cards = len(game.hands[seat]) if game.phase is Phase.DEAL else 0
        holds_three = _pile_rested(scene, self._times) >= 0 and game.cleared
        starts_play = seat == game.dealer and self._press_starts_play(scene)
        if held and (cards > 3 or (cards and not holds_three and not starts_play)):
            return Action.FORGET
        if seat != game.dealer:
            return Action.NOTHING
        if holds_three:
            return Action.TURN_UP
        if starts_play:
            return Action.BEGIN_DEAL
        return Action.BEGIN_DEAL if game.cleared and not game.shuffled else Action.NOTHING

    def press(self, gesture: Gesture, scene: Scene) -> None:
        seat, action = gesture.seat, self.action(gesture.seat, gesture.held, scene)
        if action is Action.JOIN:
            self._ask_to_join(gesture, scene)
        elif action is Action.FORGET:
            self._journal.write(log.Forget(seat))
            self._forgot_at[seat] = self._progress_at = scene.now
            self._journal.accept(seat)
        elif seat == self._game.dealer:
            self._dealers_press = gesture
        else:
            self._journal.refuse(seat)

    def _ask_to_join(self, gesture: Gesture, scene: Scene) -> None:
        prompt, question = self._context.prompt, Hint(Ask.JOIN_LATE, seat=gesture.seat)
        if prompt.at(gesture.began) != question:
            prompt.put(question, scene.now)
            return
        prompt.drop()
        self._journal.write(log.Join(gesture.seat))
        self._journal.accept(gesture.seat)
        self._progress_at = scene.now

    def _answer_dealer(self, press: Gesture, scene: Scene) -> None:
        """What the press means depends on the centre, so that has to come to rest first."""
        unsteady = not scene.settled or 0 <= _pile_rested(scene, self._times) < self._times.passing
        if unsteady and scene.now - press.at < self._times.patience:
            return
        self._dealers_press = self._undone = None
        action = self.action(press.seat, False, scene)
        if action is Action.NOTHING or unsteady:
            self._journal.refuse(press.seat)
            if not self._game.cleared:
                self._context.prompt.put(Hint(Ask.CLEAR_CENTRE), scene.now)
            return
        self._journal.accept(press.seat)
        if action is Action.TURN_UP or self._press_starts_play(scene):
            self._start_play(scene)
            if action is Action.TURN_UP and not self._game.turned_up:
                self._journal.write(log.TurnUp())
        else:
            self._end_shuffle(scene, press.at)

    def _press_starts_play(self, scene: Scene) -> bool:
        """Without pads there is no deal to read, and without a centre no pile to wait for."""
        game, waited = self._game, scene.now - self._shuffled_at >= self._times.patience
        dealt = game.phase is Phase.DEAL and (any(game.hands.values()) or waited)
        return (scene.blind and scene.pads.isdisjoint(game.players)) or (not scene.layout and dealt)

    def _end_shuffle(self, scene: Scene, at: float) -> None:
        game = self._game
        if game.phase is Phase.GATHER:
            self._journal.write(log.BeginDeal(self._leftovers(scene)))
        else:
            self._journal.write(log.Shuffled())
            if all(len(h) in (3, 3 + 3 * (s == game.dealer)) for s, h in game.hands.items()):
                return  # the press came after the deal
            lying = {(visit.card, visit.place) for visit in scene.on_pads}
            for seat, hand in game.hands.items():
                last_hand = _last_hands(game).get(seat, frozenset())
                gone = (card for card in hand if (card, seat) not in lying or card in last_hand)
                self._journal.write(*(log.Read(card, None) for card in sorted(gone)))
        self._cleared_at, self._shuffled_at, self._progress_at = -inf, at, scene.now

    # Cards

    def _is_cleared(self, scene: Scene) -> bool:
        """It need not have been seen empty: the table may have been dark meanwhile."""
        game = self._game
        stays = any(v.card in game.pile and v.first < self._began_at for v in scene.in_centre)
        if self._cleared_at == inf and (stays or not any(v.found for v in scene.in_centre)):
            return not scene.centre
        laid_open = any(scene.centre <= hand for hand in game.hands.values())
        most_left = len(scene.centre & (game.pile | self._left_lying)) < 2
        return not scene.centre or (most_left and scene.tidy and not laid_open and not scene.blind)

    def _new_pile_lies(self, scene: Scene) -> bool:
        game = self._game
        if _pile_rested(scene, self._times) < self._times.pile_rest:
            return False
        # The last pile is heard again if a heap had silenced it, or if its card is weak.
        is_old = scene.centre <= game.pile | flickering(scene, self._times)
        is_old |= scene.blind and all(visit.found for visit in scene.in_centre)  # swapped unseen
        is_soon = all(v.first < self._began_at + self._times.question for v in scene.in_centre)
        is_still_shown = is_soon and any(scene.centre <= hand for hand in game.hands.values())
        # Hands that are thrown on the pile silence it for a moment, so it only seems cleared.
        is_heap = all(v.first < self._cleared_at + self._times.patience for v in scene.in_centre)
        is_still_shown |= is_heap and scene.centre <= game.pile.union(*game.hands.values())
        return game.phase is not Phase.GATHER or not (is_old or is_still_shown)

    def _read(self, scene: Scene) -> None:
        game, last_hands, visits = self._game, _last_hands(self._game), self._visits(scene)
        hands = game.hands if game.phase is Phase.DEAL else {}
        is_shuffled = game.phase is Phase.DEAL and game.shuffled
        may_be_old = uncovered(last_hands, visits) if is_shuffled else last_hands
        self._reading = read_deal(hands, may_be_old, visits, self._times.read)
        owners = self._reading.owners
        if game.phase is Phase.GATHER:
            if all(card in last_hands.get(seat, ()) for card, seat in owners.items()):
                return  # people may still be looking at the last round's hands
            self._journal.write(log.BeginDeal(self._leftovers(scene), shuffled=False))
        for card in [*(card for hand in hands.values() for card in sorted(hand)), *owners]:
            if self._game.holder(card) != owners.get(card):
                self._journal.write(log.Read(card, owners.get(card)))
                self._progress_at = scene.now

    def _visits(self, scene: Scene) -> list[Visit]:
        game, last_hands = self._game, _last_hands(self._game)
        since = max(self._cleared_at, self._shuffled_at + HEARING_LAG)
        visits = [
            visit._replace(place=NOWHERE)
            for visit in scene.centre_visits(since)
            if visit.length >= self._times.passing
        ]
        for visit in scene.pad_visits(since):
            seat = visit.place
            lay_there_before = visit.found or visit.first < self._shuffled_at
            is_leftover = lay_there_before and visit.card in last_hands.get(seat, ())
            is_new = visit.found or visit.first >= self._cleared_at
            if is_new and not is_leftover and visit.last > self._forgot_at.get(seat, -inf):
                visits.append(visit if seat in game.players else visit._replace(place=NOWHERE))
        if not game.shuffled:  # a last hand may have been heard as the cards were gathered
            old = [visit for visit in visits if visit.card in last_hands.get(visit.place, ())]
            began = min((v.first for v in visits if v.place and v not in old), default=-inf)
            gathered = [visit for visit in old if visit.last < began - self._times.gathered / 2]
            visits = [visit for visit in visits if visit not in gathered]
        return sorted(visits, key=lambda visit: visit.first)

    def _leftovers(self, scene: Scene) -> Cards:
        """The cards that still lie before the seat that held them."""
        hands = self._game.hands
        return frozenset(v.card for v in scene.on_pads if v.card in hands.get(v.place, ()))

    def _start_play(self, scene: Scene) -> None:
        journal = self._journal
        if not self._game.cleared:  # only with one reader, where its card may just be left lying
            journal.write(log.Cleared())
        pile = scene.centre if _pile_rested(scene, self._times) >= 0 else frozenset()
        self._read(scene)
        if self._game.phase is Phase.GATHER:
            journal.write(log.BeginDeal(self._leftovers(scene), shuffled=False))
        journal.write(*(log.Read(card, None) for card in sorted(pile) if self._game.holder(card)))
        game, last_hands = self._game, _last_hands(self._game)
        # Without the dealer's word, that is more likely the last hand laid open than a new one.
        same = {s for s, hand in game.hands.items() if hand and hand == last_hands.get(s)}
        doubted = (self._reading.contested | (set() if game.shuffled else same)) & {*game.players}
        journal.write(log.Dealt(pile))
        if doubted:
            journal.write(log.Doubt(tuple(sorted(doubted))))

    # What is public

    def hint(self, scene: Scene) -> Hint | None:
        game = self._game
        if game.phase is not Phase.DEAL:
            return None
        if scene.strangers:
            return Hint(Ask.UNKNOWN_TAG, part=scene.strangers[0])
        if scene.now - self._progress_at < self._times.patience:
            return None
        for seat, hand in game.hands.items():
            if len(hand) > (6 if seat == game.dealer else 3):
                return Hint(Ask.TOO_MANY, seat=seat)
        return Hint(Ask.LAY_PILE) if len(scene.centre) > 3 else None

    def looks(self, scene: Scene) -> Looks:
        game, lit = self._game, frozenset([self._game.dealer])
        if game.phase is Phase.GATHER:
            return Looks(Stage.GATHER, lit)
        counts = tuple((seat, len(hand)) for seat, hand in game.hands.items())
        rested = {v.card for v in scene.in_centre if v.length >= self._times.passing}
        return Looks(Stage.DEAL, lit, (None,) * len(rested), cards_read=counts)


def _last_hands(game: Game) -> Hands:
    while game.phase is Phase.DEAL and game.before:
        game = game.before
    return game.hands


def _pile_rested(scene: Scene, times: Times) -> float:
    """For how long the centre has held three cards. Negative if it does not."""
    holds_three = scene.tidy if scene.blind else len(scene.centre) == 3
    if not holds_three or not scene.centre:
        return -1
    # A weak card never rests for long. One that has never rested at all may be held in a hand.
    has_lain = {visit.card for visit in scene.left_centre if visit.length >= times.passing}
    steady = scene.centre - (flickering(scene, times) & has_lain) or scene.centre
    return min(max(v.length for v in scene.in_centre if v.card == card) for card in steady)
