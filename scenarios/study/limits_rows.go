package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/scenarios"
)

// TypicalTactic returns the scenario that all Tactics are tried on when none is
// given: a capable leader, and a monster that is a match for a small cell.
func TypicalTactic() (*scenarios.Scenario, error) {
	return scenarios.Parse("all-tactics", []byte(`
title: All fourteen Tactics, side by side
group: [{name: Lead, pool: 6}, {name: Helper, pool: 4, count: 2}]
action: {type: hunter.tactic, tactic: corral, opponent: {pool: 8}}
`), "")
}

// added is the name of the helpers that limits brings in.
const added = "Added helper"

// lineUpRows decides which groups to try.
func (r *runner) lineUpRows(s *scenarios.Scenario, opts LimitsOptions) (*Limits, error) {
	plays, err := s.Plays()
	if err != nil {
		return nil, err
	}
	seated, ok := plays[0].Action.(hunter.Seated)
	if ok && plays[0].Step == "" && len(seated.Seating().Roles) > 0 {
		return r.hunterRows(s, seated, opts)
	}
	if opts.AllTactics || opts.Helpers != nil || opts.Opponents != nil || opts.Effort != "" {
		return nil, errors.New("helpers, opponents, effort and all Tactics need a scenario with one hunter.teamwork or hunter.tactic action")
	}
	members, err := s.Members()
	if err != nil || len(members) == 0 {
		return nil, cmp.Or(err, errors.New("this scenario has no group, so there are no participants to count"))
	}
	r.report.Notes = append(r.report.Notes, "A smaller group is the first members listed. A larger one has more like "+members[len(members)-1]+".")
	return &Limits{Rows: []LimitsRow{{job: func(n int) job {
		var edits []scenarios.Edit
		for _, name := range members[min(n, len(members)):] {
			edits = append(edits, scenarios.Put("", "group", name))
		}
		if n > len(members) {
			edits = s.MoreLike(members[len(members)-1], added, n-len(members))
		}
		j := variant(s).with(edits...)
		j.params = []Param{{"participants", strconv.Itoa(n)}}
		// An action may name a member who is not in a smaller group.
		return j.unplayableIfInvalid()
	}}}}, nil
}

// unplayableIfInvalid is for a job whose edits may well break the scenario.
func (j job) unplayableIfInvalid() job {
	before := j.scenario
	j.scenario = func() (*scenarios.Scenario, error) {
		s, err := before()
		if err == nil {
			_, err = s.Build()
		}
		problems, _ := errors.AsType[scenarios.Problems](err)
		for i := range problems {
			problems[i].Forbidden = true
		}
		return s, err
	}
	return j
}

func (r *runner) hunterRows(s *scenarios.Scenario, action hunter.Seated, opts LimitsOptions) (*Limits, error) {
	seating := action.Seating()
	alone, usual := leaderAlone(seating, opts.Effort)
	opposition, opposed := hunter.Opposition(action)
	helpers, opponents, tactics := opts.Helpers, opts.Opponents, []string{""}
	if opts.AllTactics {
		if !seating.Tactic || len(helpers) > 1 || len(opponents) > 1 {
			return nil, errors.New("all Tactics are compared on a hunter.tactic scenario, with one kind of helper and one opponent")
		}
		tactics, helpers, opponents = scenarios.LibraryNames(scenarios.BuiltIn().Libraries()[0]), orElse(helpers, usual), orElse(opponents, cmp.Or(opposition, 8))
		lead, _ := seating.Lead([]int{seating.Leader()})
		name := seating.Group[seating.Leader()].Name
		alone = append(alone, scenarios.Put(strconv.Itoa(max(lead.Dice, 0)), "group", name, "pool"), scenarios.Put("", "group", name, "modifier"),
			scenarios.Put("", "action", "distance"))
		r.report.Notes = append(r.report.Notes,
			fmt.Sprintf("Each Tactic has a leader with %d dice and helpers with %d. The opponent has %d to contest or resist it with, where it can.", lead.Dice, helpers[0], opponents[0]),
			"The pools and roles of all but Controlled Immolation and Corral come from a community transcription.")
	}
	helpers = orElse(helpers, max(usual-2, 0), usual, usual+2)
	if opposed {
		opponents = orElse(opponents, max(opposition-3, 0), opposition, opposition+3)
	}
	l := &Limits{Limit: seating.Rules.MaxParticipants, AllTactics: opts.AllTactics}
	for _, tactic := range tactics {
		name, err := r.noteUnreachable(s, tactic, l.Limit)
		if err != nil {
			return nil, err
		}
		for o, opponent := range orElse(opponents, -1) {
			for h, helper := range helpers {
				if o == len(opponents)/2 && h == len(helpers)/2 && tactic == "" {
					l.Typical = len(l.Rows)
				}
				l.Rows = append(l.Rows, hunterRow(variant(s).with(alone...), tactic, name, helper, opponent))
			}
		}
	}
	return l, nil
}

