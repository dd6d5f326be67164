"""The files that a phone can save."""

import csv
import io
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from schnapp_table.errors import InputError
from schnapp_table.rules.log import DealAgain
from schnapp_table.store import database, deck_csv
from schnapp_table.store.damage import Damaged
from schnapp_table.store.database import Database
from schnapp_table.store.history import PastGame, Round
from schnapp_table.store.scores import GameResult
from schnapp_table.store.secrets import public_log, public_recording


def script(stored: Database, game: PastGame, played: Round) -> bytes:
    # Imported late: this loads the whole simulator.
    from schnapp_table.sim.scripts.export import export_script

    return export_script(
        game.number, played, public_recording(stored, game.number, played)
    ).encode()


def deck(stored: Database) -> bytes:
    if not (uids := stored.kept().deck):
        raise InputError("no deck has been enrolled yet")
    return deck_csv.text(uids).encode()


def rounds(games: Iterable[GameResult]) -> bytes:
    """A row for each player of each round. The BOM tells a spreadsheet that it is UTF-8."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["game", "started", "round", "player", "lost the round", "won the game"])
    for game in games:
        started = f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}" if game.started else ""
        winner = game.winner and game.winner.number
        for number, played in enumerate(game.rounds, 1):
            for person in played.players:
                fate = int(person in played.losers), int(person.number == winner)
                rows.writerow([game.number, started, number, _as_text(person.label), *fate])
    return text.getvalue().encode("utf-8-sig")


def _as_text(person: str | int) -> str:
    """A spreadsheet runs a cell such as =1+1. A German one also begins a cell at a semicolon."""
    if isinstance(person, int):
        return f"seat {person}"
    parts = person.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(tuple("=+-@")) else p for p in parts)


def backup(stored: Database) -> bytes:
    """A store without the cards of rounds that have no verdict, and the deck's CSV beside it."""
    packed = io.BytesIO()
    with TemporaryDirectory() as folder, ZipFile(packed, "w", ZIP_DEFLATED) as files:
        copy = Path(folder) / database.FILE
        database.create(copy, lambda new: _copy_what_is_public(stored, new))
        files.write(copy, database.FILE)
        with suppress(InputError):
            files.writestr("deck.csv", deck(stored))
    return packed.getvalue()


def _copy_what_is_public(stored: Database, new: Database) -> None:
    for number in sorted(stored.games()):
        with suppress(Damaged):
            rows = list(stored.rows(number))
            # Without its cards a round can neither go on, nor be brought back by an undo.
            rows += [row._replace(entry=DealAgain(for_good=True)) for row in rows[-1:]]
            new.write(public_log(number, rows), None, [])
    new.write([], (stored.revision(), replace(stored.kept(), draft=None)), [])
