"""A module that no test loads can still be broken: by a rename, or on another Python."""

from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_module_of_the_product_and_the_benchmarks_can_be_imported():
    paths = [*ROOT.glob("schnapp_table/**/*.py"), *ROOT.glob("tests/benchmarks/*.py")]
    assert paths
    for path in paths:
        if path.stem == "__main__":  # importing it would start the program
            compile(path.read_bytes(), path, "exec")
        else:
            name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            import_module(name.removesuffix(".__init__"))
