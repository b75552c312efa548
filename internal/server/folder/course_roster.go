package folder

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// NewStudents makes a login for each person on the roster at path who has none among the accounts, of which it reads
// no password. The usernames are the ids that "judge grade --roster" reads.
func NewStudents(path string, accounts []Login) (logins []Login, warnings []string, err error) {
	list, err := sheet.ReadList(path)
	if err != nil {
		return nil, nil, err
	}
	if len(list.People) > MaxAccounts {
		return nil, nil, tooManyStudentsError(path)
	}
	known := newEnrolment(accounts, list.People)
	lines := map[string]int{}
	for _, person := range list.People {
		line := list.Rows[person.Rows[0]].Line
		login := Login{Username: person.ID, Password: NewPassword(), Role: Team, Name: cmp.Or(person.Name, person.ID)}
		key := strings.ToLower(person.ID)
		if other, taken := lines[key]; taken {
			return nil, nil, fmt.Errorf("%s: line %d: the id %.40q differs from that on line %d only in letter case, "+
				"which a login ignores; change one", path, line, person.ID, other)
		}
		lines[key] = line
		isNew, warning, err := known.compare(person)
		if err = cmp.Or(err, checkRosterLogin(login, person)); err != nil {
			return nil, nil, fmt.Errorf("%s: line %d: %w", path, line, err)
		}
		if warning != "" {
			warnings = append(warnings, fmt.Sprintf("%s: line %d: %s", path, line, warning))
		}
		if isNew {
			logins = append(logins, login)
		}
	}
	if len(accounts)+len(logins) > MaxAccounts {
		return nil, nil, tooManyStudentsError(path)
	}
	return logins, warnings, nil
}

func tooManyStudentsError(path string) error {
	return fmt.Errorf("%s: a course has at most %d accounts, with the staff's; split the class", path, MaxAccounts)
}

func checkRosterLogin(login Login, person sheet.Person) error {
	if person.ID == person.Name && checkFreeUsername(person.ID) != nil {
		return fmt.Errorf(`%.40q has no id to log in with; give each student one, in a column "id" or "email"`,
			person.Name)
	}
	return CheckCourseLogin(login)
}

// enrolment is the accounts of a course, to compare with a roster.
type enrolment struct {
	// byUsername is by the username in lower case.
	byUsername map[string]Login
	// unlisted has the students whose usernames the roster lacks, by their folded names.
	unlisted map[string][]Login
}

func newEnrolment(accounts []Login, people []sheet.Person) enrolment {
	e := enrolment{map[string]Login{}, map[string][]Login{}}
	listed := map[string]bool{}
	for _, person := range people {
		listed[strings.ToLower(person.ID)] = true
	}
	for _, account := range accounts {
		key := strings.ToLower(account.Username)
		e.byUsername[key] = account
		if account.Role == Team && !listed[key] {
			e.unlisted[foldName(account.Name)] = append(e.unlisted[foldName(account.Name)], account)
		}
	}
	return e
}

// foldName is the same for "Lovelace, Ada" and "Ada Lovelace".
func foldName(name string) string {
	words := strings.Fields(name)
	for i, word := range words {
		words[i] = sheet.Fold(word)
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

// compare reports whether the person needs an account. A second account for one student would split their marks,
// so it also looks for them under another id.
func (e enrolment) compare(person sheet.Person) (isNew bool, warning string, err error) {
	if account, taken := e.byUsername[strings.ToLower(person.ID)]; taken {
		if account.Role != Team {
			return false, "", errors.New("the id " + person.ID + " is the username of the " + account.Role.InCourse() +
				"; remove the row, or change one of the two")
		}
		if person.Name != "" && foldName(person.Name) != foldName(account.Name) {
			warning = fmt.Sprintf("%s is %q here and %q in the course, and the account stays as it is; "+
				"if they are two people, give one another id", person.ID, person.Name, account.Name)
		}
		return false, warning, nil
	}
	for _, account := range e.unlisted[foldName(person.Name)] {
		// A spreadsheet drops the zeros in front of a number.
		isUsername := func(id string) bool {
			return strings.EqualFold(strings.TrimLeft(id, "0"), strings.TrimLeft(account.Username, "0"))
		}
		if isUsername(person.ID) || slices.ContainsFunc(person.OtherIDs, isUsername) {
			return false, fmt.Sprintf("%s (%s) is in the course already as %s, and gets no second account",
				person.ID, person.Name, account.Username), nil
		}
		warning = fmt.Sprintf("%s (%s) has the same name as %s, who is not on this roster; "+
			"if they are one person, remove %[1]s from %[4]s", person.ID, person.Name, account.Username, AccountsFile)
	}
	return true, warning, nil
}
