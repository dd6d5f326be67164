"""From an empty state folder to a verdict, with the buttons and the cards alone."""

import shutil
from dataclasses import replace

import pytest

from schnapp_table.checks.findings import Words
from schnapp_table.config.load import parse_config
from schnapp_table.datatypes.commands import GuideRound, SetUp
from schnapp_table.datatypes.memory import Kit, Lesson
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import EnrolScreen, Guidance, PlainScreen, PublicState, Stage
from schnapp_table.datatypes.times import Times
from schnapp_table.languages import LANGUAGES, texts
from schnapp_table.present.oled.pictures import page_count
from schnapp_table.rules.games import GAMES
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from tests.first_start import newcomer
from tests.first_start.newcomer import DEFAULTS, FULL_SH1106, HANDS, STICKERS, WIRINGS
from tests.scenarios import kitchen
from tests.scenarios.kitchen import in_order
from tests.store.make_sample import SAMPLES
from tests.store.test_formats import unpacked
from tests.store.test_store import write


@pytest.mark.parametrize("wiring", WIRINGS.values(), ids=WIRINGS)
def test_from_an_empty_state_folder_to_a_right_verdict(switch_on, wiring):
    table = switch_on(wiring)
    assert newcomer.is_picture_right(table) == (wiring is not FULL_SH1106)
    table.pass_the_panel()
    table.show_on("centre1", STICKERS)
    table.press(1)
    newcomer.enrol(table)
    table.press(1)
    for seat in (1, 2):
        assert table.title == f"Seat {seat}: knock"
        table.press(seat)
        table.hold(seat)
    assert table.table.state.seats == (1, 2)
    table.join((1, 2))
    newcomer.play_a_round(table, wiring)
    assert (table.scored, table.verdict["losers"]) == (in_order(HANDS), [1])
    assert (table.table.state.guidance, table.table.state.troubles) == (None, ())
    said = " ".join(line["text"] for line in table.told("say"))
    for step in ("frame", "presses their button", "Deal three", "Press to knock", "worst hand"):
        assert step in said
    table.restart()
    assert table.table.state.overlay is None and newcomer.is_picture_right(table)


def test_snow_gives_way_to_the_next_picture_by_itself_and_a_late_hold_chooses_none(switch_on):
    table = switch_on(FULL_SH1106)
    table.wait(9.2)
    table.hold(1)
    assert table.title == "OLED 2 / 3" and newcomer.is_picture_right(table)


def test_a_yes_to_snow_is_asked_again(switch_on):
    table = switch_on(FULL_SH1106, fast=True)
    table.hold(1)
    table.wait(61)
    assert table.screen.framed


def test_guidance_that_begins_in_mid_round_changes_no_verdict_and_names_no_card(switch_on):
    table = switch_on(fast=True, enrolled=True).deal()
    table.sends(GuideRound())
    assert "Press to knock" in table.text
    assert not any(map(table.has_named, " ".join(kitchen.HANDS.values()).split()))
    table.knock_and_push()
    assert table.scored == in_order(kitchen.HANDS) and table.table.state.guidance is None


def test_a_power_cut_at_any_step_loses_no_answer(switch_on):
    table = switch_on(FULL_SH1106, fast=True)
    table.press(1)
    table.hold(1)
    table.press(1)
    for title, seat in (("Deutsch", 1), *((f"Platz {n}", n % 4 + 1) for n in (1, 2, 3, 4))):
        table.restart()
        assert table.title == title
        table.hold(seat)
    table.restart()
    assert table.title == "Sticker 1 von 3"
    assert table.table.state.seats == (1, 2, 3, 4)  # no table can do with none


def test_it_can_be_left_and_taken_up_from_the_menu(switch_on):
    table = switch_on(fast=True)
    table.hold(1)
    table.button(1, 3.2)
    assert isinstance(table.screen, EnrolScreen)
    table.menu(Item.SETTINGS, Item.SET_UP)
    table.wait(1)
    assert table.title == "English"


def test_a_table_with_a_deck_does_not_come_back_to_a_set_up_that_was_left(switch_on):
    table = switch_on(fast=True, enrolled=True)
    table.sends(SetUp(), then=1.5)
    table.button(1, 3.2)
    table.restart()
    assert table.table.state.showing(Stage.LOBBY)


def test_without_an_oled_the_leds_blink_until_it_answers(switch_on):
    table = switch_on()
    table.fail("display")
    seen = {table.wait(0.25) or table.table.leds for _ in range(6)}
    assert seen == {frozenset(), frozenset({1, 2, 3, 4})} and "OLED does not answer" in table.text
    table.mend("display")
    assert table.screen.framed and not table.table.leds


def test_the_wrong_button_a_dark_led_and_a_seat_that_gets_its_button_later(switch_on):
    table = switch_on(fast=True)
    table.hold(2)
    table.hold(2)
    table.press(2)
    assert "seat 2's button" in table.text and "GPIO 19" in table.text
    table.hold(2)
    table.hold(2)
    assert table.title == "LED at seat 2" and table.table.state.seats == (2, 3, 4)
    table.press(1)
    assert table.table.state.seats == (1, 2, 3, 4)


