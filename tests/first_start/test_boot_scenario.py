"""The boot test's way through the first start, here without QEMU."""

from types import SimpleNamespace

from schnapp_table.datatypes.memory import NewDeck
from schnapp_table.datatypes.state import Stage
from schnapp_table.sim.world import World
from schnapp_table.store.store import Store
from tests.boot.guest import scenario, system
from tests.first_start.newcomer import DEFAULTS


def test_it_ends_in_the_lobby(switch_on, tmp_path, monkeypatch):
    store = Store(tmp_path)
    store.write([NewDeck(World().deck, unchecked=frozenset({"schnapp"}))])
    store.close()
    table = switch_on(DEFAULTS)
    for module in (scenario, system):
        clock = SimpleNamespace(sleep=table.wait, monotonic=table.world.clock.now)
        monkeypatch.setattr(module, "time", clock)
    table.picture, table.lit = table.table.picture, lambda: table.table.leds
    scenario.first_start(table)
    assert table.table.state.showing(Stage.LOBBY).players == ()
