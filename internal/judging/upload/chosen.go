package upload

// Chosen returns the choice of files that an earlier [Choose] has made, as on a course's server. Choosing again among
// them could give another program.
func Chosen(files []File) Choice {
	return Choice{files: files, request: Request{isOneProgram: true}}
}
