package web

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Like a browser, this client reads nothing until it has sent everything.
func TestAnOversizedUploadIsRefusedInWordsOverARealConnection(t *testing.T) {
	s := newSite(t, newEngine(t), &script{}, "max_submission_size: 64KiB\n")
	check(t, s.Start(s.account(admin)))
	server := httptest.NewServer(s.server)
	defer server.Close()
	for _, size := range []int{100 << 10, 1 << 20, 48 << 20} {
		source := file("a.c", strings.Repeat("x", size))
		for path, b := range map[string]body{"/submissions": uploadForm(source), api + "/submissions": {data: string(source.Data) + strings.Repeat(" ", 200<<10)}} {
			for _, chunked := range []bool{false, true} {
				request := s.request(alpha, "POST "+path, b)
				if chunked {
					request.ContentLength = -1
				}
				got, err := sendThenRead(server.Listener.Addr(), request)
				if err != nil || !strings.HasPrefix(got, "413 ") || !strings.Contains(got, "may have 64 KiB") {
					t.Errorf("%d bytes to %s, chunked %t: %v, %.200q", size, path, chunked, err, got)
				}
			}
		}
	}
}

func sendThenRead(address net.Addr, request *http.Request) (string, error) {
	conn, err := net.Dial("tcp", address.String())
	if err != nil {
		return "", err
	}
	defer conn.Close()
	if err := request.Write(conn); err != nil {
		return "", err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return fmt.Sprintf("%d %s", response.StatusCode, text), err
}
