"""`python -m schnapp_table.printing NAME LANGUAGE PAPER INK GAME`, for the companion.

The PDF goes to standard output. It saves ink unless INK is empty.
"""

import sys

from schnapp_table.printing.printouts import printout

if __name__ == "__main__":
    name, language, paper, ink, game = sys.argv[1:]
    sys.stdout.buffer.write(printout(name, language, paper, save_ink=bool(ink), game=game))
