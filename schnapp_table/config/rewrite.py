"""Changes which readers a config names, and leaves every other line of it as it is."""

from collections.abc import Collection
from contextlib import suppress

import tomlkit

from schnapp_table.config.document import fold, with_plain_quotes
from schnapp_table.config.load import parse_config
from schnapp_table.config.model import Config
from schnapp_table.errors import InputError


def with_readers(text: str, config: Config, chosen: Collection[str]) -> str:
    """`config` is what `text` says."""
    places = [place for place in config.places if place in chosen]
    value = "all" if places == config.places else places
    document = tomlkit.parse(with_plain_quotes(text))
    key = next((key for key in document if fold(key) == "readers"), None)
    if key is None:  # tomlkit would put it between the first section and that one's comment
        return f"{tomlkit.dumps({'readers': value})}\n{text}"
    document[key] = value
    return document.as_string()


def with_every_possible_reader(text: str, config: Config) -> Config:
    """With a reader at every further place whose select the config does not use otherwise."""
    for place in config.places:
        with suppress(InputError):
            config = parse_config(with_readers(text, config, [*config.fitted, place]), "")
    return config
