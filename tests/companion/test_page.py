"""The page's habits in real Chromium, against a simulated table in this process."""

import re
import time
from contextlib import ExitStack, closing

import pytest

from schnapp_table.datatypes.commands import (
    Join,
    MoveSeat,
    NewGame,
    OfferBackup,
    Rename,
    SayWhoPays,
    ScoreNow,
    SetOption,
    SetStakes,
    Start,
    StopMode,
    Undo,
)
from schnapp_table.rules.log import Lobby
from schnapp_table.store.store import Store
from tests.companion.backstage import CHROMIUM, FLAGS, Backstage
from tests.companion.books import history
from tests.companion.house import House
from tests.companion.proxy import https_proxy
from tests.scenarios.kitchen import HANDS
from tests.store.logs import WHOLE_GAME

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect
expect.set_options(timeout=40_000)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

PHONE, TELEVISION = {"width": 390, "height": 780}, {"width": 1920, "height": 1080}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)"
LONG_NAMES = ["Maximiliane-Luis", "Großtante Hedwig", "WWWWWWWWWWWWWWWW", "Onkel Waldemar"]

IS_ON_TOP = """(element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
NOT_WHOLE = """(names) => names.filter((name) => name.offsetParent && (
    name.scrollWidth > name.clientWidth + 1 || name.scrollHeight > name.clientHeight + 4 ||
    name.getBoundingClientRect().bottom > innerHeight)).map((name) => name.textContent)"""
# A test machine has no voices, and a real utterance would take no made-up one.
VOICES = """
    window.SpeechSynthesisUtterance = class {};
    speechSynthesis.getVoices = () => window.voices;
    speechSynthesis.speak = (line) => (window.chosen = line.voice && line.voice.voiceURI);
"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        flags = [*FLAGS, "--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1"]
        yield driver.chromium.launch(executable_path=CHROMIUM, args=flags)


class Home:
    def __init__(self, stack, browser, **options):
        self._stack, self._browser, self.errors = stack, browser, []
        self.house = stack.enter_context(House(**options))
        self.does = stack.enter_context(Backstage(self._idle))
        self.address = f"http://127.0.0.1:{self.house.port}/"

    def _idle(self):
        self.house.table.step()
        time.sleep(0.005)

    def device(self, viewport=PHONE, script="", **options):
        options |= {"viewport": viewport, "reduced_motion": "reduce", "ignore_https_errors": True}
        page = self._stack.enter_context(self._browser.new_context(**options)).new_page()
        page.on("pageerror", lambda error: self.errors.append(error))
        page.add_init_script(script)
        return page

    def scans(self, page, address=None):
        page.goto(f"{address or self.address}#{self.does(self.house.show_code)}")
        page.wait_for_selector(".live")
        return page

    def obeys(self, *commands):
        for command in commands:
            self.does(self.house.obeys, command)


@pytest.fixture
def homes(browser):
    with ExitStack() as stack:
        yield lambda **options: Home(stack, browser, **options)


@pytest.fixture
def home(homes):
    yield (home := homes())
    assert not home.errors


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_no_tap_on_join_is_lost_and_a_double_tap_does_not_leave_again(home):
    phone = home.scans(home.device())
    phone.click("[data-key=players]")
    phone.wait_for_selector(".narrow")
    places = [middle(phone.locator(f"[data-key=join-{seat}]")) for seat in (1, 2, 3, 4)]
    joined = phone.locator("li.joined")

    # The table stands still meanwhile, so all three taps are made on the same scene.
    with home.does.paused():
        for place in places[:3]:
            phone.mouse.click(*place)
    expect(joined).to_have_count(3)

    phone.mouse.move(*places[3])
    phone.mouse.down()
    home.obeys(Rename(1, "Anna"))  # this would replace the button under the finger
    phone.wait_for_timeout(100)
    phone.mouse.up()
    expect(joined).to_have_count(4)
    expect(phone.locator("#toast")).to_be_empty()

    phone.clock.install()
    phone.clock.pause_at(time.time() + 60)  # so that a slow machine still makes a double tap
    phone.locator("[data-key=join-1]").evaluate("(button) => button.click()")
    expect(joined).to_have_count(3)
    assert not phone.locator("[data-key=join-1]").evaluate(IS_ON_TOP)
    assert phone.locator("[data-key=join-2]").evaluate(IS_ON_TOP)


