"""How many cards the table still wants to see, for the page for phones and the virtual table."""

from schnapp_table.datatypes.state import PublicGame


def cards_owed(game: PublicGame) -> dict[int, int]:
    """By the seats that are to show. Cards on a shared reader are nobody's until a seat presses,
    unless only one seat is left that could."""
    if game.on_any_reader and len(game.called) == 1:
        return {game.called[0]: 3 - game.unclaimed}
    return {seat: 3 - game.cards_read.get(seat, 0) for seat in game.called}


def on_shared_reader(game: PublicGame) -> int:
    """The cards that wait for a press. In play, those that are laid there may be swaps."""
    return game.unclaimed if game.on_any_reader and (game.called or game.knocker) else 0
