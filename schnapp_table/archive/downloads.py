"""The files that a phone can save."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

from schnapp_table.datatypes.memory import as_csv, deck_of
from schnapp_table.errors import InputError
from schnapp_table.store import backup
from schnapp_table.store.database import Database
from schnapp_table.store.history import PastGame, Round
from schnapp_table.store.scores import GameResult
from schnapp_table.store.secrets import public_recording


def script(stored: Database, game: PastGame, played: Round) -> bytes:
    # Imported late: this loads the whole simulator.
    from schnapp_table.sim.scripts.export import export_script

    return export_script(
        game.number, played, public_recording(stored, game.number, played)
    ).encode()


def deck(stored: Database, game: str) -> bytes:
    if not (uids := deck_of(stored.kept().deck, game)):
        raise InputError(f"no {game.title()} deck has been enrolled yet")
    return as_csv(uids).encode()


def rounds(games: Iterable[GameResult]) -> bytes:
    """A row for each player of each round. The BOM tells a spreadsheet that it is UTF-8."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(
        ["game", "started", "round", "player", "lost the round", "won the game", "card game"]
    )
    for game in games:
        started = f"{datetime.fromtimestamp(game.started):%Y-%m-%d %H:%M}" if game.started else ""
        winner = game.winner and game.winner.number
        for number, played in enumerate(game.rounds, 1):
            for person in played.players:
                fate = int(person in played.losers), int(person.number == winner)
                rows.writerow(
                    [game.number, started, number, _as_text(person.label), *fate, game.card_game]
                )
    return text.getvalue().encode("utf-8-sig")


def _as_text(person: str | int) -> str:
    """A spreadsheet runs a cell such as =1+1. A German one also begins a cell at a semicolon."""
    if isinstance(person, int):
        return f"seat {person}"
    parts = person.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(tuple("=+-@")) else p for p in parts)


def backup_zip(stored: Database) -> bytes:
    backup.write(stored, packed := io.BytesIO())
    return packed.getvalue()
