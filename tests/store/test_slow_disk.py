"""A disk that does not answer: the table says so, plays on from memory, and catches up."""

import threading
from contextlib import closing

import pytest

from schnapp_table import disk_queue
from schnapp_table.datatypes.memory import Choice, Memory, NewDeck
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.disk_queue import DiskQueue
from schnapp_table.rules import log
from schnapp_table.sim.clock import SimClock
from schnapp_table.sim.scripts.language import parse
from schnapp_table.sim.table import SimTable, stage
from schnapp_table.sim.worker import SimWorker
from schnapp_table.store.database import Database
from schnapp_table.store.history import latest_games, opened
from schnapp_table.store.recorder import Recording
from schnapp_table.store.store import Store
from tests.store.disks import full_disk
from tests.store.logs import START, WHOLE_GAME
from tests.store.make_sample import EXAMPLE
from tests.store.test_store import RUNNING, TAGS, restart

SLOW = Trouble(Problem.DISK_SLOW)


def rounds_stored(folder):
    with opened(folder) as stored:
        return [len(game.rounds) for game in latest_games(stored)]


def hang_the_next_write(table, seconds):
    usual, table.machine.sync = table.machine.sync, seconds
    table.run_until(table.world.clock.now() + 1.5)
    table.machine.sync = usual


@pytest.fixture
def table(tmp_path):
    """The example game, just before seat 2 knocks."""
    script, events = parse(EXAMPLE.read_text(), "example"), []
    with SimTable(script.config, stage(script), tmp_path, fast=True, report=events.append) as table:
        table.events = events
        table.run_until(22.5)
        yield table


def test_the_table_waits_two_seconds_and_then_plays_on_and_catches_up(table, tmp_path):
    hang_the_next_write(table, 60)
    table.run_until(24.9)
    assert (3 in table.leds, table.state.troubles) == (False, ())
    table.run_until(25.4)
    assert (3 in table.leds, table.state.troubles) == (True, (SLOW,))
    table.run_until(80)
    assert [event["losers"] for event in table.events if event["event"] == "verdict"] == [[1, 2]]
    assert (table.state.troubles, rounds_stored(tmp_path)) == ((SLOW,), [0])
    table.run_until(85)
    assert (table.state.troubles, rounds_stored(tmp_path)) == ((), [1])


def test_a_disk_that_stays_slow_holds_up_only_the_first_move(table):
    table.machine.sync = 3
    table.run_until(25.4)
    while table.world.clock.now() < 60:
        assert table.state.troubles == (SLOW,)
        table.step()
    table.machine.sync = 0.005
    table.run_until(65)
    assert table.state.troubles == ()


def test_the_service_stops_although_the_disk_never_answers(table):
    hang_the_next_write(table, 1e9)
    table.run_until(30)
    table.close()
    assert table.world.clock.now() < 36


def test_closing_does_not_touch_a_store_whose_write_hangs(tmp_path, monkeypatch):
    store, begun, answer = Store(tmp_path), threading.Event(), threading.Event()
    write = Database.write

    def hanging(*arguments):
        begun.set()
        answer.wait()
        write(*arguments)

    monkeypatch.setattr(Database, "write", hanging)
    writer = threading.Thread(target=store.write, args=[START])
    writer.start()
    begun.wait()
    store.close()
    still_open = (tmp_path / "table.db-wal").exists()
    answer.set()
    writer.join()
    store.close()
    assert (still_open, restart(tmp_path)) == (True, (Memory(START), None))


def test_only_so_much_waits_and_the_running_game_always_does(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_queue, "UNWRITTEN_LIMIT", limit := 3 * len(WHOLE_GAME))
    clock, times, batches = SimClock(), iter([100, 0]), []
    with closing(Store(tmp_path)) as store:
        write = store.write
        store.write = lambda changes: (batches.append(len(changes)), write(changes))
        queue = DiskQueue(store, SimWorker(clock, lambda: next(times)), clock)
        queue.put(START)
        for n, entry in enumerate([*WHOLE_GAME[2:], *WHOLE_GAME * 20, *RUNNING]):
            queue.put([NewDeck(TAGS), Choice("n", n, 0), entry, Recording("0.000 logged\n")])
        queue.finish(200)
    assert batches[1] <= limit + 2
    assert restart(tmp_path) == (Memory(RUNNING, TAGS, None, (Choice("n", n, 0),)), None)
    assert rounds_stored(tmp_path) == [0, 3, 3]


def test_a_disk_that_has_room_again_is_caught_up_while_nobody_plays(tmp_path):
    clock = SimClock()
    with closing(Store(tmp_path)) as store:
        queue = DiskQueue(store, SimWorker(clock, lambda: 0.005), clock)
        with full_disk():
            queue.put([*WHOLE_GAME, log.Lobby()])
            queue.finish(1)
        assert queue.problem is Problem.DISK_FULL
        clock.sleep(31)
        queue.tend()
        assert (queue.problem, rounds_stored(tmp_path)) == (None, [0, 3])
