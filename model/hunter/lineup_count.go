package hunter

import "slices"

// mostCounted is where a count of line-ups stops, well short of overflow.
const mostCounted = 1 << 53

// A lineUpCounter counts one leader's line-ups without listing them.
type lineUpCounter struct {
	*lineUpSearch
	lead int
	// helpers has those who are alike next to each other, and possible the ways in which each member can help.
	helpers  []int
	possible [][]assignment
	known    map[countKey]int
}

// A countKey is all about a line-up's first helpers that bears on the ways to finish it.
type countKey struct {
	next, firstRole, points int
	filled                  string
}

// countAll counts the line-ups with their efforts, where [lineUpSearch.canPrune] holds.
func (s *lineUpSearch) countAll() int {
	var order []int
	for member, twin := range s.twin {
		at := len(order)
		if twin >= 0 {
			at = slices.Index(order, twin) + 1
		}
		order = slices.Insert(order, at, member)
	}
	points := 0
	if s.Points != nil {
		points = *s.Points
	}
	total := 0
	for lead := range s.Group {
		if _, able := s.partRoll(lead, leads); !able || s.twin[lead] >= 0 {
			continue
		}
		c := lineUpCounter{lineUpSearch: s, lead: lead, possible: s.assignments(lead), known: map[countKey]int{}}
		c.helpers = slices.DeleteFunc(slices.Clone(order), func(member int) bool { return member == lead })
		total = min(total+c.after(s.assign(lead, leads), 0, 0, points), mostCounted)
	}
	return total
}

// after counts the ways to give a participant an effort, and then to finish the line-up.
func (c *lineUpCounter) after(p assignment, next, firstRole, points int) int {
	ways := c.from(next, firstRole, points)
	for _, effort := range []string{Spend, Risk} {
		if points > 0 && c.canMakeEffort(p) && c.mayUse(p.member, effort) {
			ways += c.from(next, firstRole, points-1)
		}
	}
	return ways
}

// from counts the ways to finish the line-up with the helpers from next on.
// If that one is like the one before, they take no role before firstRole.
func (c *lineUpCounter) from(next, firstRole, points int) int {
	size := 1
	filled := make([]byte, len(c.filled))
	for role, n := range c.filled {
		size += n
		filled[role] = byte(n)
	}
	if next == len(c.helpers) || size >= c.Rules.MaxParticipants {
		if c.roles.missing(c.filled) > 0 {
			return 0
		}
		return 1
	}
	member := c.helpers[next]
	if c.twin[member] < 0 || c.twin[member] == c.lead {
		firstRole = 0
	}
	key := countKey{next: next, firstRole: firstRole, points: points, filled: string(filled)}
	if ways, ok := c.known[key]; ok {
		return ways
	}
	ways := c.from(next+1, len(c.roles), points)
	for _, p := range c.possible[member] {
		if p.role >= firstRole && c.roles.vacancies(p.role, c.filled) > 0 {
			c.filled[p.role]++
			ways = min(ways+c.after(p, next+1, p.role, points), mostCounted)
			c.filled[p.role]--
		}
	}
	c.known[key] = ways
	return ways
}
