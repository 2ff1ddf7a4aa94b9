echo "$note" >>"$journal"
