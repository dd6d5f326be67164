"""Makes the sample of a format that is not released yet: `python -m tests.store.make_sample`.

It holds the example game with its recording, a round of Schwimmen, and then one game with every
kind of entry.
"""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from schnapp_table.datatypes.memory import Choice, Draft, Kit, NewDeck
from schnapp_table.rules import log
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from schnapp_table.sim.world import tagged_deck
from schnapp_table.store import database
from schnapp_table.store.store import Store
from tests.store.logs import EVERY_KIND, cards, deal, settled, showdown

SAMPLES = Path(__file__).parent / "samples"
EXAMPLE = Path(__file__).parents[1] / "scenarios/games/example.txt"
TAGS = {card: bytes([4, number, 1, 2, 3, 4, 5]) for number, card in enumerate(DECK)}
DRAFT = (b"\x01\x02\x03\x04",)
CHOICE = Choice("language", "de", "en")
BOTH_DECKS = TAGS | tagged_deck(0, "schwimmen")
KIT = Kit(frozenset({"centre1"}), driver="sh1106", instead_of="ssd1306")
KEPT = NewDeck(BOTH_DECKS, frozenset({"schnapp"})), Draft(DRAFT, "schwimmen"), CHOICE, KIT
SCHWIMMEN = settled(
    log.Lobby((1, 2)),
    log.Start(2, log.HouseRules(3, 0, False, "schwimmen", ties="by-suit")),
    *deal(cards("karo-ass karo-koenig pik-bube")),
    *showdown({1: cards("kreuz-10 kreuz-9 karo-7"), 2: cards("herz-dame herz-9 pik-7")}),
)


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        play(parse(EXAMPLE.read_text(), "example"), fast=True, state=folder)
        with closing(Store(folder)) as store:
            store.write([*KEPT, *SCHWIMMEN, *EVERY_KIND])
        print(shutil.copyfile(folder / database.FILE, SAMPLES / f"format-{database.FORMAT}.db"))


if __name__ == "__main__":
    main()
