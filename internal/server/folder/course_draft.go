package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/internal/text/yamllist"
)

// NewSlipsFile has the slips of the students who were added to a course last.
const NewSlipsFile = "passwords.new.html"

// CoursePlan describes a new course for [NewCourseDraft].
type CoursePlan struct {
	// Name, Address and Catalogue may be empty.
	Name, Address, Catalogue string
	Zone                     *time.Location
	Assistants               int
}

// CourseDraft is the files of a course while they are edited. Nothing is written before [CourseDraft.Save].
type CourseDraft struct {
	// Course and Logins are what the edited files say. Logins is empty if accounts.yaml was deleted.
	Course Course
	Logins []Login
	// NewLogins and NewAssignments are those that Save adds.
	NewLogins      []Login
	NewAssignments []CourseAssignment

	courseText, accountsText string
	// lock is nil for a new course.
	lock *os.File
}

// NewCourseDraft starts a course with a teacher and the assistants. It refuses a folder that is in use.
func NewCourseDraft(dir string, plan CoursePlan) (*CourseDraft, error) {
	if IsCourse(dir) {
		return nil, fmt.Errorf(`%s already exists; use "judge course add" to add to the course`,
			filepath.Join(dir, CourseFile))
	}
	if err := checkUnused(dir); err != nil {
		return nil, err
	}
	if path := juryfolder.ContestFile(dir); path != "" {
		return nil, fmt.Errorf("%s makes the folder a contest; choose another for the course", path)
	}
	const heading = "# The type is team for a student, judge for an assistant, and admin for a teacher.\n" +
		"# A running server takes up changes to this file.\n"
	d := &CourseDraft{NewLogins: newStaff(plan.Assistants)}
	return d, cmp.Or(d.setCourse(dir, plan.text(dir)), d.setAccounts(dir, heading+accountLines(d.NewLogins)))
}

func (p CoursePlan) text(dir string) string {
	id := cmp.Or(idOfName(nameOfFolder(dir)), "course")
	text := fmt.Sprintf("version: %d\nid: %s\nname: %s\n", courseVersion, scalar(id), scalar(cmp.Or(p.Name, id)))
	text += "time_zone: " + scalar(p.Zone.String()) + "   # of the times in the assignment files\n"
	if p.Address != "" {
		text += "url: " + scalar(p.Address) + "   # for the slips\n"
	}
	if p.Catalogue != "" {
		text += "catalogue: " + scalar(p.Catalogue) + "\n"
	}
	text += "# Hand-ins and marks are stored under an assignment's id, so keep that once it is open.\n"
	return text + "assignments:\n"
}

// newStaff returns the teacher, and then assistant, assistant2 and so on.
func newStaff(assistants int) []Login {
	staff := []Login{{Username: "teacher", Password: NewPassword(), Role: Admin, Name: "Teacher"}}
	for n := 1; n <= assistants; n++ {
		login := Login{Username: "assistant", Password: NewPassword(), Role: Judge, Name: "Assistant"}
		if n > 1 {
			login.Username += strconv.Itoa(n)
			login.Name += " " + strconv.Itoa(n)
		}
		staff = append(staff, login)
	}
	return staff
}

// OpenCourseDraft reads the course in dir. Other drafts of it wait until the caller calls [CourseDraft.Close].
func OpenCourseDraft(dir string) (_ *CourseDraft, err error) {
	d := &CourseDraft{}
	if d.lock, err = atomicfile.LockForEditing(dir); err != nil {
		return nil, err
	}
	if err := d.read(dir); err != nil {
		d.Close()
		return nil, err
	}
	return d, nil
}

