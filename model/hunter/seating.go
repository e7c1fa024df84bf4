package hunter

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A seating says who can take which part in an action, and with what pool. The searches for line-ups and for
// helpers' strengths work from it. Members are known by their places in the group, and a list of
// participants starts with the one who leads.
type seating struct {
	Cell
	bases basePools
	// roles is the helpers' roles. A lone roll has none.
	roles    roleList
	isTactic bool
	// extended is set if the primary's dots matter apart from their dice.
	extended *Extended
	// choosesSkill is set if who takes part can change the Skill, and so the helpers' pools.
	choosesSkill bool
}

// basePools gives the size of a participant's base pool, and whether they can take the part.
type basePools interface {
	leading(participants []int) (int, bool)
	helping(participants []int, member, role int) (int, bool)
	// leadersTraits returns what the leader's own pool is made of.
	leadersTraits(participants []int) basePool
}

// leader returns the pool of the first of these participants, if they can lead the rest.
func (s *seating) leader(participants []int) (Pool, bool) {
	base, able := s.bases.leading(participants)
	return s.Rules.woundedPools(&s.Group[participants[0]], base).plain, able
}

// helper returns the pool of one of these participants in a role, if they can take it.
func (s *seating) helper(participants []int, member, role int) (Pool, bool) {
	base, able := s.bases.helping(participants, member, role)
	return s.Rules.woundedPools(&s.Group[member], base).plain, able
}

// participants returns those who take part as the group stands.
func (s *seating) participants() []int {
	discarded := new(model.Sheet).Table(model.Place{}) // building the scenario reports any fault
	return findParticipants(discarded, s.Group, s.roles)
}

// participantNames is [seating.participants] by name.
func (s *seating) participantNames() []string {
	var names []string
	for _, i := range s.participants() {
		names = append(names, s.Group[i].Name)
	}
	return names
}

func (a *Roll) seating() *seating { return a.seatingWith(nil) }

func (a *Teamwork) seating() *seating {
	return a.seatingWith(roleList{{Name: helpingRole, Max: new(len(a.Group))}})
}

func (a *Task) seatingWith(roles roleList) *seating {
	options := a.skillOptions()
	return &seating{
		Cell:         a.Cell,
		bases:        options,
		roles:        roles,
		extended:     a.Extended,
		choosesSkill: len(options) > 1,
	}
}

func (options skillOptions) leading(participants []int) (int, bool) {
	return options.choose(participants).of(participants[0])
}

func (options skillOptions) helping(participants []int, member, _ int) (int, bool) {
	return options.choose(participants).of(member)
}

func (options skillOptions) leadersTraits(participants []int) basePool {
	return options.choose(participants).pools[participants[0]]
}

// tacticPools holds what each member would roll in each part of a Tactic.
type tacticPools struct {
	group   []Member
	primary groupRoll
	roles   []groupRoll
	// allowed says who may take part, and short how far each is from someone_requires.
	allowed []bool
	short   []int
	// mayRegain is set if someone who cannot risk Willpower at the start may be able to by now.
	mayRegain bool
}

func (a *Tactic) seating() *seating {
	d := &a.Tactic
	pools := &tacticPools{primary: newGroupRoll(a.Group, d.primaryRoll())}
	for _, member := range a.Group {
		m, allowed := inTactic(member)
		pools.group = append(pools.group, *m)
		pools.allowed = append(pools.allowed, allowed)
		pools.short = append(pools.short, d.someoneShort(m))
	}
	roles := d.roles()
	for _, r := range roles {
		pools.roles = append(pools.roles, newGroupRoll(a.Group, r.roll()))
	}
	return &seating{Cell: Cell{Group: pools.group, Rules: a.Rules}, bases: pools, roles: roles, isTactic: true}
}

func (p *tacticPools) leading(participants []int) (int, bool) {
	lead := participants[0]
	base, able := p.primary.of(lead)
	nearest := slices.MinFunc(participants, func(a, b int) int { return cmp.Compare(p.short[a], p.short[b]) })
	canRisk := p.mayRegain || p.group[lead].canRisk()
	return base - p.short[nearest], able && p.allowed[lead] && canRisk
}

func (p *tacticPools) leadersTraits(participants []int) basePool {
	return p.primary.pools[participants[0]]
}

func (p *tacticPools) helping(_ []int, member, role int) (int, bool) {
	base, able := p.roles[role].of(member)
	return base, able && p.allowed[member]
}
