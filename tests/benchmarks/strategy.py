"""The computer player against a plain one, on the pure rules.

    python -m tests.benchmarks.strategy [ROUNDS]

Every other seat is plain. Each deal is played twice, with the sides changed, so luck cancels out.
"""

import sys
from collections import Counter
from itertools import product
from random import Random

from schnapp_table.players import strategy
from schnapp_table.players.strategy import KNOCK, PUSH, Move
from schnapp_table.rules import log
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.settling import judge
from schnapp_table.rules.steps import apply, replay

GOOD = {"schnapp": 2, "schwimmen": 25}


def plain(rules, hand, pile, *, last_turn, may_knock):
    """Knocks on a flush or 25 points, and until then takes the best single swap."""
    if may_knock and not last_turn and rules.worth(hand) >= GOOD[rules.rules.game]:
        return KNOCK
    best, best_hand = PUSH, hand
    for give in sorted(hand):
        for take in sorted(pile):
            if rules.losers({1: (swapped := hand - {give} | {take}), 2: best_hand}) == (2,):
                best, best_hand = Move(frozenset({give}), frozenset({take})), swapped
    return best


def losers(rules, seed, seats, computers):
    """Plays one round. Seat 1 deals, and whoever sits there chooses a packet in the same way."""
    stock = Random(seed).sample(rules.deck, len(rules.deck))

    def three():
        return frozenset(stock.pop() for _ in range(3))

    hands, pile = {seat: three() for seat in seats}, three()
    if not strategy.keeps_packet(rules, hands[1]):
        hands[1], pile = pile, hands[1]
    if rules.costs_the_dealer(hands[1]) or rules.costs_the_dealer(pile):
        return (1,)
    start = [log.Lobby(seats), log.Start(1, rules.rules), log.BeginDeal()]
    game = replay([*start, log.Dealt(pile)])
    while game.to_move and not any(map(rules.ends_round, hands.values())):
        if game.pile_due:
            stock[:0] = sorted(game.pile)
            entry = log.NewPile(three())
        else:
            player = strategy.choose if game.turn in computers else plain
            last_turn = game.knocker is not None
            move = player(
                rules, hands[game.turn], game.pile, last_turn=last_turn, may_knock=game.may_knock
            )
            if move.give:
                entry = log.Swap(game.turn, move.give, move.take)
                hands[game.turn] ^= move.give | move.take
            else:
                entry = (log.Knock if move.knock else log.Push)(game.turn)
        game = apply(game, entry)
    return judge(game, hands).losers


def match(game, players, rounds):
    """The share of its rounds that a computer player loses, and that a plain one does."""
    seats = tuple(range(1, players + 1))
    lost = Counter()
    for number in range(rounds):
        computers = seats[number % 2 :: 2]
        lost.update(
            seat in computers for seat in losers(GAMES[game], number // 2, seats, computers)
        )
    played = rounds * players / 2
    return lost[True] / played, lost[False] / played


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else 2000
    print(f"{rounds} rounds a row\ngame       players  computer loses  plain loses")
    for game, players in product(GAMES, (2, 4, 8)):
        computer, simple = match(game, players, rounds)
        print(f"{game:9}  {players:7}  {computer:14.1%}  {simple:11.1%}", flush=True)
