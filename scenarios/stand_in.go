package scenarios

import "errors"

// StandIn returns the scenario on which all the entries of a library are tried
// when a user gives none.
func (f *Format) StandIn() (*Scenario, error) {
	for _, input := range f.Libraries() {
		if data, ok := readBuiltIn("standins", input.Key); ok {
			return f.Parse("all-"+libraryFolder(input), data, "")
		}
	}
	return nil, errors.New("these games have no library of actions to set side by side")
}
