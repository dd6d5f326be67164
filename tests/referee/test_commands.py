"""People have the last word, and the table has modes beside the game."""

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes import events as e
from schnapp_table.datatypes.hints import Ask, Hint
from schnapp_table.datatypes.inputs import Focus
from schnapp_table.datatypes.memory import Choice, Draft, NewDeck
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.state import (
    Action,
    EnrolScreen,
    Holding,
    MenuScreen,
    PlainScreen,
    Stage,
)
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.referee import commands
from schnapp_table.rules import log
from schnapp_table.rules.game import Game
from schnapp_table.rules.games import parse_card
from schnapp_table.rules.games.schnapp import DECK
from tests.referee.table import PADS, UIDS, Table, between_rounds, gathering, playing
from tests.rules import games as g
from tests.rules.games import after, dealt, hand, started

FOX = "luft-fuchs"
SEATING = "Join Leave MoveSeat"
IN_GAME = "SetStakes NewGame Leave"


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (Game(), "Join"),
        (after(Game(), log.Join(1)), SEATING),
        (after(Game(), log.Lobby((1, 2))), f"{SEATING} Start"),
        (after(Game(), log.Lobby((1, 2, 3))), f"{SEATING} Start"),
        (started(2), f"{SEATING} {IN_GAME} ScoreNow"),
        (after(started(), log.BeginDeal()), f"{SEATING} {IN_GAME} ScoreNow SitOut Undo DealAgain"),
        (dealt(2), f"{IN_GAME} Undo SetTurn ScoreNow SayWhoPays DealAgain"),
        (
            after(dealt(), *g.SCORED),
            f"{SEATING} {IN_GAME} SitOut Undo ScoreNow ScoreAgain SayWhoPays",
        ),
        (after(started(2), log.Leave(1)), "Undo SetStakes NewGame"),
    ],
)
def test_only_what_makes_sense_is_offered(game, names):
    assert {kind.__name__ for kind in commands.offered(game, may_be_dealt=True)} == {
        "Rename",
        *names.split(),
    }


def test_an_undo_names_what_it_takes_back_and_takes_the_implied_pushes_too():
    table = playing()
    table.hold(1)
    table.press(3, 3)
    assert table.state.undo == Line(Item.UNDO, Undone.KNOCK, seat=3)
    assert table.sends(c.Undo()) and table.moves == "push 1"
    assert table.told(e.TakenBack) == [e.TakenBack(Undone.KNOCK, 3)]


@pytest.mark.parametrize(
    ("command", "entry"),
    [
        (c.Join(4), log.Join(4)),
        (c.Join(5), None),
        (c.Join(1), None),
        (c.Leave(2), log.Leave(2)),
        (c.Leave(4), None),
        (c.SitOut(2), log.SitOut(2)),
        (c.MoveSeat(1, 4), log.MoveSeat(1, 4)),
        (c.MoveSeat(1, 5), None),
        (c.SetStakes(1, 5), log.SetStakes(1, 5)),
        (c.NewGame(), log.Lobby((1, 2, 3))),
        (c.SetTurn(1), None),
        (c.Rename(1, "  Zoe\u0308 \n Ann "), log.Rename(1, "Zoë Ann")),
        (c.Rename(1, "x" * 16), log.Rename(1, "x" * 16)),
        (c.Rename(1, "a\u200db"), log.Rename(1, "a\u200db")),
        (c.Rename(1, "x" * 17), None),
        (c.Rename(1, "a\0"), None),
        (c.Rename(5, "Ann"), None),
        (c.SetOption("sound", False), Choice("sound", False, True)),
        (c.SetOption("sound", 7), None),
    ],
)
def test_a_command_is_stored_or_refused(command, entry):
    table = gathering()
    assert table.sends(command) is bool(entry)
    assert table.changes[2:] == [entry] * bool(entry) and table.state.version == 2 * bool(entry)
    assert not table.told(e.RoundVoid)


def test_a_game_is_started_from_a_phone_with_the_house_rules():
    table = Table([log.Lobby((1, 2))], stakes=5)
    assert not table.sends(c.Join(1)) and table.sends(c.Start(2))
    assert (table.public.dealer, table.game.stakes[1]) == (2, 4)


def test_people_say_whose_turn_it_is_who_pays_or_that_the_round_is_void():
    table = playing()
    table.press(3)
    assert table.sends(c.SetTurn(2)) and (table.public.turn, table.hint) == (2, None)
    assert table.sends(c.SayWhoPays((2,))) and table.losers == (2,)
    assert table.sends(c.ScoreAgain()) and table.public.called == (1, 2, 3)
    assert table.sends(c.ScoreNow()) and not table.told(e.RoundVoid)
    assert table.sends(c.DealAgain()) and table.told(e.RoundVoid)


