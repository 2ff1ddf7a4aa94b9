# Only the workspace of the target has its data.
set -e
test -f data
echo post_configure_target >>"$journal"
export account=shop
