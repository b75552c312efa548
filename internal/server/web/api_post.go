package web

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func readJSON[T clics.NewSubmission | clics.NewClarification | contestPatch](x *exchange) (value T, err error) {
	body, err := io.ReadAll(x.R.Body)
	if err == nil {
		if err := json.Unmarshal(body, &value); err != nil {
			return value, refusal.New(refusal.Invalid,
				"the body must be one JSON object, in which any file is a zip in base64: "+err.Error())
		}
	}
	return value, site.BodyRefusal(err)
}

func checkSender(x *exchange, reserved clics.Reserved, team string) error {
	switch {
	case reserved != clics.Reserved{}:
		return refusal.New(refusal.Invalid, "the server sets id, time and contest_time; leave them out")
	case team != "" && team != x.Viewer.TeamID():
		return refusal.New(refusal.Forbidden, "you cannot send for another team; leave the team's id out")
	}
	return nil
}

func (s *Server) apiSubmit(x *exchange) error {
	posted, err := readJSON[clics.NewSubmission](x)
	if err != nil {
		return s.uploadRefusal(err)
	}
	upload := contest.Upload{
		At:       contest.Now(),
		Problem:  posted.ProblemID,
		Language: posted.LanguageID,
		Entry:    posted.EntryPoint,
		Practice: posted.Practice,
	}
	if err := checkSender(x, posted.Reserved, posted.TeamID); err != nil {
		return err
	}
	if len(posted.Files) != 1 || posted.Files[0].Mime != "" && posted.Files[0].Mime != string(site.ZipFile) {
		return refusal.New(refusal.Invalid, `files must hold one zip, as [{"data": "<base64>"}]`)
	}
	if !bytes.HasPrefix(posted.Files[0].Data, []byte("PK")) {
		return refusal.New(refusal.Invalid, "the file is not a zip; pack the source in one before you encode it")
	}
	if upload.Files, err = s.contest.Unzip(posted.Files[0].Data); err != nil {
		return err
	}
	submission, err := s.contest.Submit(x.Viewer, upload)
	if err != nil {
		return err
	}
	object := submissionObject(s.contest.View(x.Viewer), submission)
	x.W.Header().Set("Location", "/api/"+href(x.View, clics.Submissions, object.ID))
	return site.WriteJSON(x.Exchange, http.StatusCreated, object)
}

func (s *Server) apiClarify(x *exchange) error {
	posted, err := readJSON[clics.NewClarification](x)
	if err == nil {
		err = checkSender(x, posted.Reserved, posted.FromTeamID)
	}
	if err != nil {
		return err
	}
	sent, err := s.contest.Clarify(x.Viewer, store.Clarification{
		To:      posted.ToTeamID,
		ReplyTo: site.ParsePositive(posted.ReplyToID),
		Problem: posted.ProblemID,
		Text:    posted.Text,
	})
	if err != nil {
		return err
	}
	object := clarificationObject(x.View, sent)
	x.W.Header().Set("Location", "/api/"+href(x.View, clics.Clarifications, object.ID))
	return site.WriteJSON(x.Exchange, http.StatusCreated, object)
}
