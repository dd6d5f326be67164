"""The log entries that end a round, with every doubt that is still open written down."""

from math import inf

from schnapp_table.referee.sensing.scene import Scene, Visit
from schnapp_table.referee.tracking import turns
from schnapp_table.referee.tracking.centre import Status
from schnapp_table.referee.tracking.dealing import BRIEF
from schnapp_table.referee.tracking.follower import Follower
from schnapp_table.referee.tracking.pads import Pads
from schnapp_table.referee.tracking.showing import show_of
from schnapp_table.referee.tracking.turns import Plan
from schnapp_table.referee.verdict import is_closed, seats_that_end_it
from schnapp_table.rules import log
from schnapp_table.rules.cards import Cards
from schnapp_table.rules.game import Game
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.rules.steps import replay
from schnapp_table.table.times import Times

_SHOWDOWN_LASTS = 30.0  # hands that were all shown this shortly before the end are the final ones


def end_of_round(
    game: Game, scene: Scene, follower: Follower, pads: Pads, declared: Cards | None, times: Times
) -> Plan:
    if declared:
        return [
            *everyone_shows(game, lying_in_centre(scene, times) - declared),
            log.RoundOver(declared),
        ]
    if not scene.blind:
        loose_ends = follower.loose_ends(scene)
        after = replay(loose_ends, game)
        if after.lapsed and follower.centre.status is not Status.GONE:
            loose_ends += _keep_in_pile(after, lying_in_centre(scene, times))
        return [*(loose_ends or _back_to_the_schnapp(game)), log.RoundOver()]
    shown = {seat: show for seat, show in pads.shows.items() if show.whole}
    ended_at = min(scene.now, follower.centre.gone_since)
    since = max(follower.timeline.moved_before(game.lap_over), ended_at - _SHOWDOWN_LASTS)
    sure = {seat for seat, show in shown.items() if show.began >= since}
    sure -= {v.place for v in scene.pad_visits(since) if _is_foreign(game, v, times)}
    if sure != set(game.players):
        sure = seats_that_end_it(game) & (set(shown) if game.turns_taken else set(game.players))
    doubted = tuple(seat for seat in game.players if seat not in sure)
    in_sight = lying_in_centre(scene, times) if follower.centre.gone_since == inf else game.pile
    lapse = bool(game.turns_taken) or not sure
    return [*_keep_in_pile(game, in_sight), log.Doubt(doubted, lapse), log.RoundOver()]


def everyone_shows(game: Game, in_centre: Cards) -> Plan:
    return [*_keep_in_pile(game, in_centre), log.Doubt(game.players, lapse=True)]


def lying_in_centre(scene: Scene, times: Times) -> Cards:
    """A slot that has only just fallen silent may hold a weak card."""
    latest = {visit.place: visit for visit in scene.left_centre}
    silent = (visit for slot, visit in latest.items() if not scene.layout.get(slot, True))
    return scene.centre | {v.card for v in silent if scene.now - v.last <= times.dropout}


def declared_cards(game: Game, scene: Scene, since: float, times: Times) -> Cards | None:
    """Where swaps go unseen, a Schnapp or a Schöpfung is declared by showing it in the centre."""
    if not scene.in_centre or scene.now - scene.in_centre[-1].first > times.patience:
        return None
    for slot in scene.layout:
        visits = [v for v in scene.centre_visits(since) if v.place == slot and v.first > since]
        rested = [visit for visit in visits if visit.length >= times.passing]
        show = show_of(rested, scene.now, times.after_swap, times)
        # Swaps on one slot can lay the same three cards there, but not as briskly.
        is_brisk = show.last_laid - show.began <= 2 * times.patience
        if is_brisk and len(show.cards) == 3 and kind_of(show.cards) >= Kind.SCHNAPP:
            return show.cards
    return None


def _is_foreign(game: Game, visit: Visit, times: Times) -> bool:
    """A card of the pile that turns up on a pad may have been taken where no reader saw it."""
    return visit.card in game.pile and visit.length >= times.read * BRIEF


def _keep_in_pile(game: Game, in_centre: Cards) -> Plan:
    """Any other card that the pile was thought to hold may be in a hand, and may be shown."""
    gone = game.pile - in_centre
    return [log.Exchange(None, frozenset(), gone)] if gone else []


def _back_to_the_schnapp(game: Game) -> Plan:
    """It ended the round at once, so the moves that were made while the table waited are void."""
    plan: Plan = []
    while is_closed(game) and (undo := turns.take_back(game, 1)):
        is_turn = not isinstance(game.last, log.NewPile | log.Exchange)
        game = replay(undo, game)
        if not (is_turn and is_closed(game)):
            break
        plan += undo
    return plan
