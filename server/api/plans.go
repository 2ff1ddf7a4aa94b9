package api

func registerPlans(section) {}
