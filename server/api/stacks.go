package api

var stackCodes = codes{}

func registerStacks(section) {}
