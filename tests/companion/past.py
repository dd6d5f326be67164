"""Fills a store with games of random moves, without a table."""

from contextlib import closing
from random import Random

from schnapp_table.datatypes.memory import NewDeck
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.rules.settling import judge
from schnapp_table.rules.steps import apply
from schnapp_table.sim.world import World
from schnapp_table.store.store import Store

SWAPS = 8  # in each round, before the knock


def game_log(random, names):
    entries, game = [], Game()

    def write(*new):
        nonlocal game
        for entry in new:
            entries.append(entry)
            game = apply(game, entry)

    seats = tuple(range(1, len(names) + 1))
    write(log.Lobby(seats))
    write(*(log.Rename(seat, name) for seat, name in enumerate(names, 1)))
    write(log.Start(1, log.HouseRules()))
    while game.phase is not Phase.WON:
        stock = random.sample(DECK, len(DECK))
        hands = {seat: frozenset(stock.pop() for _ in range(3)) for seat in game.players}
        write(log.BeginDeal(), log.Dealt(frozenset(stock[:3])))
        write(log.TurnUp(game.pile))
        while game.to_move and not any(map(GAMES["schnapp"].ends_round, hands.values())):
            seat = game.turn
            if game.turns_taken < SWAPS:
                hand, pile = sorted(hands[seat]), sorted(game.pile)
                gave, took = (frozenset([random.choice(cards)]) for cards in (hand, pile))
                hands[seat] ^= gave | took
                write(log.Swap(seat, gave, took), log.TurnUp(game.pile ^ gave ^ took))
            else:
                write(log.Push(seat) if game.knocker else log.Knock(seat))
        write(log.RoundOver(), log.Settle(judge(game, hands)), log.Announced())
    return entries


def fill(folder, rounds, names=("Anna", "Ben", "Cem", "Dora")):
    """At least that many rounds, and then an empty lobby."""
    random = Random(0)
    with closing(Store(folder)) as store:
        store.write([NewDeck(World().deck)])
        while rounds > 0:
            entries = game_log(random, names)
            store.write(entries)
            rounds -= entries.count(log.RoundOver())
        store.write([log.Lobby()])
