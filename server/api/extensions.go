package api

func registerExtensions(section) {}
