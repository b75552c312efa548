package grade

// Survey is who was found with what.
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
	for _, upload := range s.Download.Students {
		student := Surveyed{ID: upload.ID, Name: upload.Name, Late: s.Assignment.lateSteps(upload) > 0}
		student.Problems, student.Notes = s.Find(upload)
		survey.Students = append(survey.Students, student)
	}
	return survey
}
