"""The page in real Chromium, in real time.

A busy machine can stretch any click or miss any moment, so these tests wait only for states that
last, and none depends on how long a button was down.
"""

import json
import re
import shutil
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from schnapp_table.datatypes import commands as c
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.scripts import language as script
from schnapp_table.sim.table import play
from schnapp_table.virtual import real_time
from tests.virtual.visitor import CARD

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=40_000)

SEED = 8  # seat 2 swaps to a flush, and knocks in its next turn
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


class Tab:
    def __init__(self, browser, address, width=1280, height=800, **options):
        self.complaints, self.requests, self.frames, self.sent = [], [], [], []
        self.page = page = browser.new_page(viewport={"width": width, "height": height}, **options)
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", self._listen)
        page.goto(f"http://{address}/")

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.frames.append(frame))
        socket.on("framesent", lambda frame: self.sent.append(json.loads(frame)))

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def left_to_right(self, place):
        """The cards' pictures, once they have come to rest with room to be read."""
        cards = self.cards(place)
        self.page.wait_for_function("document.getAnimations().length === 0")
        rows = cards.evaluate_all("all => all.map(c => [c.offsetLeft, c.firstChild.src])")
        width = cards.first.bounding_box()["width"]
        assert all(b[0] - a[0] >= width for a, b in pairwise(rows))
        return [picture for _, picture in rows]

    def cards(self, place):
        return self.page.locator(f"[data-place^={place}] .card")

    def faces(self, place):
        pictures = self.cards(place).locator("img").evaluate_all("all => all.map(i => i.src)")
        return set(CARD.findall(" ".join(pictures)))

    def expect_title(self, words):
        expect(self.page.locator("#title")).to_have_text(re.compile(words))

    def expect_oled(self, lit):
        self.page.wait_for_function(
            """lit => {
                const copy = new OffscreenCanvas(128, 64).getContext("2d");
                copy.drawImage(document.querySelector("#oled"), 0, 0);
                return copy.getImageData(0, 0, 128, 64).data.some(Boolean) === lit;
            }""",
            arg=lit,
        )


def test_a_round_by_clicks_then_a_power_cut_in_the_next(browser, serve):
    address = serve(seats=2, seed=SEED)
    tab = Tab(browser, address, reduced_motion="reduce")
    page = tab.page

    tab.button("Join and start").click()
    tab.button("Deal").click()
    tab.button("Keep these").click()

    tab.expect_title("Your turn")
    dealt, pile = tab.faces("hand1"), tab.faces("centre")
    tab.cards("hand1").first.click()
    tab.cards("centre").first.click()
    tab.expect_title("Your last turn")
    held = tab.faces("hand1")
    assert len(held & dealt) == 2 and len(held & pile) == 1
    assert not tab.faces("hand2")
    with page.expect_download() as early:
        page.locator("#download").dispatch_event("click")
    wire = [*tab.frames, *tab.requests, early.value.path().read_text("utf-8")]
    seen = set(CARD.findall(" ".join(wire)))
    tab.button("Push").click()

    expect(page.locator("#hands li")).to_have_count(2)
    expect(tab.cards("hand2").and_(page.locator(".face-up"))).to_have_count(3)
    rounds = [{"1": held, "2": tab.faces("hand2")}]
    assert rounds[0]["2"] - seen

    tab.button("Gather and shuffle").click()
    tab.expect_title("Your turn")
    pile = tab.faces("centre")
    page.get_by_text("Mishaps", exact=True).click()
    tab.button("Pull the plug").click()
    tab.expect_oled(lit=False)
    page.reload()
    tab.button("Switch it on").click()
    tab.expect_oled(lit=True)
    tab.expect_title("Your turn")
    assert tab.faces("centre") == pile

    tab.button("Knock").click()
    tab.button("Show my cards").click()
    expect(page.locator("#headline")).to_be_visible()
    expect(tab.cards("hand2").and_(page.locator(".face-up"))).to_have_count(3)
    rounds.append({"1": tab.faces("hand1"), "2": tab.faces("hand2")})
    page.get_by_text("Mishaps", exact=True).click()
    with page.expect_download() as download:
        page.get_by_text("Download the evening").click()
    events = play(script.parse(download.value.path().read_text("utf-8"), "evening"))
    verdicts = [event["hands"] for event in events if event["event"] == "verdict"]
    assert [{seat: set(hand) for seat, hand in hands.items()} for hands in verdicts] == rounds

    assert tab.complaints == []
    assert all(url.startswith(f"http://{address}/") for url in tab.requests)
    page.close()