def test_only_three_different_stickers_pass(switch_on):
    table = switch_on(fast=True)
    table.pass_the_panel()
    table.show_on("centre1", "feuer-made feuer-made feuer-made")
    assert table.title == "Sticker 2 of 3" and "you have tried" in table.text
    for stranger in ("tag:08123456", "tag:a1123456"):
        table.show_on("centre1", stranger)
        assert table.title == "Sticker 2 of 3" and "bank card" in table.text
    table.wait(21)
    assert "do not stick them on" in table.text
    table.show_on("centre1", "feuer-maus feuer-fee")
    assert table.title == "Schnapp's deck"


def test_a_table_that_is_walked_away_from_sleeps_and_the_press_that_wakes_it_answers_nothing(
    switch_on,
):
    table = switch_on(fast=True, config=replace(DEFAULTS, times=Times(sleep=25)))
    table.wait(26)
    assert table.screen is PlainScreen.ASLEEP and table.table.state.guidance
    table.hold(1)
    assert table.screen.framed


def test_a_knock_of_700_ms_gets_a_longer_hold_and_is_a_knock_from_then_on(switch_on):
    table = switch_on(fast=True, enrolled=True)
    table.sends(GuideRound())
    table.button(1, 0.7)
    assert table.title == "A long knock"
    table.button(1, 0.7)
    table.button(1, 0.7)
    assert (table.title, table.table.state.options.hold) == ("Seat 1: push", 1.2)
    table.button(1, 0.7)
    assert "That was a knock" in table.text
    for _ in range(4):
        table.button(1, 1.5)
    assert table.table.state.showing(Stage.LOBBY).players == ()
    table.menu()
    table.sends(GuideRound())
    assert table.table.state.guidance is None


def test_a_script_meets_the_questions_only_if_it_asks_for_them():
    def said(text):
        return [event.get("text") for event in play(parse(f"seats 2\n{text}", ""), fast=True)]

    assert said("1 stop") == []
    assert "Is this your language?" in said("1 set-up\n3 answer hold")[-1]


@pytest.mark.parametrize("config", ["", 'seats = 4\nreaders = ["centre1"]\nbuzzer = false'])
@pytest.mark.parametrize("sample", ["format-1.db", "format-2.db", "format-2-evenings.zip"])
def test_a_table_of_an_earlier_release_starts_with_no_question(switch_on, tmp_path, sample, config):
    if sample.endswith("zip"):
        unpacked(sample, tmp_path)
    else:
        shutil.copy(SAMPLES / sample, tmp_path / "table.db")
    table = switch_on(config=parse_config(config, ""), fast=True)
    for _ in range(2):
        state = table.table.state
        assert state.guidance is None and not getattr(state.overlay, "is_check", False)
        assert (state.seats, state.unfitted) == ((1, 2, 3, 4), frozenset())
        table.restart()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_question_fits_on_one_page_of_the_oled(language):
    words, pin = Words(language), "GP10 of hub1"
    fields = {"number": 1, "total": 3, "own": "English", "other": 2, "button": pin, "led": pin}
    for key, (title, *_) in texts(language, "checks")["guide"].items():
        seat = 1 if "{seat}" in title else None
        step: Guidance = words.guidance(key, seat, place=words.place("centre1"), **fields)
        if step.is_question and key != "picture":
            assert page_count(PublicState(overlay=step, options=Options(language))) == 1, key


def test_a_family_with_a_skat_pack_never_needs_schnapps_cards(switch_on):
    table = switch_on(fast=True, games=["schwimmen"])
    pack = list(map(str, GAMES["schwimmen"].deck))
    table.pass_the_panel()
    table.show_on("centre1", " ".join(pack[:3]))
    table.hold(1)
    assert table.title == "Schwimmen's deck"
    table.press(1)
    table.show_on("centre1", " ".join(pack[:20]))
    table.restart()
    table.show_on("centre1", " ".join(pack[20:]))
    assert table.title == "First round" and table.table.enrolled_deck == table.world.deck


def test_a_restart_at_the_stickers_blames_no_reader(switch_on):
    table = switch_on()
    table.pass_the_panel()
    table.restart()
    assert table.title == "Sticker 1 of 3" and "No reader" not in str(table.told("say"))


def test_an_offer_that_comes_in_mid_round_does_not_cover_the_verdict(switch_on, tmp_path):
    switch_on(fast=True, enrolled=True).deal().table.close()
    write(tmp_path, Kit(lesson=Lesson.OFFER))
    table = switch_on(DEFAULTS, fast=True)
    table.lay(kitchen.PILE)
    table.knock_and_push()
    table.show_when_called(kitchen.HANDS)
    assert table.scored == in_order(kitchen.HANDS)
