package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
)

// IssuedFile is beside the database. It holds the passwords that the server has made, so that their slips can be
// printed again. It may be deleted.
const IssuedFile = "issued-passwords.json"

const issuedVersion = 1

// Issued are the passwords that the server has made, by their hash. One is valid while an account has that hash.
type Issued map[string]IssuedPassword

// IssuedPassword names its account for a person who reads the file.
type IssuedPassword struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

type issuedDocument struct {
	Version   int    `json:"version"`
	Passwords Issued `json:"passwords"`
}

// ReadIssued reads the issued passwords of the contest in dir. There are none if the file is absent.
func ReadIssued(dir string) (Issued, error) {
	path := filepath.Join(DataIn(dir), IssuedFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var document issuedDocument
	if err == nil {
		err = json.Unmarshal(data, &document)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s cannot be read: %w; restore it from a backup, or delete it", path, err)
	case document.Version != issuedVersion:
		return nil, fmt.Errorf("%s has version %d, and this judge reads %d; install a newer judge, or delete the file",
			path, document.Version, issuedVersion)
	}
	return document.Passwords, nil
}

// WriteIssued replaces the issued passwords of the contest in dir.
func WriteIssued(dir string, issued Issued) error {
	data, err := json.MarshalIndent(issuedDocument{issuedVersion, issued}, "", "  ")
	if err != nil {
		return err
	}
	file := atomicfile.File{Path: filepath.Join(DataIn(dir), IssuedFile), Mode: 0o600, Durable: true}
	return file.WriteBytes(append(data, '\n'))
}
