package export

// checkBuild refuses a problem that compiles its submissions in its own way.
func (p *plan) checkBuild() error {
	switch {
	case p.job.Build != nil:
		return cannotExpress(`a problem's own "build": remove it`)
	case len(p.job.Flags) > 0:
		return cannotExpress(`a problem's own "flags": remove them, and set them in the other judge's languages`)
	}
	return nil
}
