import signal
from itertools import groupby

import pytest

# A shell starts its background jobs deaf to Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def no_presenter_fails_unnoticed(caplog):
    """The table plays on past such a failure. A test that expects one clears the log."""
    yield
    failures = [r for r in caplog.get_records("call") if r.name == "schnapp_table.present.failures"]
    assert not failures, f"{failures[0].getMessage()}: {failures[0].exc_info[1]!r}"


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="A skipped test fails, as in CI.")
    parser.addoption("--every", type=int, metavar="N", help="Only every Nth test of each file.")


def pytest_collection_modifyitems(config, items):
    """A long test tends to open its file or to have few neighbours, so this sample is quick."""
    if step := config.getoption("--every"):
        files = groupby(items, key=lambda item: item.path)
        items[:] = [item for _, tests in files for item in list(tests)[step - 1 :: step]]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refuse_skip((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refuse_skip((yield), collector.config)


def _refuse_skip(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"may not be skipped: {report.longrepr}"
    return report
