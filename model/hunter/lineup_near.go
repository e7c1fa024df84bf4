package hunter

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// mostStarts is how many line-ups a search is offered to start from.
const mostStarts = 4

// sample returns the scenario's own line-up, and a strong one for each of the best few leaders.
func (s *lineUpSearch) sample() (model.Sample, error) {
	var starts []lineUp
	for lead := range s.Group {
		s.eachLedBy(lead, func(l lineUp) bool {
			starts = append(starts, s.strengthened(slices.Clone(l)))
			return false
		})
	}
	if err := s.ctx.Err(); err != nil {
		return model.Sample{}, err
	}
	if len(starts) == 0 {
		const none = "no line-up of this group is playable within the limit of %d"
		return model.Sample{}, fmt.Errorf(none, s.Rules.MaxParticipants)
	}
	slices.SortStableFunc(starts, func(a, b lineUp) int { return cmp.Compare(s.strength(b), s.strength(a)) })
	starts = starts[:min(len(starts), mostStarts)]
	if plain, ok := s.settled(s.withoutPoints(s.written.lineUp)); ok {
		starts = append(starts, plain)
	}
	sample := model.Sample{Starts: s.choices(starts), Written: s.writtenChoice(), Beyond: s.written.beyond}
	sample.Notes = s.rolledNotes()
	for i, m := range s.Group {
		if s.cannotLead(i) && m.Rolled == "" {
			note := m.Name + " spends Willpower, which a Tactic's primary cannot, and so does not lead."
			if s.Terms.Offers("willpower") {
				note += " With " + s.Terms.Option("willpower") + ", efforts are chosen too."
			}
			sample.Notes = append(sample.Notes, note)
		}
	}
	return sample, nil
}

// withoutPoints returns a line-up with none of the Willpower that is being placed.
func (s *lineUpSearch) withoutPoints(l lineUp) lineUp {
	var plain lineUp
	for _, p := range l {
		plain = append(plain, s.assign(p.member, p.role))
	}
	return plain
}

// strength is roughly the primary's pool with its help, in thirds of a die. It only says where to look first.
func (s *lineUpSearch) strength(l lineUp) int {
	const chanceDie = -1
	strength := 3 * l[0].pool.Dice
	for _, p := range l[1:] {
		switch {
		case p.rolled: // which is the same in every line-up
		case p.pool.Dice <= 0:
			strength += chanceDie
		case !s.roles[p.role].NoDice:
			strength += p.pool.Dice
		}
	}
	return strength
}

// strengthened changes the helpers, one at a time, for as long as that makes a line-up stronger.
func (s *lineUpSearch) strengthened(l lineUp) lineUp {
	for {
		strongest := l
		for _, other := range s.playable(s.otherHelpers(l)) {
			if s.strength(other) > s.strength(strongest) {
				strongest = other
			}
		}
		if s.strength(strongest) == s.strength(l) {
			return l
		}
		l = strongest
	}
}

// near lists the playable line-ups that are one change away.
func (s *lineUpSearch) near(l lineUp) []lineUp {
	return s.playable(slices.Concat(s.otherHelpers(l), s.otherLeaders(l), s.otherEfforts(l)))
}

// otherHelpers lists the line-ups in which a helper leaves, joins, changes role or changes places with someone.
func (s *lineUpSearch) otherHelpers(l lineUp) []lineUp {
	var others []lineUp
	for i := 1; i < len(l); i++ {
		others = append(others, slices.Delete(slices.Clone(l), i, i+1))
		for role := range s.roles {
			if role != l[i].role {
				other := slices.Clone(l)
				other[i].role = role
				others = append(others, other)
			}
		}
		for member := range s.Group {
			if at := l.placeOf(member); at < 0 || at > i && l[at].role != l[i].role {
				others = append(others, s.exchanged(l, i, member))
			}
		}
	}
	for member := range s.Group {
		for role := range s.roles {
			if l.placeOf(member) < 0 {
				others = append(others, append(slices.Clone(l), s.assign(member, role)))
			}
		}
	}
	return others
}

// otherLeaders lists the line-ups in which someone changes places with the leader.
func (s *lineUpSearch) otherLeaders(l lineUp) []lineUp {
	var others []lineUp
	for member := range s.Group {
		if member != l[0].member {
			others = append(others, s.exchanged(l, 0, member))
		}
	}
	return others
}

// exchanged returns a line-up in which a member changes places with the participant at i.
// Any point that is being placed stays with the part.
func (s *lineUpSearch) exchanged(l lineUp, i, member int) lineUp {
	other := slices.Clone(l)
	put := func(at, member int) {
		other[at] = s.assign(member, l[at].role)
		if s.Points != nil && s.canMakeEffort(other[at]) && s.mayUse(member, l[at].effort) {
			other[at].effort = l[at].effort
		}
	}
	put(i, member)
	if at := l.placeOf(member); at >= 0 {
		put(at, l[i].member)
	}
	return other
}

// otherEfforts lists the line-ups in which a participant changes their effort, or leaves it to another.
func (s *lineUpSearch) otherEfforts(l lineUp) []lineUp {
	if s.Points == nil {
		return nil
	}
	var others []lineUp
	for i, p := range l {
		if !s.canMakeEffort(p) {
			continue
		}
		for _, effort := range []string{NoEffort, Spend, Risk} {
			if effort != p.effort && s.mayUse(p.member, effort) {
				other := slices.Clone(l)
				other[i].effort = effort
				others = append(others, other)
			}
		}
		for giver := range l {
			if p.effort == NoEffort && l[giver].placesPoint() && s.mayUse(p.member, l[giver].effort) {
				other := slices.Clone(l)
				other[i].effort = l[giver].effort
				other[giver].effort = NoEffort
				others = append(others, other)
			}
		}
	}
	return others
}

func (s *lineUpSearch) playable(lineUps []lineUp) []lineUp {
	var playable []lineUp
	for _, l := range lineUps {
		if l, ok := s.settled(l); ok {
			playable = append(playable, l)
		}
	}
	return playable
}

// settled puts a line-up's helpers in the group's order and gives everyone their pool, if the rules allow it.
func (s *lineUpSearch) settled(l lineUp) (lineUp, bool) {
	if len(l) == 0 || len(l) > s.Rules.MaxParticipants || s.cannotLead(l[0].member) {
		return nil, false
	}
	slices.SortFunc(l[1:], func(a, b assignment) int { return a.member - b.member })
	participants := l.members()
	filled := make(headcount, len(s.roles))
	for i := 1; i < len(l); i++ {
		pool, able := s.helper(participants, l[i].member, l[i].role)
		if !able || s.roles.vacancies(l[i].role, filled) == 0 {
			return nil, false
		}
		l[i].pool = pool
		filled[l[i].role]++
	}
	return l, s.complete(l, filled)
}
