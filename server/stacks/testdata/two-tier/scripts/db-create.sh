cp "$schema" data
echo "db create" >>"$journal"
echo "loaded: $(cat data)${SSH_CONNECTION:+, over SSH}"
export key=made-$((6 * 7))
echo "$key" >key
