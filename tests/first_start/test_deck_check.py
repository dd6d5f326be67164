"""An imported deck is held against a real card."""

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.datatypes.commands import EnrolDeck, SetOption, StopMode
from schnapp_table.datatypes.hints import Ask
from schnapp_table.datatypes.memory import as_csv
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.rules.games import GAMES
from schnapp_table.rules.games.schnapp import DECK

# Four bytes do not show their order.
TAGS = {card: bytes([0x10 + n, 1, 2, 3]) for n, card in enumerate(DECK)}
CHECK = EnrolScreen(DECK[0], None, is_check=True)


@pytest.fixture
def run(tmp_path):
    def run(*words):
        assert CliRunner().invoke(main, [*map(str, words), "--state", tmp_path]).exit_code == 0

    return run


@pytest.fixture
def imported(switch_on, run, tmp_path):
    def imported(listed, **options):
        (tmp_path / "list.csv").write_text(as_csv(listed))
        run("deck", "import", tmp_path / "list.csv")
        table = switch_on(**options)
        table.world.deck = TAGS
        table.sends(StopMode(), then=1)
        return table

    return imported


@pytest.mark.parametrize("order", [1, -1])
def test_one_card_shows_the_byte_order_of_all(imported, order):
    table = imported({card: uid[::order] for card, uid in TAGS.items()})
    table.restart()
    assert table.screen == CHECK
    table.passes(str(DECK[0]), "centre1", 0.5)
    table.restart()
    assert table.table.enrolled_deck == TAGS and table.title == "First round"


def test_a_list_that_does_not_fit_is_never_played_with(imported):
    table = imported(dict(zip(DECK, reversed(TAGS.values()), strict=True)))
    table.put(str(DECK[0]), "centre1")
    assert table.hint.ask is Ask.LIST_MISFITS and not table.has_named(str(DECK[-1]))
    table.lift(str(DECK[0]))
    table.press(1)
    assert table.screen.card == DECK[1]
    table.sends(EnrolDeck())
    assert table.screen.number == 1
    table.sends(StopMode())
    table.sends(StopMode())
    assert table.screen == CHECK


def test_a_script_meets_no_check_and_a_backup_keeps_it_due(imported, switch_on, run, tmp_path):
    table = imported(TAGS, guided=False)
    assert table.table.state.overlay is None
    table.table.close()
    run("backup", tmp_path / "backup.zip")
    run("restore", tmp_path / "backup.zip")
    table = switch_on()
    table.sends(StopMode())
    assert table.screen == CHECK


def test_each_list_is_checked_when_its_game_comes_up(imported, run, tmp_path):
    skat = {card: bytes([0x80 + n, 1, 2, 3]) for n, card in enumerate(GAMES["schwimmen"].deck)}
    (tmp_path / "skat.csv").write_text(as_csv({c: uid[::-1] for c, uid in skat.items()}))
    run("deck", "import", tmp_path / "skat.csv", "--game", "schwimmen")
    table = imported(TAGS)
    table.world.deck = TAGS | skat
    assert table.screen == EnrolScreen(min(skat), None, is_check=True)
    table.passes(str(min(skat)), "centre1", 0.5)
    assert table.table.enrolled_deck == TAGS | skat
    table.sends(StopMode())
    table.sends(SetOption("game", "schnapp"))
    assert table.screen == CHECK
    table.sends(StopMode())
    assert (table.table.state.overlay, table.table.state.options.game) == (None, "schwimmen")
