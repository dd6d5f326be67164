"""What a sighting says is wrong with its reader, on the Pi and on a hub."""

import pytest

from schnapp_table.datatypes.inputs import ReaderFault
from schnapp_table.rfid.chip import RF_CFG, TX_ASK, TX_CONTROL
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.actions import Fault, Lift, Put
from schnapp_table.sim.quirks import ChipQuirks, TagQuirks
from tests.hub.rig import ALL_ON_A_HUB, running
from tests.rfid.rig import Table


class Slot:
    """centre1 of a running table."""

    def __init__(self, on_a_hub):
        self.table = running(ALL_ON_A_HUB) if on_a_hub else Table()
        self.world = self.table.world
        self.chip = (self.table.pico if on_a_hub else self.table).bus.chips["centre1"]

    def lay(self, card, **quirks):
        self.world.tag_quirks[self.world.deck[card]] = TagQuirks(**quirks)
        self.world.apply(Put(card, ("centre1",)))

    def stick(self, register, value):
        self.chip.quirks = ChipQuirks(stuck={register: value})
        self.chip.reset()

    def after(self, seconds):
        """The fault, whether it is sure, and how many tags it lists."""
        self.table.run(seconds)
        sighting = self.table.last("centre1")
        return sighting.fault, sighting.sure, len(sighting.tags)


@pytest.fixture(params=["pi", "hub"])
def slot(request):
    return Slot(request.param == "hub")


def test_an_unplugged_reader_is_silent(slot):
    slot.world.apply(Fault("centre1", failed=True))
    assert slot.after(1) == (ReaderFault.SILENT, False, 0)
    slot.world.apply(Fault("centre1", failed=False))
    assert slot.after(1) == (None, True, 0)


def test_a_tag_that_wakes_and_garbles(slot):
    slot.lay(DECK[0], garbles=True)
    assert slot.after(1) == (ReaderFault.GARBLED, False, 0)
    slot.world.apply(Lift(DECK[0]))
    assert slot.after(1) == (None, True, 0)


def test_tags_that_never_halt_are_played_with_one_at_a_time(slot):
    slot.lay(DECK[0], halts=False)
    assert slot.after(1.5) == (ReaderFault.NEVER_HALTS, True, 1)
    assert slot.table.last("centre1").settled
    slot.lay(DECK[1], halts=False)
    assert slot.after(1.5)[:2] == (ReaderFault.NEVER_HALTS, False)
    slot.world.apply(Lift(DECK[0]))
    assert slot.after(1.5) == (ReaderFault.NEVER_HALTS, True, 1)
    assert slot.table.last("centre1").tags[0].uid == slot.world.deck[DECK[1]]
    slot.world.apply(Lift(DECK[1]))
    assert slot.after(1) == (None, True, 0)


def test_a_gain_that_will_not_stick_is_named_and_the_reader_plays_on(slot):
    slot.stick(RF_CFG, 0x58)
    slot.lay(DECK[0])
    assert slot.after(2) == (ReaderFault.SETTING, True, 1)


def test_a_gain_that_was_lost_once_is_set_again_without_a_word(slot):
    slot.chip.registers[RF_CFG] = 0x08
    assert {slot.after(0.05) for _ in range(20)} == {(None, True, 0)}
    assert slot.chip.registers[RF_CFG] == 0x48


@pytest.mark.parametrize(("register", "value"), [(TX_ASK, 0x00), (TX_CONTROL, 0x80)])
def test_a_reader_that_is_deaf_for_want_of_a_setting_is_no_empty_place(slot, register, value):
    slot.stick(register, value)
    slot.lay(DECK[0])
    assert slot.after(1.5) == (ReaderFault.SETTING, False, 0)


def test_a_link_that_flips_bits_is_not_blamed_on_the_tag(slot):
    clean, random = slot.chip.transfer, slot.world.random
    slot.chip.transfer = lambda *sent: [
        byte ^ (random.random() < 0.3) << random.randrange(8) for byte in clean(*sent)
    ]
    slot.lay(DECK[0])
    assert {slot.after(0.5)[0] for _ in range(20)} - {None} == {ReaderFault.SILENT}


def test_a_hub_whose_firmware_names_no_faults_has_silent_readers(monkeypatch):
    monkeypatch.setattr("schnapp_table.protocol.FAULT", 0)  # only the firmware is loaded anew
    slot = Slot(on_a_hub=True)
    assert slot.after(0) == (None, True, 0)
    slot.lay(DECK[0], garbles=True)
    assert slot.after(1) == (ReaderFault.SILENT, False, 0)
