package api

func registerTemplates(section) {}
