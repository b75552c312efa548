package sheet

import (
	"slices"
	"strings"
	"sync"
)

// Role is what a column holds.
type Role int

// The roles. Ids come first, in the order in which they are preferred.
const (
	// MainID is the first of the ids.
	MainID Role = iota
	officialID
	login
	email
	fullName
	// someName is the whole name when alone, and the other half beside a first or last name.
	someName
	firstName
	lastName
	// MaxGrade is the maximum in a Moodle worksheet.
	MaxGrade
	// CanChange says whether Moodle lets the mark be changed.
	CanChange
	// Feedback is Moodle's comment to the student.
	Feedback
	// Group is the name of the person's group.
	Group
	// Status is what Moodle says of the work, such as that it is a draft or late.
	Status
	// Modified is when the work was last changed in Moodle.
	Modified
)

var headings = map[Role]string{
	MainID: "id, student id, identifier, identifiant, identificador, identificativo, " + //nolint:misspell // Italian
		"identificatie, user id, canvas id, canvas user id",
	officialID: "sis user id, sis id, id number, student number, student no, student nr, roll number, roll no, " +
		"registration number, " +
		"matriculation number, integration id, sid, uid, matrikelnummer, matrikelnr, matrikel, id-nummer, " +
		"studentnummer, numéro étudiant, " +
		"numéro d'étudiant, n° étudiant, numéro d'identification, matricule, matrícula, matricola, número de id, " +
		"dni, 학번, 学号, 学籍番号",
	login: "sis login id, login, login id, username, user, netid, account, github, github username, benutzername, " +
		"anmeldename, " +
		"nom d'utilisateur, usuario, nombre de usuario, gebruikersnaam, 아이디, 用户名",
	email: "email, email address, mail, e-mail-adresse, courriel, adresse de courriel, correo, correo electrónico, " +
		"dirección de correo, " +
		"endereço de email, indirizzo email, e-mailadres, 이메일, 邮箱, メールアドレス",
	fullName: "full name, student name, student, display name, vollständiger name, nom complet, nombre completo, " +
		"nome completo, " +
		"volledige naam, schüler, étudiant, élève, estudiante, alumno, aluno, studente, 성명, 姓名, 氏名",
	someName:  "name, nom, nombre, nome, naam, 이름, 名前",
	firstName: "first name, first, given name, forename, vorname, prénom, voornaam, 名",
	lastName: "last name, last, surname, family name, nachname, familienname, nom de famille, apellido, apellidos, " +
		"cognome, sobrenome, apelido, achternaam, 성, 姓",
	MaxGrade: "maximum grade, bestwertung, note maximale, calificación máxima, nota máxima, valutazione massima, " +
		"qualificació màxima, maximumcijfer",
	CanChange: "grade can be changed, bewertung kann geändert werden, la note peut être modifiée, " +
		"la calificación puede ser cambiada, " +
		"a nota pode ser alterada, la valutazione può essere cambiata, es pot canviar la qualificació",
	Feedback: "feedback comments, feedback als kommentar, feedback par commentaires, " +
		"comentarios de retroalimentación, " +
		"comentários de feedback, commenti, comentaris de retroacció",
	Group: "group, group name, team, team name, gruppe, groupe, équipe, grupo, equipo, gruppo, grup, groep, " +
		"группа, группы, 그룹, 小组, グループ",
	Status: "status, statut, estado, estatus, stato, estat",
	Modified: "last modified (submission), zuletzt geändert (abgabe), dernière modification (travail remis), " +
		"última modificación (entrega), última modificação (envio), ultima modifica (consegna)",
}

var roles = sync.OnceValue(func() map[string]Role {
	byHeading := map[string]Role{}
	for role, list := range headings {
		for heading := range strings.SplitSeq(list, ",") {
			byHeading[Fold(heading)] = role
		}
	}
	return byHeading
})

// columnsOf returns, for each role, the columns whose headings have it.
func columnsOf(header Row) map[Role][]int {
	columns := map[Role][]int{}
	for i, heading := range header.Cells {
		if role, known := roles()[Fold(heading)]; known {
			columns[role] = append(columns[role], i)
		}
	}
	return columns
}

// findHeader returns, of the first rows, the one that names the most kinds of column. A title above it is so
// skipped.
func (t *Table) findHeader() (header int, found bool) {
	const titleRows = 20
	most := 0
	for i, row := range t.Rows[:min(len(t.Rows), titleRows)] {
		kinds := 0
		for role := range columnsOf(row) {
			if role <= lastName {
				kinds++
			}
		}
		if kinds > most {
			header, most = i, kinds
		}
	}
	return header, most > 0
}

func hasHeading(header Row, headings ...string) bool {
	return slices.ContainsFunc(header.Cells, func(cell string) bool { return slices.Contains(headings, Fold(cell)) })
}
