package web

func accountPermissions() []permission {
	return []permission{
		{"GET /jury/accounts", none, adminPage},
		{"GET /jury/accounts?show=alpha&q=a", none, adminPage},
		{"GET /jury/slips", none, adminPage},
		{"GET /jury/slips?account=alpha", none, adminPage},
		{"POST /jury/accounts", form("username=delta"), always(adminPosts(200))},
		{"POST /jury/accounts/alpha/password", none, always(adminPosts(200))},
	}
}
