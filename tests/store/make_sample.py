"""Makes the sample of a format that is not released yet: `python -m tests.store.make_sample`.

It holds the example game with its recording, and then one game with every kind of entry.
"""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from schnapp_table.datatypes.memory import Choice, Draft, NewDeck
from schnapp_table.rules.cards import DECK
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import play
from schnapp_table.store import database
from schnapp_table.store.store import Store
from tests.store.logs import EVERY_KIND

SAMPLES = Path(__file__).parent / "samples"
EXAMPLE = Path(__file__).parents[1] / "scenarios/games/example.txt"
TAGS = {card: bytes([4, number, 1, 2, 3, 4, 5]) for number, card in enumerate(DECK)}
DRAFT = (b"\x01\x02\x03\x04",)
CHOICE = Choice("language", "de", "en")


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        play(parse(EXAMPLE.read_text(), "example"), fast=True, state=folder)
        with closing(Store(folder)) as store:
            store.write([NewDeck(TAGS), Draft(DRAFT), CHOICE, *EVERY_KIND])
        print(shutil.copyfile(folder / database.FILE, SAMPLES / f"format-{database.FORMAT}.db"))


if __name__ == "__main__":
    main()
