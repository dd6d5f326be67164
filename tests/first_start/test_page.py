"""The first start on a phone, in real Chromium."""

import io
import time
from itertools import product

import pytest
from pypdf import PdfReader

from schnapp_table.companion.printouts import FILES
from schnapp_table.printing.pdf import PAPERS
from schnapp_table.printing.printouts import PRINTOUTS
from schnapp_table.rules.games import DIALECTS, GAMES
from tests.companion.backstage import CHROMIUM, Backstage
from tests.companion.house import House
from tests.companion.test_browser import browser, expect, new_phone, tap  # noqa: F401
from tests.first_start import newcomer
from tests.first_start.newcomer import FULL_SH1106, STICKERS, WIRINGS, first_start


@pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")
@pytest.mark.parametrize("wiring", WIRINGS.values(), ids=WIRINGS)
def test_from_an_empty_state_folder_to_a_right_verdict(browser, wiring):  # noqa: F811
    def idle():
        """The table's time stands still but for a tap, so no picture changes under the test."""
        if house.table.remote._listener.requests:
            table.wait(0.2)
        time.sleep(0.005)

    def answer(question, label):
        expect(headline).to_have_text(question)
        tap(phone.locator("main"), label)

    errors = []
    with House(**first_start(wiring)) as house, Backstage(idle) as people:
        table, phone = house.kitchen, new_phone(browser, errors)
        headline = phone.locator(".call h2")
        phone.goto(f"http://127.0.0.1:{house.port}/#{people(house.show_code)}")
        if wiring is FULL_SH1106:
            answer("OLED 1 / 3", "No")
        answer("OLED 2 / 3" if wiring is FULL_SH1106 else "OLED 1 / 3", "Yes")
        answer("English", "Deutsch")
        answer("Deutsch", "Später weitermachen")
        answer("Feuer-Made", "Tisch einrichten")
        answer("Deutsch", "English")
        answer("English", "Yes")
        for seat in (1, 2):
            expect(headline).to_have_text(f"Seat {seat}")
            people(table.press, seat)
        for seat in (3, 4):
            answer(f"Seat {seat}", "Skip this seat")
        expect(headline).to_have_text("Sticker 1 of 3")
        people(table.show_on, "centre1", STICKERS)
        assert newcomer.is_picture_right(table)

        phone.get_by_label("Paper").select_option("a4")
        phone.get_by_label("Ink").select_option("-light")
        link = phone.get_by_role("link", name="The deck")
        expect(link).to_have_attribute("href", "schnapp-deck-en-a4-light.pdf")
        answer("Schnapp's deck", "The cards are ready")
        expect(headline).to_have_text("Fire Maggot")
        people(table.wait, 0.5)
        people(newcomer.enrol, table)
        answer("First round", "Yes, guide us")
        for seat in (1, 2):
            answer(f"Seat {seat}: knock", "Skip this seat")
        for joined in (1, 2):
            tap(phone, "Join")
            expect(phone.locator("li.joined")).to_have_count(joined)
        tap(phone, "Start the game")
        phone.get_by_role("dialog").get_by_role("button", name="Seat 2").click()
        expect(phone.locator(".notes")).to_contain_text("Deal three cards each")
        people(newcomer.play_a_round, table, wiring)
        expect(headline).to_have_text("Seat 1 pays")
    assert not errors


def test_every_printout_is_offered_and_only_to_a_paired_device():
    assert len(FILES) == len(PRINTOUTS) * len(GAMES) * len(DIALECTS) * len(PAPERS) * 2
    assert {(name, paper) for name, _, paper, *_ in FILES.values()} == set(
        product(PRINTOUTS, PAPERS)
    )
    with House() as house:
        address = "/schnapp-guide-de-letter-light.pdf"
        assert house.phone(paired=False).get(address).status == 401
        page = PdfReader(io.BytesIO(house.phone().get(address).body)).pages[0]
        skat = house.phone().get("/schwimmen-deck-de-german-a4.pdf").body
    assert "U" in PdfReader(io.BytesIO(skat)).pages[0].extract_text()
    assert "Schwimmen" in page.extract_text() and page.mediabox.width == 612
