#!/bin/sh
set -eu
rm -f "$root/index.html" "$root/style.css"
echo "Took the site down"
