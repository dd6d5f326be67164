"""Two players at the rig, who know what the store must hold, and may kill the service."""

import shutil
import time
from collections import Counter
from functools import partial
from math import inf
from random import Random

from schnapp_table.cli.event_words import describe
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.present.json_events import verdict_json
from schnapp_table.rules import log
from schnapp_table.rules.game import Game, Phase
from schnapp_table.rules.games.schnapp import DECK, Rank
from schnapp_table.rules.steps import replay
from schnapp_table.sim.actions import Lift, Put
from schnapp_table.store import database
from schnapp_table.store.opening import reading

# Quick fingers.
CONFIG = """
{settings}
[rules]
stakes = {stakes}
[times]
hold = 0.2
double_press = 0
after_swap = 0
read = 0.2
passing = 0.2
pile_rest = 0.3
schnapp_wait = 0.5
patience = {patience}
"""
HOLD = 0.3
PATIENCE = 3.0
LONGEST_PAUSE = 0.15  # within a signal
CARDS = [card for card in DECK if card.rank is not Rank.ELEMENT]  # so only a knock ends a round


class _Killed(Exception):
    pass


def stored(state):
    """The latest game's log."""
    with reading(state / database.FILE) as store:
        return [row.entry for row in store.rows(store.last_game())]


class Evening:
    """Each move goes by the stored game, so after a kill they carry on from what was kept."""

    def __init__(self, rig, seed=0, *, stakes=2, kills=0, settings=""):
        self.rig, self.random = rig, Random(seed)
        self.game, self.games, self.verdicts = Game(), 0, 0
        self.kills_left, self.kills = kills, Counter()
        self._config = rig.folder / "config.toml"
        self._config.write_text(CONFIG.format(stakes=stakes, settings=settings, patience=PATIENCE))
        self._log, self._hands, self._pile = [], {}, frozenset()
        self._pressing = None  # whether a log has this press, and what was told before it
        self._kill_at, self._beeps_then = inf, 0
        self._at_a_beep = self._killed = False
        rig.meanwhile = self._kill_if_due
        self._start()

    def play_game(self):
        games = self.games
        while self.games == games:
            self.move()

    def move(self):
        try:
            self._fall_silent()
            self._move(self._look(stored(self.rig.state)))
            if (verdict := self.game.verdict) and self.game.phase is not Phase.DEAL:
                self._until(lambda: describe(verdict_json(verdict)) in self.rig.output)
        except _Killed:
            self._check_after_kill()
            self._start()

    def _move(self, game):
        match game.phase:
            case Phase.LOBBY if len(game.players) < 2:
                self._press(len(game.players) + 1, log.Join)
            case Phase.LOBBY:
                self._press(1, log.Start, held=True)
            case Phase.GATHER | Phase.DEAL:
                self._deal()
            case Phase.PLAY if game.to_move:
                self._turn(game)
            case Phase.PLAY:  # after a kill, or if this computer stalled
                self._lay_hands()
                self._until_stored(lambda game: game.phase is not Phase.PLAY)
            case Phase.WON:
                self._pause(PATIENCE)  # an earlier press would be taken for part of the round
                self._press(game.winner, log.Lobby)

    def _deal(self):
        self._lay({})
        self._pause(0.6)
        self._fall_silent()
        last_round = self._pile.union(*self._hands.values())
        cards = self.random.sample([card for card in CARDS if card not in last_round], 9)
        self._hands, self._pile = {1: frozenset(cards[:3]), 2: frozenset(cards[3:6])}, frozenset()
        self._lay_hands()
        self._pause(0.4)
        self._fall_silent()
        self._lay_pile(frozenset(cards[6:]))
        self._until_stored(lambda game: game.phase is Phase.PLAY)

    def _turn(self, game):
        seat, choice = game.turn, self.random.choice(("swap", "push", "knock"))
        if game.pile != self._pile:  # a swap was under way at a kill
            self._until_stored(lambda game: game.pile == self._pile)
        elif game.knocker or (choice == "push" and not game.pushes):
            self._press(seat, log.Push, held=True)
        elif choice == "swap":
            hand, self._hands[seat] = self._hands[seat], self._pile
            self._lay_pile(hand)
            self._until_stored(lambda game: game.pile == hand)
        else:
            self._press(seat, log.Knock)

    def _lay(self, places):
        """And takes all other cards off the table."""
        for card in CARDS:
            self.rig.world.apply(Put(card, (places[card],)) if card in places else Lift(card))

    def _lay_pile(self, pile):
        self._pile = pile
        self._lay(dict(zip(sorted(pile), CENTRE, strict=True)))

    def _lay_hands(self):
        for seat, hand in self._hands.items():
            for card in hand:
                self.rig.world.apply(Put(card, (f"seat{seat}",)))

    def _press(self, seat, kind, held=False):
        """While the pile is unnamed, the dealer's press may be stored as turning it up instead."""
        is_dealers = kind in (log.Knock, log.Push) and seat == self.game.dealer
        kinds = (kind, log.TurnUp) if is_dealers and not self.game.face_up else kind
        rig, is_kept = self.rig, partial(_has_gained, self._log, kinds)
        self._pressing = is_kept, rig.beeps + held, len(rig.output)  # a hold ticks once
        rig.press(seat, HOLD if held else 0.05)
        self._until_stored(lambda game: is_kept(self._log))
        self._pressing = None

    def _look(self, entries):
        """Nothing that was stored may go, and every verdict is about the real hands."""
        known = self._log
        if entries[: len(known)] != known:
            assert self.game.winner and entries[0] == log.Lobby((1, 2)), f"{known} is now {entries}"
            self.games, known = self.games + 1, []
        for entry in entries[len(known) :]:
            if isinstance(entry, log.Settle):
                assert entry.verdict.hands == self._hands
                self.verdicts += 1
        self._log, self.game = entries, replay(entries)
        return self.game

    def _check_after_kill(self):
        """Reads a copy, so that the service finds its files as the kill left them."""
        rig = self.rig
        rig.ended()
        copy = rig.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        self._look(stored(shutil.copytree(rig.state, copy)))
        moment = "between presses"
        if self._pressing:
            (is_kept, beeps, length), self._pressing = self._pressing, None
            news = rig.output[length:].strip()
            acknowledged = "hint: " not in news and (news or rig.beeps > beeps)  # a hint beeps too
            assert is_kept(self._log) or not acknowledged, f"a press is lost: {acknowledged}"
            moment = "after an acknowledgement" if acknowledged else "during a press"
        self.kills[moment] += 1

    def _fall_silent(self):
        """Until the loop has gone round in silence, so that the next beep is the next move's."""
        rig = self.rig
        while True:
            beeps = rig.beeps
            self._until(lambda: not rig.machine.buzzing)
            self._pause(LONGEST_PAUSE)
            transfers = rig.machine.bus.transfers + 150
            self._until(lambda transfers=transfers: rig.machine.bus.transfers > transfers)
            if beeps == rig.beeps:
                return

    def _pause(self, seconds):
        end = time.monotonic() + seconds
        self._until(lambda: time.monotonic() > end)

    def _until_stored(self, condition):
        self._until(lambda: condition(self._look(stored(self.rig.state))))

    def _until(self, condition):
        look_at = 0.0

        def now_and_then():  # reading the store on every call would starve the service
            nonlocal look_at
            if time.monotonic() < look_at:
                return False
            look_at = time.monotonic() + 0.04
            return condition()

        self.rig.until(lambda: self._killed or now_and_then())
        if self._killed:
            raise _Killed

    def _start(self):
        self._killed = False
        self.rig.start("--config", self._config)
        self._pause(1.0)  # until the readers have told what lies there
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


def _has_gained(before, kind, entries):
    if kind is log.Lobby:
        return entries[: len(before)] != before
    return any(isinstance(entry, kind) for entry in entries[len(before) :])
