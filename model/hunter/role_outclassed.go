package hunter

import "slices"

// withoutOutclassed drops each offer that more helpers outdo than could roll beside it: one of those would be
// standing by, and could take over. It seats those who have no offer left, and returns the others' offers.
func (s *roleSearch) withoutOutclassed(byHelper [][]offer, filled headcount) [][]offer {
	places := 0
	for role := range s.roles {
		places += s.roles.vacancies(role, filled)
	}
	if places >= len(byHelper) {
		return byHelper
	}
	all := slices.Concat(byHelper...)
	isOutclassed := func(o offer) bool {
		rivals := 0
		for i := range all {
			if s.outdoes(&all[i], &o) {
				rivals++
			}
		}
		return !o.surplus && rivals >= places
	}
	var open [][]offer
	for _, offers := range byHelper {
		offers = slices.DeleteFunc(offers, isOutclassed)
		if first := offers[0]; first.surplus {
			s.seats[first.seat].role = &s.roles[first.role]
			s.seats[first.seat].surplus = true
		} else {
			open = append(open, offers)
		}
	}
	return open
}

// outdoes reports whether an offer is known to be better than another in the same role, or the same and earlier.
func (s *roleSearch) outdoes(o, other *offer) bool {
	if o.surplus || o.role != other.role || s.seats[other.seat].Rolled != "" {
		return false
	}
	isEarlier := o.seat < other.seat
	// Risked rolls have an order of their own.
	if o.risk.kind != 0 {
		return s.isNoBetter(other.risk, o.risk) && (o.risk != other.risk || isEarlier)
	}
	if o.pool.Dice == 0 {
		return false // they cannot take the role
	}
	// Where the dice make no difference, a roll that is not risked is better, and else the earlier.
	if o.pool == other.pool || s.roles[o.role].NoDice {
		return other.risk.kind != 0 || isEarlier
	}
	return o.pool.Dice >= other.pool.Dice && o.pool.Again <= other.pool.Again
}
