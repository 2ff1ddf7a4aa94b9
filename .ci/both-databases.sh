#!/bin/sh
# For `go test -exec`: runs a package's test binary and, for the store and the services, runs it again on PostgreSQL.
set -eu
"$@"
case $PWD in
*/store | */server/audit | */server/auth | */server/environments | */server/fetch | */server/hooks | */server/modules | \
	*/server/prices | */server/providers | */server/stacks | */server/stacksets | */server/templates | */server/trail | */server/webhooks)
	echo "Again, on PostgreSQL:"
	STACKWRIGHT_TEST_DATABASE=postgres exec "$@"
	;;
esac
