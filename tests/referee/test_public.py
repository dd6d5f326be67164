"""Which cards the table names, and what else it makes public."""

from dataclasses import replace

import pytest

from schnapp_table.rules import log
from schnapp_table.rules.cards import parse_card
from schnapp_table.rules.steps import replay
from schnapp_table.table import commands as c
from schnapp_table.table import events as e
from schnapp_table.table.inputs import CENTRE, Sighting, Tag
from schnapp_table.table.state import Player, PublicGame, Stage
from tests.referee.table import Table, gathering, playing, uid
from tests.rules import games as g
from tests.rules.games import exchange, hand, passed, swap

FACE_DOWN = "? ? ?"


def test_all_that_is_public_in_play():
    sitting_out = log.Lobby((1, 2, 3, 4)), log.Start(2, log.HouseRules()), log.SitOut(4)
    deal = log.BeginDeal(), *g.reads(g.ONE, g.TWO), log.TurnUp(), log.Dealt(hand(g.PILE))
    first = *sitting_out, log.Leave(3), *deal, log.Agree((1,)), log.Cleared(), log.SitOut(4)
    table = Table([*first, *deal, log.Doubt((1,))], g.PILE)
    players = Player(1, 1, unsure=True), Player(2, 2), Player(3, 0, out=True)
    pile = tuple(map(parse_card, g.PILE.split()))
    public = PublicGame(Stage.PLAY, (*players, Player(4, 2, sitting_out=True)), 7, 2, 1, pile, 2)
    assert table.public == public
    table.hold(2, 1)
    assert table.public == replace(public, turn=None, pile_due=True)
    table.press(2, 2)
    table.swap("feuer-made", "luft-fuchs")
    assert (table.public.knocker, table.public.countdown) == (2, 8)


def test_the_verdict_stays_up_until_the_next_deal_is_under_way():
    table = playing()
    table.press(1, 2, 3)
    assert (table.public.stage, table.losers) == (Stage.GATHER, (1,))
    table.gather()
    table.show(2, "luft-made")
    assert (table.public.stage, table.public.verdict) == (Stage.DEAL, None)
    assert table.public.cards_read == {1: 0, 2: 1, 3: 0}


def test_the_winner_is_shown_with_the_last_verdict():
    table = Table([*g.deal_of(g.ONE, g.TWO, stakes=1), log.Agree((1,))])
    assert (table.public.stage, table.public.winner, table.losers) == (Stage.WON, 2, (1,))
    assert table.state.lit == {2}


def test_a_seat_without_a_pad_is_called_to_any_reader():
    table = playing(g.ONE, "", readers=(*CENTRE, "seat1"))
    table.press(1, 2)
    assert (table.public.called, table.public.on_any_reader) == ((2,), True)


def test_the_pile_is_listed_by_slot():
    table = playing()
    table.lay("erde-pulp luft-fuchs wasser-element")
    assert table.pile == "erde-pulp luft-fuchs wasser-element"


def test_a_card_on_a_dead_slot_is_left_out_since_it_may_have_been_swapped():
    table = playing()
    table.fail("centre2")
    assert (table.pile, table.public.sees_swaps) == ("luft-fuchs ? erde-pulp", False)


def test_a_card_that_is_only_lifted_is_still_named():
    table = playing()
    table.lift("luft-fuchs", then=1)
    assert table.pile == g.PILE


def after_moves(*moves, pile=None):
    """The pile was laid without a word from the dealer, and the table has just started."""
    entries = [*g.deal_of(face_up=False), *moves]
    return Table(entries, pile or " ".join(map(str, sorted(replay(entries).pile))))


DEALER_UNSURE, ONE_UNSURE = log.Doubt((3,)), log.Doubt((1,))
GUESS = swap(1, "luft-made", "luft-fuchs", guessed=True)
DEALERS_SWAP = passed(1), passed(2), g.SWAP_3


@pytest.mark.parametrize(
    ("moves", "is_named"),
    [
        ((), False),
        ((log.Push(1),), False),
        ((log.Push(1), log.Push(2)), True),
        ((log.Knock(1), log.Push(2)), True),
        ((passed(1), log.Knock(2)), False),
        ((g.SWAP_1,), True),
        ((DEALER_UNSURE, g.SWAP_1), True),
        ((ONE_UNSURE, GUESS), True),
        (DEALERS_SWAP, True),  # it has been left alone since
        ((g.SWAP_1, exchange(None, g.STOCK, "feuer-made wasser-element erde-pulp")), False),
        ((g.SWAP_1, exchange(None, "luft-made", "erde-pulp")), True),
        ((exchange(3, g.THREE, g.PILE), log.Push(1)), False),
        ((exchange(3, g.THREE, g.PILE), log.Push(1), log.Push(2)), True),
    ],
)
def test_the_pile_is_named_after_the_first_swap_or_a_second_seats_move(moves, is_named):
    assert (after_moves(*moves).pile != FACE_DOWN) is is_named


@pytest.mark.parametrize(
    ("moves", "is_named"),
    [
        ((DEALER_UNSURE, g.SWAP_1), True),
        ((ONE_UNSURE, GUESS), True),
        ((DEALER_UNSURE, ONE_UNSURE, GUESS), False),
        (DEALERS_SWAP, False),
        ((*DEALERS_SWAP, log.Push(1)), True),
        ((*DEALERS_SWAP, passed(1), passed(2), log.Knock(3)), False),
    ],
)
def test_while_a_card_is_lifted_a_swap_that_may_be_the_dealers_names_nothing(moves, is_named):
    assert after_moves(*moves, pile="erde-pulp").game.turned_up is is_named