def test_an_error_about_a_name_is_in_the_sheet_which_keeps_the_keys(home):
    home.obeys(Rename(1, "Anna"))
    home.does(home.house.kitchen.join)
    phone = home.scans(home.device())
    phone.click("[data-key=players]")
    phone.click("[data-key=name-2]")
    sheet = phone.get_by_role("dialog")
    for typed, error in (("anna", "is playing at seat 1"), ("x" * 17, "at most 16")):
        sheet.get_by_role("textbox").fill(typed)
        phone.keyboard.press("Enter")
        expect(sheet.get_by_role("alert")).to_contain_text(error)
        assert sheet.get_by_role("alert").evaluate(IS_ON_TOP)
    phone.keyboard.press("Shift+Tab")
    expect(sheet.get_by_role("button", name="Cancel")).to_be_focused()
    phone.keyboard.press("Escape")
    expect(sheet).to_have_count(0)
    expect(phone.locator("[data-key=name-2]")).to_be_focused()


def test_a_television_shows_whole_names_both_losers_and_a_late_comer(home):
    home.obeys(*(Rename(seat, name) for seat, name in enumerate(LONG_NAMES, 1)))
    home.does(home.house.kitchen.deal)
    television = home.scans(home.device(TELEVISION))
    names = television.locator(".name")
    assert names.evaluate_all(NOT_WHOLE) == []

    home.does(home.house.kitchen.knock_and_push)
    home.obeys(SayWhoPays((1, 2)), Join(4))
    expect(television.locator(".newcomers .name")).to_have_text([LONG_NAMES[3]])
    expect(television.locator(".hand.loses .name")).to_have_text(LONG_NAMES[:2])
    assert names.evaluate_all(NOT_WHOLE) == []

    television.click("[data-key=scores]")
    expect(television.locator(".ranking")).to_have_count(2)
    expect(television.locator(".game a")).to_contain_text(", ".join(LONG_NAMES[:2]))
    assert names.evaluate_all(NOT_WHOLE) == []
    chart, evening = (
        television.locator(part).first.bounding_box() for part in (".chart", ".panel")
    )
    assert chart["width"] > 750 and evening["height"] > 900


def test_the_language_chosen_while_pairing_stays(home):
    phone = home.device()
    phone.goto(home.address)
    phone.get_by_role("button", name="Deutsch").click()
    expect(phone.locator("#scanner")).to_be_hidden()
    phone.get_by_label("Code").fill(home.does(home.house.show_code))
    phone.get_by_role("button", name="Koppeln").click()
    phone.wait_for_selector(".live")
    expect(phone.locator("nav")).to_contain_text("Spieler")


def test_a_scanners_own_browser_hands_the_pairing_on_to_safari(home):
    scanner = home.scans(home.device(user_agent=IPHONE))
    expect(scanner.get_by_role("dialog")).to_contain_text("Safari")
    scanner.get_by_role("button", name="Done").click()
    scanner.click("[data-key=rules]")

    safari = home.device(user_agent=IPHONE)
    safari.goto(scanner.url)
    expect(safari.get_by_role("heading", name="The aim")).to_be_visible()
    expect(safari.get_by_role("dialog")).to_have_count(0)

    safari.context.clear_cookies()  # as for somebody who has closed the scanner too early
    safari.reload()
    expect(safari.locator("#scanner")).to_contain_text("Ask for a new code")


