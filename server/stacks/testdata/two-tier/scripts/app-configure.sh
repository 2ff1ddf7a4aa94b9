echo "app configure" >>"$journal"
printf '%s|' "$greeting" "$password" "$settings" >"$journal.inputs"
echo "signing in with $password"
