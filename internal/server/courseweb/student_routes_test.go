package courseweb

func studentPermissions() []permission { return nil }
