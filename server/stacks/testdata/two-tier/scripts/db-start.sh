echo "db start" >>"$journal"
export port=5432
echo "the key is $(cat key)"
