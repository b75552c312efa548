package clics

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

//go:embed testdata/feed.ndjson
var sampleFeed string

const sampleStandings = "Müller 1/30, Blue 1/60"

const (
	mainGroup = `{"type":"contest","data":{"duration":"2:00:00","penalty_time":"0:10:00","main_scoreboard_group_id":"main"}}` + "\n"
	outage    = `{"type":"state","data":{"removed_intervals":[{"start":"2020-01-01T09:12:00Z","end":"2020-01-01T09:17:00Z"}]}}` + "\n"
)

// standingsOf gives each row as the name with solved/minutes or the score, or else the error.
func standingsOf(text string) string {
	feed, err := ReadFeed("feed", strings.NewReader(text))
	if err != nil {
		return err.Error()
	}
	var rows []string
	b, _ := feed.Standings(false)
	for _, row := range b.Rows {
		result := fmt.Sprintf("%d/%d", row.Solved, row.Minutes)
		if b.Scored {
			result = fmt.Sprint(row.Score)
		}
		rows = append(rows, row.Team.Name+" "+result)
	}
	return strings.Join(rows, ", ")
}

func TestLaterEventsChangeTheStandings(t *testing.T) {
	const judged = `{"type":"judgements","id":"9","data":{"id":"9","submission_id":"1",`
	for _, c := range []struct{ name, events, want string }{
		{"none", "", sampleStandings},
		{"a rejudge", judged + `"judgement_type_id":"AC"}}`, "Müller 1/10, Blue 1/60"},
		{"a rejudge that is still running", judged + `"judgement_type_id":null}}`, sampleStandings},
		{"a rejudge that is not current", judged + `"judgement_type_id":"AC","current":false}}`, sampleStandings},
		{"a rejudge that is not valid", judged + `"judgement_type_id":"AC","valid":false}}`, sampleStandings},
		{"a judge error, whatever its type says", judged + `"judgement_type_id":"JE"}}`, "Müller 1/20, Blue 1/60"},
		{"a deleted submission", `{"type":"submissions","id":"2","data":null}`, "Blue 1/60, Müller 0/0"},
		{"a replaced collection", `{"type":"teams","id":null,"data":[{"id":"blue"}]}`, "blue 1/60"},
		{"an update of 2020-03", `{"type":"teams","id":"77","op":"update","data":{"id":"red","name":"Red"}}`, "Red 1/30, Blue 1/60"},
		{"a deletion of 2020-03", `{"type":"teams","id":"77","op":"delete","data":{"id":"red"}}`, "Blue 1/60"},
		{"a shorter contest with the usual penalty", `{"type":"contest","data":{"duration":"1:00:00"}}`, "Müller 1/40, Blue 0/0"},
		{"a penalty as a time", `{"type":"contest","data":{"duration":"2:00:00","penalty_time":"0:05:00"}}`, "Müller 1/25, Blue 1/60"},
		{"a penalty with a point", `{"type":"contest","data":{"duration":"2:00:00","penalty_time":5.0}}`, "Müller 1/25, Blue 1/60"},
		{"a property that is not needed", `{"type":"problems","id":"easy","data":{"id":"easy","time_limit":"N/A"}}`, sampleStandings},
		{"a simplified verdict", judged + `"judgement_type_id":null,"simplified_judgement_type_id":"AC"}}`, "Müller 1/10, Blue 1/60"},
		{"a main group", mainGroup + `{"type":"groups","data":[{"id":"main"}]}` + "\n" + `{"type":"teams","id":"blue","data":{"id":"blue","group_ids":["main"]}}`, "blue 1/60"},
		{"a submission without a team", `{"type":"submissions","id":"2","data":{"id":"2","team_id":null,"account_id":"jury","problem_id":"easy","contest_time":"0:20:00"}}`, "Blue 1/60, Müller 0/0"},
		{"a removed interval", outage + `{"type":"submissions","id":"2","data":{"id":"2","team_id":"red","problem_id":"easy","time":"2020-01-01T09:20:00Z","contest_time":"0:15:00"}}`, "Müller 1/25, Blue 1/60"},
		{"subtasks", `{"type":"contest","data":{"duration":"2:00:00","scoreboard_type":"score","score_rule":"best-subtasks"}}` + "\n" +
			`{"type":"judgements","data":[{"id":"1","submission_id":"1","judgement_type_id":"WA","score":3,"subtask_scores":[3,0]},` +
			`{"id":"2","submission_id":"2","judgement_type_id":"WA","score":5,"subtask_scores":[1,4]}]}`, "Müller 7, Blue 0"},
		{"points", `{"type":"contest","data":{"duration":"2:00:00","scoreboard_type":"score"}}` + "\n" + judged + `"judgement_type_id":"WA","score":12.5}}`, "Müller 12.5, Blue 0"},
	} {
		if got := standingsOf(sampleFeed + c.events); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAFeedIsReadHoweverItWasSaved(t *testing.T) {
	windows := strings.ReplaceAll(sampleFeed, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{"BOM": "\ufeff" + sampleFeed, "CRLF": windows, "UTF-16": wide} {
		if got := standingsOf(text); got != sampleStandings {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestABadFeedGetsPlaceCauseAndRemedy(t *testing.T) {
	const start, oneALine = `{"type":"contest","data":{"duration":"1:00:00"}}` + "\n", "; an event feed has one whole JSON event on each line"
	for text, want := range map[string]string{
		"":                        "feed: no contest event gives a duration; save the feed from its beginning",
		start + `{"type":"teams"`: "feed:2: unexpected end of JSON input" + oneALine,
		`[{"type":"teams"}]`:      "feed:1: a JSON array stands where an object should" + oneALine,
		`{"rows":[]}`:             "feed:1: the event has no type; name an event feed, not another reply of the API",
		start + `{"type":"teams","data":{"id":7}}`:                                 `feed:2: "id" cannot be a JSON number; correct that value`,
		`{"type":"contest","data":{"duration":"5h"}}`:                              `feed:1: "5h" is not a length of time; write it as 1:30:00`,
		`{"type":"contest","data":{"penalty_time":1.5}}`:                           "feed:1: 1.5 is not a whole number of minutes",
		start + `{"type":"submissions","data":{"id":"1"}}`:                         `feed: submission "1" has no contest_time`,
		start + `{"type":"judgements","data":{"id":"1","judgement_type_id":"AC"}}`: `feed: judgement "1" has the type "AC", which no judgement-types event defines; save the feed unfiltered`,
	} {
		if got := standingsOf(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRulesThatCannotBeFollowedAreRefused(t *testing.T) {
	for events, want := range map[string]string{
		mainGroup: `the main_scoreboard_group_id is "main", which no groups event defines`,
		`{"type":"contest","data":{"duration":"2:00:00","penalty_time":"0:00:30"}}`:                                         "only whole minutes",
		`{"type":"contest","data":{"duration":"2:00:00","scoreboard_type":"golf"}}`:                                         `scoreboard_type "golf" is unknown`,
		`{"type":"contest","data":{"duration":"2:00:00","score_rule":"last"}}`:                                              `score_rule "last" is unknown`,
		outage + `{"type":"submissions","id":"2","data":{"id":"2","time":"2020-01-01T09:20:00Z","contest_time":"0:20:00"}}`: "the removed_intervals put it at 0:15:00",
	} {
		if got := standingsOf(sampleFeed + events); !strings.HasPrefix(got, "feed: ") || !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", events, got, want)
		}
	}
}

func TestEqualTimesGoByIDHoweverTheyArrive(t *testing.T) {
	const late = `{"type":"submissions","data":[{"id":"2","team_id":"red","problem_id":"easy","contest_time":"0:20:00"},` +
		`{"id":"1","team_id":"red","problem_id":"easy","contest_time":"0:20:00"}]}`
	if got := standingsOf(sampleFeed + late); got != "Müller 1/30, Blue 0/0" {
		t.Errorf("got %q, and want the penalty of submission 1", got)
	}
}

func TestAFrozenScoreboardAsTheAPIWritesIt(t *testing.T) {
	feed, err := ReadFeed("feed", strings.NewReader(sampleFeed))
	if err != nil {
		t.Fatal(err)
	}
	b, moment := feed.Standings(true)
	const want = `{"time":"2020-01-01T10:00:00.000Z","contest_time":"1:00:00.000",` +
		`"state":{"started":null,"frozen":null,"ended":null,"thawed":null,"finalized":null,"end_of_updates":null},"rows":[` +
		`{"rank":1,"team_id":"red","score":{"num_solved":1,"total_time":30,"time":20},"problems":[` +
		`{"problem_id":"easy","num_judged":2,"num_pending":0,"solved":true,"time":20},{"problem_id":"hard","num_judged":0,"num_pending":0,"solved":false}]},` +
		`{"rank":2,"team_id":"blue","score":{"num_solved":0,"total_time":0},"problems":[` +
		`{"problem_id":"easy","num_judged":0,"num_pending":0,"solved":false},{"problem_id":"hard","num_judged":0,"num_pending":1,"solved":false}]}]}`
	if got, err := json.Marshal(Scoreboard{moment, RowsOf(b)}); string(got) != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
	}
}

func FuzzReadFeed(f *testing.F) {
	f.Add(sampleFeed)
	f.Add(sampleFeed + outage + mainGroup)
	f.Add(sampleFeed + `{"type":"teams","id":"77","op":"delete","data":{"id":"red"}}`)
	f.Add(sampleFeed + `{"type":"contest","data":{"duration":"2:00:00","scoreboard_type":"score"}}` + "\n" +
		`{"type":"judgements","data":{"id":"9","submission_id":"1","judgement_type_id":"AC","score":1e308}}`)
	f.Fuzz(func(t *testing.T, text string) {
		feed, err := ReadFeed("feed", strings.NewReader(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "feed:") {
				t.Errorf("the error names no place: %v", err)
			}
			return
		}
		b, moment := feed.Standings(false)
		for i, row := range b.Rows {
			if row.Rank != i+1 && (i == 0 || row.Rank != b.Rows[i-1].Rank) {
				t.Errorf("row %d has the rank %d", i+1, row.Rank)
			}
		}
		if err := json.NewEncoder(io.Discard).Encode(Scoreboard{moment, RowsOf(b)}); err != nil {
			t.Error(err)
		}
	})
}
