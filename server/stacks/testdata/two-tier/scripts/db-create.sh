cp "$schema" data
echo "db create" >>"$journal"
echo "loaded: $(cat data)${SSH_CONNECTION:+, over SSH}"