def test_no_novelty_voice_is_chosen(home):
    phone = home.scans(home.device(script=VOICES, locale="en-GB"))

    def chosen(*voices):
        listed = [
            {"voiceURI": uri, "lang": lang, "localService": uri != "remote", "default": True}
            for uri, lang in voices
        ]
        phone.evaluate("(listed) => (window.voices = listed)", listed)
        phone.evaluate("import('./voice.js').then((voice) => voice.speak(['Anna pays']))")
        return phone.evaluate("chosen")

    unfit = [
        *(("com.apple.speech.synthesis.voice.Bahh", "en-US"), ("Bad News", "en-US")),
        *(("com.apple.eloquence.en-GB.Grandpa", "en-GB"), ("remote", "en-GB"), ("Anna", "de-DE")),
    ]
    phone.evaluate("window.voices = []")
    phone.click("[data-key='voice.switch']")
    assert chosen(*unfit) is None
    assert chosen(*unfit, ("Samantha", "en-US")) == "Samantha"
    assert chosen(*unfit, ("Samantha", "en-US"), ("Daniel", "en_GB")) == "Daniel"


def test_a_browser_that_is_too_old_is_told_so(homes):
    home = homes()
    phone = home.scans(home.device())
    phone.add_init_script("delete Array.prototype.flat")
    for _ in ("paired", "not paired"):
        phone.reload()
        expect(phone.locator("body > *")).to_contain_text(["too old", "zu alt"])
        phone.context.clear_cookies()


def test_behind_an_https_proxy_the_page_works_or_says_what_to_do(homes, tmp_path):
    with https_proxy(tmp_path) as proxy:
        named, unknown = (f"https://{name}.test:{proxy.port}" for name in ("cards", "other"))
        home = homes(also_at=[named])
        proxy.target = home.house.port
        for proxy.keeps_host in (True, False):
            page = home.scans(home.device(), f"{named}/")
            page.goto(unknown)
            expect(page.locator("body")).to_contain_text("--also-at")


def test_the_page_counts_the_cards_that_each_seat_still_owes(home):
    phone, kitchen = home.scans(home.device()), home.house.kitchen
    owed = phone.locator(".plaque .mark.called")
    home.obeys(StopMode())
    home.does(kitchen.fail, "seat3")
    home.does(kitchen.deal)
    home.does(kitchen.press, 1)
    home.does(kitchen.show, 1, "feuer-made")
    expect(owed.first).to_have_text("2 to show")  # in the last lap
    home.does(kitchen.knock_and_push)
    for seat in (1, 2):
        home.does(kitchen.show, seat, HANDS[seat])
    home.does(kitchen.show_on, "centre1", "erde-habicht erde-schlange", 1.0)
    expect(owed).to_have_text(["1 to show"])
    expect(phone.locator(".unclaimed")).to_have_text("2 cards of three are read")
    assert "habicht" not in phone.content().lower()


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def anna_is_out(home):
    for seat, name in enumerate(("Anna", "Ben", "Cem"), 1):
        home.obeys(Join(seat), Rename(seat, name))
    home.obeys(SetOption("stakes", 1), Start(1), ScoreNow(), SayWhoPays((1,)))
    return home.scans(home.device())


def test_the_seat_of_a_player_who_is_out_can_be_joined_or_moved_to(home):
    phone = anna_is_out(home)
    phone.click("[data-key=players]")
    tap(phone, "More for Anna")
    phone.get_by_role("dialog").get_by_role("button", name="Join").click()
    expect(phone.locator("li.joined", has_text="Anna")).to_contain_text("swims")

    home.obeys(Undo())
    expect(phone.locator("li.joined", has_text="Anna")).to_contain_text("out")
    tap(phone, "More for Ben")
    tap(phone, "Move to a free seat")
    phone.get_by_role("dialog").get_by_role("button", name="Anna").click()
    expect(phone.locator(".seat-list .name")).to_have_text(["Ben", "Seat 2", "Cem", "Seat 4"])


