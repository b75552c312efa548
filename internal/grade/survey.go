package grade

// Survey lists the students of a download, and the files found for each problem.
type Survey struct {
	Layout   string     `json:"layout"`
	Students []Surveyed `json:"students"`
	Warnings []string   `json:"warnings,omitempty"`
}

// Surveyed is one student of a [Survey].
type Surveyed struct {
	ID       string   `json:"student_id"`
	Name     string   `json:"name"`
	Late     bool     `json:"late,omitempty"`
	Problems []Found  `json:"problems"`
	Notes    []string `json:"notes,omitempty"`
}

// Survey matches files to problems, and judges nothing.
func (s *Session) Survey() Survey {
	survey := Survey{Layout: s.Download.Layout, Students: []Surveyed{}, Warnings: s.warnings()}
	for _, sent := range s.Download.Students {
		student := Surveyed{ID: sent.ID, Name: sent.Name, Late: s.lateSteps(sent) > 0}
		student.Problems, student.Notes = s.Find(sent)
		survey.Students = append(survey.Students, student)
	}
	return survey
}
