package courseweb

func teacherPermissions() []permission { return nil }
