package web

import "testing"

func TestATeamsPagesInFirefox(t *testing.T) {
	engine := newEngine(t)
	s := newSite(t, engine, &script{}, points)
	f := newFirefox(s)
	f.open("/login")
	f.fill("[name=username]", alpha)
	f.fill("[name=password]", passwordOf(alpha))
	f.click("main button", "Log in")
	f.sees("main", "when the contest starts")
}
