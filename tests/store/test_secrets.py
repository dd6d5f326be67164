"""Nothing that leaves the store depends on a card of a round that has no verdict."""

import io
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from schnapp_table.archive import downloads
from schnapp_table.archive.retelling import retell
from schnapp_table.rules import log
from schnapp_table.store.history import latest_games, opened
from schnapp_table.store.recorder import Recording
from schnapp_table.store.secrets import public_play, public_recording
from tests.store.logs import (
    FLUSH,
    HANDS,
    NOTHING,
    PILE,
    START,
    agreed,
    cards,
    deal,
    judged,
    lost_round,
    settled,
    showdown,
)
from tests.store.test_store import write

OTHER = cards("erde-made erde-maus luft-habicht")
SWAP = log.Swap(1, cards("luft-fee"), cards("erde-fee"))
SWAPPED = (*deal(), SWAP, log.TurnUp(PILE ^ SWAP.gave ^ SWAP.took))

# Each gives the steps of a game in which these three cards are nobody's business.
SECRETS = {
    "running": lambda secret: (*lost_round(), *deal(secret), log.Swap(2, PILE, secret)),
    "void": lambda secret: (*deal(secret), log.DealAgain(), *lost_round()),
    "unscored": lambda secret: (*deal(secret), log.Unscored(), *lost_round()),
    "shown": lambda secret: (*lost_round(), *deal(), log.RoundOver(), log.Shown(1, secret)),
    "undone": lambda secret: (*lost_round(), *deal(), *showdown({1: secret, 2: PILE}), log.Undo()),
    "in the last game": lambda secret: (*deal(secret), *START, *lost_round()),
    "scored again, in vain": lambda secret: (
        *(*lost_round(), log.Reopen(), judged({1: secret, 2: PILE})),
        *(log.Undo(), log.Announced()),
    ),
    "dealt before people said who pays": lambda secret: (
        *(*SWAPPED, log.Unscored(), *deal(secret)),
        agreed(1),
    ),
    "taken for a move": lambda secret: (
        *(*SWAPPED, log.Exchange(None, secret, SWAPPED[-1].cards), log.TurnUp(frozenset())),
        agreed(1),
    ),
    "the packet that the next dealer kept": lambda secret: (
        *(*deal(), log.Exchange(None, secret, PILE), log.TurnUp(frozenset())),
        *(log.Swap(1, PILE, secret), log.TurnUp(PILE), agreed(1)),
    ),
}


def told(folder):
    with opened(folder) as stored:
        games = list(latest_games(stored))
    return [
        (game.winner, game.pot, [retell(game, played) for played in game.rounds]) for game in games
    ]


def backed_up(folder):
    with opened(folder) as stored:
        ZipFile(io.BytesIO(downloads.backup_zip(stored))).extractall(folder / "backup")
    with closing(sqlite3.connect(folder / "backup/table.db")) as backup:
        return backup.execute("SELECT game, step, entry FROM log").fetchall()


@pytest.mark.parametrize("case", SECRETS)
def test_replays_and_backups_are_the_same_whatever_the_hidden_cards(tmp_path, case):
    """The secret may be cards that an earlier verdict has shown."""
    traces = []
    for number, secret in enumerate((OTHER, FLUSH)):
        write(folder := tmp_path / str(number), *settled(*START, *SECRETS[case](secret)))
        traces.append((told(folder), backed_up(folder)))
        assert told(folder / "backup") == told(folder)
    assert traces[0] == traces[1] and "erde-fee" in str(traces[0][0])


def last_round(folder, *steps, notes=""):
    *entries, last = settled(*START, *steps)
    write(folder, *entries, last, Recording(notes))
    with opened(folder) as stored:
        played = next(latest_games(stored)).rounds[-1]
        return played, public_recording(stored, 1, played)


def test_a_card_is_told_for_as_long_as_it_lay_in_a_pile_that_was_seen(tmp_path):
    new, swap = log.NewPile(OTHER), log.Swap(1, cards("luft-fee"), cards("erde-made"))
    after = OTHER ^ swap.gave ^ swap.took
    moves = log.Push(1), log.Push(2), new, swap, log.TurnUp(after)
    played, _ = last_round(tmp_path, *deal(), *moves, agreed(1))
    piles, told_moves = public_play(played)
    assert piles == (PILE, PILE, PILE, OTHER - swap.took, after)
    assert told_moves[2:] == (log.NewPile(piles[3]), log.Swap(1, swap.gave, frozenset()))


ROUND = "1.000 deal\n2.000 on feuer-maus seat1\n3.000 dealt\n4.000 on erde-fee centre1\n"


@pytest.mark.parametrize(
    ("notes", "verdict", "public"),
    [
        (ROUND, judged(HANDS), ROUND),
        (ROUND + "5.000 on erde-made centre2\n", judged(HANDS), ROUND),
        (ROUND.replace("2.000", "1.500 on erde-made seat2\n2.000"), judged(HANDS), ROUND),
        (ROUND + "5.000 on erde-made seat1\n", judged(HANDS), ""),
        (ROUND + "5.000 deal\n", judged(HANDS), ""),
        (ROUND, agreed(1, hands={1: FLUSH, 2: NOTHING}), ""),
    ],
    ids=["plain", "face down", "a misdeal", "read in play", "the next deal", "agreed"],
)
def test_what_a_recording_lets_out(tmp_path, notes, verdict, public):
    assert last_round(tmp_path, *deal(), verdict, notes=notes)[1] == public
