#!/bin/sh
# Runs the main job offline and with an empty PATH: from the archive $1, then from `go install` in a clone of HEAD.
set -eu
cd "$(dirname "$0")/../.."
repository=$PWD
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

fail() { echo "FAILED: $*" >&2; exit 1; }

# bare runs the program with none of this shell's environment.
bare() { env -i PATH= HOME="$PWD/home" STACKWRIGHT_SERVER="$url" STACKWRIGHT_TOKEN="$token" "$program" "$@"; }

field() { sed -n "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/p" key.json; }

main_job() {
	program=$1 url='' token=''
	cd "$(mktemp -d "$work/job.XXXXXX")"
	mkdir home pet
	printf 'resource "random_pet" "name" {\n  prefix = "carried"\n}\noutput "name" {\n  value = random_pet.name.id\n}\n' >pet/main.tf
	bare version
	bare mirror mirror pet --offline --cache filling --provider-mirror "$repository/.tools/mirror"
	rm -rf filling

	: >out
	env -i PATH= HOME="$PWD/home" "$program" serve --offline --addr 127.0.0.1:0 --data data --provider-mirror mirror --log-format json >out 2>log &
	server=$!
	until url=$(sed -n 's/^Stackwright is listening on //p' out) && [ -n "$url" ]; do
		kill -0 "$server" || fail "the server did not start: $(cat log)"
		sleep 0.2
	done
	bare key create --data data --json >key.json
	token=$(field access_key).$(field secret_key)

	bare stack deploy web --template single-server --yes >web.txt || fail "$(cat web.txt)"
	bare stack show web | grep DEPLOYMENT_COMPLETE || fail "the public blueprint was not deployed"
	bare stack deploy pet pet --env local --yes >pet.txt || fail "$(cat pet.txt)"
	bare stack outputs pet name --env local | grep '^carried-[a-z]*-[a-z]*$' || fail "the random provider did not run"

	kill "$server"
	wait "$server" || fail "the server did not stop cleanly: $(cat log)"
	server=
	grep -q '"msg":"run ended"' log || fail "no run is in the log"
	! grep -v '^{.*}$' log || fail "those lines of the log are not JSON"
}

echo "== The archive"
tar -C "$work" -xzf "$1"
unpacked=$work/$(basename "$1" .tar.gz)
for notice in LICENSE licenses/go.txt licenses/npm.txt licenses/opentofu/LICENSE licenses/opentofu/SOURCE.txt; do
	[ -s "$unpacked/$notice" ] || fail "the archive has no $notice"
done
main_job "$unpacked/stackwright"

echo "== go install"
git clone --quiet "file://$repository" "$work/clone"
(cd "$work/clone" && GOBIN=$work/bin go install .)
mv "$unpacked/tofu" "$work/bin"
main_job "$work/bin/stackwright"
echo "Both ran the main job."
