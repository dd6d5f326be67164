"""A TOML file whose keys know their lines, so that every mistake can be pointed at."""

import re
import tomllib
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from schnapp_table.errors import InputError, nearest

DEPTH_LIMIT = 4
Key = tuple[str, ...]
T = TypeVar("T")

_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")
_HEADER_OR_KEY = re.compile(r"\s*(?:\[+([^\]]*)\]|([^=#\[]+)=)")
_WORD_PROCESSOR = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')
_HOW_TO_WRITE = 'write numbers as 4 or 0.5, words in quotes as "de", and true or false'


class Document:
    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._lines: dict[Key, int] = {}
        text = with_plain_quotes(text)
        self._survey(text)
        try:
            self.values = self._folded(tomllib.loads(text + "\n"), ())
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_error(str(error), text) from None
        except RecursionError:  # hidden from the survey by quotes that span lines
            raise InputError(f"{name}: is nested deeper than the limit of {DEPTH_LIMIT}") from None

    def line(self, key: Key) -> int:
        """The key's line, else that of its section, else 0."""
        return self._lines.get(key, self.line(key[:-1])) if key else 0

    def error(self, cause: str, *keys: Key) -> InputError:
        """Blames the last line among the keys that the file sets, or else their sections."""
        written = [key for key in keys if self.get(key, None) is not None]
        return self._at(max(map(self.line, written or keys)) or self.line(("seats",)), cause)

    def get(self, key: Key, default: Any) -> Any:
        value: Any = self.values
        for part in key:
            if not isinstance(value, dict) or part not in value:
                return default
            value = value[part]
        return value

    def refuse_unknown(self, known: Mapping[str, Collection[str]]) -> None:
        """`known` has each section's keys, and under "" those above the first section."""
        for name, value in self.values.items():
            if name in known[""]:
                continue
            if not name or name not in known:
                raise self._unknown((name,), [*known[""], *filter(None, known)], known)
            if not isinstance(value, dict):
                raise self.error(f"{name} is a section: write [{name}] on a line", (name,))
            for key in value:
                if key not in known[name]:
                    raise self._unknown((name, key), known[name], known)

    def choice(self, key: Key, default: T, choices: Collection[T]) -> T:
        return self.one_of(key, self.get(key, default), choices)

    def one_of(self, key: Key, value: object, choices: Collection[T]) -> T:
        plain = value.strip().lower() if isinstance(value, str) else value
        for choice in choices:
            if type(plain) is type(choice) and plain == choice:
                return choice
        *others, last = map(shown, choices)
        raise self.wrong(key, value, f"{', '.join(others)} or {last}")

    def whole(self, key: Key, default: int, low: int, high: int) -> int:
        value = self.get(key, default)
        if type(value) is not int or not low <= value <= high:
            raise self.wrong(key, value, f"a whole number from {low} to {high}")
        return value

    def seconds(self, key: Key, default: float, low: float, high: float) -> float:
        value = self.get(key, default)
        if type(value) not in (int, float) or not low <= value <= high:
            raise self.wrong(key, value, f"a number of seconds from {low:g} to {high:g}")
        return float(value)

    def wrong(self, key: Key, value: object, wanted: str) -> InputError:
        return self.error(f"{'.'.join(key)} must be {wanted}, not {shown(value)}", key)

    def _at(self, line: int, cause: str) -> InputError:
        return InputError(f"{self._name}, line {line or 1}: {cause}")

    def _survey(self, text: str) -> None:
        """Finds each key's line, and refuses what would make the parser slow or deep."""
        section: Key = ()
        depth = 0
        for number, line in enumerate(text.split("\n"), 1):
            bare = _STRING_OR_COMMENT.sub("", line)
            deepest = max(piece.count(".") for piece in re.split("[=,]", bare))
            for bracket in re.findall(r"[][{}]", bare):
                depth = depth + 1 if bracket in "[{" else max(0, depth - 1)
                deepest = max(deepest, depth)
            if deepest > DEPTH_LIMIT:
                raise self._at(number, f"this is nested deeper than the limit of {DEPTH_LIMIT}")
            if len(line) > 1000:
                raise self._at(number, "this line is longer than the limit of 1,000 characters")
            if found := _HEADER_OR_KEY.match(line):
                path = tuple(map(fold, (found[1] or found[2] or "").split(".")))
                section, path = (section, section + path) if found[2] else (path, path)
                for end in range(len(path)):
                    self._lines.setdefault(path[: end + 1], number)

    def _folded(self, table: dict[str, Any], at: Key) -> dict[str, Any]:
        folded: dict[str, Any] = {}
        for name, value in table.items():
            key = (*at, fold(name))
            if key[-1] in folded:
                raise self._at(self.line(key), f"{shown('.'.join(key))} is set twice")
            folded[key[-1]] = self._folded(value, key) if isinstance(value, dict) else value
        return folded

    def _syntax_error(self, message: str, text: str) -> InputError:
        cause, _, place = message.rpartition(" (at ")
        lines = text.rstrip().split("\n")
        found = re.search(r"line (\d+)", place)
        number = min(int(found[1]), len(lines)) if found else len(lines)
        if cause.startswith(("Cannot overwrite", "Cannot declare")):
            cause = "it is in the file twice"
        elif cause.startswith(("Invalid value", "Expected newline")):
            cause = _HOW_TO_WRITE
        return self._at(number, f"cannot read {lines[number - 1].strip()[:40]!r}: {cause}")

    def _unknown(
        self, key: Key, beside: Collection[str], known: Mapping[str, Collection[str]]
    ) -> InputError:
        name = key[-1]
        homes = {other: section for section in reversed(list(known)) for other in known[section]}
        near = nearest(name, {*beside, *homes})
        if near in beside:
            advice = f"did you mean {near}?"
        elif near:
            home = f"under [{homes[near]}]" if homes[near] else "above the first section"
            advice = f"it belongs {home}" if near == name else f"did you mean {near}, {home}?"
        else:
            plain = dict.fromkeys(re.sub(r"\d+$", "N", other) for other in beside)
            advice = f"the choices are {', '.join(plain)}"
        place = f" under [{key[0]}]" if len(key) > 1 else ""
        return self.error(f"unknown key {shown(name)}{place}; {advice}", key)


def shown(value: object) -> str:
    """As it would stand in the file, cut short."""
    match value:
        case bool():
            return str(value).lower()
        case str():
            return f'"{repr(value[:40])[1:-1]}"'
        case dict():
            return "a section"
    return str(value)[:40]


def with_plain_quotes(text: str) -> str:
    return text.translate(_WORD_PROCESSOR)


def fold(key: str) -> str:
    return key.strip().strip("\"'").lower().replace("-", "_")
