package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// contestObject counts extra time in the duration and in the freeze, as a client would otherwise drop the
// submissions in it.
func contestObject(v contest.View) clics.Contest {
	clock := v.Settings.Clock
	object := clics.Contest{
		ID: v.Config.ID, Name: v.Config.Name, FormalName: v.Config.FormalName, StartTime: clics.TimeOrNull(clock.Start),
		Duration: clics.RelTime(v.Length()), ThawTime: clics.TimeOrNull(v.Settings.Thawed), ScoreboardType: clics.Score,
	}
	if clock.Freeze > 0 {
		object.FreezeDuration = new(clics.RelTime(v.Length() - v.FreezeStart()))
	}
	if !v.Config.Scored {
		object.ScoreboardType = clics.PassFail
		object.PenaltyTime = new(clics.Minutes(v.Config.Penalty))
	} else if v.ScoreRule() == board.BestSubtasks {
		object.ScoreRule = board.BestSubtasks
	}
	return object
}

func typeObjects(contest.View) []clics.JudgementType { return contest.JudgementTypes }

// languageObjects include those that were submitted before the contest stopped offering them.
func (s *Server) languageObjects(v contest.View) (objects []clics.Language) {
	ids := languageIDs(s.contest)
	for _, submission := range v.Submissions {
		if !slices.Contains(ids, submission.Language) {
			ids = append(ids, submission.Language)
		}
	}
	for _, id := range ids {
		language := s.contest.Language(id)
		object := clics.Language{ID: id, Name: language.Name, Extensions: []string{}}
		for _, extension := range language.Extensions {
			object.Extensions = append(object.Extensions, strings.TrimPrefix(extension, "."))
		}
		objects = append(objects, object)
	}
	return objects
}

func problemObjects(v contest.View) (objects []clics.Problem) {
	for i, p := range v.ShownProblems() {
		object := clics.Problem{
			ID:            p.ID,
			Label:         p.Label,
			Name:          p.Name,
			Ordinal:       i,
			RGB:           p.Color.RGB,
			Color:         p.Color.Name,
			TimeLimit:     seconds(p.Job.Limits.Time),
			TestDataCount: len(p.Job.Tests),
		}
		if v.Config.Scored {
			object.MaxScore = &p.MaxScore
		}
		object.Attachments = attachmentFiles(v, p)
		if p.Source.StatementPDF != nil {
			object.Statement = []clics.File{{
				Href:     href(v, clics.Problems, p.ID) + "/statement",
				Filename: "statement.pdf",
				Mime:     string(site.PDFFile),
			}}
		}
		objects = append(objects, object)
	}
	return objects
}

func seconds(d time.Duration) float64 { return float64(d.Milliseconds()) / 1000 }

// href returns an object's path relative to the root of the API.
func href(v contest.View, kind clics.Kind, id string) string {
	return "contests/" + v.Config.ID + "/" + string(kind) + "/" + id
}

func groupObjects(v contest.View) []clics.Group { return v.Roster.Groups }

// organizationObjects leaves out an organization if the viewer may see none of the teams that it has.
func organizationObjects(v contest.View) []clics.Organization {
	shown := map[string]bool{}
	for _, team := range v.Teams {
		shown[team.Organization] = shown[team.Organization] || isShown(v, team)
	}
	return slices.DeleteFunc(slices.Clone(v.Roster.Organizations), func(o clics.Organization) bool {
		hasShownTeam, hasTeam := shown[o.ID]
		return hasTeam && !hasShownTeam
	})
}

// isShown reports whether the API lists a team. One that is on no board is known only to itself and the jury.
func isShown(v contest.View, team roster.Team) bool {
	return team.ID != "" && (!team.Hidden || v.Viewer.IsJury() || team.ID == v.Viewer.TeamID())
}

// isRanked reports whether a team has a rank on the main board. The API marks all others as hidden, which is its
// only way to keep a client from ranking them.
func isRanked(v contest.View, team roster.Team) bool {
	return team.Status == roster.Ranked && team.RankedIn(v.Config.MainGroup.Value)
}