@pytest.mark.parametrize("hands", [(), ("", g.TWO, "")])
def test_a_swap_that_may_be_the_dealers_exchange_names_nothing_for_three_seconds(hands):
    table = playing(*hands, face_up=False)
    table.swap("luft-maus", "luft-fuchs", then=2.9)
    assert table.pile == FACE_DOWN
    table.wait(0.2)
    assert table.pile == "luft-maus wasser-element erde-pulp"


def test_three_seconds_to_the_instant_are_enough():
    table = playing(face_up=False)
    table.swap("luft-maus", "luft-fuchs")
    (laid_at,) = table.lying["centre1"].values()
    table.wait(1.5)
    table.now = laid_at + 3
    table.step()
    assert table.pile != FACE_DOWN


@pytest.mark.parametrize(
    ("moves", "is_kept_back"),
    [
        ((passed(1), passed(2), swap(3, g.THREE, g.PILE)), True),
        ((ONE_UNSURE, swap(1, g.STOCK, g.PILE, guessed=True)), True),
        ((swap(1, g.ONE, g.PILE),), False),
        ((exchange(3, g.THREE, g.PILE), log.Push(1), log.Push(2)), True),
        (DEALERS_SWAP, False),
    ],
)
def test_a_first_pile_that_the_dealer_may_have_taken_back_is_never_named(moves, is_kept_back):
    assert after_moves(*moves).game.face_down == (hand(g.PILE) if is_kept_back else set())


def test_a_card_that_was_out_of_sight_when_the_pile_was_turned_up_is_named_once_it_is_seen():
    table = playing(face_up=False)
    table.fail("centre2")
    table.press(3)
    assert table.game.face_down == hand("wasser-element")
    assert table.told(e.PileNamed) == [e.PileNamed(hand("luft-fuchs erde-pulp"))]
    table.mend("centre2")
    assert table.pile == g.PILE
    table.lift("wasser-element")
    assert table.pile == "luft-fuchs ? erde-pulp"


def test_a_card_that_is_lifted_in_full_sight_as_the_pile_is_turned_up_is_public():
    table = playing(face_up=False)
    table.lift("wasser-element", then=0)
    table.press(3, then=10.5)
    assert table.pile == g.PILE


def test_nothing_of_a_deal_is_public_but_the_counts():
    table = gathering()
    table.show(1, g.ONE)
    table.lay("luft-fuchs erde-pulp")
    assert (table.pile, table.public.cards_read) == ("? ?", {1: 3, 2: 0, 3: 0})
    assert table.events == [e.CardRead(1)] * 3


def test_an_undone_turning_up_hides_the_pile_again():
    table = playing()
    assert table.sends(c.Undo()) and table.pile == FACE_DOWN


@pytest.mark.parametrize(("dead", "is_kept_back"), [((), False), (("centre1",), True)])
def test_a_first_pile_that_is_wholly_out_of_sight_may_have_been_taken_back(dead, is_kept_back):
    table = playing(face_up=False)
    table.fail(*dead)
    table.lift("wasser-element erde-pulp")
    table.press(3, then=10.5)
    assert table.game.face_down == (hand(g.PILE) if is_kept_back else set())


def test_so_may_one_of_which_the_dealer_has_swapped_a_card_while_the_rest_is_out_of_sight():
    table = playing(face_up=False)
    table.swap("luft-maus", "luft-fuchs", then=1)
    table.fail("centre1")
    table.lift("wasser-element erde-pulp")
    table.press(3)
    assert table.game.face_down == hand(f"{g.PILE} luft-maus")


def test_with_every_slot_in_sight_the_rest_of_the_first_pile_is_only_lifted():
    (laid,) = g.SWAP_3.gave
    game = after_moves(*DEALERS_SWAP, log.Push(1), pile=str(laid)).game
    assert (game.turned_up, game.face_down) == (True, set())


@pytest.mark.parametrize(("unheard", "named"), [(1, "wasser-element"), (1.1, "?")])
def test_a_reader_that_comes_back_does_not_name_a_card_that_it_only_remembers(unheard, named):
    table = playing(face_up=False)
    table.fail("centre2")
    table.press(3)
    table.now = 200
    remembered = Tag(uid("wasser-element"), 100, 200 - unheard)
    table.step(Sighting("centre2", 200, (remembered,), False, True))
    assert table.pile == f"luft-fuchs {named} erde-pulp"


def test_a_pile_that_nothing_explains_is_never_named_if_it_is_swapped_whole():
    unseen_deal = exchange(None, g.STOCK, g.PILE)
    assert after_moves(unseen_deal, swap(1, g.ONE, g.STOCK)).game.face_down == hand(g.STOCK)


@pytest.mark.parametrize(
    "before", [exchange(None, "luft-made", "erde-pulp"), exchange(2, g.TWO, g.PILE)]
)
def test_that_does_not_hold_for_a_single_card_or_for_a_seats_exchange(before):
    pile = " ".join(map(str, hand(g.PILE) - before.took | before.gave))
    assert after_moves(before, swap(1, g.ONE, pile)).game.face_down == set()


def test_an_unseen_deals_packet_is_not_named_though_it_shares_a_card_with_the_old_pile():
    table = playing()
    table.lift("luft-fuchs wasser-element", then=0)
    table.lay(" ".join(g.STOCK.split()[:2]), then=0)
    table.restart(then=10)
    assert (len(table.game.pile - hand(g.PILE)), table.pile) == (2, FACE_DOWN)


def test_the_rest_of_a_packet_stays_secret_when_the_dealer_swaps_one_of_its_cards_back():
    back = swap(3, "luft-fuchs", "luft-maus")
    moves = exchange(3, g.THREE, g.PILE), passed(1), passed(2), back, log.Push(1)
    game = after_moves(*moves).game
    assert (game.turned_up, game.face_down) == (True, hand("wasser-element erde-pulp"))
