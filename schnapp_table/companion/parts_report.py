"""Every part that the table can watch, with what is wrong with it and what to check."""

from collections.abc import Sequence

from schnapp_table.companion.words import word
from schnapp_table.datatypes.state import PublicState
from schnapp_table.datatypes.troubles import Problem, Trouble
from schnapp_table.present.texts import hint_text, reader_name
from schnapp_table.remote.wire import Message


def health(
    state: PublicState, readers: Sequence[tuple[str, str | None]], language: str
) -> list[Message]:
    readers = [(reader, hub) for reader, hub in readers if reader not in state.unfitted]
    gone = Trouble(Problem.HUB_GONE)  # which does not say what hub
    others = [trouble for trouble in state.troubles if trouble != gone]

    def part(name: str, reader: str | None = None, seat: int | None = None) -> Message:
        return line(name, next((t for t in others if (t.part, t.seat) == (reader, seat)), None))

    def line(name: str, found: Trouble | None) -> Message:
        return {
            "name": name[0].upper() + name[1:],
            "trouble": found and hint_text(found, language, state.names),
            "advice": found and word(language, f"advice.{found.problem}"),
        }

    def hub_part(hub: str) -> Message:
        number = hub.removeprefix("hub")
        silent = {t.part for t in state.troubles if t.problem is Problem.READER_SILENT}
        is_away = all(reader in silent for reader, on in readers if on == hub)
        return {
            "name": word(language, "health.hub", number=number),
            "trouble": word(language, "health.hub_silent", number=number) if is_away else None,
            "advice": word(language, "advice.hub_silent") if is_away else None,
        }

    if gone in state.troubles:
        hubs = [line(word(language, "health.hub", number="").strip(), gone)]
    else:
        hubs = [hub_part(hub) for hub in sorted({hub for _, hub in readers if hub})]
    return [
        *hubs,
        *(part(reader_name(reader, language), reader) for reader, _ in readers),
        *(part(word(language, "health.button", number=seat), seat=seat) for seat in state.seats),
        part(word(language, "health.disk")),
    ]
