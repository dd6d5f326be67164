"""With one centre slot or none, the table cannot see that the cards are gathered and dealt anew."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.hints import Ask, Hint
from tests.referee.table import HANDS, NEXT, NEXT_CARDS, PADS, gathering, starter


@pytest.fixture(params=[PADS, ("centre1", *PADS)], ids=["no slot", "one slot"])
def table(request):
    """The last lap is over."""
    table = gathering(readers=request.param)
    table.show_all()
    table.press(3, then=4)
    table.press(1, 2, 3)
    assert table.called == [1, 2, 3]
    return table


def test_a_prompt_showing_needs_no_press(table):
    table.wait(8)
    table.show_all()
    assert table.has_scored()


def test_after_time_for_a_shuffle_the_table_asks(table):
    table.wait(12)
    table.show_all()
    assert (table.losers, table.hint) == (None, Hint(Ask.SCORE_THESE))
    table.press(2)
    assert table.has_scored()


@pytest.mark.parametrize("is_requested", [False, True])
def test_a_knock_in_the_next_round_does_not_score_its_deal(table, is_requested):
    if is_requested:
        table.sends(c.ScoreNow())
    table.wait(12)
    table.show_all(NEXT)
    table.wait(12)
    table.press(1, then=3)
    assert table.losers is None and not table.has_named(NEXT_CARDS)


@pytest.mark.parametrize(("pause", "called"), [(50, [3]), (70, [2, 3])])
def test_a_hand_from_the_last_round_is_not_scored_with_those_of_the_next(pause, called):
    table = starter()
    table.claim(2, HANDS[2])
    table.wait(pause)
    table.claim(1, HANDS[1])
    assert table.called == called
