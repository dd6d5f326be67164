"""`run` and `companion` as two processes, and people at that table, in real time."""

import re
import subprocess
import sys
from contextlib import closing

import zxingcpp

from schnapp_table.companion.link import TableLink
from schnapp_table.datatypes.inputs import CENTRE
from schnapp_table.datatypes.menus import Item
from schnapp_table.datatypes.state import MenuScreen, PublicState, Stage
from schnapp_table.rules.games import parse_card
from schnapp_table.sim.actions import Lift, Put
from tests.present.test_pictures import as_a_camera_sees_it
from tests.process.rig import Rig

CONFIG = """
voice = "all"
[times]
hold = 0.2
long_hold = 2.0
double_press = 0.1
"""
HOLD = 0.3


class Processes(Rig):
    def __init__(self):
        super().__init__()
        self.companion, self.port = None, 0
        (self.folder / "config.toml").write_text(CONFIG)
        # The people's eyes: they see what the OLED and the LEDs show, without reading pixels.
        self._eyes = TableLink([self.folder / "table.sock"], lambda: "", lambda epoch: None)
        self._closing.enter_context(closing(self._eyes))

    @property
    def shown(self):
        return self._eyes.latest.state or PublicState()

    def start_table(self):
        self.start("--config", self.folder / "config.toml")
        self.until(lambda: self._eyes.latest.state)

    def kill_table(self):
        self.process.kill()
        self.ended()

    def start_companion(self):
        """It finds the socket and its own folder in the environment, as under systemd."""
        command = [sys.executable, "-m", "schnapp_table", "companion", "--host", "127.0.0.1"]
        self.companion = subprocess.Popen(
            [*command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            env=self.environment | {"STATE_DIRECTORY": str(self.folder / "pairings")},
            text=True,
        )
        self._closing.enter_context(self.companion)
        self._closing.callback(self.companion.kill)
        self.port = int(re.search(r":(\d+)/", self.companion.stdout.readline())[1])

    def scan_code(self):
        """Asks the menu for a pairing code, and gives the link that a camera reads off the OLED."""
        self.wait(0.3)
        self.press(1, 2.2)
        self.until(lambda: isinstance(self.shown.overlay, MenuScreen))
        for item in (Item.PHONES, Item.PAIR_PHONE):
            while (menu := self.shown.overlay).lines[menu.selected].item is not item:
                self._work_menu(0.05)
            self._work_menu(HOLD)

        def scan():
            self.wait(0.2)
            return zxingcpp.read_barcodes(as_a_camera_sees_it(self.machine.oled.picture()))

        self.until(scan)
        return scan()[0].text

    def _work_menu(self, seconds):
        before = self.shown.overlay
        self.wait(0.1)
        self.press(1, seconds)
        self.until(lambda: self.shown.overlay != before)

    def deal(self, hands, pile):
        for seat, hand in hands.items():
            for name in hand.split():
                self.world.apply(Put(parse_card(name), (f"seat{seat}",)))
        self.until(lambda: self.shown.game.cards_read == dict.fromkeys(hands, 3))
        for name, slot in zip(pile.split(), CENTRE, strict=True):
            self.world.apply(Put(parse_card(name), (slot,)))
        self.until(lambda: self.shown.game.stage is Stage.PLAY)

    def swap(self, gave, took, slot):
        turn = self.shown.game.turn
        self.world.apply(Lift(parse_card(took)))
        self.world.apply(Put(parse_card(gave), (slot,)))
        self.until(lambda: self.shown.game.turn != turn)
