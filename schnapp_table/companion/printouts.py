"""The PDFs. Each is made by a process of its own, which takes its memory along when it ends."""

import subprocess
import sys
from http import HTTPStatus
from threading import Lock

from websockets import Response

from schnapp_table.companion.web import response
from schnapp_table.rules.games import DIALECTS, GAMES

PATIENCE = 120  # seconds

FILES = {
    f"{game}-{name}-{language}-{paper}{ink}.pdf": (name, language, paper, ink, game)
    for game in GAMES
    for name in ("deck", "guide", "trays")
    for language in DIALECTS
    for paper in ("a4", "letter")
    for ink in ("", "-light")
}

_one_at_a_time = Lock()


def download(file: str) -> Response:
    command = [sys.executable, "-m", "schnapp_table.printing", *FILES[file]]
    try:
        with _one_at_a_time:
            pdf = subprocess.check_output(command, timeout=PATIENCE)
    except (OSError, subprocess.SubprocessError):
        return response(HTTPStatus.SERVICE_UNAVAILABLE, "The PDF could not be made.\n")
    answer = response(HTTPStatus.OK, pdf, "pdf")
    answer.headers["Content-Disposition"] = f'attachment; filename="{file}"'
    return answer
