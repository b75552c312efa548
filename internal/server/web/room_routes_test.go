package web

func roomPermissions() []permission {
	return []permission{}
}
