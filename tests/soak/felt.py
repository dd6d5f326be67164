"""The table as people touch it. All that is done here is written down as a table script."""

import heapq
from functools import partial
from itertools import count

from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.sim.actions import Lift, Put, Send
from schnapp_table.sim.scripts.language import line

# People's time runs this far ahead of the table's, so that what they do falls on the very
# millisecond that the script gives, and not on the end of one of the table's steps.
_AHEAD = 0.11
_GLANCE = 0.2


class Felt:
    def __init__(self, rig, judge):
        self._rig, self._judge = rig, judge
        self.now = 0.0
        self.where = {}  # the places of each card that lies on one
        self.never_heard = set()  # they were laid in the centre, and no reader could hear them yet
        self._plans, self._order = [], count()
        self._lines = []  # a time, and an action, a comment or an event

    @property
    def state(self):
        return self._rig.state

    @property
    def game(self):
        return self._rig.state.game

    def do(self, action):
        self._lines.append((self.now, action))
        self._rig.world.clock.at(self.now, partial(self._rig.world.apply, action))

    def command(self, command):
        self._lines.append((self.now, Send(command)))
        self._rig.world.clock.at(self.now, partial(self._rig.command, command))

    def put(self, thing, *places):
        if places[0] in CENTRE and not self._lies_in_centre(thing):
            self.never_heard.add(thing)
        self.where[thing] = places
        self.do(Put(thing, places))

    def lift(self, thing):
        self.never_heard.discard(thing)
        if self.where.pop(thing, None):
            self.do(Lift(thing))

    def _lies_in_centre(self, thing):
        return self.where.get(thing, [None])[0] in CENTRE

    def rest(self, card, place, seconds):
        """The card lies there for so long, and is picked up again."""
        self.put(card, place)
        self.wait(seconds)
        self.lift(card)

    def lift_all(self, things, gap=0.05):
        for thing in list(things):
            if thing in self.where:
                self.lift(thing)
                self.wait(gap)

    def lying_on(self, prefix):
        return [thing for thing, places in self.where.items() if places[0].startswith(prefix)]

    def note(self, comment):
        self._lines.append((self.now, comment))

    def later(self, seconds, happen):
        """Something happens beside whatever people are then doing. It must not wait."""
        heapq.heappush(self._plans, (round(self.now + seconds, 3), next(self._order), happen))

    def wait(self, seconds):
        end = round(self.now + seconds, 3)
        while self._plans and self._plans[0][0] <= end:
            when, _, happen = heapq.heappop(self._plans)
            self._run_until(when)
            happen()
        self._run_until(end)

    def wait_for(self, condition, seconds):
        end = self.now + seconds
        while not condition() and self.now < end:
            self.wait(_GLANCE)
        return condition()

    def script(self):
        rows = []
        for time, what in sorted(self._lines, key=lambda row: row[0]):
            if isinstance(what, dict):
                fields = " ".join(f"{key}={what[key]}" for key in what if key not in ("t", "event"))
                rows.append(f"#{'':20}{time:.2f} table: {what['event']} {fields}".rstrip())
            else:
                rows.append(f"# {what}" if isinstance(what, str) else line(time, what))
        return rows

    def _run_until(self, time):
        rig, judge, clock = self._rig, self._judge, self._rig.world.clock
        while clock.now() + _AHEAD < time:
            if events := rig.step():
                self._lines += [(clock.now(), event) for event in events]
                judge.hear(events)
            judge.look(rig.state)
        self.now = max(self.now, time, round(clock.now(), 3))
        if self.never_heard:
            heard = {uid for slot in CENTRE for uid in rig.world.audible(slot)}
            uids = ((thing, rig.world.deck.get(thing, thing)) for thing in self.never_heard)
            self.never_heard = {thing for thing, uid in uids if uid not in heard}
