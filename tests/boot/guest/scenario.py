"""An evening in the guest, in two boots with a power cut between them."""

import json
import time
from base64 import b64encode
from dataclasses import replace
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

from schnapp_table.checks.findings import ENGLISH
from schnapp_table.datatypes.state import PublicState
from schnapp_table.install import units
from schnapp_table.install.host import Host
from schnapp_table.present.oled.pictures import draw

from .system import in_sandbox_of, output, until

# The example from the original rules, from the first player round to the dealer. After the first
# player's swap, two flushes tie below an army, and both pay.
HANDS = (
    ("feuer-kobold", "feuer-fuchs", "wasser-made"),
    ("luft-gnom", "luft-fuchs", "luft-made"),
    ("feuer-schlange", "luft-schlange", "erde-schlange"),
)
PILE = ("feuer-maus", "erde-fee", "wasser-wiesel")
GIVEN, TAKEN = HANDS[0][2], PILE[0]
ROUND_1, ROUND_2 = (1, 2, 3), (2, 3, 1)  # the seats in that order

SOUND_CARD = Path("/proc/asound/card0/pcm0p/sub0/status")
TABLE_PROBE = """
import socket
try:
    socket.socket(socket.AF_INET)
except OSError:
    print("no network")
"""
COMPANION_PROBE = """
import socket
socket.socket(socket.AF_UNIX).connect("/run/schnapp-table/table.sock")
try:
    open("/var/lib/schnapp-table/table.db", "rb")
except PermissionError:
    print("the socket and not the store")
"""


def before_the_cut(board, journal):
    journal.expect("The table is ready")
    first_start(board)
    print("ok the set-up is answered, and a card checks the imported deck")
    for seat in ROUND_1:
        board.press(seat)
    until(lambda: board.lit() == set(ROUND_1), "the three players' LEDs")
    print("ok the unit is up, and buttons and LEDs work through lgpio")
    board.hold(ROUND_1[-1])

    deal_and_swap(board, journal, ROUND_1)
    keep_picture(board, "play")
    knock_and_push(board, journal, ROUND_1)
    until(lambda: "RUNNING" in SOUND_CARD.read_text(), "the voice on the sound card")
    assert not [line for line in journal.lines if "The voice" in line], journal.lines
    print("ok the table speaks from its sandbox, through espeak-ng and aplay")
    keep_picture(board, "verdict")
    check_history([ROUND_1])
    print("ok a round is played to its verdict, through the kernel's spidev")

    for card in (*PILE, GIVEN):
        board.lift(card)
    time.sleep(2)
    deal_and_swap(board, journal, ROUND_2)
    print("CUT the power, just after a swap in round 2")


def first_start(board):
    """The deck was imported, so no stickers are tried."""
    question = replace(ENGLISH.guidance("picture", number=1, total=3), framed=True)
    first_picture = draw(PublicState(overlay=question)).tobytes()
    for _ in range(9):  # each picture has ten seconds from the press that brings it up
        board.press(1)
        if settled_picture(board) == first_picture:
            break
    else:
        raise AssertionError("the set-up does not show its first picture")
    board.hold(1)  # the frame is whole
    board.hold(1)  # English
    for seat in (1, 2, 3, 4):
        until(lambda seat=seat: board.lit() == {seat}, f"the LED of seat {seat}")
        board.press(seat)
    time.sleep(1)
    board.put("feuer-made", "centre1")
    offer = draw(PublicState(overlay=ENGLISH.guidance("offer"))).tobytes()
    until(lambda: board.picture().tobytes() == offer, "the offer of a guided round")
    board.lift("feuer-made")
    board.hold(1)  # skips it


def after_the_cut(board, journal):
    for slot, card in enumerate((GIVEN, *PILE[1:]), 1):
        board.put(card, f"centre{slot}")
    journal.expect("The table is ready")
    until(lambda: board.lit() == {ROUND_2[1]}, "the LED of the seat to move")
    time.sleep(2)
    knock_and_push(board, journal, ROUND_2, shows=True)
    check_history([ROUND_1, ROUND_2])
    print("ok the round goes on after the cut, and its verdict counts the swap")

    check_restore(journal)
    check_sandboxes()
    check_crash_loop()
    restarts = output("systemctl", "show", "--value", "-p", "NRestarts", "schnapp-table")
    assert restarts == "0", f"the table was restarted {restarts} times"
    power_off(board)


def deal_and_swap(board, journal, seats):
    board.press(seats[-1])
    for cards in zip(*HANDS, strict=True):
        for seat, card in zip(seats, cards, strict=True):
            board.put(card, f"seat{seat}")
        time.sleep(1.5)
    for slot, card in enumerate(PILE, 1):
        board.put(card, f"centre{slot}")
    time.sleep(1.5)
    board.press(seats[-1])
    journal.expect(f"seat {seats[0]} to move")
    for card in (card for hand in HANDS for card in hand):
        board.lift(card)
    time.sleep(1)
    board.lift(TAKEN)
    time.sleep(1)
    board.put(GIVEN, "centre1")
    journal.expect(f"seat {seats[1]} to move")


