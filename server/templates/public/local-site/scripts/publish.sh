#!/bin/sh
set -eu
cp build/index.html build/style.css "$root"
echo "Published the site"
