#!/bin/sh
# `schnapp-table setup` for a Pi on which nothing is installed yet. It takes the same options.
set -eu

# An older Python would stop at the installer's syntax, with a traceback.
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Error: the table needs Python 3.11, so Raspberry Pi OS Bookworm or later." >&2
    exit 2
fi

# The package is one folder up in a checkout, and three in an unpacked wheel.
cd "$(dirname "$(readlink -f "$0")")/.."
[ -d schnapp_table ] || cd ../..

# -B: root must leave no files in somebody's checkout.
exec python3 -B -m schnapp_table.install "$@"
