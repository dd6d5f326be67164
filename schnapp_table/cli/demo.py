"""`schnapp-table demo`: computer players play a whole game on the simulated table."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory

import click

from schnapp_table.cli.demo_output import Live, Transcript
from schnapp_table.cli.options import game_option
from schnapp_table.cli.weak_readers import stack_limit_option
from schnapp_table.config.model import Config, standard_build
from schnapp_table.datatypes.options import Options
from schnapp_table.datatypes.state import PublicGame, Stage
from schnapp_table.players.computers import BRISK, LEISURELY
from schnapp_table.players.onlooker import Onlooker
from schnapp_table.players.party import Party
from schnapp_table.players.seating import Sitter
from schnapp_table.present.oled import pictures
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.people import MAX_SEATS
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import StackLimit, World

INTERRUPTED = 130  # as a shell reports Ctrl-C


@click.command("demo")
@click.option(
    "--seats", type=click.IntRange(2, MAX_SEATS), default=4, show_default=True, help="Players."
)
@click.option("--seed", type=int, help="Play the same game each time. Default: a new one.")
@stack_limit_option
@game_option
def command(seats: int, seed: int | None, stack_limit: StackLimit | None, game: str) -> None:
    """Watch computer players play a game on the simulated table.

    In a terminal, the OLED is shown live. Into a file or a pipe, the game is played without
    pauses, and each round's moves and verdict are printed.
    """
    seed = randrange(10_000) if seed is None else seed
    again = f"--seed {seed}" + (f' --stack-limit "{stack_limit}"' if stack_limit else "")
    again += f" --game {game}" * (game != Options.game)
    config = replace(standard_build(seats), rules=GAMES[game].usual)
    click.echo(f"{game.title()} on a simulated table, with {seats} computer players ({again})")
    try:
        with TemporaryDirectory(prefix="schnapp-table-") as state:
            _play(config, seed, stack_limit, Path(state), live=sys.stdout.isatty())
    except KeyboardInterrupt:
        click.echo()
        sys.exit(INTERRUPTED)


def _play(
    config: Config, seed: int, stack_limit: StackLimit | None, state: Path, live: bool
) -> None:
    world, onlooker = World(seed, stack_limit, [config.rules.game]), Onlooker()
    with SimTable(config, world, state, presenters=[onlooker]) as table:
        sitters = {seat.number: Sitter.COMPUTER for seat in config.seats}
        pace = LEISURELY if live else BRISK
        party = Party(table, onlooker, sitters, world.apply, Random(seed), pace)
        output = Live(party) if live else Transcript(party)
        started = time.monotonic()
        while (end := _shown_winner(table)) is None:
            table.run_until(world.clock.now() + 0.1)
            output.update()
            if live:
                behind = time.monotonic() - started - world.clock.now()
                started += max(0.0, behind - 0.5)  # after Ctrl-Z, go on rather than catch up
                time.sleep(max(0.0, -behind))
        output.finish(end)


def _shown_winner(table: SimTable) -> PublicGame | None:
    """The OLED explains the last verdict first, and the demo waits for the page after that."""
    if not (screen := table.state.showing(Stage.WON)):
        return None
    page = pictures.draw(replace(table.state, game=replace(screen, verdict=None)))
    return screen if table.picture().tobytes() == page.tobytes() else None
