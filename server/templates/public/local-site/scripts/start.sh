#!/bin/sh
set -eu
rm -f ready
mkfifo ready
"$STACKWRIGHT_PROGRAM" serve-folder "$root" --port "$port" --lock server.lock >ready 2>server.log &

# The server prints its address once it listens, and nothing if it cannot.
if ! read -r url <ready; then
	cat server.log
	exit 1
fi
export url
echo "Serving on $url"
