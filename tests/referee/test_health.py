import pytest

from schnapp_table.datatypes.inputs import ReaderFault, Sighting
from schnapp_table.datatypes.state import PublicGame
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.referee.health import Health


@pytest.mark.parametrize(
    ("sure", "fault", "problem"),
    [
        (False, None, Problem.READER_SILENT),
        (False, ReaderFault.GARBLED, Problem.READER_GARBLED),
        (False, ReaderFault.NEVER_HALTS, Problem.READER_NEVER_HALTS),
        (True, ReaderFault.SETTING, Problem.READER_SETTING),
    ],
)
def test_a_reader_is_named_with_its_fault_once_that_has_lasted(sure, fault, problem):
    health = Health(patience=3.0)

    def troubles(now, sure, fault):
        health.see(Sighting("seat2", now, (), True, sure, fault))
        return health.troubles(now, PublicGame(), stuck=(), unplugged=frozenset(), disk=None)

    assert troubles(0.0, sure, fault) == troubles(2.9, sure, fault) == ()
    assert troubles(3.0, sure, fault) == (Trouble(problem, part="seat2"),)
    assert troubles(3.1, True, None) == ()