def test_mouse_keyboard_and_touch_move_the_same_cards_in_two_tabs(browser, serve):
    address = serve(seats=8)
    desk = Tab(browser, address)
    phone = Tab(browser, address, width=360, height=740, is_mobile=True, has_touch=True)

    desk.cards("stock").drag_to(desk.page.locator("[data-place=centre2]"), steps=4)
    expect(phone.cards("centre2")).to_have_count(1)

    phone.cards("centre2").tap()
    phone.button("Put it in hand 1").tap()
    expect(desk.cards("hand1")).to_have_count(1)

    desk.cards("hand1").press("Enter")
    desk.button("Put it in slot 1").press("Enter")
    expect(phone.cards("centre1")).to_have_count(1)
    expect(desk.cards("centre1")).to_be_focused()

    keys, mouse = desk.page.keyboard, desk.page.mouse
    desk.button("Button of seat 1").focus()
    desk.button("Button of seat 1").hover()
    for device, key in ((keys, ["1"]), (keys, ["Space"]), (mouse, [])):
        device.down(*key)
        expect(phone.button("Button of seat 1")).to_contain_class("down")
        desk.page.wait_for_timeout(100)
        device.up(*key)
        expect(phone.button("Button of seat 1")).not_to_contain_class("down")
    assert [message["ms"] >= 100 for message in desk.sent if "ms" in message] == [True] * 3

    for tab, width in ((desk, 1280), (phone, 360)):
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width
        assert tab.complaints == []
        tab.page.close()


