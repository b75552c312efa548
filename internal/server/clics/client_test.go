package clics

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAwaitOutlastsAFailingServerButNotARefusal(t *testing.T) {
	var polls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/api/contests":
			fmt.Fprint(w, `[{"id":"cup"}]`)
		case r.URL.RawQuery == "submission_id=ignored":
			fmt.Fprint(w, `[]`)
		case r.URL.RequestURI() != "/api/contests/cup/judgements?submission_id=1":
			http.NotFound(w, r)
		case polls.Add(1) == 1:
			http.Error(w, "restarting", http.StatusBadGateway)
		default:
			fmt.Fprint(w, `[{"judgement_type_id":"WA"},{"judgement_type_id":"AC"}]`)
		}
	}))
	defer server.Close()
	client, err := Connect(t.Context(), server.URL+"/api/", "team", "password")
	if err != nil {
		t.Fatal(err)
	}
	if judgement, err := client.Await(t.Context(), "1"); err != nil || judgement.JudgementTypeID != "AC" {
		t.Errorf("got %+v and %v, want the latest verdict", judgement, err)
	}
	if _, err := client.Await(t.Context(), "ignored"); err == nil || !strings.Contains(err.Error(), "out of the contest") {
		t.Errorf("an ignored submission gives %v", err)
	}
	if _, err := client.Await(t.Context(), "2"); err == nil || !strings.HasSuffix(err.Error(), "replied 404 Not Found; check the address") {
		t.Errorf("got %v", err)
	}
}
