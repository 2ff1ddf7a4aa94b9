#!/bin/sh
# The lock leads to the server. A process id would not do: after a reboot it may be another program's.
set -eu
"$STACKWRIGHT_PROGRAM" serve-folder --stop --lock server.lock
echo "The server has stopped"