# The menu, sleep and trouble


def test_the_menu_is_worked_by_the_seat_that_opened_it():
    table = playing()
    table.down(2, 0.6)
    assert (table.state.holding, table.reply) == (Holding(2, Action.PUSH, True), (2, "holding"))
    table.wait(2.5)
    table.up(2)
    assert (table.state.overlay.seat, table.reply) == (2, (2, e.Reply.ACCEPTED))
    table.down(2, 0.1)
    assert table.state.holding == Holding(2, Action.NEXT, False)
    table.up(2)
    assert table.meaning(2, held=True) is Action.CHOOSE
    assert table.told(e.Obeyed) == [e.Obeyed(c.Undo())] and table.state.overlay is None


@pytest.mark.parametrize(
    "closes",
    [
        lambda table: table.press(2, seconds=3.5),
        lambda table: table.hold(2),
        lambda table: table.press(3),
        lambda table: table.swap("feuer-made", FOX),
        lambda table: table.sends(c.DealAgain()),
    ],
)
def test_what_closes_the_menu(closes):
    table = playing()
    table.press(2, seconds=3.5, then=0.7)
    assert isinstance(table.state.overlay, MenuScreen)
    closes(table)
    assert table.state.overlay is None


def test_a_menu_that_is_left_alone_closes_after_twenty_seconds():
    table = playing()
    table.press(2, seconds=3.5, then=19.9)
    assert isinstance(table.state.overlay, MenuScreen)
    table.wait(0.2)
    assert table.state.overlay is None


def test_a_stuck_button_is_named_once_and_leaves_no_menu_open():
    table = playing()
    table.down(2, 12)
    stuck = Trouble(Problem.BUTTON_STUCK, seat=2)
    assert (table.state.troubles, table.state.overlay) == ((stuck,), None)
    assert table.told(e.TroubleBegan) == [e.TroubleBegan(stuck)]


def test_of_many_dead_readers_one_of_the_centre_and_one_pad_of_a_player_are_named():
    table = playing()
    table.referee.disk_problem = disk = Problem.DISK_FULL
    table.fail("seat4", "seat2", "seat3", "centre2", "centre3", then=3.5)
    parts = [trouble.part or trouble.problem for trouble in table.state.troubles]
    assert parts == ["centre2", "centre3", disk, "seat2", "seat3"]
    assert table.state.troubles[0] == Trouble(Problem.READER_SILENT, part="centre2")
    assert [told.trouble.part for told in table.told(e.TroubleBegan)] == [None, "centre2", "seat2"]


def test_a_table_sleeps_after_ten_minutes_and_a_press_only_wakes_it():
    table = Table([log.Lobby((1,))])
    table.now += 595
    table.wait(1)
    assert table.state.overlay is None
    table.wait(1)
    assert (table.state.overlay, table.state.lit) == (PlainScreen.ASLEEP, set())
    assert table.referee.focus is Focus.ASLEEP
    table.press(2)
    assert (table.state.overlay, table.state.lit) == (None, {1})


def test_the_table_says_goodbye_and_comes_back_if_powering_off_fails():
    table = playing()
    assert table.sends(c.PairPhone()) and table.sends(c.PowerOff(), then=29.9)
    assert (table.state.overlay, table.state.lit) == (PlainScreen.GOODBYE, set())
    table.wait(0.2)
    assert table.state.overlay is None


def test_a_longer_hold_time_makes_a_firm_press_a_knock():
    table = playing(hold=1.2)
    table.hold(1)
    assert table.moves == "knock 1"


# Modes


def test_a_table_without_a_deck_asks_for_each_card():
    table = Table(deck={})
    assert (table.state.overlay, table.referee.focus) == (EnrolScreen(DECK[0], 1), Focus.CENTRE)
    assert table.meaning(1) is Action.NOTHING and table.reply == (1, e.Reply.REFUSED)
    assert not table.sends(c.StopMode()) and not table.sends(c.Join(1))
    table.show("centre1", "tag:01 tag:02")
    table.show(1, "tag:03")
    assert table.changes == [Draft((b"\1",)), Draft((b"\1", b"\2"))]
    assert table.told(e.CardRead) == [e.CardRead(None)] * 2
    assert table.meaning(1) is Action.STEP_BACK and table.reply == (1, e.Reply.ACCEPTED)
    assert (table.state.overlay, table.changes[-1]) == (EnrolScreen(DECK[1], 2), Draft((b"\1",)))


