package scenarios

import "errors"

// StandIn returns the scenario on which all the entries of a library are tried
// when a user gives none.
func (f *Format) StandIn() (*Scenario, error) {
	for _, input := range f.Libraries() {
		if data, ok := readBuiltIn("standins", input.Key); ok {
			s, err := f.Parse("all-"+libraryFolder(input), data, "")
			if err == nil {
				s.isStandIn = true
			}
			return s, err
		}
	}
	return nil, errors.New("these games have no library of actions to set side by side")
}

// IsStandIn reports whether the scenario comes from [Format.StandIn], and so is not the user's own.
func (s *Scenario) IsStandIn() bool { return s.isStandIn }
