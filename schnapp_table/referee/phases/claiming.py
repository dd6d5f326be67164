"""Seats without a working pad show on any reader, and the cards count for the seat that presses."""

from schnapp_table.referee.ending import Ending
from schnapp_table.referee.proof.hands import Proof
from schnapp_table.referee.proof.showing import BRISK
from schnapp_table.referee.sensing.scene import Scene
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game


def claimable(
    seat: int, at: float, game: Game, scene: Scene, proof: Proof, ending: Ending
) -> Cards | None:
    """The cards that a press for this seat would claim. It may have been kept since then."""
    if seat in scene.pads or seat not in game.players or proof.watched:
        return None
    if not (game.over or scene.blind or proof.centre.is_whole):
        return None  # a swap is under way
    if game.to_move:
        cards = proof.shared.in_play(seat, at)
    else:
        cards = proof.shared.after_the_end(seat, at, game.players)
    if not cards or _is_spread(cards, scene):
        return None
    if not game.to_move:
        return cards if seat not in ending.hands or cards == proof.shared.centre.cards else None
    # Two slots may hear all of the pile. So may one, and then no press follows the cards at once.
    is_late = game.knocker is None and scene.now - scene.centre_changed_at > BRISK
    may_be_the_pile = len(scene.layout) > 1 or is_late
    if cards == scene.centre and may_be_the_pile and not ending.ends_round(cards):
        return None
    if scene.blind:
        return cards
    if any(proof.holder(card) not in (None, seat) for card in cards):
        return None  # somebody else may have thrown their hand on the pile
    # With the pile in sight, three cards on top of it may be a swap that is under way.
    return cards if ending.ends_round(cards) or game.knocker is not None else None


def last_hand(game: Game, scene: Scene, proof: Proof, ending: Ending) -> tuple[int, Cards] | None:
    """The only seat that has yet to show needs no press, unless these may be the next pile."""
    owing = [seat for seat in game.players if seat not in ending.hands]
    showing = proof.shared.centre
    is_done = game.over or (not game.to_move and proof.centre.is_whole)
    if not is_done or len(owing) != 1 or owing[0] in scene.pads or not scene.steady:
        return None
    is_plain = proof.shared.is_plain(scene.now) and not _is_spread(showing.cards, scene)
    if not is_plain or ending.shown.late.is_late(showing):
        return None
    return owing[0], showing.cards


def _is_spread(cards: Cards, scene: Scene) -> bool:
    """A hand that is thrown on two slots lacks a card, and one of the pile may make up for it."""
    is_on_one = any(map(cards.issubset, scene.layout.values()))
    return scene.blind and cards <= scene.centre and not is_on_one
