package export

// checkSuites refuses a problem that has unit tests.
func (p *plan) checkSuites() error {
	if len(p.problem.Suites) > 0 {
		return cannotExpress("the unit tests of %s: it runs only whole programs", p.problem.Suites[0].Name)
	}
	return nil
}