func orElse(given []int, usual ...int) []int {
	if len(given) > 0 {
		return given
	}
	return slices.Compact(usual)
}

// leaderAlone returns the edits that swap the scenario's helpers for added ones,
// and the dice that its helpers have on average.
func leaderAlone(seating hunter.Seating, effort string) (edits []scenarios.Edit, usual int) {
	const ordinary = 4
	lead := seating.Leader()
	var efforts, agains []string
	total := 0
	for i, m := range seating.Group {
		if i == lead {
			continue
		}
		edits = append(edits, scenarios.Put("", "group", m.Name))
		if seating.StaysOut(i) {
			continue
		}
		best := 0
		for role := range seating.Roles {
			if pool, able := seating.Helper(lead, i, role); able {
				best = max(best, pool.Dice)
			}
		}
		total, efforts, agains = total+best, append(efforts, m.Effort), append(agains, m.Again)
	}
	shared := func(values []string) string {
		if values = slices.Compact(slices.Clone(values)); len(values) == 1 {
			return values[0]
		}
		return ""
	}
	if usual = ordinary; len(efforts) > 0 {
		usual = (2*total + len(efforts)) / (2 * len(efforts))
	}
	return append(edits,
		scenarios.Put(hunter.Primary, "group", seating.Group[lead].Name, "role"),
		scenarios.Put(added, "group", "#+", "name"),
		scenarios.Put(cmp.Or(effort, shared(efforts)), "group", added, "effort"),
		scenarios.Put(shared(agains), "group", added, "again"),
	), usual
}

// hunterRow returns a row. An opponent under 0 is none.
func hunterRow(alone job, tactic, name string, helper, opponent int) LimitsRow {
	row := LimitsRow{Tactic: name, Helpers: model.Plural(helper, "die", "dice")}
	params := []Param{{"helper_pool", strconv.Itoa(helper)}}
	edits := []scenarios.Edit{scenarios.Put(strconv.Itoa(helper), "group", added, "pool")}
	if opponent >= 0 {
		row.Opponent = model.Plural(opponent, "die", "dice")
		params = append(params, Param{"action.opponent.pool", strconv.Itoa(opponent)})
		edits = append(edits, scenarios.Put(strconv.Itoa(opponent), "action", "opponent", "pool"), scenarios.Put("", "action", "opponent", "traits"))
	}
	if tactic != "" {
		params, edits = append(params, Param{"action.tactic", tactic}), append(edits, scenarios.Put(tactic, "action", "tactic"))
	}
	row.job = func(n int) job {
		j := alone.with(edits...).with(scenarios.Put(strconv.Itoa(n-1), "group", added, "count"))
		j.params = append([]Param{{"participants", strconv.Itoa(n)}}, params...)
		return j
	}
	return row
}

// noteUnreachable points out role maximums that the participant limit never
// lets a cell reach. For a built-in Tactic, it returns its name.
func (r *runner) noteUnreachable(s *scenarios.Scenario, tactic string, limit int) (name string, err error) {
	if tactic != "" {
		if s, err = s.With(scenarios.Put(tactic, "action", "tactic")); err != nil {
			return "", err
		}
	}
	plays, err := s.Plays()
	action, ok := plays[0].Action.(*hunter.Tactic)
	if !ok || err != nil {
		return "", err
	}
	free := limit - 1
	for _, role := range action.Tactic.Roles {
		free -= role.Min
	}
	var over []string
	for _, role := range action.Tactic.Roles {
		if reach := max(role.Min+free, 0); *role.Max > reach && *role.Max < scenarios.MaxMembers {
			over = append(over, fmt.Sprintf("%s allows %d but can have %d", role.Name, *role.Max, reach))
		}
	}
	if len(over) > 0 {
		r.report.Notes = append(r.report.Notes, fmt.Sprintf("%s, within the limit of %d: %s.", action.Tactic.Name, limit, model.JoinWords(over, "and")))
	}
	if tactic == "" {
		return "", nil
	}
	return action.Tactic.Name, nil
}
