package web

func accountPermissions() []permission {
	return []permission{
		{"GET /jury/accounts", none, adminPage},
		{"POST /jury/accounts", form("username=delta"), always(adminPosts(200))},
		{"POST /jury/accounts/alpha/password", none, always(adminPosts(200))},
	}
}
