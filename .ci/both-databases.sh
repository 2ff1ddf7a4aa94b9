#!/bin/sh
# For `go test -exec`: runs a package's test binary and, for the store and the services, runs it again on PostgreSQL.
set -eu
"$@"
# These spend their time in the engine and providers. Kills on PostgreSQL are tested with several processes, in server/.
engine_bound='Crash|AKilled|OrdinaryUpdates|RealProvider|AProvidersError|RehearseTogether|MovesResourcesBack|ResourceThatMoves|DeploysAModule|GoesBackToThePrivate'
case $PWD in
*/store | */server/audit | */server/auth | */server/environments | */server/fetch | */server/hooks | */server/modules | \
	*/server/prices | */server/profiles | */server/providers | */server/stacks | */server/stacksets | */server/templates | */server/trail | */server/webhooks)
	echo "Again, on PostgreSQL:"
	STACKWRIGHT_TEST_DATABASE=postgres exec "$@" -test.skip "$engine_bound"
	;;
esac
