package courseweb

func markerPermissions() []permission { return nil }
