package web

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/feedback"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/judge"
)

func apiInformation(x *exchange) error {
	type provider struct {
		Name string `json:"name"`
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, struct {
		Version  string   `json:"version"`
		URL      string   `json:"version_url"`
		Provider provider `json:"provider"`
	}{clics.Version, "https://ccs-specs.icpc.io/" + clics.Version + "/contest_api", provider{"judge"}})
}

func apiContests(x *exchange) error {
	return site.WriteJSON(x.Exchange, http.StatusOK, []clics.Contest{contestObject(x.View)})
}

func apiContest(x *exchange) error {
	return site.WriteJSON(x.Exchange, http.StatusOK, contestObject(x.View))
}

func apiState(x *exchange) error { return site.WriteJSON(x.Exchange, http.StatusOK, x.Milestones()) }

func apiAccount(x *exchange) error {
	v := x.Viewer
	if v.Username == "" {
		return refusal.New(refusal.NotFound, "the request has no username and password")
	}
	role := v.Role
	if !v.IsTeam() && !v.IsJury() && role != "analyst" { // The specification has only one other type.
		role = "staff"
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, clics.Account{
		ID: cmp.Or(v.ID, v.Username), Username: v.Username, Name: v.Name, Type: string(role),
		TeamID: clics.OrNull(v.TeamID()),
	})
}

func (s *Server) apiReport(x *exchange) error {
	report, err := s.contest.Report(x.R.Context(), x.View, x.PathID(), 0)
	if err != nil {
		return err
	}
	reply := struct {
		feedback.Report
		Subtasks []judge.GroupResult `json:"subtasks,omitempty"`
	}{Report: report}
	if p := x.Problem(x.Submission(x.PathID()).Problem); p != nil {
		reply.Subtasks = p.Subtasks(report.Score, report.Groups)
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, reply)
}

type endpoint struct {
	Type       clics.Kind `json:"type"`
	Properties []string   `json:"properties"`
}

func endpointOf[T any](kind clics.Kind, without ...string) endpoint {
	e := endpoint{Type: kind}
	for field := range reflect.TypeFor[T]().Fields() {
		if name := propertyOf(field); !slices.Contains(without, name) {
			e.Properties = append(e.Properties, name)
		}
	}
	return e
}

func propertyOf(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func apiAccess(x *exchange) error {
	capabilities := []string{}
	absent := []string{"score", "max_score", "score_rule", "subtask_scores"}
	if x.Config.Scored {
		absent = []string{"penalty_time"}
	}
	if !x.Viewer.IsJury() {
		absent = append(absent, "max_run_time")
	}
	if x.Viewer.IsTeam() {
		capabilities = []string{"team_submit", "team_clar"}
	}
	if x.Viewer.IsAdmin() {
		capabilities = []string{"contest_start", "contest_thaw"}
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, struct {
		Capabilities []string   `json:"capabilities"`
		Endpoints    []endpoint `json:"endpoints"`
	}{capabilities, []endpoint{
		endpointOf[clics.Contest](clics.ContestKind, absent...), endpointOf[clics.State](clics.StateKind),
		endpointOf[clics.JudgementType](clics.JudgementTypes), endpointOf[clics.Language](clics.Languages),
		endpointOf[clics.Problem](clics.Problems, absent...), endpointOf[clics.Team](clics.Teams),
		endpointOf[clics.Group](clics.Groups), endpointOf[clics.Organization](clics.Organizations),
		endpointOf[clics.Submission](clics.Submissions), endpointOf[clics.Judgement](clics.Judgements, absent...),
		endpointOf[clics.Run](clics.Runs), endpointOf[clics.Clarification](clics.Clarifications),
		endpointOf[clics.Award](clics.Awards),
	}})
}

func (s *Server) collections() []route {
	return slices.Concat(
		collection(clics.JudgementTypes, typeObjects), collection(clics.Languages, s.languageObjects),
		collection(clics.Problems, problemObjects), collection(clics.Teams, teamObjects),
		collection(clics.Groups, groupObjects), collection(clics.Organizations, organizationObjects),
		collection(clics.Submissions, submissionObjects), collection(clics.Judgements, judgementObjects),
		collection(clics.Clarifications, clarificationObjects), collection(clics.Awards, s.currentAwards),
	)
}

// collection serves a list, and each of its objects by id.
func collection[T any](kind clics.Kind, list func(contest.View) []T) []route {
	pattern := "GET " + apiRoot + "/" + string(kind)
	all := func(x *exchange) error {
		objects := list(narrowToSubmission(x.View, kind, x.R.URL.Query().Get("submission_id")))
		return site.WriteJSON(x.Exchange, http.StatusOK, filterByQuery(x, objects))
	}
	one := func(x *exchange) error { return writeOne(x, kind, list(x.View)) }
	return []route{{pattern, everyone, all}, {pattern + "/{id}", everyone, one}}
}

// filterByQuery returns a copy of the objects that match the query's ids. It is never nil.
func filterByQuery[T any](x *exchange, objects []T) []T {
	objects = append([]T{}, objects...)
	for name, values := range x.R.URL.Query() {
		if strings.HasSuffix(name, "_id") {
			objects = filterByProperty(objects, name, values[0])
		}
	}
	return objects
}

// writeOne replies with the object whose id is in the path.
func writeOne[T any](x *exchange, kind clics.Kind, objects []T) error {
	if found := filterByProperty(slices.Clone(objects), "id", x.R.PathValue("id")); len(found) > 0 {
		return site.WriteJSON(x.Exchange, http.StatusOK, found[0])
	}
	return refusal.New(refusal.NotFound,
		"there is no "+strconv.Quote(x.R.PathValue("id"))+" among the "+string(kind)+" that you can see")
}

// narrowToSubmission limits the view to one submission when a client asks for its judgements, so that polling
// for a verdict does not list them all.
func narrowToSubmission(v contest.View, kind clics.Kind, submission string) contest.View {
	if id := site.ParsePositive(submission); kind == clics.Judgements && v.Submission(id) != nil {
		state := *v.State
		state.Submissions = state.Submissions[id-1 : id]
		v.State = &state
	}
	return v
}

// filterByProperty keeps the objects with that value of a property, where "" stands for null. It ignores an
// unknown property.
func filterByProperty[T any](objects []T, property, value string) []T {
	for field := range reflect.TypeFor[T]().Fields() {
		if propertyOf(field) != property {
			continue
		}
		return slices.DeleteFunc(objects, func(object T) bool {
			actual := reflect.Indirect(reflect.ValueOf(object).FieldByIndex(field.Index))
			return actual.IsValid() && actual.String() != value || !actual.IsValid() && value != ""
		})
	}
	return objects
}