@pytest.fixture
def open_tab(browser, serve):
    """At a table where a visitor has played up to the moment in question."""
    tabs = []

    def open_tab(prepare, seats=2, seed=SEED, **options):
        tabs.append(Tab(browser, serve(seats, seed, prepare), reduced_motion="reduce", **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        assert tab.complaints == []
        tab.page.close()


def test_a_deal_by_hand_is_face_down_and_a_late_change_of_seat_says_that_it_waits(open_tab):
    tab = open_tab(lambda visitor: visitor.click("join"), seats=3)
    page = tab.page
    page.get_by_text("Seats", exact=True).click()
    page.get_by_role("combobox").nth(2).select_option("empty")
    expect(page.locator("[data-seat='3'] .stakes i")).to_have_count(0)
    for dealt in (1, 2, 3):
        for seat in (2, 1):
            tab.cards("stock").drag_to(page.locator(f"[data-place=seat{seat}]"), steps=2)
            expect(page.locator(f"[data-seat='{seat}'] .card")).to_have_count(dealt)
    expect(tab.cards("hand1")).to_have_count(3)
    assert len(tab.left_to_right("hand1")) == len(tab.faces("hand1")) == 3
    assert set(CARD.findall(" ".join([*tab.frames, *tab.requests]))) == tab.faces("hand1")
    page.get_by_role("combobox").nth(1).select_option("person")
    expect(page.locator("[data-seat='2'] .note")).to_have_text("a person next round")


def test_three_cards_are_swapped_left_to_right(open_tab):
    def two_people(visitor):
        visitor.send(seat=2, sitter="person")
        visitor.click("join", "deal", "keep", "push")

    tab = open_tab(two_people)
    tab.expect_title("Seat 1: Your turn")
    pile = tab.cards("centre").locator("img").evaluate_all("all => all.map(i => i.src)")
    for index, picture in enumerate(pile):
        tab.cards("hand1").nth(index).click()
        tab.cards("centre").nth(index).click()
        expect(tab.cards("hand1").nth(index).locator("img")).to_have_js_property("src", picture)
    assert tab.left_to_right("hand1") == pile


def test_a_card_dragged_out_of_turn_goes_back(open_tab):
    def pause_in_a_computers_turn(visitor):
        visitor.click("join", "deal", "keep")
        visitor.until(lambda: visitor.game.face_up)
        visitor.phone(c.Undo())
        visitor.wait(3)

    tab = open_tab(pause_in_a_computers_turn)
    expect(tab.page.locator(".lit")).to_have_attribute("data-seat", "2")
    hand, card = tab.faces("hand1"), tab.cards("hand1").first
    card.drag_to(tab.cards("centre").first, steps=2)
    expect(card).to_have_css("translate", "none")
    while not any("not your turn" in frame for frame in tab.frames):
        tab.page.wait_for_timeout(50)
    assert tab.faces("hand1") == hand


def test_a_push_puts_the_chosen_card_down_and_ending_the_game_asks_first(open_tab):
    def two_people(visitor):
        visitor.send(seat=2, sitter="person")
        visitor.play_to_turn()

    tab = open_tab(two_people)
    page, chosen = tab.page, tab.page.locator(".card[aria-pressed]")
    for hand, button in (("hand2", "Push"), ("hand1", "Button of seat 1")):
        tab.cards(hand).first.click()
        expect(chosen).to_have_count(1)
        tab.button(button).click()
        expect(chosen).to_have_count(0)

    tab.button("End this game").click()
    expect(page.get_by_role("dialog")).to_contain_text("End this game?")
    tab.button("Play on").click()
    assert {"offer": "end_game"} not in tab.sent
    tab.button("End this game").click()
    tab.button("End it").click()
    tab.expect_title("Ready to play")


def test_the_cards_are_gathered_by_hand_and_the_verdict_can_be_opened_again(open_tab):
    tab = open_tab(lambda visitor: visitor.play_to_verdict())
    page, lying = tab.page, tab.page.locator(".card.face-up")
    expect(page.locator("#headline")).to_be_visible()
    for left in range(9, 0, -1):
        expect(lying).to_have_count(left)
        lying.last.click()
        tab.button("Put it in the stock").press("Enter")
    expect(page.locator("#headline")).to_be_hidden()
    page.get_by_text("Last verdict").click()
    expect(page.locator("#hands img").nth(5)).to_be_visible()


def test_the_card_to_enrol_lies_on_the_stock_and_the_guide_speaks_german(open_tab):
    def enrol(visitor):
        visitor.play_to_turn()
        visitor.phone(c.SetOption("language", "de"))
        visitor.phone(c.EnrolDeck())

    tab = open_tab(enrol)
    for card in DECK[:2]:
        tab.expect_title(f"Anlernen: {card.title('de')}")
        assert tab.faces("stock") == {str(card)}
        tab.cards("stock").drag_to(tab.page.locator("[data-place=centre1]"), steps=2)
    tab.expect_title(DECK[2].title("de"))
    tab.button("Abbrechen").click()
    tab.expect_title("Du gibst")
    expect(tab.page.get_by_text("Pannen")).to_be_visible()


def test_a_command_from_the_phone_page_is_followed_and_is_in_the_download(open_tab):
    tab = open_tab(lambda visitor: visitor.play_to_turn())
    tab.expect_title("Your turn")
    address = tab.page.url.split("/")[2]
    name = {"seat": 2, "name": "<i>Ida"}
    with connect(f"ws://{address}/companion/live", proxy=None) as phone:
        phone.recv(timeout=30)
        phone.send(json.dumps({"id": 1, "command": "Rename", "fields": name, "version": ""}))
        expect(tab.page.locator("[data-seat='2'] b")).to_have_text("<i>Ida")
    tab.button("Knock").click()
    expect(tab.page.locator("#hands")).to_contain_text("<i>Ida")
    assert " name 2 <i>Ida\n" in tab.page.request.get(f"http://{address}/evening.txt").text()


def test_a_small_screen_shows_the_guide_and_the_hand_with_eight_seats(open_tab):
    def get_the_longest_advice_and_a_warning(visitor):
        visitor.phone(c.SetOption("language", "de"))
        visitor.click("join", "deal")
        visitor.send(part="seat2", failed=True)
        visitor.until(visitor.guide.warning)

    tab = open_tab(get_the_longest_advice_and_a_warning, seats=8, is_mobile=True, has_touch=True)
    expect(tab.cards("hand1")).to_have_count(3)
    for width, height in ((320, 568), (375, 553), (360, 640), (844, 390)):
        tab.page.set_viewport_size({"width": width, "height": height})
        hidden = tab.page.evaluate(
            """wanted => [...document.querySelectorAll(wanted)].filter(element => {
                const { left, right, top, bottom } = element.getBoundingClientRect();
                const [x, y] = [(left + right) / 2, (top + bottom) / 2];
                const points = [[x, top + 2], [x, bottom - 2], [left + 4, y], [right - 4, y]];
                return !points.every(at => element.contains(document.elementFromPoint(...at)));
            }).map(element => element.outerHTML)""",
            "#title, #text, #offers button, #oled, .arcade, .card.face-up",
        )
        assert hidden == [], (width, height)
        assert tab.page.evaluate("document.documentElement.scrollWidth") == width


def test_a_whole_game_of_schwimmen_and_its_score_on_the_phone_page(browser, serve, monkeypatch):
    def short_game(visitor):
        visitor.phone(c.SetOption("stakes", 1))
        visitor.phone(c.SetOption("suits", "german"))

    hurried = SimpleNamespace(
        monotonic=lambda: 8 * time.monotonic(), sleep=lambda seconds: time.sleep(seconds / 8)
    )
    monkeypatch.setattr(real_time, "time", hurried)
    address = serve(seats=2, seed=SEED, prepare=short_game)
    tab = Tab(browser, address, reduced_motion="reduce")
    page = tab.page
    page.get_by_text("Controls", exact=True).click()
    tab.button("Play Schwimmen instead").click()
    tab.expect_title("Welcome to Schwimmen")

    ways_on = re.compile(
        "^(Join and start|Deal|Keep these|Push|Gather and shuffle|Lay a new pile|Show.*|New game)$"
    )
    button = page.locator("#offers button[aria-disabled=false]", has_text=ways_on)
    # In one step, since the button may be another one a moment later.
    while button.first.evaluate("b => b.value === 'new_game' || b.click()") is not True:
        page.wait_for_timeout(50)
    tab.expect_title("wins? the pot")
    expect(page.locator("#headline")).to_have_text(re.compile(r"Seat . is out with \d+"))
    expect(page.locator("#hands img[src*='/en-german/']")).to_have_count(6)

    page.goto(f"http://{address}/companion/#scores")
    expect(page.locator("h1")).to_have_text("Schwimmen")
    expect(page.locator(".ranking").first.locator("td.won")).to_have_text(["1", "0"])
    page.get_by_label("Scores of").select_option("Schnapp")
    expect(page.locator(".ranking")).to_have_count(0)
    page.locator("details.game summary").click()
    page.get_by_role("link", name="Round 1").click()
    expect(page.locator(".stage .kind").first).to_have_text(re.compile("points|Schnauz"))
    assert not tab.complaints
