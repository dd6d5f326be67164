"""All readers of a table, with the chips and tags that a real board may turn out to have."""

import pytest

from schnapp_table.datatypes.inputs import CENTRE, Focus
from schnapp_table.rfid.chip import POWER_UP
from schnapp_table.sim.actions import Fault, Lift, Put
from schnapp_table.sim.quirks import TagQuirks
from tests.rfid.rig import VARIANTS, Table, uids, world_of


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_deal_and_a_swap_are_followed_without_a_doubt(variant):
    table = Table(world=world_of(variant), focus=Focus.PADS)
    lying = table.fill()
    table.run(3)
    began = table.now
    visitor = table.visit("seat2", 0.1, 0.5)
    table.run(1)
    assert visitor in table.listed_since(began, "seat2")
    table.focus = Focus.CENTRE
    table.world.apply(Lift(lying["centre2"][0]))
    table.run(0.5)
    lying["centre2"] = table.put("centre2", 1)
    table.run(0.25)
    assert uids(table.last("centre2")) == set(lying["centre2"])
    table.run(2)
    began = table.now
    table.run(2)
    for place, cards in lying.items():
        assert all(uids(s) == set(cards) and s.settled for s in table.since(began, place))
        assert {s.fault for s in table.seen[place]} == {None}


def test_resets_for_an_unplugged_reader_unsettle_no_chip_that_starts_slowly():
    table = Table(world=world_of("slow start"))
    table.fill()
    table.world.apply(Fault("seat1", failed=True))
    table.run(2)
    began = table.now
    table.run(6)
    assert all(s.settled for slot in CENTRE for s in table.since(began, slot))


def fields_of(table, reader):
    """From now on, how long the field was on before each poll's first frame."""
    field, waits = table.bus.chips[reader].field, []
    switch, carry, since = field.switch, field.carry, []

    def switching(on, now):
        since[:] = [now]
        switch(on, now)

    def carrying(frame, length, now):
        if since:
            waits.append(now - since.pop())
        return carry(frame, length, now)

    field.switch, field.carry = switching, carrying
    return waits


@pytest.mark.parametrize("needs", [0.0055, 0.008, 0.012])
def test_one_slow_card_teaches_every_reader_to_wait(needs):
    table = Table(focus=Focus.PADS)
    table.world.tag_quirks.default_factory = lambda: TagQuirks(power_up=needs)
    first = table.put("seat1", 1)
    table.run(2)
    assert uids(table.last("seat1")) == set(first)
    for place in ("seat2", "seat3", "seat4", *CENTRE):
        began, card = table.now, table.visit(place, 0.05, 0.5)
        table.run(0.6)
        assert card in table.listed_since(began, place)


def test_the_wait_is_short_again_when_the_slow_tag_has_long_gone(monkeypatch):
    monkeypatch.setattr("schnapp_table.rfid.warm_up._RELEARN_AFTER", 40)
    table = Table()
    table.put("centre1", 1)
    (slow,) = table.put("centre2", 1)
    table.world.tag_quirks[slow] = TagQuirks(power_up=0.008)
    waits = fields_of(table, "centre1")
    table.run(2.5)
    assert waits[-1] > 0.008
    table.world.apply(Lift(slow))
    table.run(8)
    assert waits[-1] < POWER_UP / 1e6 + 0.0005


def test_noise_teaches_no_longer_wait():
    table = Table()
    table.fill()
    table.world.noise = 0.3
    waits = fields_of(table, "centre1")
    table.run(10)
    assert sorted(waits)[len(waits) * 9 // 10] < POWER_UP / 1e6 + 0.0005


@pytest.mark.parametrize("alike", [False, True])
@pytest.mark.parametrize("covered", [False, True])
@pytest.mark.parametrize("after", [0, 0.2, 0.4, 0.6])
def test_a_glance_misses_no_card_that_replaces_or_covers_another(alike, covered, after):
    """Also in a deck whose UIDs differ only at the end, where a glance would tell nothing."""
    table = Table()
    if alike:
        table.cards = [bytes([4, 1, 2, 3, 4, 5, number]) for number in range(4)]
    (old,), _, _ = (table.put(slot, 1) for slot in CENTRE)
    table.run(1 + after)
    if not covered:
        table.world.apply(Lift(old))
    (new,) = table.put("centre1", 1)
    table.run(0.35)
    assert uids(table.last("centre1")) == ({old, new} if covered else {new})


def test_a_card_that_begins_like_the_one_it_replaces_is_found_by_the_next_whole_poll():
    table = Table()
    (old,) = table.put("centre1", 1)
    table.run(1)
    new = old[:-1] + bytes([old[-1] ^ 1])
    table.world.apply(Lift(old))
    table.world.apply(Put(new, ("centre1",)))
    table.run(1.4)
    assert uids(table.last("centre1")) == {new}


def test_a_card_on_a_pad_for_a_second_and_a_half_is_read_in_play():
    table = Table()
    for place in (*CENTRE, "seat1", "seat2"):
        table.put(place, 1 if place in CENTRE else 3)
    table.world.noise = 0.1
    for turn in range(12):
        began = table.now
        visits = {f"seat{n}": table.visit(f"seat{n}", turn / 40, 1.5) for n in (2, 3, 4)}
        table.run(2)
        assert all(card in table.listed_since(began, pad) for pad, card in visits.items())


def test_in_play_only_the_pad_that_was_touched_is_watched_closely():
    table = Table()
    table.put("seat2", 3)
    table.run(5)
    table.put("seat1", 1)
    table.run(0.6)
    began = table.now
    card = table.visit("seat1", 0.1, 0.5)
    table.run(1)
    assert card in table.listed_since(began, "seat1")
    assert len(table.since(began, "seat2")) <= 2
