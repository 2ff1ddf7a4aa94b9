#!/bin/sh
# Installs programs into .tools: `engine` for running the console, `test` for all that the tests need.
set -eu
cd "$(dirname "$0")/.."
tools=$PWD/.tools
mkdir -p "$tools/bin"

linter=2.12.2
opentofu=opentofu=1.11.5
packages="$opentofu kubernetes-server=1.34.3 etcd postgresql openssh golangci-lint=$linter terraform-provider-random terraform-provider-local terraform-provider-kubernetes=3.1.0"

have() { command -v "$1" >/dev/null 2>&1; }

open_to_all() { [ -n "$(find "$1" -prune -perm -001)" ] && { [ "$1" = / ] || open_to_all "$(dirname "$1")"; }; }

from_conda() {
	action=create
	[ -d "$tools/conda/conda-meta" ] && action=install
	micromamba "$action" --quiet --yes --prefix "$tools/conda" --override-channels --channel conda-forge "$@"
}

from_debian() {
	sudo=
	[ "$(id -u)" = 0 ] || sudo=sudo
	$sudo apt-get update -qq
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

if [ "$1" = engine ]; then
	from_conda "$opentofu"
	exit
fi

if ! have micromamba; then
	have golangci-lint || GOBIN=$tools/bin go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$linter"
	have tofu || go run ./server/testkit/gettofu "$tools"
	if ! have pg_ctl; then
		ls /usr/lib/postgresql/*/bin/pg_ctl >/dev/null 2>&1 || ! have apt-get || from_debian postgresql
		# Debian keeps the server's programs off PATH.
		for found in /usr/lib/postgresql/*/bin/pg_ctl; do [ ! -x "$found" ] || ln -sf "$found" "$tools/bin/pg_ctl"; done
	fi
	if ! have sshd; then
		[ -x /usr/sbin/sshd ] || ! have apt-get || from_debian openssh-server
		[ ! -x /usr/sbin/sshd ] || ln -sf /usr/sbin/sshd "$tools/bin/sshd"
	fi
	echo "Without micromamba there is no kube-apiserver, etcd or real provider to install: tests that need them skip." >&2
elif [ "$(cat "$tools/installed" 2>/dev/null)" != "$packages" ]; then
	# shellcheck disable=SC2086
	from_conda $packages
	# Under OpenTofu's registry name, the providers' folder is a filesystem mirror.
	rm -rf "$tools/mirror.new"
	mkdir "$tools/mirror.new"
	cp -R "$tools/conda/plugins/registry.terraform.io" "$tools/mirror.new/registry.opentofu.org"
	rm -rf "$tools/mirror"
	mv "$tools/mirror.new" "$tools/mirror"
	echo "$packages" >"$tools/installed"
fi

# An sshd that root starts drops its privileges to an account of its own, in an empty folder: conda-forge's, or Debian's.
if [ "$(id -u)" = 0 ] && have useradd; then
	id sshd >/dev/null 2>&1 || useradd --system --no-create-home --home-dir /var/empty --shell /usr/sbin/nologin sshd
	(umask 022 && mkdir -p /var/empty /run/sshd)
fi

# PostgreSQL refuses root, so root's tests run it as nobody. Under a folder that nobody cannot enter, it needs another place.
if have micromamba && [ "$(id -u)" = 0 ] && [ ! -x "$tools/postgresql/bin/pg_ctl" ] && ! open_to_all "$(cd "$tools/conda/bin" && pwd -P)"; then
	elsewhere=$(mktemp -d /var/tmp/stackwright-postgresql.XXXXXX)
	chmod 755 "$elsewhere"
	(umask 022 && micromamba create --quiet --yes --prefix "$elsewhere/conda" --override-channels --channel conda-forge postgresql)
	ln -sfn "$elsewhere/conda" "$tools/postgresql"
fi

if [ -z "${CHROMIUM:-}" ] && ! have chromium-headless-shell && ! have chromium; then
	have apt-get || { echo "The browser tests need Chromium: put it on PATH, or name it in CHROMIUM." >&2; exit 1; }
	from_debian chromium-headless-shell fonts-noto-cjk || from_debian chromium fonts-noto-cjk
fi
