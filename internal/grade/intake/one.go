package intake

// OpenOne takes a whole folder for the files of one student, as an autograder is given them.
func OpenOne(path string) (*Download, error) { return Open(path) }
