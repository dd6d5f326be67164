"""The self-test, for a builder who has only the OLED to go by."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import pytest

from schnapp_table.checks import selftest
from schnapp_table.checks.findings import Words
from schnapp_table.config.model import standard_build
from schnapp_table.datatypes.commands import SelfTest, SetOption, StopMode
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import MenuScreen, NoticeScreen, PublicState, Stage
from schnapp_table.devices.board import open_board
from schnapp_table.devices.oled import Oled
from schnapp_table.doctor_loop import run_test_alone
from schnapp_table.languages import LANGUAGES
from schnapp_table.present.oled import pictures
from schnapp_table.present.oled.pictures import draw, page_count
from schnapp_table.sim.actions import Button, Fault
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World
from tests.checks.workshop import TWO, Builder, Workshop, expect, rewired
from tests.scenarios.kitchen import HANDS, PILE, Kitchen, cards

EXAMPLE = Path(__file__).parents[1] / "scenarios/games/example.txt"
PADS = replace(TWO, readers=TWO.readers[3:])


@pytest.fixture
def watch_oled(monkeypatch):
    """Gives the builder each new page of a notice that is drawn."""

    def watch(builder):
        notices = []

        def drawing(view, *more):
            notice = view.screen
            if isinstance(notice, NoticeScreen) and notices[-1:] != [notice]:
                notices.append(notice)
                if not notice.text.endswith("..."):
                    builder.follow(notice.text)
            return draw(view, *more)

        monkeypatch.setattr(pictures, "draw", drawing)
        return notices

    return watch


def self_test(shop, language="en", alive=lambda: None):
    config, machine = shop.config, shop.machine
    board, oled = open_board(config, machine), Oled(config.display, machine)
    with patch.object(selftest, "Host", lambda: shop.pi):
        test = selftest.self_test(config, board, machine.clock, language)
        for _ in run_test_alone(config, board, oled, machine.clock, test, language):
            alive()


def choose_self_test(table, builder):
    def press(seconds):
        builder.press(1, seconds)
        table.run_until(table.world.clock.now() + seconds + 0.2)

    press(3.5)
    while table.state.screen.lines[table.state.screen.selected].item is not Item.SELF_TEST:
        press(0.1)
    press(0.8)
    while table.state.overlay:
        table.step()


def test_a_healthy_table_shows_its_chips_and_read_rates_and_feeds_the_watchdog(
    tmp_path, watch_oled
):
    shop, fed = Workshop(tmp_path, PADS), [0.0]
    shop.machine.bus.chips["seat2"].version = 0xB2
    notices = watch_oled(shop.builder)
    self_test(shop, alive=lambda: fed.append(shop.world.clock.now()))
    assert notices[-4].text == "No fault found."
    assert notices[-3].text == "seat 1: 0x92\nseat 2: 0xB2"
    assert notices[-2].text == "seat 1: 100% 100% 100%\nseat 2: 100% 100% 100%"
    assert max(b - a for a, b in pairwise([*fed, shop.world.clock.now()])) < 0.5


def test_faults_are_shown_in_german_with_what_to_check(tmp_path, watch_oled):
    shop = Workshop(tmp_path, PADS, rewired(PADS, "seats", "led", seat2=14))
    shop.world.apply(Fault("seat1", failed=True))
    notices = watch_oled(Builder(shop.world, shop.machine, "de"))
    self_test(shop, "de")
    count, reader, led = notices[-6:-3]
    assert count.text.startswith("Fehler: 2\nWarnungen: 0")
    assert (reader.title, led.title) == ("Leser, Platz 1", "LED, Platz 2")
    assert "GPIO 12" in reader.text and "GPIO 23" in led.text


def test_what_doctor_would_say_of_the_links_and_the_pi_reaches_the_oled(tmp_path, watch_oled):
    shop = Workshop(tmp_path, PADS)
    shop.flip_bits("seat1")
    shop.pi.put("/proc/mounts", "overlayroot / overlay rw 0 0")
    shop.pi.answers["vcgencmd get_throttled"] = "throttled=0x50005"
    notices = watch_oled(shop.builder)
    self_test(shop)
    told = [f"{notice.title}: {notice.text}" for notice in notices[-8:-3]]
    two_pages = ["Reader, seat 1: Its link is bad"] * 2  # a press turns the page, and skips none
    expect(told, *two_pages, *["Disk: The overlay"] * 2, "Power: .*too low")


def test_a_bus_that_is_off_is_named_as_the_cause_of_silent_readers(tmp_path, watch_oled):
    shop = Workshop(tmp_path, PADS)
    shop.world.failed |= {"seat1", "seat2"}
    shop.pi.path("/dev/spidev0.0").unlink()
    notices = watch_oled(shop.builder)
    self_test(shop)
    told = [f"{notice.title}: {notice.text}" for notice in notices[-5:-1]]
    expect(told, "Faults: 2", *["SPI: It is switched off"] * 2, "Readers: None on the Pi answers")


def test_a_hubs_chips_are_listed_too(tmp_path, watch_oled):
    five = standard_build(5)
    shop = Workshop(tmp_path, replace(five, readers=five.readers[-1:]))
    notices = watch_oled(shop.builder)
    self_test(shop)
    assert [notice.text for notice in notices[-4:-2]] == ["No fault found.", "seat 5: 0x92"]


def test_a_silent_hub_is_named_and_its_seats_are_left_out(tmp_path, watch_oled):
    five = standard_build(5)
    shop = Workshop(tmp_path, replace(five, readers=five.readers[-1:]))
    shop.world.apply(Fault("hub1", failed=True))
    notices = watch_oled(shop.builder)
    self_test(shop)
    assert (notices[-2].title, "USB" in notices[-2].text) == ("hub1", True)
    assert not any("seat 5" in notice.title for notice in notices)


def test_from_the_menu_and_by_a_long_hold_back_to_the_game(tmp_path, watch_oled):
    world = World()
    with SimTable(TWO, world, tmp_path, fast=True, on_picture=lambda picture: None) as table:

        def give_up_at_the_leds(prompt):
            builder.press(2, 3.5 if "LED" in prompt else 0.1)

        builder = Builder(world, table.machine)
        builder.follow = give_up_at_the_leds
        notices = watch_oled(builder)
        choose_self_test(table, builder)
        assert [n.text for n in notices[-3:-1]] == ["Let go to stop.", "Stopped before the end."]
        table.run_until(world.clock.now() + 1)
        assert not isinstance(table.state.screen, MenuScreen)
        assert table.picture().tobytes() == draw(table.state).tobytes()
        for down in (True, False):
            world.apply(Button(2, down))
            table.run_until(world.clock.now() + 0.2)
        assert table.state.showing(Stage.LOBBY).still_in == (2,)


def test_a_round_goes_on_after_a_self_test_in_its_middle(tmp_path, watch_oled):
    script = parse(EXAMPLE.read_text(), EXAMPLE.name)
    world = World(script.seed)
    with SimTable(script.config, world, tmp_path) as table:
        for time, action in script.lines:
            table.run_until(time)
            world.apply(action)
            if table.state.showing(Stage.PLAY) and not world.down:
                break
        table.run_until(time + 1)
        before, lying = table.state.screen, dict(world.lying)

        class Player(Builder):
            def follow(self, prompt):
                assert not table.state.showing(Stage.PLAY)  # or computer players move
                if "Take all cards off the table" in prompt or "as it was" in prompt:
                    world.lying = dict(lying) if "as it was" in prompt else {}
                super().follow(prompt)

        builder = Player(world, table.machine)
        notices = watch_oled(builder)
        choose_self_test(table, builder)
        assert "No fault found." in [notice.text for notice in notices]
        table.run_until(world.clock.now() + 5)
        after = table.state.screen
        assert (after.turn, after.pile, table.state.hint) == (before.turn, before.pile, None)
        assert all(player.unsure for player in after.players)  # the centre was not watched


@pytest.fixture
def kitchen(tmp_path):
    kitchen = Kitchen(tmp_path, standard_build(3))
    with kitchen.table:
        yield kitchen


def start(kitchen):
    kitchen.table.command(SelfTest())
    kitchen.wait(0.2)


def stop(kitchen):
    kitchen.table.command(StopMode())
    kitchen.wait(1)


def press_until(kitchen, words):
    for _ in range(200):
        if words in getattr(kitchen.screen, "text", ""):
            return
        kitchen.press(1, then=0.3)
    raise AssertionError(f"the test never said {words!r}")


@pytest.mark.parametrize("by", ["a long hold", "a command"])
def test_stopping_in_the_middle_of_a_beep_leaves_the_buzzer_off(kitchen, by):
    kitchen.table.command(SetOption("sound", False))  # the trial sounds all the same
    start(kitchen)
    press_until(kitchen, "LED at seat 3")
    if by == "a long hold":
        kitchen.does(Button(2, True), then=3.2)
    kitchen.press(3, then=0)
    while not kitchen.table.buzzing:
        kitchen.table.step()
    kitchen.world.apply(Button(2, False))
    if by == "a command":
        kitchen.table.command(StopMode())
    kitchen.wait(2)
    assert "beep" not in getattr(kitchen.screen, "text", "")
    for _ in range(100):
        kitchen.wait(0.05)
        assert not kitchen.table.buzzing and not kitchen.table.leds


def test_a_button_that_is_let_go_during_the_test_is_up_afterwards(kitchen):
    kitchen.deal().does(Button(2, True), then=0.2)
    start(kitchen)
    kitchen.does(Button(2, False), then=1)
    assert "Take all cards off" in kitchen.screen.text  # that was no answer, either
    stop(kitchen)
    kitchen.wait(12)
    assert (kitchen.turn, kitchen.table.state.holding, kitchen.told("hint")) == (1, None, [])


def test_a_button_that_went_down_in_the_test_does_not_knock(kitchen):
    start(kitchen.deal())
    kitchen.does(Button(1, True), then=0.1)
    kitchen.table.command(StopMode())
    kitchen.wait(0.1)
    kitchen.does(Button(1, False), then=1)
    assert (kitchen.turn, kitchen.screen.knocker) == (1, None)


def test_cards_that_are_laid_in_the_test_are_not_dealt_even_if_they_stay(kitchen):
    start(kitchen.start())
    kitchen.show(1, HANDS[1])
    kitchen.put("feuer-fee", "seat2", then=2)
    stop(kitchen)
    kitchen.wait(3)
    assert not any(kitchen.counts.values())
    kitchen.lift("feuer-fee", then=1)
    kitchen.put("feuer-fee", "seat2", then=2)
    assert kitchen.counts[2] == 1


def test_a_card_that_is_laid_in_the_centre_in_the_test_is_no_swap(kitchen):
    start(kitchen.deal())
    kitchen.swap("feuer-made", "luft-fuchs", then=2)
    stop(kitchen)
    kitchen.wait(2)
    assert (kitchen.turn, kitchen.pile) == (1, cards(PILE))


@pytest.mark.parametrize("places", [["centre1"], ["seat2"], ["centre2", "seat1"]], ids=" ".join)
def test_it_asks_only_about_the_readers_that_there_are(tmp_path, watch_oled, places):
    shop = Workshop(tmp_path, replace(TWO, readers=[r for r in TWO.readers if r.name in places]))
    notices = watch_oled(shop.builder)
    self_test(shop)
    assert notices[-4].text == "No fault found."
    assert notices[-2].text.count("100% 100% 100%") == len(places)


def test_an_error_in_a_check_ends_the_test_and_not_the_table(kitchen, monkeypatch, caplog):
    monkeypatch.setattr(selftest, "guided_checks", lambda *arguments: 1 / 0)
    start(kitchen)
    assert kitchen.screen.text == "Stopped before the end." and "ZeroDivision" in caplog.text


def test_every_prompt_fits_on_one_page():
    for words in map(Words, LANGUAGES):
        about = {"seat": 8, "seconds": 3, "place": words.place("centre3"), "hub": "hub1"}
        about |= {"number": 28, "faults": 10, "warnings": 10}
        for key in words._texts["say"]:
            notice = NoticeScreen(words.reader("centre3"), words.say(key, **about))
            assert page_count(PublicState(overlay=notice)) == 1, notice
