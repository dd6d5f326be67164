from dataclasses import replace

import pytest

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import EnrolScreen, Stage
from schnapp_table.rules.games.schnapp import DECK
from tests.scenarios.kitchen import HANDS, Kitchen, cards


@pytest.fixture
def blank(kitchen):
    return kitchen(enrolled=False)


def enrol(table, count):
    for _ in range(count):
        table.passes(str(table.screen.card), "centre2", 0.5)


def test_from_an_empty_state_folder_to_the_first_verdict(blank):
    enrol(blank, 44)
    assert blank.table.state.showing(Stage.LOBBY)
    assert blank.deal().final_hand(2) == cards(HANDS[2])


def test_a_card_may_stay_until_the_next_one_lies(blank):
    blank.put("feuer-made", "centre1", then=3)
    blank.put("feuer-maus", "centre2")
    assert (blank.screen, blank.hint) == (EnrolScreen(DECK[2], 3), None)


def test_a_press_steps_back_and_does_not_take_the_same_card_again(blank):
    enrol(blank, 1)
    blank.put("luft-fee", "centre1")
    blank.press(1, then=2)
    assert blank.screen == EnrolScreen(DECK[1], 2)


def test_enrolment_goes_on_after_a_power_cut(blank):
    enrol(blank, 5)
    blank.power(False)
    blank.power(True)
    assert blank.screen == EnrolScreen(DECK[5], 6)


def test_the_old_deck_holds_until_a_new_one_is_whole(kitchen):
    table = kitchen()
    table.menu(Item.DECK, Item.ENROL, Item.YES)
    table.passes("luft-fee", "centre1", 0.5)
    table.menu(Item.STOP_ENROLLING)
    table.power(False)
    table.power(True)
    assert table.deal().final_hand(1) == cards(HANDS[1])


@pytest.mark.parametrize("unasked", ["at boot", "in the menu"])
def test_a_card_that_was_laid_unasked_has_to_be_laid_again(blank, unasked):
    blank.power(False) if unasked == "at boot" else blank.menu()
    blank.put("luft-fee", "centre1")
    blank.power(True) if unasked == "at boot" else blank.menu(Item.BACK)
    assert (blank.screen.number, blank.hint) == (1, Hint(Ask.MAKE_ROOM))
    blank.lift("luft-fee")
    enrol(blank, 1)
    assert (blank.screen.number, blank.hint) == (2, None)


def test_cards_that_pile_up_on_one_slot_are_learnt_and_the_table_asks_for_room(blank):
    blank.put("feuer-made", "centre1")
    blank.put("feuer-maus", "centre1")
    assert (blank.screen.number, blank.hint) == (3, Hint(Ask.MAKE_ROOM))


@pytest.mark.parametrize(
    ("places", "laid_on", "learnt"),
    [
        (["centre1"], "centre1", True),
        (["centre3", "seat1"], "centre3", True),
        (["centre3", "seat1"], "seat1", False),
        (["seat1", "seat2"], "seat2", True),
    ],
)
def test_enrolment_uses_the_centre_readers_that_there_are_or_else_any(
    tmp_path, places, laid_on, learnt
):
    config = standard_build(2)
    config = replace(config, readers=tuple(r for r in config.readers if r.name in places))
    blank = Kitchen(tmp_path, config, enrolled=False)
    with blank.table:
        blank.passes(str(DECK[0]), laid_on, 0.5)
        assert blank.screen.number == (2 if learnt else 1)


def test_enrolment_goes_on_with_a_centre_reader_unplugged(blank):
    blank.fail("centre1")
    blank.passes(str(DECK[0]), "centre2", 0.5)
    assert blank.screen.number == 2
