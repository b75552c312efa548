package cluster

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/compat"
	"github.com/onlinejudge/onlinejudge/judge"
)

// Even a new optional field counts: an older worker would ignore it, and judge by other rules.
func TestReleasedMessagesChangeOnlyWithTheProtocol(t *testing.T) {
	var lines []string
	for name, message := range map[string]reflect.Type{
		"admission": reflect.TypeFor[heartbeatReply](),
		"beat":      reflect.TypeFor[heartbeat](),
		"claim":     reflect.TypeFor[claim](),
		"entry":     reflect.TypeFor[submissionPart](),
		"grant":     reflect.TypeFor[claimReply](),
		"job":       reflect.TypeFor[judge.Job](),
		"progress":  reflect.TypeFor[progress](),
		"report":    reflect.TypeFor[jobReport](),
		"result":    reflect.TypeFor[result](),
		"ticket":    reflect.TypeFor[ticket](),
	} {
		lines = append(lines, compat.JSONFields(name, message)...)
	}
	record := fmt.Sprintf("testdata/release/protocol%d.txt", protocol)
	compat.CheckSame(t, record, lines, `raise the constant protocol, delete this record and run "make records"`)
}