func teamObjects(v contest.View) (objects []clics.Team) {
	for _, team := range v.Teams {
		if !isShown(v, team) {
			continue
		}
		objects = append(objects, clics.Team{
			ID:             team.ID,
			ICPCID:         team.ICPCID,
			Name:           team.Name,
			DisplayName:    team.DisplayName,
			Label:          cmp.Or(team.Label, team.ID),
			OrganizationID: clics.OrNull(team.Organization),
			GroupIDs:       append([]string{}, team.Groups...),
			Hidden:         !isRanked(v, team),
		})
	}
	return objects
}

// isListed reports whether the API lists a submission: it must count, and its team must be listed too.
func isListed(v contest.View, s *store.Submission) bool {
	return v.Counts(s) && isShown(v, v.Team(s.Team))
}

// listedVerdict is nil unless the API lists a judgement for the submission.
func listedVerdict(v contest.View, s *store.Submission) *store.Judgement {
	if !isListed(v, s) {
		return nil
	}
	return v.Verdict(s)
}

func submissionObjects(v contest.View) (objects []clics.Submission) {
	for _, s := range v.Submissions {
		if isListed(v, s) {
			objects = append(objects, submissionObject(v, s))
		}
	}
	return objects
}

func submissionObject(v contest.View, s *store.Submission) clics.Submission {
	id := strconv.Itoa(s.ID)
	object := clics.Submission{
		ID: id, LanguageID: s.Language, ProblemID: s.Problem, TeamID: s.Team,
		Time: clics.Time(s.At), ContestTime: contestTime(v, s.At), Files: []clics.File{},
	}
	if v.Owns(s) {
		object.Files = []clics.File{{
			Href:     href(v, clics.Submissions, id) + "/files",
			Filename: "files.zip",
			Mime:     string(site.ZipFile),
		}}
	}
	if v.Owns(s) && s.Language != "c" && s.Language != "cpp" {
		object.EntryPoint = clics.OrNull(s.Entry)
	}
	return object
}

func judgementObjects(v contest.View) (objects []clics.Judgement) {
	for _, s := range v.Submissions {
		if j := listedVerdict(v, s); j != nil {
			objects = append(objects, judgementObject(v, s, j))
		}
	}
	return objects
}

// judgementID is built from the submission's id, because a running number would reveal hidden judgements.
func judgementID(submission, attempt int) string { return fmt.Sprintf("%d-%d", submission, attempt) }

// judgementObject gives the running time only to the jury, as it reveals something of the hidden tests.
func judgementObject(v contest.View, s *store.Submission, j *store.Judgement) clics.Judgement {
	object := clics.Judgement{
		ID: judgementID(s.ID, j.Attempt), SubmissionID: strconv.Itoa(s.ID), JudgementTypeID: string(j.Verdict),
		StartTime:        clics.Time(j.Started),
		StartContestTime: contestTime(v, j.Started),
		EndTime:          clics.Time(j.Ended),
		EndContestTime:   contestTime(v, j.Ended),
	}
	if v.Config.Scored {
		object.Score = &j.Score
		object.SubtaskScores = v.SubtaskScores(v.Problem(s.Problem), j)
	}
	if v.Viewer.IsJury() {
		object.MaxRunTime = new(seconds(j.Slowest))
	}
	return object
}

func clarificationObjects(v contest.View) (objects []clics.Clarification) {
	for _, c := range v.ShownClarifications() {
		objects = append(objects, clarificationObject(v, c))
	}
	return objects
}

func clarificationObject(v contest.View, c store.Clarification) clics.Clarification {
	object := clics.Clarification{
		ID:          strconv.Itoa(c.ID),
		FromTeamID:  clics.OrNull(c.From),
		ToTeamID:    clics.OrNull(c.To),
		ProblemID:   clics.OrNull(c.Problem),
		Text:        c.MarkedText(),
		Time:        clics.Time(c.At),
		ContestTime: contestTime(v, c.At),
	}
	if c.ReplyTo != 0 {
		object.ReplyToID = new(strconv.Itoa(c.ReplyTo))
	}
	return object
}
