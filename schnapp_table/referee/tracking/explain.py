"""Turns a trade into log entries: a swap, a new pile, or a change that leaves seats in doubt."""

from schnapp_table.referee.tracking import turns
from schnapp_table.referee.tracking.lapses import half_seen
from schnapp_table.referee.tracking.trades import Proposal, Trade
from schnapp_table.referee.tracking.turns import Pace, Plan
from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from schnapp_table.rules.hands import Kind, kind_of
from schnapp_table.rules.steps import replay
from schnapp_table.table.times import Times


def plan_for(
    game: Game, trade: Trade, proposal: Proposal, pace: Pace, times: Times, after_lapse: bool
) -> Plan | None:
    """For one trade of the proposal. None if it is better to wait."""
    fits = trade.took <= game.pile and len(game.pile - trade.took | trade.gave) <= 3
    if not fits or trade.gave & game.pile:  # the trades do not add up
        rest = Trade(None, proposal.cards - game.pile, game.pile - proposal.cards, 0, 0)
        return unexplained(game, rest) if len(proposal.cards) <= 3 else []
    is_known = trade.seat is not None and trade.gave <= game.hands[trade.seat]
    in_sight = len(proposal.layout) == 3
    is_new = len(trade.gave) == 3 or (len(trade.took) == len(trade.gave) == 2 and in_sight)
    if after_lapse and is_new and not (is_known or game.pile_due):
        return _as_next_packet(game, trade)
    if not in_sight or len(trade.gave) != len(trade.took):
        return half_seen(game, trade, pace, times)
    plan = explain(game, trade, pace, times)
    played_on = trade is not proposal.trades[-1]
    return unexplained(game, trade) if plan is None and played_on else plan


def explain(game: Game, trade: Trade, pace: Pace, times: Times) -> Plan | None:
    """None if it is better to wait: people may put it right, or lay the rest of a new pile."""
    if trade.doubted and trade.seat is None:
        return unexplained(game, trade)
    if trade.seat is None:
        plan = _from_no_known_hand(game, trade, pace, times)
    else:
        plan = _by_seat(game, trade, trade.seat, pace, times)
    if plan is None or not trade.doubted:
        return plan
    return [*plan, log.Doubt(tuple(sorted(trade.doubted)))]


def unexplained(game: Game, trade: Trade) -> Plan:
    """People have played on, so the pile is what lies there. The hands are anybody's guess."""
    if trade.seat is not None:
        return [log.Exchange(trade.seat, trade.gave, trade.took), log.Doubt((trade.seat,))]
    doubted = tuple(sorted(trade.doubted)) or game.players
    return [log.Exchange(None, trade.gave, trade.took), log.Doubt(doubted, lapse=True)]


def _as_next_packet(game: Game, trade: Trade) -> Plan:
    """After a lapse the pile may be the next deal's, face down, and share a card with the old."""
    shared = game.pile - trade.took
    whole = trade._replace(seat=None, gave=trade.gave | shared, doubted=frozenset())
    lifted = [log.Exchange(None, frozenset(), shared)] if shared else []
    return [*lifted, *unexplained(game, whole)]


def _by_seat(game: Game, trade: Trade, seat: int, pace: Pace, times: Times) -> Plan | None:
    may_be_packet = seat == game.dealer and not (game.turned_up or game.turns_taken)
    is_whole_hand = trade.gave == game.sure_hands.get(seat) and not may_be_packet
    if is_whole_hand and kind_of(trade.gave) >= Kind.SCHNAPP:
        return None  # it has ended the round, and is laid open in place of the pile
    swap = log.Swap(seat, trade.gave, trade.took, guessed=not trade.gave <= game.hands[seat])
    plan = turns.fit_swap(game, swap, pace, times)
    if plan is None:
        return _without_a_turn(game, trade, seat, pace.pause < times.patience)
    if packets := _as_dealers_choice(game, plan):
        return packets
    # A card that lay briefly in the same place may have been a swap by a seat that is passed over.
    silent = {e.seat for e in plan if isinstance(e, log.Push) and e.inferred}
    if not game.open_swap or game.open_swap.seat != seat:
        silent.update(turns.passed_over(game, seat))  # also if this seat only took a press back
    elif (game.left_of(game.turn) == seat or swap.guessed) and trade.took & game.open_swap.gave:
        silent.add(game.turn)  # what seems an amendment may be the answer to the lit seat's swap
    suspects = silent & {*trade.passers, *(game.unsure if None in trade.passers else ())}
    if game.pile_due and len(trade.gave) == 3:
        suspects.add(seat)  # they may be the new pile, which was once read at this seat
    return [*plan, log.Doubt(tuple(sorted({seat, *suspects})))] if suspects else plan


