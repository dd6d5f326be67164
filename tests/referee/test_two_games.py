"""Schwimmen at the table, and a table that has two decks."""

from dataclasses import replace

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.memory import Memory, NewDeck
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import EnrolScreen, Stage
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.referee import Referee
from schnapp_table.referee.settings import Settings
from schnapp_table.rules import log
from schnapp_table.rules.games import GAMES, parse_card
from tests.referee.table import (
    BOTH_DECKS,
    HANDS,
    ONE_READER,
    UIDS,
    Table,
    between_rounds,
    gathering,
)
from tests.rules import games as g

SKAT = {1: "herz-ass herz-koenig pik-7", 2: "kreuz-10 kreuz-9 karo-7", 3: "pik-8 pik-9 herz-7"}
PILE = "herz-10 karo-8 kreuz-7"
ACES = "kreuz-ass pik-ass karo-ass"
OFFER = Hint(Ask.OTHER_GAME, game="schwimmen")


def schwimmen(hands=SKAT, pile=PILE, read=True, table=None, **rules):
    start = log.Start(3, replace(GAMES["schwimmen"].usual, **rules))
    table = Table([log.Lobby((1, 2, 3)), start], deck=BOTH_DECKS, **(table or {}))
    if read:
        table.show_all(hands)
    table.lay(pile)
    table.press(3)
    table.wait(3.4)
    return table


def test_schnauz_ends_the_round_and_the_others_compare():
    table = schwimmen()
    table.swap("pik-7", "herz-10", then=4)
    assert (table.public.verdict.reason, table.losers) == ("schnauz", (3,))


def test_schnauz_on_the_way_to_a_swap_of_three_ends_nothing():
    table = schwimmen()
    for gave, took in ("pik-7", "herz-10"), ("herz-ass", "karo-8"), ("herz-koenig", "kreuz-7"):
        table.swap(gave, took, then=1.5)
    table.wait(12)
    assert (table.public.stage, table.public.turn) == (Stage.PLAY, 2)


def test_feuer_in_the_first_pile_costs_the_dealer_nothing_and_is_there_to_be_taken():
    table = schwimmen(pile=ACES)
    table.wait(15)
    assert table.public.turn == 1
    table.swap(SKAT[1], ACES, then=2)
    assert (table.public.verdict.reason, table.losers) == ("feuer", (2, 3))


@pytest.mark.parametrize(("feuer", "losers"), [("all-pay", (2, 3)), ("lowest-pays", None)])
def test_beside_feuer_the_others_must_show_only_where_the_lowest_pays(feuer, losers):
    table = schwimmen(read=False, feuer=feuer)
    table.show(1, ACES)
    table.wait(15)
    assert table.losers == losers
    if not losers:
        table.show_all({2: SKAT[2], 3: SKAT[3]})
        assert table.losers == (3,)


def test_a_knock_in_the_first_lap_is_refused_and_one_after_spoken_pushes_is_not():
    table = schwimmen()
    table.press(1)
    assert (table.hint, table.public.knocker) == (Hint(Ask.NO_KNOCK_YET), None)
    table.swap("pik-7", "karo-8", then=8)
    table.press(1, 1)
    assert table.moves == "swap 1, (push 2), (push 3), knock 1"


def test_a_knock_on_wood_is_asked_for_though_the_led_is_still_in_the_first_lap():
    table = schwimmen()
    table.swap("pik-7", "karo-8", then=8)
    table.lay_open({2: SKAT[2], 3: SKAT[3]}, then=3)
    assert table.hint == Hint(Ask.KNOCK_NEEDED, seat=2)
    table.press(2, 1, 1)
    table.wait(2)
    assert table.losers == (3,)


def test_one_reader_cannot_count_the_turns_so_it_takes_the_knock():
    table = schwimmen(read=False, pile="", table={"readers": ONE_READER})
    table.press(2)
    assert table.public.knocker == 2


def test_a_deal_with_the_other_deck_offers_its_game_and_names_no_card():
    table = gathering(deck=BOTH_DECKS)
    for seat, hand in SKAT.items():
        table.show(seat, hand, seconds=4)
    table.lay(PILE)
    assert table.hint == OFFER and not table.has_named(" ".join(SKAT.values()))
    table.press(2)
    assert table.public.rules == GAMES["schwimmen"].usual and table.public.dealer == 3
    table.wait(3)
    table.sends(c.ScoreNow())
    table.show_all(SKAT)
    assert table.has_scored(SKAT) and table.state.options.game == "schwimmen"


