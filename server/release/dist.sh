#!/bin/sh
# Builds the release archive into the folder $1, and prints its path. `make dist` runs it.
# TOFU and TOFU_LICENSES (a folder) name another OpenTofu than the one from conda-forge.
set -eu
cd "$(dirname "$0")/../.."
mkdir -p "$1"
out=$(cd "$1" && pwd)
version=${VERSION:-$(git describe --tags --always --dirty)}
name=stackwright-$version-$(go env GOOS)-$(go env GOARCH)

origin="It is the program that was given to the build, unchanged."
if [ -z "${TOFU:-}" ]; then
	[ -x .tools/conda/bin/tofu ] || sh .ci/tools.sh engine >&2
	TOFU=.tools/conda/bin/tofu
	TOFU_LICENSES=$(node -p 'JSON.parse(fs.readFileSync(0)).extracted_package_dir' <"$(echo .tools/conda/conda-meta/opentofu-*.json)")/info/licenses
	origin="It is conda-forge's build, unchanged. The recipe is at https://github.com/conda-forge/opentofu-feedstock"
fi
if [ ! -f "${TOFU_LICENSES:-}/LICENSE" ]; then
	echo "OpenTofu's LICENSE is not in '${TOFU_LICENSES:-}': set TOFU to the program, and TOFU_LICENSES to a folder with its licences." >&2
	exit 1
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
root=$stage/$name
mkdir -p "$root/licenses/opentofu"
go build -trimpath -ldflags "-s -X stackwright/server/release.version=$version" -o "$root/stackwright" .
cp "$TOFU" "$root/tofu"
cp -R LICENSE README.md docs "$root"
go run ./server/release/notices "$root/licenses"
cp -R "$TOFU_LICENSES/." "$root/licenses/opentofu"

# The copy runs away from its prefix, so an OpenTofu that needs one fails here.
engine=$(env -i "$root/tofu" version | sed -n '1s/^OpenTofu \(v[0-9.]*[0-9]\).*/\1/p')
[ -n "$engine" ] || { echo "$TOFU does not run on its own, or is not OpenTofu." >&2; exit 1; }
cat >"$root/licenses/opentofu/SOURCE.txt" <<END
The program "tofu" is OpenTofu $engine, under the Mozilla Public License 2.0 (see LICENSE in this folder).
Its source is at https://github.com/opentofu/opentofu/tree/$engine
$origin
END

chmod -R u+w,go+rX,go-w "$root"
tar -C "$stage" --owner=0 --group=0 --numeric-owner -czf "$out/$name.tar.gz" "$name"
(cd "$out" && sha256sum "$name.tar.gz" >"$name.tar.gz.sha256")
echo "$out/$name.tar.gz"
