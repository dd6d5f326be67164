"""The menu by itself: public states in, commands out."""

from dataclasses import replace
from typing import get_args

import pytest

from schnapp_table.datatypes import commands as c
from schnapp_table.datatypes.memory import Choice
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.options import CHOICES, Options
from schnapp_table.datatypes.state import Player, PublicGame, PublicState, Stage
from schnapp_table.datatypes.times import Times
from schnapp_table.referee.modes.menu import Menu
from schnapp_table.referee.modes.menu_tree import menu_tree
from schnapp_table.referee.settings import Settings
from schnapp_table.rules.cards import Card
from schnapp_table.rules.games.schnapp import Rank, Suit
from tests.present.samples import CIRCLE, settle

PLAYERS = Player(1, 2), Player(2, 0), Player(3, 0, out=True), Player(4, 1, sitting_out=True)
PLAY = PublicState(
    PublicGame(Stage.PLAY, PLAYERS, turn=1),
    seats=(1, 2, 3, 4, 5),
    undo=Line(Item.UNDO, Undone.PUSH, seat=2),
    offered=frozenset(get_args(c.Command)) - {c.StopMode},
)
GATHER = replace(PLAY, game=replace(PLAY.game, stage=Stage.GATHER))
AIR_FAIRY = Card(Suit.LUFT, Rank.MADE), Card(Suit.LUFT, Rank.FEE)  # a suit goes by its first card


def choose(menu, *path):
    """Each step is an item, or the seat or the value of a line. Returns the last one's command."""
    command = None
    for wanted in path:
        assert command is None
        for _ in menu.screen.lines:
            line = marked(menu)
            if any(repr(part) == repr(wanted) for part in (line.item, line.seat, line.value)):
                break
            menu.next()
        else:
            raise AssertionError(f"the menu has no {wanted}")
        command = menu.choose()
    return command


def marked(menu):
    return menu.screen.lines[menu.screen.selected]


def lines(state, *path):
    menu = Menu(1, state)
    choose(menu, *path)
    return menu.screen.lines


def entries(entry):
    yield entry
    for below in entry.below:
        yield from entries(below)


def test_the_top_level_keeps_its_order():
    assert " ".join(line.item for line in lines(PLAY)) == (
        "back undo whose_turn deal_again score_now score_again who_pays players new_game "
        "settings deck phones self_test power_off"
    )


def test_every_item_and_every_command_that_a_list_can_give_is_in_it():
    states = (
        replace(PLAY, offered=PLAY.offered | {c.StopMode}, options=Options(game=game))
        for game in CHOICES["game"]
    )
    everything = [entry for state in states for entry in entries(menu_tree(state))]
    assert {line.item for e in everything for line in (e.line, e.title) if line} == set(Item)
    by_other_means = {
        c.Rename,
        c.CorrectName,
        c.OfferBackup,
        c.Answer,
        c.Start,
        c.EnrolStepBack,
    }  # a phone, a hold and a press
    given = {type(entry.command) for entry in everything if entry.command}
    assert given == set(get_args(c.Command)) - by_other_means


@pytest.mark.parametrize("kind", sorted(PLAY.offered, key=str), ids=lambda kind: kind.__name__)
def test_what_is_not_offered_is_not_in_it(kind):
    tree = menu_tree(replace(PLAY, offered=PLAY.offered - {kind}))
    assert not any(isinstance(entry.command, kind) for entry in entries(tree))
    assert not any(len(entry.below) == 1 for entry in entries(tree))  # only a way back


def test_with_nothing_offered_there_is_only_the_way_back():
    menu = Menu(1, PublicState())
    assert menu.screen.lines == (Line(Item.BACK),) and menu.choose() is None and menu.closed


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ((Item.UNDO,), c.Undo()),
        ((Item.WHOSE_TURN, 2), c.SetTurn(2)),
        ((Item.WHO_PAYS, 2, 1, 2, Item.DONE), c.SayWhoPays((1,))),
        ((Item.PLAYERS, Item.JOIN, 5), c.Join(5)),
        ((Item.PLAYERS, Item.SIT_OUT, 2), c.SitOut(2)),
        ((Item.PLAYERS, Item.MOVE_SEAT, 1, 3), c.MoveSeat(1, 3)),
        ((Item.PLAYERS, Item.CORRECT_STAKES, 3, 0), c.SetStakes(3, 0)),
        (
            (Item.DECK, Item.REPLACE_CARD, *AIR_FAIRY),
            c.ReplaceCard(Card(Suit.LUFT, Rank.FEE)),
        ),
        ((Item.PHONES, Item.PAIR_PHONE), c.PairPhone()),
        ((Item.SELF_TEST,), c.SelfTest()),
    ],
)
def test_a_choice_sends_its_command_and_closes_the_menu(path, command):
    menu = Menu(1, GATHER)
    assert choose(menu, *path) == command and menu.closed


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ((Item.DEAL_AGAIN,), c.DealAgain),
        ((Item.SCORE_NOW,), c.ScoreNow),
        ((Item.SCORE_AGAIN,), c.ScoreAgain),
        ((Item.PLAYERS, Item.LEAVE, 2), c.Leave),
        ((Item.PLAYERS, Item.SIT_OUT, 2), c.SitOut),
        ((Item.NEW_GAME,), c.NewGame),
        ((Item.DECK, Item.ENROL), c.EnrolDeck),
        ((Item.DECK, Item.REPLACE_CARD, *AIR_FAIRY), c.ReplaceCard),
        ((Item.PHONES, Item.FORGET_PHONES), c.ForgetPhones),
        ((Item.POWER_OFF,), c.PowerOff),
    ],
)
def test_what_destroys_something_asks_first_and_the_first_answer_is_no(path, kind):
    menu = Menu(1, PLAY)
    assert choose(menu, *path) is None and marked(menu) == Line(Item.NO)
    assert menu.choose() is None and not menu.closed
    assert menu.choose() is None  # the mark is back on the line that asks
    assert isinstance(choose(menu, Item.YES), kind)


