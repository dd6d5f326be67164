"""`schnapp-table deck print`."""

from pathlib import Path

import click

from schnapp_table.cli.options import game_option, suits_option
from schnapp_table.errors import InputError
from schnapp_table.languages import LANGUAGES

_HOW_TO_PRINT = {
    "deck": "print at 100%, two-sided, turned on the long edge. Cut from the front.",
    "guide": "one sheet. Print it two-sided, and lay it beside the table.",
    "trays": "print at 100%, one-sided. The first page says which others you need.",
}


@click.command("print")
@click.argument("file", metavar="FILE.pdf", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the sheets.",
)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    show_default=True,
    help="Of the printout.",
)
@click.option("--guide", is_flag=True, help="Write the players' guide, in large print.")
@click.option("--trays", is_flag=True, help="Write the template for the trays.")
@click.option("--save-ink", is_flag=True, help="Leave the backgrounds white.")
@game_option
@suits_option
def command(
    file: Path,
    paper: str,
    language: str,
    guide: bool,
    trays: bool,
    save_ink: bool,
    game: str,
    suits: str,
) -> None:
    """Write the cards and their backs to a PDF; or the guide, or the trays."""
    # Imported late, so that the other deck commands do not wait for reportlab.
    from schnapp_table.printing.printouts import printout

    if guide and trays:
        raise InputError("--guide and --trays are two printouts: write one at a time")
    # A slip of the shell's completion must not overwrite the deck's CSV or the config.
    if file.suffix.lower() != ".pdf":
        raise InputError(f"{file}: the name must end in .pdf")
    name = "guide" if guide else "trays" if trays else "deck"
    try:
        file.write_bytes(printout(name, f"{language}-{suits}", paper, save_ink=save_ink, game=game))
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}") from None
    click.echo(f"Wrote {click.format_filename(file)}: {_HOW_TO_PRINT[name]}")
