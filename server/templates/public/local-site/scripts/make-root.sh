#!/bin/sh
# Each node has a working directory of its own, which is removed with the node.
set -eu
mkdir -p www
export root="$PWD/www"
echo "Made an empty folder to serve"
