package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

// peers returns, for each other sandbox whose binary the environment names, a
// function that runs the program in it once.
func peers(w workshop, program string) map[string]func() {
	once := map[string]func(){}
	if binary := os.Getenv("JUDGE_BENCH_ISOLATE"); binary != "" {
		once["isolate"] = startIsolate(w, binary, program)
	}
	if binary := os.Getenv("JUDGE_BENCH_GO_JUDGE"); binary != "" {
		once["go-judge"] = startGoJudge(w, binary, program)
	}
	return once
}

// startIsolate keeps one box for all runs and uses no cgroup, which favours it.
func startIsolate(w workshop, binary, program string) func() {
	const box = "--box-id=917"
	dir := strings.TrimSpace(w.run("", binary, box, "--init"))
	w.Cleanup(func() { w.run("", binary, box, "--cleanup") })
	w.run("", "cp", program, filepath.Join(dir, "box"))
	return func() {
		if output := w.run("1 2\n", binary, box, "--silent", "--time=2", "--wall-time=5", "--mem=262144", "--run", "--", "./sum"); output != "3\n" {
			w.Fatalf("isolate printed %q", output)
		}
	}
}

// startGoJudge serves on loopback, with the program stored in the server beforehand.
func startGoJudge(w workshop, binary, program string) func() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		w.Fatal(err)
	}
	url := "http://" + listener.Addr().String()
	listener.Close()
	server := exec.Command(binary, "-silent", "-release", "-no-fallback", "-parallelism=1",
		"-http-addr="+listener.Addr().String(), "-dir="+w.TempDir(), "-cgroup-prefix="+borrowCgroups(w))
	server.Dir = w.dir
	if err := server.Start(); err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGINT)
		_ = server.Wait()
	})
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if connection, err := net.Dial("tcp", listener.Addr().String()); err == nil {
			connection.Close()
			break
		}
	}
	data, err := os.ReadFile(program)
	if err != nil {
		w.Fatal(err)
	}
	var id string
	upload := "--edge-of-part\r\nContent-Disposition: form-data; name=\"file\"; filename=\"sum\"\r\n\r\n" + string(data) + "\r\n--edge-of-part--\r\n"
	if err := json.Unmarshal(post(w, url+"/file", "multipart/form-data; boundary=edge-of-part", upload), &id); err != nil {
		w.Fatal(err)
	}
	request := fmt.Sprintf(`{"cmd": [{"args": ["sum"], "cpuLimit": 2000000000, "memoryLimit": 268435456, "procLimit": 128,
		"files": [{"content": "1 2\n"}, {"name": "stdout", "max": 4096}, {"name": "stderr", "max": 4096}],
		"copyIn": {"sum": {"fileId": %q}}}]}`, id)
	return func() {
		if reply := post(w, url+"/run", "application/json", request); !bytes.Contains(reply, []byte(`"stdout":"3\n"`)) {
			w.Fatalf("go-judge replied %s", reply)
		}
	}
}

func post(w workshop, url, kind, body string) []byte {
	response, err := http.Post(url, kind, strings.NewReader(body))
	if err != nil {
		w.Fatal(err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil {
		w.Fatal(err)
	}
	return reply
}

// borrowCgroups returns a prefix that keeps the peer's version 1 cgroups beneath
// this process's own, and removes them afterwards. On version 2 the peer asks
// systemd for a scope of that name.
func borrowCgroups(w workshop) string {
	name := fmt.Sprintf("judge-bench-%d", os.Getpid())
	membership, _ := os.ReadFile("/proc/self/cgroup")
	own := regexp.MustCompile(`(?m)^\d+:memory:/(.*)$`).FindSubmatch(membership)
	if own == nil {
		return name
	}
	prefix := filepath.Join(string(own[1]), name)
	hierarchies, _ := filepath.Glob("/sys/fs/cgroup/*")
	var absent []string // in each hierarchy, the highest folder that the peer may create
	for _, path := range hierarchies {
		for part := range strings.SplitSeq(prefix, "/") {
			path = filepath.Join(path, part)
			if _, err := os.Stat(path); err != nil {
				absent = append(absent, path)
				break
			}
		}
	}
	w.Cleanup(func() {
		var dirs []string
		for _, top := range absent {
			_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && entry.IsDir() {
					dirs = append(dirs, path)
				}
				return nil
			})
		}
		for _, dir := range slices.Backward(dirs) {
			if err := os.Remove(dir); err != nil {
				w.Error(err)
			}
		}
	})
	return prefix
}
