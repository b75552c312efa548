package main

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// TestContestScripts runs testdata/contest/*.txtar, which have the commands of [TestScripts] and these:
//
//	serve DIR FLAGS...  start a server, set $JUDGE_URL, and set $LOGINS to the usernames that it printed
//	shutdown            stop that server, and expect the exit code 0
//	login DIR USERNAME  set $JUDGE_USER and $JUDGE_PASSWORD from DIR/accounts.yaml
//	started DIR         give DIR/contest.yaml a start time that has just passed
//	http METHOD PATH    send a request as $JUDGE_USER, or as the public, with any further arguments as a form
//	certificate         write cert.pem and key.pem, for 127.0.0.1
func TestContestScripts(t *testing.T) {
	cache := testenv.CacheDir(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/contest",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "json": jsonValue, "need": need,
			"http": scriptHTTP, "serve": scriptServe, "shutdown": scriptShutdown, "login": scriptLogin, "started": scriptStarted, "certificate": scriptCertificate,
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", os.Getenv("HOME"))
			env.Setenv("JUDGE_CACHE_DIR", cache)
			env.Values[testKey{}], env.Values[serverKey{}] = env.T(), &server{}
			return nil
		},
	})
}

type serverKey struct{}

func scriptServe(ts *testscript.TestScript, _ bool, args []string) {
	s := startServer(ts.Value(testKey{}).(testing.TB), ts.MkAbs(args[0]), nil, args[1:]...)
	ts.Defer(func() { s.signal(syscall.SIGTERM) }) // before its folder is removed
	*ts.Value(serverKey{}).(*server) = *s
	ts.Setenv("JUDGE_URL", s.URL)
	usernames := ""
	for _, login := range s.Logins {
		usernames += login.Username + ","
	}
	ts.Setenv("LOGINS", usernames)
}

func scriptShutdown(ts *testscript.TestScript, _ bool, _ []string) {
	if code := ts.Value(serverKey{}).(*server).signal(syscall.SIGTERM); code != 0 {
		ts.Fatalf("exit code %d", code)
	}
}

func scriptLogin(ts *testscript.TestScript, _ bool, args []string) {
	logins, err := folder.ReadLogins(ts.MkAbs(args[0]))
	ts.Check(err)
	login := logins.List[slices.IndexFunc(logins.List, func(l folder.Login) bool { return l.Username == args[1] })]
	ts.Setenv("JUDGE_USER", login.Username)
	ts.Setenv("JUDGE_PASSWORD", login.Password)
}

func scriptHTTP(ts *testscript.TestScript, _ bool, args []string) {
	jar, err := cookiejar.New(nil)
	ts.Check(err)
	client := &http.Client{Jar: jar}
	user, password := ts.Getenv("JUDGE_USER"), ts.Getenv("JUDGE_PASSWORD")
	request, err := http.NewRequest(args[0], ts.Getenv("JUDGE_URL")+args[1], strings.NewReader(strings.Join(args[2:], "&")))
	ts.Check(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if user != "" && strings.HasPrefix(args[1], "/api") {
		request.SetBasicAuth(user, password)
	} else if user != "" {
		login, err := client.PostForm(ts.Getenv("JUDGE_URL")+"/login", url.Values{"username": {user}, "password": {password}})
		ts.Check(err)
		ts.Check(login.Body.Close())
	}
	reply, err := client.Do(request)
	ts.Check(err)
	defer reply.Body.Close()
	fmt.Fprintln(ts.Stdout(), "status", reply.StatusCode)
	_, err = io.Copy(ts.Stdout(), reply.Body)
	ts.Check(err)
}

func scriptStarted(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(args[0] + "/" + folder.ConfigFile)
	ts.Check(os.WriteFile(path, []byte(ts.ReadFile(path)+"start_time: "+time.Now().Add(-time.Minute).Format(time.RFC3339)), 0o600))
}

func scriptCertificate(ts *testscript.TestScript, _ bool, _ []string) {
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs("cert.pem"), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), 0o600))
	ts.Check(os.WriteFile(ts.MkAbs("key.pem"), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
}