def knock_and_push(board, journal, seats, shows=False):
    first, second, dealer = seats
    time.sleep(1)
    board.press(second)
    journal.expect(f"seat {dealer} to move")
    board.hold(dealer)
    journal.expect(f"seat {first} to move")
    board.hold(first)
    for seat, hand in zip(seats, HANDS, strict=True) if shows else ():
        for card in hand:
            board.put(TAKEN if card == GIVEN else card, f"seat{seat}")
    verdict = journal.expect("ends (knock)")
    assert [f"seat {seat} loses" in verdict for seat in seats] == [True, True, False], verdict


def check_history(orders):
    [game] = json.loads(output("schnapp-table", "history", "--json"))["games"]
    hands = [{TAKEN if card == GIVEN else card for card in hand} for hand in HANDS]
    for stored, seats in zip(game["rounds"], orders, strict=True):
        assert [set(stored["hands"][str(seat)]) for seat in seats] == hands, stored
        assert set(stored["losers"]) == set(seats[:2]), stored


def check_restore(journal):
    """As root, as the manual has it. The table's own user must be able to go on from there."""
    state, told = Path("/var/lib/schnapp-table"), output("schnapp-table", "history", "--json")
    said = output("schnapp-table", "backup", "/root/backup.zip")
    assert said.startswith("Wrote"), said
    said = output("schnapp-table", "restore", "/root/backup.zip")
    assert "the table is running" in said, said
    output("systemctl", "stop", "schnapp-table")
    said = output("schnapp-table", "restore", "/root/backup.zip")
    assert "table.db.replaced-1" in said, said
    assert {path.owner() for path in state.iterdir()} == {"schnapp-table"}
    output("systemctl", "start", "schnapp-table")
    journal.expect("The table is ready")
    assert output("schnapp-table", "history", "--json") == told
    assert not [line for line in journal.lines if "damaged" in line or "be written" in line]
    print("ok a backup is restored, and the unit goes on from it")


def check_sandboxes():
    said = in_sandbox_of("schnapp-table", TABLE_PROBE)
    assert said == "no network", said
    print("ok the table's sandbox has no network")

    until(lambda: page_status() == 200, "the companion's pairing page")
    assert Path("/var/lib/schnapp-table/table.db").exists()
    said = in_sandbox_of("schnapp-table-companion", COMPANION_PROBE)
    assert said == "the socket and not the store", said
    print("ok the companion answers, and reaches the table's socket but not the store")

    code = {"Pairing-Code": Path("/srv/printed-code").read_text()}
    until(lambda: page_status("/pair", code) == 200, "the installer's code to pair a device")
    assert page_status("/pair", code) == 403
    print("ok the installer's code pairs one device, after a power cut too")


def page_status(path="/", headers=None):
    connection = HTTPConnection("127.0.0.1", 8044, timeout=30)
    try:
        connection.request("GET", path, headers=headers or {})
        return connection.getresponse().status
    except OSError:
        return None
    finally:
        connection.close()


def check_crash_loop():
    """The installer's last step, which has no systemd to talk to in the chroot."""
    restarting = ("--property=Restart=always", "--property=RestartSec=0")
    output("systemd-run", "--unit=crashing", *restarting, "sleep", "1.5")
    assert Host().service_state("crashing") in ("active", "activating")
    assert not units.stays_up(Host(), "crashing", 2)
    output("systemctl", "stop", "crashing")
    assert units.stays_up(Host(), "schnapp-table", 2)
    print("ok the installer tells a unit that stays up from one that keeps ending")


def power_off(board):
    """It is the menu's last line. Going round once, until the OLED repeats itself, finds it."""
    polkit = output("systemctl", "is-active", "polkit")
    assert polkit == "inactive", "polkit has started already, so this is not the first request"
    board.press(1, 3.6)
    first_line = settled_picture(board)
    for lines in range(1, 40):  # noqa: B007
        board.press(1)
        if settled_picture(board) == first_line:
            break
    assert 1 < lines < 39, "the menu did not come round to its first line"
    for _ in range(lines - 1):
        board.press(1)
    keep_picture(board, "menu")
    board.hold(1)
    board.press(1)
    keep_picture(board, "question")
    print(f"GOODBYE from line {lines} of the menu, with a polkit that is slow to start")
    board.hold(1)
    keep_picture(board, "goodbye")
    until(lambda: False, "the power to go off")


def settled_picture(board):
    before, now = None, board.picture().tobytes()
    while now != before:
        time.sleep(0.3)
        before, now = now, board.picture().tobytes()
    return now


def keep_picture(board, name):
    """Sends the OLED's picture to the host, for people to look at."""
    lit = any(settled_picture(board))
    board.picture().save(png := BytesIO(), "PNG")
    print(f"PICTURE {name} {b64encode(png.getvalue()).decode()}\n", end="")
    assert lit, "the OLED is dark"
