package api

var stackSetCodes = codes{}

func registerStackSets(section) {}
