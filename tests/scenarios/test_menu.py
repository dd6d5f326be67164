from dataclasses import replace

from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.menus import Item, Line, Undone
from schnapp_table.datatypes.state import EnrolScreen, PlainScreen, Stage
from schnapp_table.rules.games import parse_card
from tests.scenarios.kitchen import Kitchen


def test_another_seats_long_hold_gives_it_a_menu_of_its_own(table):
    table.menu(Item.SETTINGS)
    table.button(2, 3.2)
    assert (table.screen.seat, table.screen.title) == (2, Line(Item.MENU))


def test_undo_names_what_it_takes_back(table):
    table.press(1)
    table.menu()
    assert table.screen.lines[1] == Line(Item.UNDO, Undone.KNOCK, seat=1)
    table.menu(Item.UNDO)
    assert (table.turn, table.screen.knocker) == (1, None)
    assert table.told("undo")[0]["what"] == "knock"


def test_dealing_again_keeps_the_stakes_and_the_dealer(table):
    score = table.screen
    table.menu(Item.DEAL_AGAIN, Item.YES)
    assert table.screen == replace(score, stage=Stage.GATHER, pile=(), turn=None)


def test_players_leave_until_one_has_won(table):
    table.menu(Item.PLAYERS, Item.LEAVE, 2, Item.YES)
    assert (table.stakes, table.screen.pot) == ({1: 2, 2: 0, 3: 2}, 5)
    table.menu(Item.PLAYERS, Item.LEAVE, 3, Item.YES)
    assert [(told["seat"], told["pot"]) for told in table.told("winner")] == [(1, 7)]


def test_house_rules_hold_from_the_next_game_on(table):
    table.menu(Item.SETTINGS, Item.HOUSE_RULES, Item.STAKES, Item.CANCEL, Item.CANCEL, Item.BACK)
    assert table.stakes[1] == 2
    table.menu(Item.NEW_GAME, Item.YES)
    table.hold(1)
    assert table.stakes == {1: 3, 2: 3, 3: 3}


def test_language_and_sound_outlast_a_power_cut(table):
    table.menu(Item.SETTINGS, Item.LANGUAGE, Item.SOUND, Item.CANCEL, Item.BACK)
    table.power(False)
    table.power(True)
    table.lift("luft-fuchs", then=11)
    assert "Luft-Fuchs" in table.told("hint")[0]["text"] and not table.table.state.options.sound


def test_a_setting_gives_way_when_the_config_is_edited(tmp_path):
    table = Kitchen(tmp_path)
    table.menu(Item.SETTINGS, Item.HOUSE_RULES, Item.STAKES)
    table.table.close()
    config = standard_build(4)
    table = Kitchen(tmp_path, replace(config, rules=replace(config.rules, stakes=6)))
    with table.table:
        assert table.start().stakes[1] == 5


def test_the_table_is_switched_off(kitchen):
    table = kitchen()
    table.menu(Item.POWER_OFF, Item.YES)
    assert table.screen is PlainScreen.ASLEEP and not table.world.powered


def test_a_tag_dies_and_its_card_gets_a_new_one(table):
    table.menu(
        Item.DECK, Item.REPLACE_CARD, *map(parse_card, ("feuer-made", "feuer-maus")), Item.YES
    )
    assert table.screen == EnrolScreen(parse_card("feuer-maus"), None)
    table.world.deck[parse_card("feuer-maus")] = bytes.fromhex("04010203040506")
    table.put("feuer-maus", "centre1")
    assert table.stakes == {1: 2, 2: 2, 3: 2}
    table.gather()
    table.press(3)
    table.show(1, "feuer-maus")
    assert table.counts[1] == 1
