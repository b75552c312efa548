package contest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
)

// delayed calls before ahead of each judging.
type delayed struct {
	Local
	before func()
}

func (d delayed) Judge(ctx context.Context, job judge.Job, onEvent func(judge.Event)) (judge.Report, error) {
	d.before()
	return d.Local.Judge(ctx, job, onEvent)
}

func TestAReloadReleasesTheOldTestsOnceTheirJudgingEnds(t *testing.T) {
	testenv.Need(t, "gcc")
	s := newStage(t, startedAgo(time.Hour))
	s.write("a/1.in", strings.Repeat("1\n", 10000))
	s.must(s.reopen())
	old := s.State().Problem("a").Job.Tests[0].Input
	started, resume := make(chan struct{}, 3), make(chan struct{})
	s.Judges = delayed{Local{Engine: s.engine}, func() {
		started <- struct{}{}
		<-resume
	}}
	s.run()
	id := s.submit("red", "a", time.Minute, "#include <stdio.h>\nint main(void) { putchar(getchar()); }\n")
	<-started
	s.write("a/1.in", strings.Repeat("2\n", 10000))
	s.must(s.Reload(t.Context(), admin, "a"))
	s.must(s.Reload(t.Context(), admin, "a"))
	close(resume)
	s.settle()
	s.wantHistory(id, "[AC]")
	s.await("the old test is released", func() bool { return errorOf(s.engine.Open(old)) != nil })
	s.must(errorOf(s.engine.Open(s.State().Problem("a").Job.Tests[0].Input)))
}