def test_a_name_is_corrected_or_the_seat_is_given_to_somebody_else(home):
    phone = anna_is_out(home)
    television = home.scans(home.device(TELEVISION))
    phone.click("[data-key=players]")

    def rename(old, new, button):
        tap(phone, f"Change the name of {old}")
        phone.get_by_role("textbox").fill(new)
        tap(phone, button)

    rename("Anna", "Annie 👩\u200d🚀", "Correct the spelling")
    expect(television.locator(".call h2")).to_have_text("Annie 👩\u200d🚀 is out")
    rename("Annie 👩\u200d🚀", "🦊", "Somebody else sits here")
    expect(phone.locator(".seat-list li", has_text="🦊")).to_contain_text("Join")
    home.obeys(MoveSeat(2, 4), SetStakes(4, 2))
    expect(television.locator(".hand", has_text="Ben").get_by_label("2 stakes")).to_be_visible()
    expect(television.locator(".call h2")).to_have_text("Annie 👩\u200d🚀 is out")
    expect(television.locator(".live")).not_to_contain_text("🦊")

    rename("🦊", "---", "Somebody else sits here")
    expect(phone.get_by_role("alert")).to_contain_text("needs a letter")


def test_an_open_replay_follows_a_verdict_that_is_overruled(home):
    phone = anna_is_out(home)
    phone.evaluate("location.hash = 'round/1/1'")
    tap(phone, "Next move")
    expect(phone.locator(".stage h2")).to_have_text("Anna is out")
    home.obeys(SayWhoPays((2,)))
    expect(phone.locator(".stage h2")).to_have_text("Ben is out")


def test_a_new_evening_empties_the_open_scores_and_an_unset_clock_gives_no_date(homes):
    def prepare(state):
        with closing(Store(state, clock_is_set=lambda: False)) as store:
            store.write([*WHOLE_GAME, Lobby()])

    home = homes(prepare=prepare)
    phone, television = anna_is_out(home), home.scans(home.device(TELEVISION))
    television.click("[data-key=scores]")
    evening, dates = (
        television.locator(".scores > *").first,
        television.locator("summary span small"),
    )
    expect(evening.locator(".name")).to_have_text(["Ben", "Cem", "Anna"])
    expect(dates).to_have_text([re.compile(r"20\d\d"), "Schnapp"])
    phone.click("[data-key=menu]")
    tap(phone, "New evening")
    phone.get_by_role("dialog").get_by_role("button", name="New evening").click()
    expect(evening).to_contain_text("No round has been played yet")


def test_a_backup_is_restored_from_a_phone_once_the_table_says_yes(home):
    phone, house = anna_is_out(home), home.house
    saved = phone.request.get(f"{home.address}backup.zip").body()
    told = history(house.state)
    home.obeys(Rename(2, "Dora"), NewGame(), SetOption("sound", False))
    phone.click("[data-key=menu]")

    def send(data):
        with phone.expect_file_chooser() as choosing:
            tap(phone, "Restore a backup")
        choosing.value.set_files({"name": "b.zip", "mimeType": "application/zip", "buffer": data})

    for data, cause in ((saved[:-50], "cut short"), (b"a photo", "not a backup")):
        send(data)
        expect(phone.get_by_role("alert")).to_contain_text(cause)
        tap(phone, "Cancel")

    send(saved)
    expect(phone.locator(".note.mode")).to_contain_text("Hold any button")
    home.does(house.kitchen.press, 2)
    expect(phone.locator(".note.mode")).to_have_count(0)
    assert (house.table.state.names[2], house.table.state.game.still_in) == ("Dora", (1, 2, 3))

    phone.click("[data-key=menu]")
    send(saved)
    expect(phone.locator(".note.mode")).to_contain_text("Hold any button")
    home.does(house.kitchen.button, 3, 3.3)
    expect(phone.locator("#toast")).to_have_text("The backup has been restored.")
    expect(phone.locator(".call h2")).to_have_text("Anna is out")
    state = house.table.state
    assert (state.options.sound, state.overlay, state.troubles) == (True, None, ())
    assert [each.rounds_lost for each in state.tally] == [1, 0, 0]
    assert history(house.state) == told and (house.state / "table.db.replaced-1").exists()
    home.obeys(ScoreNow(), SayWhoPays((2,)))
    assert history(house.state)["games"][0]["winner"] == 3


def test_a_yes_without_a_backup_changes_nothing(home):
    phone = anna_is_out(home)
    home.obeys(OfferBackup())
    home.does(home.house.kitchen.button, 1, 3.3)
    expect(phone.locator("#toast")).to_contain_text("could not be restored")
    expect(phone.locator(".call h2")).to_have_text("Anna is out")
