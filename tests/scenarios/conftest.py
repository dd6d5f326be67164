from contextlib import ExitStack
from itertools import count

import pytest

from tests.scenarios.kitchen import Kitchen


@pytest.fixture
def kitchen(tmp_path):
    """Makes tables, each in the lobby."""
    numbers = count()
    with ExitStack() as stack:

        def make(**options):
            made = Kitchen(tmp_path / f"state{next(numbers)}", **options)
            stack.enter_context(made.table)
            return made

        yield make


@pytest.fixture
def table(kitchen):
    """Three players hold kitchen.HANDS, the centre holds kitchen.PILE, and seat 1 is to move."""
    return kitchen().deal()
