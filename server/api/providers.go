package api

func registerProviders(section) {}
