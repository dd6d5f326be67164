"""What the referee is promised about sightings: through the chips, and by the fast scanner."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

import pytest

from schnapp_table.config.model import Reader, standard_build
from schnapp_table.datatypes.inputs import CENTRE, Focus
from schnapp_table.sim.actions import Fault, Lift, Put
from schnapp_table.sim.world import StackLimit, World
from tests.rfid.rig import Table, uids


@pytest.fixture(params=["chips", "fast"])
def new_table(request):
    return partial(Table, fast=request.param == "fast")


def state(sighting):
    return uids(sighting), sighting.settled, sighting.sure


def full(table):
    lying = table.fill()
    table.run(2)
    return lying


@pytest.mark.parametrize("focus", Focus)
def test_every_reader_comes_to_list_what_lies_on_it(new_table, focus):
    table = new_table(focus=focus)
    lying = table.fill()
    table.run(3)
    for place, cards in lying.items():
        assert state(table.last(place)) == (set(cards), True, True)


def test_cards_that_lie_there_at_the_start_are_never_reported_as_a_settled_none(new_table):
    table = new_table(warm_up=0)
    table.world.noise = 0.3
    lying = table.fill()
    table.run(4)
    for place, cards in lying.items():
        assert {frozenset(uids(s)) for s in table.seen[place] if s.settled} == {frozenset(cards)}


@pytest.mark.parametrize(
    ("focus", "places"),
    [(Focus.PADS, ["seat1", "centre2", "seat4"]), (Focus.CENTRE, CENTRE)],
)
def test_half_a_second_is_always_read_and_a_pass_never_counts(new_table, focus, places):
    table = new_table(focus=focus)
    full(table)
    random = Random(1)
    for place in list(places) * 6:
        began = table.now
        resting = table.visit(place, random.random() / 5, 0.5)
        passing = table.visit(random.choice(places), random.random() / 2, 0.099)
        table.run(1)
        assert resting in table.listed_since(began, place)
        assert not any(passing in table.listed_since(began, other) for other in places)


@pytest.mark.parametrize(
    ("focus", "place", "count", "within"),
    [
        (Focus.CENTRE, "centre1", 1, 0.35),
        (Focus.CENTRE, "seat2", 1, 1.5),
        (Focus.PADS, "centre1", 1, 0.5),
        (Focus.PADS, "seat2", 3, 0.5),
        (Focus.PADS, "seat2", 1, 2.0),
    ],
)
def test_lifted_cards_leave_the_list(new_table, focus, place, count, within):
    table = new_table(focus=focus)
    lying = full(table)[place]
    for card in lying[:count]:
        table.world.apply(Lift(card))
    table.run(within)
    assert uids(table.last(place)) == set(lying[count:])


def test_everyone_picking_up_their_hand_does_not_starve_the_centre(new_table):
    table = new_table()
    lying = full(table)
    began = table.now
    for seat in range(1, 5):
        table.world.apply(Lift(lying[f"seat{seat}"][0]))
    table.run(2)
    for slot in CENTRE:
        assert max(b.at - a.at for a, b in pairwise(table.since(began, slot))) < 0.25


def test_noise_drops_no_card_and_makes_no_reader_unsure(new_table):
    table = new_table()
    lying = full(table)
    began, table.world.noise = table.now, 0.3
    table.run(20)
    for place, cards in lying.items():
        assert all(uids(s) == set(cards) and s.sure for s in table.since(began, place))
    assert not all(s.settled for s in table.since(began, "centre1"))


def test_a_card_across_two_slots_is_heard_by_both(new_table):
    table = new_table()
    card = table.cards.pop()
    table.world.apply(Put(card, ("centre1", "centre2")))
    table.run(0.5)
    assert [uids(table.last(slot)) for slot in CENTRE] == [{card}, {card}, set()]


def test_a_stack_past_the_limit_is_silent(new_table):
    table = new_table(focus=Focus.PADS, world=World(stack_limit=StackLimit(2)))
    two = table.put("seat1", 2)
    table.run(0.5)
    assert uids(table.last("seat1")) == set(two)
    table.put("seat1", 1)
    table.run(0.6)
    assert state(table.last("seat1")) == (set(), True, True)


@pytest.mark.parametrize("most", [1, 2])
def test_a_reader_that_hears_the_nearest_hears_the_cards_laid_first(new_table, most):
    table = new_table(focus=Focus.PADS, world=World(stack_limit=StackLimit(most, nearest=True)))
    stack = table.put("seat1", 3)
    table.run(1)
    assert state(table.last("seat1")) == (set(stack[:most]), True, True)
    assert table.listed_since(0, "seat1") == set(stack[:most])
    table.world.apply(Put(stack[0], ("seat1",)))  # from the bottom to the top
    table.run(2.5)
    assert state(table.last("seat1")) == (set(stack[1 : most + 1]), True, True)


def test_a_silent_stack_is_heard_again_once_it_is_thin_enough(new_table):
    table = new_table(focus=Focus.PADS, world=World(stack_limit=StackLimit(1)))
    lower, upper = table.put("seat1", 2)
    table.run(1)
    assert not table.listed_since(0, "seat1")
    table.world.apply(Lift(upper))
    table.run(0.5)
    assert uids(table.last("seat1")) == {lower}


def test_the_gathered_deck_on_a_reader_is_no_fault_and_leaves_no_trace(new_table):
    table = new_table()
    deck = table.put("centre2", 44)
    table.run(1)
    assert (table.last("centre2").settled, table.last("centre2").sure) == (False, True)
    for card in deck[1:]:
        table.world.apply(Lift(card))
    table.run(0.6)
    assert state(table.last("centre2")) == ({deck[0]}, True, True)


def test_a_phone_does_not_keep_the_centre_from_settling(new_table):
    table = new_table()
    table.world.apply(Put(bytes.fromhex("08aabbcc"), ("centre1",)))
    table.run(0.5)
    assert state(table.last("centre1")) == ({bytes.fromhex("08000000")}, True, True)


def test_a_further_reader_hears_its_seat(new_table):
    config = standard_build(2)
    table = new_table(config=replace(config, readers=(*config.readers, Reader("seat2b", 16))))
    card = table.put("seat2", 1)
    table.run(1.2)
    assert uids(table.last("seat2b")) == set(card)


@pytest.mark.parametrize("place", ["centre3", "seat1"])
def test_an_unplugged_reader_is_unsure_and_catches_up(new_table, place):
    table = new_table()
    lying = full(table)
    began = table.now
    table.world.apply(Fault(place, failed=True))
    table.run(0.5 if place in CENTRE else 1.5)
    assert not table.last(place).sure
    table.world.apply(Lift(lying[place][0]))
    now_lying = {*lying[place][1:], *table.put(place, 1)}
    table.run(3)
    for other, cards in lying.items():
        assert all(uids(s) == set(cards) for s in table.since(began, other))
        assert other == place or all(s.sure for s in table.since(began, other))
    assert table.last(place).at > table.now - 0.5
    table.world.apply(Fault(place, failed=False))
    table.run(1.5)
    assert state(table.last(place)) == (now_lying, True, True)


def test_a_reader_that_never_answered_is_never_sure(new_table):
    world = World()
    world.failed.add("centre1")
    assert {(s.sure, s.settled) for s in new_table(world=world).seen["centre1"]} == {(False, False)}


def test_a_failed_hub_makes_its_readers_unsure_in_the_fast_scanner():
    table = Table(fast=True, config=standard_build(5))
    table.world.failed.add("hub1")
    table.run(1.5)
    assert [name for name in table.seen if not table.last(name).sure] == ["seat5"]


@pytest.mark.parametrize("fault", ["hung", "deaf", "reset"])
def test_a_chip_that_fails_by_itself_loses_no_card_and_is_back_within_two_seconds(fault):
    table = Table()
    lying = full(table)
    began = table.now
    for place in ("centre1", "seat3"):
        chip = table.bus.chips[place]
        chip.reset() if fault == "reset" else setattr(chip, fault, True)
    table.run(2)
    for place, cards in lying.items():
        assert all(uids(s) == set(cards) for s in table.since(began, place))
        assert table.last(place).settled


def test_a_chip_that_goes_deaf_while_empty_hears_the_next_card():
    table = Table()
    table.bus.chips["centre1"].deaf = True
    card = table.put("centre1", 1)
    table.run(1.5)
    assert state(table.last("centre1")) == (set(card), True, True)


def test_one_field_at_a_time_and_none_after_closing(monkeypatch):
    table = Table(focus=Focus.PADS)
    table.fill()
    table.world.noise = 0.3
    fields, xfer = set(), table.bus.xfer

    def counting(data):
        fields.add(sum(chip.field.on for chip in table.bus.chips.values()))
        return xfer(data)

    monkeypatch.setattr(table.bus, "xfer", counting)
    table.run(1)
    assert fields == {0, 1}
    table.scanner.chips["seat2"].field_on()
    table.scanner.close()
    assert not any(chip.field.on for chip in table.bus.chips.values())


@pytest.mark.parametrize("focus", Focus)
@pytest.mark.parametrize("failed", [(), (*CENTRE, "seat1", "seat2", "seat3", "seat4")])
def test_scanning_neither_spins_nor_dawdles(new_table, focus, failed):
    table = new_table(focus=focus)
    full(table)
    table.world.failed.update(failed)
    table.run(3)
    times = [table.now]
    for _ in range(300):
        table.scanner.scan(focus)
        times.append(table.now)
    assert max(b - a for a, b in pairwise(times)) < 0.0501
    assert times[-1] - times[0] > 1.5


def test_without_local_readers_no_bus_is_opened():
    config = standard_build(2)
    config = replace(config, readers=tuple(replace(r, hub="hub1") for r in config.readers))
    table = Table(config=config)
    assert (table.bus.transfers, table.scanner.chips) == (0, {})
