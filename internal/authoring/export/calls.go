package export

// checkCalls refuses a problem whose tests call functions.
func (p *plan) checkCalls() error {
	for _, test := range p.job.Tests {
		if test.Procedure.Call {
			return cannotExpress(`the "call" of test %s: it runs only whole programs`, test.Name)
		}
	}
	return nil
}
