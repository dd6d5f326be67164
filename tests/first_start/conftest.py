from contextlib import ExitStack

import pytest

from tests.first_start.newcomer import STARTER, Newcomer, first_start


@pytest.fixture
def switch_on(tmp_path):
    with ExitStack() as stack:

        def switch_on(wiring=STARTER, **options):
            table = Newcomer(tmp_path, **first_start(wiring) | options)
            stack.enter_context(table.table)
            return table

        yield switch_on
