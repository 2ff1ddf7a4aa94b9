# This runs in /bin/sh on the script's host, and reaches it on standard input. program.go adds sw_perform and:
#   sw_root      the folder of workspaces, or nothing for the one in the user's home
#   sw_name      the workspace
#   sw_claim     the resource's claim on it
#   sw_mode      create, undo, or abandon: an undo that gives up the claim even if it fails
#   sw_mark      a line that nothing else prints
#   sw_grace     the seconds between SIGTERM and SIGKILL
# Standard output carries what the script prints, and standard error its result. The caller reads both up to their
# last mark and no further, so a daemon that holds them delays nothing.

# Once the caller has gone, this swallows what daemons print, which would otherwise die of SIGPIPE.
sw_relay() {
	trap '' PIPE HUP TERM
	cd /
	cat
	exec cat >/dev/null
}

# The caller keeps standard input open. A line on it, or its end, ends the whole process group.
sw_watch() {
	trap '' PIPE HUP TERM
	# Without a line the caller has died, and no state will hold the resource.
	read -r sw_line || [ "$sw_mode" != create ] || rm -f "$sw_home/claims/$sw_claim"
	true >"$sw_run/stopped"
	kill -s TERM 0
	sleep "$sw_grace"
	rm -rf "$sw_run"
	kill -s KILL 0
}

sw_prepare() (
	umask 077
	rm -rf "$sw_run" && mkdir -p "$sw_home/work" "$sw_home/claims" "$sw_run" && mkfifo "$sw_run/printed" &&
		true >"$sw_run/exported" && true >"$sw_run/outputs" && true >"$sw_home/claims/$sw_claim"
)

sw_report() {
	printf '\n%s\n%s\n%s\n' "$sw_mark" "$sw_status" "$sw_mark"
	cat "$sw_run/exported"
	printf '\n%s\n' "$sw_mark"
	cat "$sw_run/outputs"
	printf '\n%s\n' "$sw_mark"
}

sw_release() {
	rm -f "$sw_home/claims/$sw_claim"
	if rmdir "$sw_home/claims" 2>/dev/null; then
		rm -rf "$sw_home" 2>/dev/null || { chmod -R u+rwx "$sw_home"; rm -rf "$sw_home"; }
	fi
}

sw_main() {
	exec 3>&2 2>&1 4<&0 </dev/null
	sw_home=${sw_root:-$HOME/.stackwright/workspaces}/$sw_name
	sw_run=$sw_home/run.$$
	sw_watcher=
	sw_status=1
	trap : TERM
	if sw_prepare; then
		(exec <"$sw_run/printed" 2>/dev/null 3>&- 4<&- && sw_relay) &
		exec >"$sw_run/printed" 2>&1
		sw_watcher=$( (exec <&4 >/dev/null 2>&1 3>&- && sw_watch) & echo $!)
		(
			exec 3>&- 4<&-
			set -e
			[ ! -e "$sw_run/stopped" ]
			export STACKWRIGHT_WORKSPACE="$sw_home/work" STACKWRIGHT_OUTPUTS="$sw_run/outputs"
			cd "$STACKWRIGHT_WORKSPACE"
			sw_perform
		)
		sw_status=$?
	fi
	if [ -e "$sw_run/stopped" ]; then
		sw_watcher= sw_mode=stopped
	fi
	sw_report >&3 2>/dev/null
	rm -rf "$sw_run"
	case $sw_mode.$sw_status in undo.0 | abandon.*) sw_release ;; esac
	[ -z "$sw_watcher" ] || kill -s KILL "$sw_watcher" 2>/dev/null
	printf '\n%s\n' "$sw_mark"
}
