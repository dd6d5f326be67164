from contextlib import ExitStack

import pytest

from tests.companion.books import Books
from tests.companion.house import House


@pytest.fixture
def houses():
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(House(**options))


@pytest.fixture
def books(tmp_path):
    with Books(tmp_path / "state") as books:
        yield books


@pytest.fixture
def house(houses):
    return houses()
