package upload

// Chosen returns the choice of files that an earlier [Choose] has made, as on a course's server. Choosing again among
// them could give another program. language and entry may be empty.
func Chosen(files []File, language, entry string) Choice {
	return Choice{files: files, request: Request{Language: language, Entry: entry, isOneProgram: true}}
}