def _without_a_turn(game: Game, trade: Trade, seat: int, right_after: bool) -> Plan | None:
    """In the last lap or after it. Either the table is wrong about the turn, or cards are shown."""
    exchange = log.Exchange(seat, trade.gave, trade.took)
    if len(trade.gave) < 3:
        swap = game.open_swap
        if swap and right_after and len(swap.gave) + len(trade.gave) <= 3:
            # It may be the rest of that swap, with a card that was read at the wrong seat.
            return [exchange, log.Doubt(tuple(sorted({seat, swap.seat})))]
        return [exchange]
    own = [move for move in game.moves if log.mover(move) == seat]
    match own[-1:]:
        case [log.Push(inferred=True) | log.Swap(guessed=True)]:  # that turn was only assumed
            return [exchange, log.Doubt((seat,))]
    return None  # a hand laid open in place of the pile


def _as_dealers_choice(game: Game, plan: Plan) -> Plan | None:
    """The dealer may exchange the packets before anyone has moved. That is nobody's turn."""
    after = replay(plan, game)
    swap, made = after.open_swap, turns.made_moves(after)
    if game.turned_up or swap is None or swap.seat != game.dealer or len(swap.gave) < 3:
        return None
    if any(not isinstance(move, log.Exchange) for move in made[1:]):
        return None
    undo = turns.take_back(game, int(game.open_swap is not None))
    if replay(undo, game).turns_taken:  # people have said whose turn it is
        return None
    return [*undo, log.Exchange(swap.seat, swap.gave, swap.took)]


def _from_no_known_hand(game: Game, trade: Trade, pace: Pace, times: Times) -> Plan | None:
    """The cards are from the stock, or from the hand of an unsure seat."""
    pile = game.pile - trade.took | trade.gave
    guess = game.open_swap if game.open_swap and game.open_swap.guessed else None
    undo = turns.take_back(game, 1) if guess and pace.pause < times.thinking else []
    before = replay(undo, game)
    is_rest = guess and undo and len(trade.gave) < 3 and not trade.took & guess.gave
    if is_rest and not pile & before.pile and not any(map(before.holder, pile)):
        return _whole_pile(before, trade._replace(gave=pile, took=before.pile), undo)
    if len(trade.gave) == 3:
        return _whole_pile(game, trade, [])
    if game.pile_due:
        return None
    goes_on = guess is not None and pace.pause < times.patience and not trade.took & guess.gave
    unsure = [seat for seat in (*game.to_move, *reversed(game.lap)) if seat in game.unsure]
    if guess and goes_on and guess.seat in unsure:
        unsure.insert(0, guess.seat)
    return _by_seat(game, trade, unsure[0], pace, times) if unsure else None


def _whole_pile(game: Game, trade: Trade, undo: Plan) -> Plan | None:
    """Three cards that nobody is known to hold: a new pile, unless they can be a whole hand."""
    unread = [seat for seat in game.to_move if seat in game.doubted or not game.hands[seat]]
    if not game.turns_taken and not game.turned_up and game.dealer in game.unsure:
        # For all that the table knows, this is the dealer's other packet, and lies face down.
        return [*undo, log.Exchange(None, trade.gave, trade.took)]
    if unread and not game.pile_due:
        plan = turns.in_turn(game, log.Swap(unread[0], trade.gave, trade.took, guessed=True))
    else:
        plan = turns.new_pile(game, log.NewPile(trade.gave))
        # A hand's card that came while the pile was due may only have slipped into the new one.
        if plan and game.open_swap and _was_due_before(game):
            plan.append(log.Doubt((game.open_swap.seat,)))
    return undo + plan if plan else None


def _was_due_before(game: Game) -> bool:
    return replay(turns.take_back(game, 1), game).pile_due
