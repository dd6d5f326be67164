#!/bin/sh
# `schnapp-table setup` for a Pi on which nothing is installed yet. It takes the same options.
set -eu

# The package is one folder up in a checkout, and three in an unpacked wheel.
cd "$(dirname "$(readlink -f "$0")")/.."
[ -d schnapp_table ] || cd ../..

# -B: root must leave no files in somebody's checkout.
exec python3 -B -m schnapp_table.install "$@"
