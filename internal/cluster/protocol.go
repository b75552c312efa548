// Package cluster judges on many machines, over NATS JetStream.
//
// A [Cluster] is a [judge.Judger] that hands each job to a [Worker]:
//
//  1. Every two seconds a worker sends a heartbeat. The reply admits it, and names the
//     consumer that it shares with the workers that have the same languages.
//  2. The cluster puts the job's files in the object store, and a ticket in the work queue.
//  3. A worker pulls the ticket and claims it. The reply is the job, or says that the ticket is no longer valid.
//  4. It fetches by hash what it lacks, judges, posts the result, and acknowledges the ticket.
//
// JetStream delivers the ticket again unless the worker keeps renewing its lease. A ticket
// that is refused is used up, and the job gets another when it needs one. Only the
// latest claim can end a job, so a late answer changes nothing. The cluster stores nothing
// durably: after a restart, the caller must submit again the jobs that have no verdict.
package cluster

import (
	"errors"
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/cluster/status"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// protocol changes whenever a worker and a server of different versions could
// disagree on a message or on the meaning of a job.
const protocol = 3

const (
	jobStream        = "JUDGE_JOBS"
	jobPrefix        = "judge.jobs."
	fileBucket       = "judge_files"
	reportBucket     = "judge_reports"
	workerInbox      = "judge.inbox"
	heartbeatSubject = "judge.worker.beat"
	claimSubject     = "judge.worker.claim"
	eventSubject     = "judge.worker.event"
	resultSubject    = "judge.worker.result"
)

const (
	heartbeatPeriod = 2 * time.Second
	// lease is how long a silent worker keeps its jobs.
	lease = 8 * time.Second
	// maxLosses is how many workers may be lost while judging one job before the job fails.
	maxLosses = 3
	// maxInline keeps a message well below the 1 MiB that NATS allows by default.
	maxInline    = 128 << 10
	replyTimeout = 3 * time.Second
	retryPause   = 500 * time.Millisecond
)

type (
	workerID string
	ticketID string
	claimID  string
)

// heartbeat tells the server that a worker is alive. Its subject, its Protocol field and the reply's Refusal
// field must stay the same in every version, so that a worker of another version learns why it is refused.
type heartbeat struct {
	Protocol int      `json:"protocol"`
	ID       workerID `json:"id"`
	status.Worker
	Settings Settings `json:"settings"`
	Claims   []claim  `json:"claims"`
	Leaving  bool     `json:"leaving,omitempty"`
}

type heartbeatReply struct {
	Refusal string `json:"refusal,omitempty"`
	// Consumer is empty while the queue is not ready, or the worker is suspended.
	Consumer string `json:"consumer"`
	// Void lists the claims whose results nobody waits for.
	Void []claimID `json:"void,omitempty"`
}

// ticket is a message of the work queue.
type ticket struct {
	ID ticketID `json:"id"`
	// Issue counts the times that the ticket was put in a queue. Only the last is valid.
	Issue int `json:"issue"`
	// Losses counts the workers that were lost while judging the job, before this ticket was issued.
	Losses int `json:"losses"`
}

type claim struct {
	ID     claimID  `json:"id"`
	Worker workerID `json:"worker"`
	Ticket ticket   `json:"ticket"`
}

// claimReply is the reply to a claim.
type claimReply struct {
	// Order is nil if the ticket is no longer valid.
	Order *jobPayload `json:"order,omitempty"`
	// Yield asks the worker to wait a moment, so that the job's next ticket goes to another.
	Yield bool `json:"yield,omitempty"`
}

// jobPayload is a job in two parts, each of them JSON. A blob without its data is in the object store.
type jobPayload struct {
	// Problem is a [judge.Job] without what is in Entry, and so is the same for many.
	Problem judge.Blob `json:"problem"`
	Entry   judge.Blob `json:"entry"`
	Events  bool       `json:"events,omitempty"`
	// Inspect asks for what the program wrote, too.
	Inspect bool `json:"inspect,omitempty"`
}

// submissionPart is the part of a job that differs between submissions to one problem.
type submissionPart struct {
	Submission problems.Program `json:"submission"`
	// Names are the submission's entry point and then its files' names, as a string in JSON must be UTF-8.
	Names [][]byte                  `json:"names"`
	Known map[int]*judge.TestResult `json:"known,omitempty"`
}

func newSubmissionPart(submission problems.Program) submissionPart {
	e := submissionPart{
		Submission: submission,
		Names:      [][]byte{[]byte(submission.Entry)},
		Known:      map[int]*judge.TestResult{},
	}
	for _, file := range submission.Files {
		e.Names = append(e.Names, []byte(file.Name))
	}
	return e
}

// program returns the submission with its file names restored from Names.
func (e submissionPart) program() problems.Program {
	for i, name := range e.Names {
		if i == 0 {
			e.Submission.Entry = string(name)
		} else if i <= len(e.Submission.Files) {
			e.Submission.Files[i-1].Name = string(name)
		}
	}
	return e.Submission
}

type progress struct {
	Claim claim       `json:"claim"`
	Event judge.Event `json:"event"`
}

type result struct {
	Claim claim `json:"claim"`
	// Released gives the job back unjudged.
	Released bool `json:"released,omitempty"`
	// Report is the JSON of a [jobReport]. A large one is in the object store, as Object.
	Report  judge.Blob `json:"report"`
	Object  string     `json:"object,omitempty"`
	Failure *failure   `json:"failure,omitempty"`
}

// failure is a worker's error, in a form that can be sent as JSON.
type failure struct {
	Message     string `json:"message"`
	Invalid     bool   `json:"invalid,omitempty"`
	NoToolchain bool   `json:"no_toolchain,omitempty"`
	// Unreadable is the hash of a file that was missing from the object store, or damaged there.
	Unreadable string `json:"unreadable,omitempty"`
}

func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	f := &failure{
		Message:     fmt.Sprintf("%.20000s", err),
		Invalid:     errors.Is(err, judge.ErrInvalid),
		NoToolchain: errors.Is(err, judge.ErrNoToolchain),
	}
	if unreadable, is := errors.AsType[*fetchError](err); is {
		f.Unreadable = unreadable.hash
	}
	return f
}

func (f *failure) Error() string { return f.Message }

func (f *failure) Is(target error) bool {
	return f.Invalid && target == judge.ErrInvalid || f.NoToolchain && target == judge.ErrNoToolchain
}
