package api

func registerModules(section) {}