@pytest.mark.parametrize(
    ("tags", "hint"),
    [
        ("tag:02 tag:03", Hint(Ask.ONE_TAG_ONLY)),
        ("tag:01", Hint(Ask.TAG_IN_USE, card=DECK[0])),
        ("tag:08010203", Hint(Ask.NOT_A_STICKER)),
        ("tag:0801020304", None),
        ("tag:01080203", None),
    ],
)
def test_what_cannot_be_the_next_card_is_refused(tags, hint):
    table = Table(deck={}, readers=PADS)
    table.show(2, "tag:01")
    table.put(tags, 2)
    assert (table.hint, table.state.overlay.number) == (hint, 2 if hint else 3)
    assert table.referee.focus is Focus.PADS


def test_neither_of_two_tags_counts_until_both_have_gone():
    table = Table(deck={})
    table.put("tag:01 tag:02", "centre1")
    table.lift("tag:01")
    assert table.hint == Hint(Ask.MAKE_ROOM)
    table.lift("tag:02")
    table.put("tag:01", "centre1")
    assert table.hint is None
    table.put("tag:02", "centre1")
    assert (table.hint, table.state.overlay.number) == (Hint(Ask.MAKE_ROOM), 3)


def test_a_replaced_card_voids_the_round_and_what_was_laid_for_it_is_no_deal():
    table, card = playing(), parse_card(FOX)
    table.sends(c.ReplaceCard(card))
    assert (table.state.overlay, table.state.lit) == (EnrolScreen(card, None), set())
    table.gather()
    table.put(g.STOCK, 1)
    table.put("tag:01", "centre1", then=3)
    assert NewDeck(UIDS | {card: b"\1"}) in table.changes and table.told(e.RoundVoid)
    assert (table.state.overlay, table.state.undo, table.public.stage) == (None, None, Stage.GATHER)
    table.put("tag:01", 2)
    assert table.public.cards_read == {1: 0, 2: 1, 3: 0}


def test_an_enrolment_that_is_stopped_keeps_the_old_deck_and_no_undo():
    table = between_rounds()
    assert table.sends(c.EnrolDeck()) and table.sends(c.StopMode())
    assert table.changes[-3:] == [log.DealAgain(for_good=True), Draft(()), Draft(None)]
    assert table.state.overlay is None and not table.told(e.RoundVoid)


class SelfTest:
    screen, lit = PlainScreen.TEST_PICTURE, frozenset({4})

    def __init__(self, language):
        self.language, self.answers, self.readers, self.beeps = language, [], set(), [True]

    def see(self, sighting):
        self.readers.add(sighting.reader)

    def answer(self, seat, yes):
        self.answers.append((seat, yes))

    def step(self, now, long_held, stuck):
        return not (now and 1 in long_held and 1 not in stuck)

    def wants_beeps(self):
        return self.beeps and self.beeps.pop()


def test_the_self_test_gets_the_table_and_the_round_goes_on_afterwards():
    table, test = knocked_and_gathered(), SelfTest("")
    table.self_test = lambda language: test if language == "de" else None
    table.sends(c.SelfTest())
    table.fail("seat2", then=4)
    table.press(2)
    table.hold(3)
    assert (table.state.overlay, table.state.lit, table.state.troubles) == (test.screen, {4}, ())
    assert (test.answers, test.readers) == ([(2, True), (3, False)], set(table.readers))
    assert table.told(e.BuzzerTried) == [e.BuzzerTried()] and table.referee.focus is Focus.PADS
    assert table.state.undo is None and not table.sends(c.Undo())
    table.press(1, seconds=3.5, then=5)
    assert (table.state.overlay, table.moves, table.losers) == (None, "knock 1", None)
    assert table.sends(c.SelfTest()) and table.sends(c.StopMode()) and table.state.overlay is None


def knocked_and_gathered():
    table = playing(language="de")
    table.press(1)
    table.gather(then=3)
    return table


def test_the_pile_may_stay_through_a_self_test():
    table = playing()
    table.self_test = SelfTest
    table.sends(c.SelfTest())
    table.put("luft-made", "centre1")
    table.sends(c.StopMode(), then=12)
    assert (table.hint, table.public.turn) == (None, 1)


def test_a_verdict_is_undone_and_the_last_player_moves_again():
    table = playing()
    table.press(1, 2, 3)
    assert table.sends(c.Undo(), then=12) and (table.public.turn, table.public.pot) == (3, 3)
    table.swap("luft-maus", "erde-pulp", then=9)
    assert hand("erde-pulp") < table.public.verdict.hands[3]
