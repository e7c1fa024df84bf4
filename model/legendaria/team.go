package legendaria

import (
	"slices"
)

// Party is the group and the team's state, which every action is played with.
type Party struct {
	Group []Member `required:"yes" help:"The teammates, in the order that they stand, or the path of a party file."`
	Team  Team     `whose:"the team's" help:"The state of the team."`
	// Everyone is the whole team, of which a mission's step may have only some in Group.
	Everyone []Member
}

// whole returns the whole team, with any changes that the step makes to its members.
func (p *Party) whole() []Member {
	all := slices.Clone(p.Everyone)
	for _, m := range p.Group {
		i := slices.IndexFunc(all, func(other Member) bool { return other.Name == m.Name })
		if i >= 0 {
			all[i] = m
		} else {
			all = append(all, m)
		}
	}
	return all
}

// Team holds what cohesion needs besides the members themselves.
type Team struct {
	Base              *bool `default:"yes" help:"It has a base of operations."`
	Trained           *bool `default:"yes" label:"training" help:"It trains together."`
	Leader            *bool `default:"yes" help:"It has a working hierarchy."`
	IntervalsTogether *int  `range:"0..10000" default:"3" label:"Intervals together" help:"Intervals since it formed. Benefits need three."`
}
