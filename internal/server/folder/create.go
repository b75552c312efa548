package folder

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

// Plan describes a new contest for [Create].
type Plan struct {
	ID, Name string
	Clock    Clock
	Scored   bool
	// Catalogue may be empty.
	Catalogue string
	Problems  []string
	Teams     []Login
	// Address is printed on the slips, unless it is empty.
	Address string
}

// Numbered returns count teams, named team1, team2 and so on, with new passwords.
func Numbered(count int) []Login {
	teams := make([]Login, count)
	for i := range teams {
		// Tied teams are listed by name, and the padding keeps those in order.
		name := fmt.Sprintf("Team %0*d", len(strconv.Itoa(count)), i+1)
		teams[i] = Login{Username: "team" + strconv.Itoa(i+1), Password: NewPassword(), Role: Team, Name: name}
	}
	return teams
}

// FromRoster makes a login for each team of [sheet.ReadTeams], and passes on its warnings. In a class roster the
// people's ids are the usernames, if all can serve as such.
func FromRoster(path string) (logins []Login, warnings []string, err error) {
	teams, warnings, err := sheet.ReadTeams(path)
	if err != nil {
		return nil, nil, err
	}
	if len(teams) > MaxTeams {
		return nil, nil, fmt.Errorf("%s: it lists %d teams; split it, as a contest has at most %d", path, len(teams),
			MaxTeams)
	}
	logins = Numbered(len(teams))
	byID := true
	taken := map[string]bool{string(Admin): true, string(Judge): true}
	for _, team := range teams {
		key := strings.ToLower(team.PersonID)
		byID = byID && clics.IsID(key) && !taken[key]
		taken[key] = true
	}
	for i, team := range teams {
		logins[i].Name = team.Name
		logins[i].Group = team.Category
		logins[i].Organization = team.Affiliation
		if byID {
			logins[i].Username = team.PersonID
		}
		if err := cmp.Or(logins[i].Check(), roster.CheckNames(team.Category, team.Affiliation)); err != nil {
			return nil, nil, fmt.Errorf("%s: line %d: %w", path, team.Lines[0], err)
		}
	}
	return logins, warnings, nil
}

// GuestGroups returns the groups of the teams that are named guest or guests.
func GuestGroups(teams []Login) (groups []string) {
	for _, team := range teams {
		isGuest := strings.EqualFold(team.Group, "guest") || strings.EqualFold(team.Group, "guests")
		if isGuest && !slices.Contains(groups, team.Group) {
			groups = append(groups, team.Group)
		}
	}
	return groups
}

var notInID = regexp.MustCompile(`\W+`)

// IDFor makes a contest's id of its folder's name.
func IDFor(dir string) string { return idFrom(nameOfFolder(dir)) }

func nameOfFolder(dir string) string {
	path, _ := filepath.Abs(dir)
	return filepath.Base(path)
}

// dashed puts a dash for each run of characters that an id may not have.
func dashed(name string) string { return strings.Trim(notInID.ReplaceAllString(name, "-"), "-") }

func idFrom(name string) string {
	if id := dashed(name); clics.IsID(id) {
		return id
	}
	return "contest"
}

// withJury returns a new admin and a new judge, and then the teams.
func withJury(teams []Login) []Login {
	return append([]Login{
		{Username: "admin", Password: NewPassword(), Role: Admin, Name: "Admin"},
		{Username: "judge", Password: NewPassword(), Role: Judge, Name: "Judge"},
	}, teams...)
}

// checkUnused refuses a folder that has any entry of a contest or a course.
func checkUnused(dir string) error {
	if path := juryfolder.FirstFile(dir, ConfigFile, CourseFile, AccountsFile, SlipsFile, DataDir); path != "" {
		return fmt.Errorf("%s already exists; choose another folder, or remove it", path)
	}
	return nil
}

// Create writes a contest into dir, with an admin and a judge, and returns every login. It replaces no file.
func Create(dir string, plan Plan) ([]Login, error) {
	if err := checkUnused(dir); err != nil {
		return nil, err
	}
	logins := withJury(plan.Teams)
	config := plan.configText()
	accounts := accountsText(logins)
	_, configErr := parseConfig(ConfigFile, config)
	_, accountsErr := parseLogins(AccountsFile, accounts, Login.Check)
	if err := cmp.Or(configErr, accountsErr); err != nil {
		return nil, fmt.Errorf("the contest would not load: %w", err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	err := os.WriteFile(filepath.Join(dir, AccountsFile), accounts, 0o600)
	if err == nil {
		err = Slips{Contest: plan.Name, Address: plan.Address, Logins: logins}.Write(dir)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, ConfigFile), config, 0o644)
	}
	return logins, err
}

func (p Plan) configText() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "version: %d\nid: %s\nname: %s\n", version, scalar(p.ID), scalar(p.Name))
	if p.Address != "" {
		fmt.Fprintf(&b, "url: %s   # for the slips\n", scalar(p.Address))
	}
	if p.Clock.Start.IsZero() {
		b.WriteString("# start_time: 2027-03-06T10:00:00+01:00   # left out: an admin starts it\n")
	} else {
		fmt.Fprintf(&b, "start_time: %s\n", p.Clock.Start.Format(time.RFC3339))
	}
	fmt.Fprintf(&b, "duration: %s\nscoreboard_freeze_duration: %s\n", clics.RelTime(p.Clock.Duration),
		clics.RelTime(p.Clock.Freeze))
	if p.Scored {
		fmt.Fprintf(&b, "scoreboard_type: %s\n", clics.Score)
		fmt.Fprintf(&b, "score_rule: %s   # or %s: only a team's best submission to a problem counts\n",
			board.BestSubtasks, board.BestSubmission)
	} else {
		fmt.Fprintf(&b, "scoreboard_type: %s\npenalty_time: %d\n", clics.PassFail, clics.DefaultPenalty)
	}
	if guests := GuestGroups(p.Teams); len(guests) > 0 {
		fmt.Fprintf(&b, "unranked_groups: [%s]   # on the board, without a rank\n", strings.Join(guests, ", "))
	}
	if p.Catalogue != "" {
		fmt.Fprintf(&b, "catalogue: %s\n", scalar(p.Catalogue))
	}
	b.WriteString("# Each is an id from problems.yaml or the built-ins, or the path of a package.\nproblems:\n")
	for _, problem := range p.Problems {
		fmt.Fprintf(&b, "  - %s\n", scalar(problem))
	}
	return b.Bytes()
}

func accountsText(logins []Login) []byte {
	const heading = "# The type is team, judge, admin or staff. The server reads this file when it starts.\n"
	return []byte(heading + accountLines(logins))
}

func accountLines(logins []Login) string {
	b := new(strings.Builder)
	for _, l := range logins {
		fmt.Fprintf(b, "- {username: %s, password: %s, type: %s, name: %s", scalar(l.Username), scalar(l.Password),
			l.Role, scalar(l.Name))
		if l.Team != "" {
			fmt.Fprintf(b, ", team: %s", scalar(l.Team))
		}
		if l.Group != "" {
			fmt.Fprintf(b, ", group: %s", scalar(l.Group))
		}
		if l.Organization != "" {
			fmt.Fprintf(b, ", organization: %s", scalar(l.Organization))
		}
		b.WriteString("}\n")
	}
	return b.String()
}

var plainScalar = regexp.MustCompile(`^\w([\w ./-]*\w)?$`)

// scalar quotes text where YAML needs it. Go's escapes are all YAML's too.
func scalar(text string) string {
	if plainScalar.MatchString(text) && !strings.EqualFold(text, "null") {
		return text
	}
	return strconv.Quote(text)
}