def test_a_game_that_has_had_a_round_is_not_given_up_for_one_press():
    table = between_rounds(deck=BOTH_DECKS)
    table.gather()
    table.show_all(SKAT)
    table.press(1)
    assert (table.hint.ask, table.public.round) == (Ask.END_THIS_GAME, 2)
    table.events.clear()
    table.press(1)
    assert (table.public.rules.game, table.public.round) == ("schwimmen", 1)
    assert not table.told(e.Hinted)


def test_a_stray_card_in_the_deal_is_named():
    table = gathering(deck=BOTH_DECKS)
    table.show_all(HANDS | {2: "wasser-fee herz-10 erde-made"})
    assert (table.hint.ask, table.hint.card) == (Ask.NAMED_STRAY, parse_card("herz-10"))


def test_a_deal_begun_again_with_the_other_deck_gives_no_card_away():
    table = gathering(deck=BOTH_DECKS)
    table.show_all(HANDS)
    table.wait(6)
    table.show(1, "herz-ass")
    table.wait(3)
    assert table.hint == Hint(Ask.OTHER_DECK, part="seat1", game="schwimmen")
    table.show_all(SKAT)
    assert table.hint == OFFER and not table.has_named(" ".join(SKAT.values()))


def test_a_deal_with_the_other_deck_straight_after_this_one_was_gathered_names_no_card():
    table = gathering(deck=BOTH_DECKS)
    for seat, hand in HANDS.items():
        table.show(seat, hand.split()[0])
    table.show(1, "herz-ass")
    table.wait(3)
    assert table.hint.ask is Ask.OTHER_DECK and not table.has_named("herz-ass")


def test_the_other_pack_put_aside_on_a_pad_offers_nothing():
    table = gathering(deck=BOTH_DECKS)
    table.put(PILE, 4)
    table.press(3)
    assert not table.told(e.Started) and table.public.rules.game == "schnapp"


def test_a_game_chosen_in_mid_round_is_the_next_one():
    table = gathering(deck=BOTH_DECKS)
    table.deal(HANDS, g.PILE)
    assert table.sends(c.SetOption("game", "schwimmen"))
    table.finish()
    assert table.has_scored() and table.public.verdict.rules.game == "schnapp"
    table.sends(c.NewGame())
    table.sends(c.Start(1))
    assert table.game.rules == GAMES["schwimmen"].usual


def test_a_game_without_a_deck_is_enrolled_first_and_stopping_goes_back():
    table = Table([log.Lobby((1, 2))])
    table.step(c.SetOption("game", "schwimmen"), c.Start(1))
    assert table.state.overlay == EnrolScreen(parse_card("kreuz-7"), 1)
    assert table.sends(c.StopMode())
    assert (table.state.overlay, table.state.options.game) == (None, "schnapp")
    assert table.public.stage is Stage.LOBBY


def test_the_second_deck_takes_no_sticker_of_the_first_and_both_stay():
    table = Table()
    table.sends(c.SetOption("game", "schwimmen"))
    table.put("feuer-fee", "centre1")
    assert table.hint == Hint(Ask.TAG_IN_USE, card=parse_card("feuer-fee"))
    table.gather()
    table.show("centre1", " ".join(map(str, GAMES["schwimmen"].deck)))
    assert table.state.overlay is None
    assert [change for change in table.changes if isinstance(change, NewDeck)] == [
        NewDeck(BOTH_DECKS)
    ]
    assert not table.sends(c.ReplaceCard(parse_card("feuer-fee")))


def test_an_enrolment_goes_on_only_up_to_a_sticker_that_the_other_deck_has_got_since():
    draft = b"\x04new", UIDS[parse_card("feuer-fee")], b"\x04next"
    memory = Memory(deck=UIDS, draft=draft, draft_game="schwimmen")
    referee = Referee((1, 2), ONE_READER, Times(), Options(), memory, self_test=None, now=0)
    assert referee.step(1, []).state.overlay == EnrolScreen(parse_card("kreuz-8"), 2)


def test_each_game_keeps_its_own_ante_and_both_share_the_stakes():
    settings, stored = Settings(Options(), Times()), []
    for key, value in ("stakes", 5), ("ante", 2), ("game", "schwimmen"), ("first_lap_knock", True):
        stored += settings.choose(key, value)
    for each in settings, Settings(Options(), Times(), stored):
        assert each.options.rules == log.HouseRules(5, 0, True, "schwimmen")
        each.choose("game", "schnapp")
        assert each.options.rules == log.HouseRules(5, 2, True, "schnapp")
