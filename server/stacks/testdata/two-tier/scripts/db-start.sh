echo "db start" >>"$journal"
export port=5432
