package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

// contestPatch is the body of a PATCH, by property. A map tells a null from a missing property.
type contestPatch map[string]json.RawMessage

// apiPatchContest sets the start time, or thaws the board.
func (s *Server) apiPatchContest(x *exchange) error {
	patch, err := readJSON[contestPatch](x)
	if err != nil {
		return err
	}
	if id, err := propertyIn[string](patch, "id"); err != nil || id == nil || *id != x.Config.ID {
		return refusal.Newf(refusal.Invalid, `the body must name this contest; give "id": %q`, x.Config.ID)
	}
	switch {
	case patch.has("id", "start_time"), patch.has("countdown_pause_time", "id", "start_time"):
		err = s.patchStart(x, patch)
	case patch.has("id", "scoreboard_thaw_time"):
		err = s.patchThaw(x, patch)
	default:
		err = refusal.New(refusal.Invalid, "beside the id, give either start_time or scoreboard_thaw_time, and no more")
	}
	if err != nil {
		return err
	}
	return site.WriteJSON(x.Exchange, http.StatusOK, contestObject(s.contest.View(x.Viewer)))
}

// has reports whether the patch has exactly these properties, which must be in alphabetical order.
func (p contestPatch) has(names ...string) bool {
	return slices.Equal(slices.Sorted(maps.Keys(p)), names)
}

// propertyIn returns nil for a property that is null or missing.
func propertyIn[T string | clics.Time | clics.RelTime](patch contestPatch, name string) (value *T, err error) {
	if data, given := patch[name]; given {
		if err := json.Unmarshal(data, &value); err != nil {
			return nil, refusal.Newf(refusal.Invalid, "%s: %v", name, err)
		}
	}
	return value, nil
}

// patchStart takes a paused countdown as a start that is not set. It does not keep the time that was left.
func (s *Server) patchStart(x *exchange, patch contestPatch) error {
	start, err := propertyIn[clics.Time](patch, "start_time")
	if err != nil {
		return err
	}
	switch left, err := propertyIn[clics.RelTime](patch, "countdown_pause_time"); {
	case err != nil:
		return err
	case start != nil && left != nil:
		return refusal.New(refusal.Invalid, "a paused countdown has no start time; set one of the two to null")
	}
	return s.contest.ScheduleStart(x.Viewer, (*time.Time)(start))
}

func (s *Server) patchThaw(x *exchange, patch contestPatch) error {
	at, err := propertyIn[clics.Time](patch, "scoreboard_thaw_time")
	if err != nil {
		return err
	}
	if at == nil {
		return refusal.New(refusal.Invalid, "scoreboard_thaw_time cannot be null; give a time")
	}
	return s.contest.ThawAt(x.Viewer, time.Time(*at))
}
