"""The one step that a person would name to put the centre right, and when they would say it.

A card that may lie face down is not named. The hint then names its slot.
"""

from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.advice.follower import Follower
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules import log
from schnapp_table.rules.cards import Card, Cards
from schnapp_table.rules.game import Game


class Repairs:
    def __init__(self, proof: Proof, follower: Follower, times: Times) -> None:
        self._proof, self._follower, self._times = proof, follower, times
        self._slots: dict[Card, int] = {}  # where each card lay last
        self._layout: object = None
        self._weak_since: dict[Card, float] = {}

    def slots(self, scene: Scene) -> dict[Card, int]:
        if scene.layout is not self._layout:
            self._layout = scene.layout
            self._slots |= {card: slot for slot, cards in scene.layout.items() for card in cards}
        return self._slots

    def hint(self, game: Game, scene: Scene) -> Hint | None:
        centre, times = self._proof.centre, self._times
        missing, extra = game.pile - scene.centre, scene.centre - game.pile
        if scene.blind or not scene.ready:
            return None
        if self._follower.restoring:
            return self._put_back(missing) or self._take_out(extra, scene)
        for card in sorted(filter(centre.is_weak, centre.pile)):
            if scene.now - self._weak_since.setdefault(card, scene.now) < times.thinking:
                return Hint(Ask.NUDGE, slot=self.slots(scene)[card])
            missing -= {card}
        still_for = scene.now - max(centre.touched_at, scene.centre_changed_at)
        if still_for < times.patience:
            return self._stray_card(scene)
        if len(extra) == 2 and not game.pile:
            return Hint(Ask.LAY_PILE)
        if not missing and not extra:
            return _spread(scene) or self._odd_trade(game, scene) or self._stray_card(scene)
        is_thinking = still_for < times.thinking
        if not extra:
            on_pad = [visit.place for visit in scene.on_pads if visit.card in missing]
            if on_pad and not game.pile_due:
                return Hint(Ask.LAY_A_CARD, seat=on_pad[0])
            if not scene.centre:  # three cards on one slot can silence it
                return Hint(Ask.LAY_PILE)
            return None if is_thinking else self._put_back(missing)
        are_nobodys = not any(map(self._follower.holder, extra))
        if are_nobodys and (game.pile_due or self._proof.followed):
            return self._stock_cards(game, scene, extra)
        if is_thinking or game.knocker is not None:
            return None  # a swap is under way, or hands are being laid open
        return self._put_back(missing) if len(scene.centre) < 3 else self._take_out(extra, scene)

    def _stock_cards(self, game: Game, scene: Scene, extra: Cards) -> Hint | None:
        """One is a mistake. Several, or any when everyone has pushed, are a new pile."""
        old = game.pile & scene.centre
        if game.knocker is not None or (len(extra) == 1 and not game.pile_due):
            return self._take_out(extra, scene)
        if old:
            return Hint(Ask.OLD_PILE) if len(extra) >= 3 else self._naming(Ask.REPLACE, old)
        return Hint(Ask.LAY_PILE)

    def _odd_trade(self, game: Game, scene: Scene) -> Hint | None:
        """Two cards have been swapped, or a part of the pile has come from the stock."""
        trade = self._follower.trade
        took = trade.before - trade.after
        if scene.now - trade.at > 2 * self._times.thinking or not took <= self._proof.naming.cards:
            return None
        is_out_of_turn = next(game.latest_moves(), None) == log.Exchange(
            game.knocker, trade.after - trade.before, took
        )
        if game.knocker and is_out_of_turn and not trade.is_guess:
            return Hint(Ask.TOO_LATE)
        if trade.seat and trade.size == 2 and game.left_of(trade.seat) == game.turn:
            return Hint(Ask.ONE_OR_THREE, seat=trade.seat, card=max(took))
        if not trade.seat and game.pile_due and 0 < trade.size < 3:
            return self._naming(Ask.REPLACE, trade.before & trade.after)
        is_from_the_stock = trade.size == 1 and not trade.after <= self._proof.naming.cards
        return self._put_back(took) if is_from_the_stock else None

    def _stray_card(self, scene: Scene) -> Hint | None:
        """It was dealt to another seat, and has not been in the centre since."""
        centre = self._proof.centre
        for card, seat, first in scene.on_pads:
            is_left = centre.first_at < first <= scene.now - self._times.patience
            if is_left and card not in centre.seen:
                dealt = self._proof.watch.dealt.items()
                seats = [to for (one, to), at in dealt if one == card and at < centre.first_at]
                if seats and seat not in seats:
                    return Hint(Ask.STRAY_CARD, seat=seat)
        return None

    def _put_back(self, missing: Cards) -> Hint | None:
        return self._naming(Ask.PUT_BACK, missing) if missing else None

    def _take_out(self, extra: Cards, scene: Scene) -> Hint | None:
        if not extra:
            return None
        holder, slots = self._follower.holder, self.slots(scene)
        card = min(extra, key=lambda card: (slots[card], holder(card) or 0))
        return Hint(
            Ask.TAKE_BACK if holder(card) else Ask.TAKE_AWAY, holder(card), slot=slots[card]
        )

    def _naming(self, ask: Ask, cards: Cards) -> Hint:
        public = cards & self._proof.naming.cards
        return Hint(ask, card=min(public)) if public else Hint(Ask.LAY_PILE)


def _spread(scene: Scene) -> Hint | None:
    crowded = [slot for slot, cards in scene.layout.items() if len(cards) > 1]
    has_room = not all(scene.layout.values())
    return Hint(Ask.SPREAD, slot=crowded[0]) if crowded and has_room else None