// read turns the files into UTF-8, in which any name can be added.
func (d *CourseDraft) read(dir string) error {
	data, err := readCourseText(dir)
	if err != nil {
		return err
	}
	if err := d.setCourse(dir, string(textenc.DecodeFile(filepath.Join(dir, CourseFile), data))); err != nil {
		return err
	}
	path := filepath.Join(dir, AccountsFile)
	data, err = juryfolder.ReadBytes(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return d.setAccounts(dir, string(textenc.DecodeFile(path, data)))
}

// Close lets other drafts of the course go on.
func (d *CourseDraft) Close() {
	if d.lock != nil {
		d.lock.Close()
	}
}

func (d *CourseDraft) setCourse(dir, text string) (err error) {
	d.courseText = text
	d.Course, err = parseCourse(dir, []byte(text))
	return err
}

func (d *CourseDraft) setAccounts(dir, text string) error {
	logins, err := parseLogins(filepath.Join(dir, AccountsFile), []byte(text), CheckCourseLogin)
	d.accountsText = text
	d.Logins = logins.List
	return err
}

func cannotAddError(path string) error {
	return fmt.Errorf(`%s: cannot add to the list as it is written; write its entries as lines that start with "- "`,
		path)
}

// AddLogins adds accounts. After an error, the draft must not be saved.
func (d *CourseDraft) AddLogins(logins []Login) error {
	dir := d.Course.Dir
	path := filepath.Join(dir, AccountsFile)
	if len(d.Logins) == 0 {
		// With a file of the new students alone, the server would remove everyone else.
		return fmt.Errorf("%s does not exist; restore it, or add the students on the page Students", path)
	}
	want := slices.Concat(d.Logins, logins)
	text, ok := yamllist.AppendToRoot(d.accountsText, accountLines(logins))
	if !ok {
		return cannotAddError(path)
	}
	if err := d.setAccounts(dir, text); err != nil {
		return fmt.Errorf("the accounts would not load: %w", err)
	}
	if !slices.Equal(d.Logins, want) {
		return cannotAddError(path)
	}
	d.NewLogins = append(d.NewLogins, logins...)
	return nil
}

// AddAssignment lists an assignment. The paths are as course.yaml should have them, and catalogue may be empty.
// After an error, the draft must not be saved.
func (d *CourseDraft) AddAssignment(id, file, catalogue string) error {
	entry := "- {id: " + scalar(id) + ", file: " + scalar(file)
	if catalogue != "" {
		entry += ", catalogue: " + scalar(catalogue)
	}
	dir := d.Course.Dir
	count := len(d.Course.Assignments)
	text, ok := yamllist.Append(d.courseText, "assignments", entry+"}\n")
	if !ok {
		return cannotAddError(filepath.Join(dir, CourseFile))
	}
	if err := d.setCourse(dir, text); err != nil {
		return fmt.Errorf("the course would not load: %w", err)
	}
	if all := d.Course.Assignments; len(all) != count+1 || all[count].ID != id {
		return cannotAddError(filepath.Join(dir, CourseFile))
	}
	d.NewAssignments = append(d.NewAssignments, d.Course.Assignments[count])
	return nil
}

// NewAssignmentID returns a free id for the assignment at path, which is one of the files that are being added. The
// id is made of the file's name, or of its folder's if the name does not tell it from the others.
func (d *CourseDraft) NewAssignmentID(path string, added []string) (string, error) {
	ofFile := idOfFile(path)
	isNamesake := func(other string) bool { return other != path && strings.EqualFold(idOfFile(other), ofFile) }
	isGeneric := strings.EqualFold(ofFile, "assignment") && filepath.Dir(path) != "."
	candidates := []string{ofFile, idOfName(nameOfFolder(filepath.Dir(path)))}
	if isGeneric || slices.ContainsFunc(added, isNamesake) {
		slices.Reverse(candidates)
	} else if d.checkFreeID(ofFile) != nil && ofFile != "" && !strings.EqualFold(ofFile, "assignment") {
		candidates = candidates[:1] // It may be a copy of a listed file, which must not pass unnoticed.
	}
	for _, id := range candidates {
		if d.checkFreeID(id) == nil {
			return id, nil
		}
	}
	return "", fmt.Errorf("%s: %w; rename the file, or list it in %s with an id of its own", path,
		d.checkFreeID(ofFile), CourseFile)
}

func (d *CourseDraft) checkFreeID(id string) error {
	for _, listed := range d.Course.Assignments {
		if strings.EqualFold(listed.ID, id) {
			return fmt.Errorf("%s has the id %q already", listed.Path, listed.ID)
		}
	}
	return checkAssignmentID(id)
}

// SlipsPath is where Save writes the slips of the new logins.
func (d *CourseDraft) SlipsPath() string {
	if d.lock == nil {
		return filepath.Join(d.Course.Dir, SlipsFile)
	}
	return filepath.Join(d.Course.Dir, NewSlipsFile)
}

// Save writes the files that changed, each in one step. The accounts come first, as a running server checks the
// students that an assignment names.
func (d *CourseDraft) Save() error {
	dir := d.Course.Dir
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if len(d.NewLogins) > 0 {
		if err := d.saveLogins(); err != nil {
			return err
		}
	}
	if d.lock != nil && len(d.NewAssignments) == 0 {
		return nil
	}
	return atomicfile.Replace(filepath.Join(dir, CourseFile), []byte(d.courseText))
}

func (d *CourseDraft) saveLogins() (err error) {
	path := filepath.Join(d.Course.Dir, AccountsFile)
	if d.lock == nil {
		err = atomicfile.File{Path: path, Mode: 0o600, Durable: true}.WriteBytes([]byte(d.accountsText))
	} else {
		err = atomicfile.Replace(path, []byte(d.accountsText))
	}
	if err != nil {
		return err
	}
	slips := Slips{Contest: d.Course.Name, Address: d.Course.URL, Logins: d.NewLogins, ForCourse: true}
	return slips.writeFile(d.SlipsPath())
}
