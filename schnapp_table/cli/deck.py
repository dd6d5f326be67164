"""`schnapp-table deck`: which tag is on which card."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from schnapp_table.cli import deck_print
from schnapp_table.cli.options import PATH, STOP_THE_TABLE, game_option, state_option
from schnapp_table.datatypes.memory import Change, Choice, Deck, Draft, NewDeck, as_csv, deck_of
from schnapp_table.datatypes.troubles import Problem
from schnapp_table.errors import InputError
from schnapp_table.rules.games import GAME_OF_CARD
from schnapp_table.rules.log import DealAgain, HouseRules
from schnapp_table.rules.steps import IN_ROUND, replay
from schnapp_table.store import deck_csv
from schnapp_table.store.folder import Folder, InUse
from schnapp_table.store.history import opened
from schnapp_table.store.store import Store


@click.group("deck")
def command() -> None:
    """Enrol, export, import and print the deck."""


command.add_command(deck_print.command, "print")


@command.command()
@state_option
@game_option
def enrol(state: Path, game: str) -> None:
    """Have the table ask for every card at its next start.

    The table's menu does the same without a keyboard.
    """
    with _changing(state) as store:
        store.write([Draft((), game)])
    click.echo("At its next start, the table will ask for each card in turn.")


@command.command()
@click.argument("file", type=PATH, default="-")
@state_option
@game_option
def export(file: Path, state: Path, game: str) -> None:
    """Write the deck as CSV, to FILE or to the screen."""
    if not (deck := deck_of(_enrolled(state), game)):
        raise InputError(f"{state}: no {game.title()} deck is enrolled; choose another with --game")
    text = as_csv(deck)
    if str(file) == "-":
        click.echo(text, nl=False)
        return
    # A slip of the shell's completion must not overwrite the config or the store.
    if file.suffix.lower() != ".csv" and os.path.isfile(file):
        raise InputError(f"{file}: is there already, and only a .csv file is overwritten")
    try:
        file.write_text(text, "utf-8")
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}") from None
    click.echo(f"Wrote {len(deck)} cards to {file}.")


@command.command("import")
@click.argument("file", type=PATH)
@state_option
@game_option
def import_(file: Path, state: Path, game: str) -> None:
    """Take the deck from a CSV file.

    Each line has a card and its UID. A file with a mistake in it changes nothing. At its next
    start, the table asks for one card, to check the list by.
    """
    conversions: list[str] = []
    deck = deck_csv.read(file, conversions.append, game)
    with _changing(state) as store:
        memory = store.load()
        others = {uid: card for card, uid in memory.deck.items() if card not in deck}
        if both := next((card for card in deck if deck[card] in others), None):
            other = others[deck[both]]
            cause = f"{both} has the sticker of {GAME_OF_CARD[other].title()}'s {other}"
            raise InputError(f"{file}: {cause}, and a sticker cannot be in two decks")
        is_new, running = deck != deck_of(memory.deck, game), replay(memory.log)
        unchecked = memory.unchecked | {game} if is_new else memory.unchecked
        changes: list[Change] = [NewDeck({**memory.deck, **deck}, unchecked)]
        changes += [Draft(None)] * (memory.draft_game == game or not memory.draft)
        if not others and game != HouseRules.game:  # or the table would ask for Schnapp's cards
            changes.append(Choice("game", game, instead_of=HouseRules.game))
        # The hands were read with the old deck, and may be other cards now.
        void = is_new and running.rules.game == game and running.phase in IN_ROUND
        store.write(changes + [DealAgain()] * void)
    again = " The running round will be dealt again." if void else ""
    click.echo("\n".join([*conversions, f"Imported {len(deck)} cards into {state}.{again}"]))


def _enrolled(state: Path) -> Deck:
    backup = Folder(state).backed_up_deck()
    try:
        with opened(state) as stored:
            deck = stored.kept().deck if stored else {}
    except InputError as error:
        if not backup:
            raise
        click.echo(f"{error}. This is the deck's backup.", err=True)
        return backup
    if not deck and not backup:
        raise InputError(f"{state}: no deck is enrolled yet")
    return deck or backup


@contextmanager
def _changing(state: Path) -> Iterator[Store]:
    try:
        store = Store(state)
    except InUse:
        raise InputError(f"{state}: {STOP_THE_TABLE}") from None
    with closing(store):
        _need_disk(store, state)
        if store.trouble is Problem.STORE_DAMAGED:
            click.echo(f"{state}: the store was damaged, and has been set aside.", err=True)
        yield store
        _need_disk(store, state)


def _need_disk(store: Store, state: Path) -> None:
    if store.failure is Problem.DISK_FULL:
        raise InputError(f"{state}: the disk is full")
    if store.failure:
        raise InputError(f"{state}: cannot be written; it is read-only, or needs sudo")
