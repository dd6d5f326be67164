from contextlib import closing

import pytest
from click.testing import CliRunner

from schnapp_table.cli import main
from schnapp_table.config.model import Config
from schnapp_table.datatypes.memory import Draft, Memory, NewDeck, as_csv
from schnapp_table.datatypes.state import EnrolScreen
from schnapp_table.rules import log
from schnapp_table.rules.cards import name
from schnapp_table.rules.games.schnapp import DECK
from schnapp_table.sim.table import SimTable
from schnapp_table.sim.world import World, tagged_deck
from schnapp_table.store import deck_csv
from schnapp_table.store.store import Store
from tests.store.disks import as_service, full_disk, service_folder
from tests.store.logs import START, deal

OLD, NEW = tagged_deck(0), tagged_deck(1)
RUNNING = (*START, *deal())


def deck(state, *words):
    return CliRunner().invoke(main, ["deck", *map(str, words), "--state", str(state)])


def stored(state):
    with closing(Store(state)) as store:
        return store.load()


@pytest.fixture
def state(tmp_path):
    with closing(Store(tmp_path / "state")) as store:
        store.write([NewDeck(OLD), *RUNNING])
    return tmp_path / "state"


@pytest.fixture
def new_csv(tmp_path):
    (tmp_path / "new.csv").write_text(as_csv(NEW))
    return tmp_path / "new.csv"


def test_a_deck_moves_to_another_table_while_the_first_one_plays(tmp_path, state):
    with closing(Store(state)):
        assert deck(state, "export", tmp_path / "deck.csv").exit_code == 0
        assert deck(state, "export").output == (tmp_path / "deck.csv").read_text()
    assert deck(tmp_path / "other", "import", tmp_path / "deck.csv").exit_code == 0
    assert stored(tmp_path / "other") == Memory(deck=OLD, unchecked={"schnapp"})


def test_another_deck_voids_the_round_and_ends_an_enrolment(state, new_csv):
    with closing(Store(state)) as store:
        store.write([Draft((b"1234",))])
    assert "dealt again" in deck(state, "import", new_csv).output
    assert stored(state) == Memory((*RUNNING, log.DealAgain()), NEW, unchecked={"schnapp"})


def test_the_same_deck_leaves_the_round_alone(state):
    assert deck(state, "import", state / "deck-backup.csv").exit_code == 0
    assert stored(state) == Memory(RUNNING, OLD)


def test_a_bad_file_changes_nothing(state, new_csv):
    new_csv.write_text(new_csv.read_text().replace("luft-pulp", "luft-plup"))
    before = {path: path.read_bytes() for path in state.iterdir()}
    result = deck(state, "import", new_csv)
    assert (result.exit_code, "new.csv, line 44: " in result.output) == (2, True)
    assert {path: path.read_bytes() for path in state.iterdir()} == before


def test_a_full_disk_is_no_success(state, new_csv):
    with full_disk():
        result = deck(state, "import", new_csv)
    assert (result.exit_code, "the disk is full" in result.output) == (2, True)
    assert stored(state) == Memory(RUNNING, OLD)


def test_a_running_table_is_to_be_stopped_first(state, new_csv):
    with closing(Store(state)):
        for result in (deck(state, "import", new_csv), deck(state, "enrol")):
            assert (result.exit_code, "systemctl stop schnapp-table" in result.output) == (2, True)


def test_enrol_leads_the_next_start_into_enrolment(state):
    assert deck(state, "enrol").exit_code == 0
    with SimTable(Config(), World(), state, fast=True) as table:
        table.run_until(1)
        assert table.state.screen == EnrolScreen(DECK[0], 1)


def test_export_without_a_deck_or_a_place_to_write(tmp_path, state):
    assert "no deck is enrolled yet" in deck(tmp_path / "empty", "export").output
    result = deck(state, "export", tmp_path / "absent/deck.csv")
    assert (result.exit_code, "cannot be written" in result.output) == (2, True)


def test_export_overwrites_only_a_csv_file(state, new_csv):
    assert deck(state, "export", state / "table.db").exit_code == 2
    assert deck(state, "export", new_csv).exit_code == 0
    assert deck_csv.read(new_csv) == stored(state).deck == OLD


def test_export_of_a_damaged_store_gives_the_backup(state):
    (state / "table.db").write_bytes(b"junk")
    assert as_csv(OLD) in deck(state, "export").output


def test_sudo_leaves_no_file_that_the_service_cannot_use(new_csv):
    with service_folder() as state:
        deck(state, "import", new_csv)
        (state / "table.db-wal").touch(0o600)  # so that a reader has an index to make
        deck(state, "export")
        CliRunner().invoke(main, ["history", "--state", str(state)])
        assert {path.stat().st_uid for path in state.iterdir()} == {state.stat().st_uid}
        with as_service(), closing(Store(state)) as store:
            store.write(START)
            assert (store.load(), store.trouble) == (
                Memory(START, NEW, unchecked={"schnapp"}),
                None,
            )


SKAT = tagged_deck(0, "schwimmen")


def listed(tmp_path, text):
    (file := tmp_path / "list.csv").write_text(text, "utf-8")
    return file


def test_a_second_deck_leaves_the_first_and_its_round_alone(state, tmp_path):
    assert "no Schwimmen deck" in deck(state, "export", "--game", "schwimmen").output
    file = listed(tmp_path, as_csv(SKAT))
    assert "32 cards" in deck(state, "import", file, "--game", "schwimmen").output
    assert stored(state) == Memory(RUNNING, OLD | SKAT, unchecked={"schwimmen"})
    (state / "table.db").write_bytes(b"junk")
    assert stored(state).deck == OLD | SKAT


@pytest.mark.parametrize(
    ("cards", "game", "cause"),
    [
        (SKAT, "schnapp", "line 2: 'kreuz-7' is a card of Schwimmen; that takes --game schwimmen"),
        (NEW, "schwimmen", "line 2: 'feuer-made' is a card of Schnapp"),
        (
            SKAT | {max(SKAT): OLD[DECK[0]]},
            "schwimmen",
            "karo-ass has the sticker of Schnapp's feuer-made",
        ),
    ],
)
def test_no_list_mixes_the_decks_up(state, tmp_path, cards, game, cause):
    result = deck(state, "import", listed(tmp_path, as_csv(cards)), "--game", game)
    assert result.exit_code == 2 and cause in result.output
    assert stored(state) == Memory(RUNNING, OLD)


@pytest.mark.parametrize(
    "row", ["{n};{suit};{rank};{uid}", "{n};{rank};{suit};{uid}", "{uid};{suit};{rank};10"]
)
def test_a_number_beside_a_skat_card_is_not_taken_for_its_rank(tmp_path, row):
    rows = (
        row.format(n=n, suit=name(suit, "de-german"), rank=name(rank, "de"), uid=uid.hex(":"))
        for n, ((suit, rank), uid) in enumerate(SKAT.items(), 1)
    )
    assert deck_csv.read(listed(tmp_path, "\n".join(rows)), game="schwimmen") == SKAT


def test_a_table_with_only_a_skat_pack_plays_schwimmen(tmp_path):
    deck(tmp_path / "new", "import", listed(tmp_path, as_csv(SKAT)), "--game", "schwimmen")
    with SimTable(
        Config(), World(), tmp_path / "new", fast=True, enrolled=False, guided=True
    ) as table:
        table.run_until(2)
        assert table.state.options.game == "schwimmen"
