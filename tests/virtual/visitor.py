"""Someone at the virtual table without a browser: sends the page's messages, in simulated time."""

import json
import re
from random import Random

from schnapp_table.datatypes import events as e
from schnapp_table.players.party import START_UP, every
from schnapp_table.rules.games import parse_card
from schnapp_table.sim.actions import Send
from schnapp_table.sim.scripts import language as script
from schnapp_table.sim.table import play
from schnapp_table.virtual.browser_view import scene
from schnapp_table.virtual.table import VirtualTable

CARD = re.compile(r"(?:feuer|wasser|erde|luft)-[a-z]+")
# What someone who wants a verdict would click, best first. Otherwise it is the first button.
WAYS_ON = ("take_other", "end_swap", "knock", "push", "close", "stop")


class Visitor:
    def __init__(self, state, seats=3, seed=1, fast=True, stack_limit=None):
        self.virtual = VirtualTable(seats, state, Random(seed), fast=fast, stack_limit=stack_limit)
        self.table, self.party, self.guide = (
            self.virtual.table,
            self.virtual.party,
            self.virtual.guide,
        )
        self.layout, self.now = self.party.layout, self.virtual.world.clock.now
        self.events, self.verdicts, self.held_at_verdict = [], [], {}
        self._inbox = []
        self.party.onlooker.listeners.append(self._hear)
        every(self.virtual.world.clock, 20, self._frame)
        self.wait(START_UP)

    def _frame(self):
        if self._inbox:
            self.virtual.obey(self._inbox.pop(0))

    def _hear(self, event):
        self.events.append(event)
        if isinstance(event, e.RoundEnded):
            self.verdicts.append(event.verdict)
            self.held_at_verdict = self.hands()

    # Looking

    @property
    def game(self):
        return self.party.view.game

    @property
    def scene(self):
        return json.loads(json.dumps(scene(self.virtual)))

    @property
    def offers(self):
        return list(self.guide.advice.offers) if self.guide.ready else []

    @property
    def script(self):
        return self.virtual.script.text()

    def cards(self, *places):
        lying = self.scene["cards"]["places"]
        return [card for place in places for card in lying.get(place, ())]

    def named(self):
        """Every card that a browser could get the name of just now."""
        return set(CARD.findall(json.dumps(self.scene)))

    def hands(self):
        """The cards that each seat really has."""
        return {s: set(held) for s in self.virtual.seats if (held := self.layout.held(s))}

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    # Doing

    def wait(self, seconds):
        self.table.run_until(self.now() + seconds)

    def until(self, happened, meanwhile=lambda: None, limit=240):
        end = self.now() + limit
        while not happened():
            assert self.now() < end, f"stalled: {self.guide.advice}, {self.party.situation.due()}"
            meanwhile()
            self.wait(0.1)

    def send(self, **message):
        self._inbox.append(message)
        self.wait(0.15)

    def stack_the_deck(self, names):
        """These cards are dealt first, in this order."""
        stock = self.layout.places["stock"]
        for card in map(parse_card, reversed(names.split())):
            stock.append(stock.pop(stock.index(card)))

    def phone(self, command):
        self.party.act(Send(command))
        self.wait(0.3)

    def press(self, seat, seconds=0):
        self.send(button=seat, down=True)
        self.wait(seconds)
        self.send(button=seat, down=False)

    def swap(self, mine, theirs):
        self.send(**{"card": mine["number"], "for": theirs["number"]})

    def put(self, card, place):
        self.send(card=card["number"], to=place)

    def click(self, *offers):
        for offer in offers:
            self.until(lambda: offer in self.offers)  # noqa: B023
            self.send(offer=offer)
            self.until(lambda: self.guide.ready or not self.party.busy)
            self.wait(0.1)

    def follow_guide(self):
        if (offers := self.offers) and offers != ["end_game"]:  # a game can be watched
            self.send(offer=next((way for way in WAYS_ON if way in offers), offers[0]))

    def play_until(self, offer):
        self.until(
            lambda: offer in self.offers, lambda: offer in self.offers or self.follow_guide()
        )

    def play_to_turn(self):
        self.play_until("push")

    def play_to_verdict(self):
        before = len(self.verdicts)
        self.until(lambda: len(self.verdicts) > before, self.follow_guide)
        return self.verdicts[-1]

    def ends_right(self):
        """The round is played out, without the guide's last resort, and scored as the cards lie."""
        before = len(self.verdicts)

        def go_on():
            assert self.guide.advice.key != "stalled"
            self.follow_guide()

        self.until(lambda: len(self.verdicts) > before, go_on)
        return self.verdicts[-1].hands == self.held_at_verdict

    # The download

    def replayed(self, fast=True):
        """The verdicts that `simulate` makes of it."""
        events = play(script.parse(self.script, "evening"), fast=fast)
        return [
            (event["round"], event["losers"], {int(s): set(h) for s, h in event["hands"].items()})
            for event in events
            if event["event"] == "verdict"
        ]

    def witnessed(self):
        return [
            (v.round, list(v.losers), {s: set(map(str, hand)) for s, hand in v.hands.items()})
            for v in self.verdicts
        ]
