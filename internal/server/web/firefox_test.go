package web

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// firefoxPreferences let Firefox choose Marionette's port, and keep it from reaching any host by name.
const firefoxPreferences = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// firefox drives one window through Marionette, Firefox's own form of WebDriver. Each message is JSON, after its
// length and a colon.
type firefox struct {
	t       *testing.T
	url     string
	conn    net.Conn
	replies *bufio.Reader
}

func newFirefox(s *testSite) *firefox {
	t := s.t
	testenv.Need(t, "firefox-esr")
	profile := t.TempDir()
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	command := exec.Command("firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	command.Env = []string{"HOME=" + profile, "PATH=" + os.Getenv("PATH")}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	f := &firefox{t: t, url: s.listen()}
	check(t, command.Start())
	t.Cleanup(func() {
		check(t, syscall.Kill(-command.Process.Pid, syscall.SIGKILL))
		_ = command.Wait() // It reports the signal.
	})
	for deadline := time.Now().Add(patience); f.conn == nil; time.Sleep(50 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			f.conn = must(net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port))))
		} else if time.Now().After(deadline) {
			t.Fatal("Firefox did not start")
		}
	}
	t.Cleanup(func() { f.conn.Close() })
	f.replies = bufio.NewReader(f.conn)
	f.read() // the greeting
	f.must("WebDriver:NewSession", marionetteArgs{})
	return f
}

func (f *firefox) read() []byte {
	f.t.Helper()
	check(f.t, f.conn.SetDeadline(time.Now().Add(patience)))
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	check(f.t, err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	check(f.t, err)
	return message
}

// marionetteArgs has the parameters of all the commands that the tests use.
type marionetteArgs struct {
	URL     string `json:"url,omitempty"`
	Script  string `json:"script,omitempty"`
	Element string `json:"id,omitempty"`
	Text    string `json:"text,omitempty"`
}

// call returns the value of a command's result as JSON.
func (f *firefox) call(command string, args marionetteArgs) (json.RawMessage, error) {
	f.t.Helper()
	message := fmt.Sprintf("[0,1,%q,%s]", command, must(json.Marshal(args)))
	_, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	check(f.t, err)
	var reply [4]json.RawMessage // the type, the id, the error and the result
	check(f.t, json.Unmarshal(f.read(), &reply))
	if string(reply[2]) != "null" {
		return nil, fmt.Errorf("%s: %.300s", command, reply[2])
	}
	var result struct{ Value json.RawMessage }
	err = json.Unmarshal(reply[3], &result)
	return result.Value, err
}

func (f *firefox) must(command string, args marionetteArgs) json.RawMessage {
	f.t.Helper()
	value, err := f.call(command, args)
	check(f.t, err)
	return value
}

func (f *firefox) open(path string) {
	f.t.Helper()
	f.must("WebDriver:Navigate", marionetteArgs{URL: f.url + path})
}

// until waits for a JavaScript expression to be truthy, and returns its value.
func (f *firefox) until(expression string) json.RawMessage {
	f.t.Helper()
	script := `return document.readyState === "complete" && (` + expression + `) || false`
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		value, err := f.call("WebDriver:ExecuteScript", marionetteArgs{Script: script})
		if err == nil && string(value) != "false" {
			return value
		}
		if time.Now().After(deadline) {
			text := f.must("WebDriver:ExecuteScript", marionetteArgs{Script: "return location + document.body.innerText"})
			f.t.Fatalf("%s never held (%v) in %s", expression, err, text)
		}
	}
}

// sees waits for a visible element with the text, and returns its id.
func (f *firefox) sees(selector, text string) string {
	f.t.Helper()
	var element struct {
		ID string `json:"element-6066-11e4-a52e-4f735466cecf"` // WebDriver fixes this key.
	}
	check(f.t, json.Unmarshal(f.until(find(selector, text)), &element))
	return element.ID
}

// fill types into a field, or gives a file's path to a field for files.
func (f *firefox) fill(selector, text string) {
	f.t.Helper()
	f.must("WebDriver:ElementSendKeys", marionetteArgs{Element: f.sees(selector, ""), Text: text})
}

func (f *firefox) click(selector, text string) {
	f.t.Helper()
	f.must("WebDriver:ElementClick", marionetteArgs{Element: f.sees(selector, text)})
}

// press clicks a link or a button, and waits for the page that it leads to.
func (f *firefox) press(text string) {
	f.t.Helper()
	f.until("document.body.dataset.left = true")
	f.click("a, button", text)
	f.until("!document.body.dataset.left")
}
