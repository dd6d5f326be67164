"""`schnapp-table deck print`."""

from pathlib import Path

import click

from schnapp_table.errors import InputError
from schnapp_table.languages import LANGUAGES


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
    help="Of the cards and the rules.",
)
@click.option("--guide", is_flag=True, help="Write the players' one-page guide, in large print.")
def command(file: Path, paper: str, language: str, guide: bool) -> None:
    """Write the 44 cards, their backs and a rules card to a PDF; or the players' guide."""
    # Imported late, so that the other deck commands do not wait for reportlab.
    from schnapp_table.printing.deck import deck_pdf
    from schnapp_table.printing.guide import guide_pdf
    from schnapp_table.printing.pdf import PAPERS

    # A slip of the shell's completion must not overwrite the deck's CSV or the config.
    if file.suffix.lower() != ".pdf":
        raise InputError(f"{file}: the name must end in .pdf")
    try:
        file.write_bytes((guide_pdf if guide else deck_pdf)(PAPERS[paper], language))
    except OSError as error:
        raise InputError(f"{file}: cannot be written: {error.strerror}") from None
    if guide:
        click.echo(f"Wrote {click.format_filename(file)}: one page, to lay beside the table.")
        return
    click.echo(f"Wrote {click.format_filename(file)}: five sheets, front and back.")
    click.echo("Print at 100% (not 'fit to page'), two-sided, turned on the long edge.")
    click.echo("Cut from the front. Each sticker goes on the disc in the middle of the back.")
    click.echo("With --guide, this command writes a page for the players in large print.")
