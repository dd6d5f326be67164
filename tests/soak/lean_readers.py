"""The readers of the lean rig: the real `Watch`, asked only when it could learn something."""

from math import inf

from schnapp_table.datatypes.inputs import Sighting, Tag
from schnapp_table.devices.readers import SECOND, sighting
from schnapp_table.rfid.inventory import CLEAN, CROWDED, DEAD, GARBLED, MOST_TAGS, Poll, steady
from schnapp_table.rfid.schedule import NEW_CARD, due
from schnapp_table.rfid.watch import Watch
from schnapp_table.sim.tags import Mishap, mishap

STEP = 0.1  # from one step of the referee to the next
_HURRIED = 0.02  # between the polls of a reader that is in doubt
_EARLY = 0.07  # a poll that falls due this soon after a step is made at that step
_NO_NEWS = 1.0  # so long after a change, a poll of a pad that hears the same tells nothing


class LeanReaders:
    def __init__(self, world, config):
        self._clock, self._focus = world.clock, None
        rest = round(config.times.rest * SECOND)
        self._readers = [_Reader(world, reader, rest) for reader in config.readers]
        world.watchers.append(self._wake)

    def _wake(self, action):
        for reader in self._readers:
            reader.wake(self._clock.now())

    def scan(self, focus):
        """Lets one step pass."""
        if focus is not self._focus:
            self._focus = focus
            for reader in self._readers:
                reader.wake(self._clock.now())
                reader.due_at, reader.quiet = 0.0, False
        clock, sightings = self._clock, []
        end = clock.now() + STEP
        hurried = [reader for reader in self._readers if reader.hurried]
        while hurried and clock.now() + _HURRIED * 1.5 < end:
            clock.sleep(_HURRIED)
            now = clock.now()
            sightings += [r.poll(now, focus) for r in hurried if r.due_at < now + _HURRIED]
        clock.sleep(end - clock.now())
        sightings += [r.poll(end, focus) for r in self._readers if r.due_at < end + _EARLY]
        return [seen for seen in sightings if seen]


class _Reader:
    def __init__(self, world, reader, rest):
        self._world, self._name, self._parts = world, reader.name, {reader.name, reader.hub}
        self._watch = Watch(reader.name, rest)
        self._skipped = None  # the time of the last poll that the watch was spared
        self._lying, self._uids, self._tags, self._period = None, [], (), 0.0
        self.due_at, self.quiet, self.hurried = 0.0, False, False

    def wake(self, now):
        """It falls back into the rhythm in which it would have been polled."""
        if self.due_at == inf:
            self._skipped += (now - self._skipped) // self._period * self._period
            self.due_at = self._skipped + self._period

    def poll(self, now, focus):
        world, watch = self._world, self._watch
        now = round(now * SECOND) / SECOND  # as the watch keeps it, or a tag's time could run back
        dead = not self._parts.isdisjoint(world.failed)
        trouble = world.noise and mishap(world)
        lying = world.audible(self._name)
        if self.quiet and lying == self._lying and not dead and not trouble:
            self._skipped, self.due_at = now, now + self._period
            if not watch.centre and now - watch.changed_at / SECOND > _NO_NEWS:
                self.due_at = self.due_at if world.noise else inf  # until something happens
                return None  # the referee keeps no watch on how often a pad is polled
            tags = tuple([Tag(uid, first, now) for uid, first, _ in self._tags])
            return Sighting(self._name, now, tags, True, True)
        if self._skipped:
            self._note(CLEAN, self._uids, self._skipped)
            self._skipped = None
        self._lying, self._uids = lying, [steady(uid) for uid in lying]
        if dead or trouble:
            self._note(DEAD if dead else CLEAN if trouble is Mishap.MISSED else GARBLED, (), now)
        else:
            self._note(CROWDED if len(lying) > MOST_TAGS else CLEAN, self._uids[:MOST_TAGS], now)
        seen = sighting(watch)
        self._tags, self.due_at = seen.tags, due(watch, focus, 0)[0] / SECOND
        self._period = self.due_at - now
        is_new = watch.centre and watch.at - watch.changed_at < NEW_CARD
        self.quiet = seen.settled and seen.sure and not trouble and not is_new
        self.hurried = seen.sure and not seen.settled
        return seen

    def _note(self, outcome, uids, time):
        microseconds = round(time * SECOND)
        self._watch.note(Poll(outcome, uids, microseconds, microseconds))