def test_only_seats_that_make_sense_are_listed():
    def seats(state, *path):
        return [line.seat for line in lines(state, *path) if line.seat]

    knocked = replace(PLAY, game=replace(PLAY.game, knocker=2))
    assert (seats(PLAY, Item.WHOSE_TURN), seats(knocked, Item.WHOSE_TURN)) == ([1, 2], [1])
    assert seats(PLAY, Item.PLAYERS, Item.JOIN) == [3, 5]
    assert seats(PLAY, Item.PLAYERS, Item.LEAVE) == [1, 2, 4]
    assert seats(PLAY, Item.WHO_PAYS) == [1, 2]
    one_is_out = replace(PLAY, game=settle(CIRCLE, [0, 1, 2]))
    assert one_is_out.game.still_in == (2, 3) and seats(one_is_out, Item.WHO_PAYS) == [1, 2, 3]


@pytest.mark.parametrize("key", CHOICES)
def test_an_option_goes_round_its_values_and_the_menu_stays_open(key):
    settings = Settings(
        Options(stakes=9, game="schnapp" if key == "pairs" else "schwimmen"), Times()
    )
    menu, seen = Menu(1, replace(PLAY, options=settings.options)), set()
    in_the_rules = key in settings.options.house_rules
    command = choose(menu, Item.SETTINGS, *[Item.HOUSE_RULES] * in_the_rules, Item(key))
    for _ in CHOICES[key]:
        assert settings.choose(command.key, command.value) and not menu.closed
        menu.follow(replace(PLAY, options=settings.options))
        seen.add(marked(menu).value)
        command = menu.choose()
    assert seen == set(CHOICES[key])


def test_the_mark_stays_on_its_line_when_the_game_changes_under_it():
    menu = Menu(1, PLAY)
    choose(menu, Item.NEW_GAME, Item.NO)
    menu.follow(replace(PLAY, undo=None))
    assert marked(menu) == Line(Item.NEW_GAME)


def test_a_hold_never_hits_a_line_that_has_just_taken_anothers_place():
    menu = Menu(1, PLAY)
    menu.next()
    menu.follow(replace(PLAY, undo=Line(Item.UNDO, Undone.VERDICT)))
    assert marked(menu) == Line(Item.BACK)
    choose(menu, Item.DEAL_AGAIN)
    menu.next()
    menu.follow(replace(PLAY, offered=PLAY.offered - {c.DealAgain}))
    assert marked(menu) == Line(Item.BACK)


@pytest.mark.parametrize(
    ("key", "value"),
    [("language", "fr"), ("sound", 1), ("stakes", True), ("stakes", 0), ("hold", 2.0), ("x", 1)],
)
def test_a_value_that_is_no_choice_is_refused_also_from_the_store(key, value):
    usual = Options()
    stored = Choice(key, value, getattr(usual, key, None))
    settings = Settings(usual, Times(long_hold=1.5), [stored])
    assert not settings.choose(key, value) and settings.options == usual


def test_the_configs_own_hold_time_can_be_chosen_again():
    settings = Settings(Options(hold=0.6), Times(hold=0.6))
    assert settings.choose("hold", 0) == [Choice("hold", 0.0, instead_of=0.6)]
    assert settings.choose("hold", 0.6) and settings.options.hold == 0.6


def test_a_question_says_what_it_is_about():
    menu = Menu(1, PLAY)
    choose(menu, Item.PLAYERS, Item.LEAVE, 2)
    assert menu.screen.title == Line(Item.LEAVE, seat=2)


def test_a_choice_holds_until_the_config_is_edited():
    chosen = [Choice("stakes", 5, instead_of=3)]
    assert Settings(Options(), Times(), chosen).options.stakes == 5
    assert Settings(Options(stakes=4), Times(), chosen).options.stakes == 4
