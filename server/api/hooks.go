package api

func registerHooks(section) {}
