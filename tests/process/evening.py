"""Two players at the rig, who know what the store must hold, and may kill the service."""

import shutil
import time
from collections import Counter
from functools import partial
from math import inf
from random import Random

from schnapp_table.cli.events import describe
from schnapp_table.present.json_events import verdict_json
from schnapp_table.rules import log
from schnapp_table.rules.cards import DECK
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.steps import apply, replay
from schnapp_table.rules.verdict import Reason
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.store import database
from schnapp_table.table.inputs import CENTRE

# Quick fingers, and no hint whose beep could pass for an acknowledgement.
CONFIG = """
[rules]
stakes = {stakes}
[times]
hold = 0.2
double_press = 0.1
after_swap = 0.1
passing = 0.3
pile_rest = 0.4
schnapp_wait = 0.5
patience = 60
"""
HOLD = 0.3
LONGEST_PAUSE = 0.15  # within a signal


def stored(state):
    """The latest game's log."""
    with database.reading(state / database.FILE) as store:
        return [row.entry for row in store.rows(store.last_game())]


def moves(entries):
    """Without the entries that no player makes."""
    notes = (log.Seen, log.Cleared, log.RoundOver, log.Announced)
    return [entry for entry in entries if entry != log.Lobby() and not isinstance(entry, notes)]


class Evening:
    def __init__(self, rig, seed=0, *, stakes=2, kills=0):
        self.rig, self.random = rig, Random(seed)
        self.game, self.games, self.verdicts = Game(), 0, 0
        self.kills_left, self.kills = kills, Counter()
        self._rules = log.HouseRules(stakes)
        self._config = rig.folder / "config.toml"
        self._config.write_text(CONFIG.format(stakes=stakes))
        self._log = []
        self._untold = []  # the log lines of verdicts and winners that are still to come
        self._kill_at, self._beeps_then = inf, 0
        self._at_a_beep = self._killed = False
        rig.meanwhile = self._kill_if_due
        self._start()

    def play_game(self):
        games = self.games
        while self.games == games:
            self.move()

    def move(self):
        game = self.game
        match game.phase:
            case Phase.LOBBY if len(game.players) < 2:
                self._press(len(game.players) + 1, log.Join(len(game.players) + 1))
            case Phase.LOBBY:
                self._press(1, log.Start(1, self._rules), held=True)
            case Phase.GATHER:
                self._deal()
            case Phase.PLAY:
                self._turn()
            case Phase.WON:
                self._press(game.winner, log.Lobby(tuple(game.stakes), game.hands, {}, game.pile))
                self.games += 1

    def _deal(self):
        for card in DECK:
            self.rig.world.apply(Lift(card))
        self._pause(0.4)
        self._await(lambda: replay(stored(self.rig.state)).cleared)
        self.game = apply(self.game, log.Cleared())
        # After a restart, a card of the last round may have been left lying, so it is not read.
        # The seat would have to show, and these players never do.
        last_round = self.game.pile.union(*self.game.hands.values())
        cards = self.random.sample([card for card in DECK if card not in last_round], 9)
        dealer = self.game.dealer
        self._press(dealer, log.BeginDeal())
        for card, seat in zip(cards, self.game.players * 3, strict=False):
            put = partial(self.rig.world.apply, Put(card, (f"seat{seat}",)))
            self._step(put, log.Read(card, seat))
            self.rig.world.apply(Lift(card))
        self._step(partial(self._lay, cards[6:]), log.Dealt(frozenset(cards[6:])))
        self._press(dealer, log.TurnUp())

    def _turn(self):
        game, seat = self.game, self.game.turn
        choice = self.random.choice(("swap", "swap", "push", "knock"))
        if game.knocker or (choice == "push" and not game.pushes):
            self._press(seat, log.Push(seat), held=True)
        elif choice == "swap":
            hand = game.hands[seat]
            self._step(partial(self._lay, sorted(hand), game.pile), log.Swap(seat, hand, game.pile))
        else:
            self._press(seat, log.Knock(seat))

    def _lay(self, cards, instead_of=()):
        for card in instead_of:
            self.rig.world.apply(Lift(card))
        for card, slot in zip(cards, CENTRE, strict=True):
            self.rig.world.apply(Put(card, (slot,)))

    def _press(self, seat, entry, held=False):
        press = partial(self.rig.press, seat, HOLD if held else 0.05)
        self._step(press, entry, ticks=int(held))

    def _step(self, act, entry, ticks=0):
        """Acts until the store has the entry. After a kill it must, if the table said so."""
        self._fall_silent()
        rig, before = self.rig, self._log
        beeps, told = rig.beeps + ticks, len(rig.output)
        old_news = describe({"event": "turn", "seat": self.game.turn})  # told after each restart
        self._expect(entry)
        first = True
        while True:
            act()
            self._until(lambda: moves(stored(rig.state)) == self._log)
            if not self._killed:
                break
            found = moves(found_all := self._look_after_kill())
            news = rig.output[told:].replace(old_news, "").strip()
            acknowledged = first and (rig.beeps > beeps or news)
            kept = self._is_whole(found)
            assert kept or found == before, f"the store has {found}, not {self._log}"
            # The LED moves before a swap counts. By then the store has the new centre.
            seen = isinstance(entry, log.Swap) and found_all[-1] == log.Seen(entry.gave)
            assert kept or seen or not acknowledged, f"{entry} is lost after {news or 'a beep'}"
            self.kills["after an acknowledgement" if acknowledged else "during a move"] += 1
            self._start()
            first = False
            if kept:
                break
        self._await(self._all_told)

    def _is_whole(self, found):
        """The verdict may be written later than the round's last move, but before it is told."""
        ended = self._log and isinstance(self._log[-1], log.Settle)
        if ended and describe(verdict_json(self.game.verdict)) in self._untold:
            return found in (self._log, self._log[:-1])
        return found == self._log

    def _expect(self, entry):
        self.game = apply(self.game, entry)
        self._log = [entry] if isinstance(entry, log.Lobby) else [*self._log, entry]
        if self.game.ending and self.game.turned_up:
            settle = log.Settle(self.game.ending is Reason.DEALER_SCHOEPFUNG)
            self.game = apply(self.game, settle)
            self._log.append(settle)
            self._untold.append(describe(verdict_json(self.game.verdict)))
            if winner := self.game.winner:
                self._untold.append(
                    describe({"event": "winner", "seat": winner, "pot": self.game.pot})
                )
            self.game = apply(self.game, log.Announced())
            self.verdicts += 1

    def _fall_silent(self):
        """Until the loop has gone round in silence, so that the next beep is the next move's."""
        rig = self.rig
        while True:
            beeps = rig.beeps
            self._await(lambda: not rig.machine.buzzing)
            self._pause(LONGEST_PAUSE)
            transfers = rig.machine.bus.transfers + 150
            self._await(lambda transfers=transfers: rig.machine.bus.transfers > transfers)
            if beeps == rig.beeps:
                return

    def _all_told(self):
        self._untold = [line for line in self._untold if line not in self.rig.output]
        return not self._untold

    def _pause(self, seconds):
        end = time.monotonic() + seconds
        self._await(lambda: time.monotonic() > end)

    def _await(self, condition):
        """Between moves, a kill may lose nothing at all."""
        self._until(condition)
        while self._killed:
            found = moves(self._look_after_kill())
            assert self._is_whole(found), f"the store has {found}, not {self._log}"
            self.kills["between moves"] += 1
            self._start()
            self._until(condition)

    def _until(self, condition):
        look_at = 0.0

        def now_and_then():  # reading the store on every call would starve the service
            nonlocal look_at
            if time.monotonic() < look_at:
                return False
            look_at = time.monotonic() + 0.04
            return condition()

        self.rig.until(lambda: self._killed or now_and_then())

    def _look_after_kill(self):
        """Reads a copy, so that the service finds its files as the kill left them."""
        self.rig.ended()
        self._all_told()
        copy = self.rig.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        return stored(shutil.copytree(self.rig.state, copy))

    def _start(self):
        self._killed = False
        self.rig.start("--config", self._config)
        if self.kills_left:
            self._kill_at = time.monotonic() + self.random.uniform(0, 2)
            self._at_a_beep = self.random.random() < 0.5

    def _kill_if_due(self):
        """Half of the kills wait for the next beep, since that is when most is at stake."""
        if time.monotonic() < self._kill_at:
            self._beeps_then = self.rig.beeps
        elif not self._at_a_beep or self.rig.beeps != self._beeps_then:
            self.rig.process.kill()
            self._kill_at, self._killed = inf, True
            self.kills_left -= 1
