package hunter

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// addedHelper is the name of the helpers who are brought in to fill a group.
const addedHelper = "Added helper"

// The pools of a helper and an opponent, where a scenario has none to go by.
const (
	ordinaryHelper   = 4
	ordinaryOpponent = 8
)

// Recruit implements [model.Recruiter].
func (a *Teamwork) Recruit(r model.Recruiting) (model.Recruits, error) {
	if r.WholeLibrary {
		return model.Recruits{}, errAllTactics
	}
	opponent, opposed := a.opposingDice()
	return a.seating().recruit(r, opponent, opposed), nil
}

var errAllTactics = errors.New(
	"all Tactics are compared on a hunter.tactic scenario, with one kind of helper and one opponent")

// Recruit implements [model.Recruiter].
func (a *Tactic) Recruit(r model.Recruiting) (model.Recruits, error) {
	s := a.seating()
	opponent, opposed := a.opposingDice()
	if !r.WholeLibrary {
		return s.recruit(r, opponent, opposed), nil
	}
	if len(r.Helpers) > 1 || len(r.Opponents) > 1 {
		return model.Recruits{}, errAllTactics
	}
	r.Helpers = orElse(r.Helpers, s.usualHelper().dice)
	r.Opponents = orElse(r.Opponents, cmp.Or(opponent, ordinaryOpponent))
	recruits := s.recruit(r, opponent, opposed)
	lead := s.participants()[0]
	pool, _ := s.leader([]int{lead})
	name := s.Group[lead].Name
	kind := &recruits.Kinds[0]
	kind.Inputs = append(kind.Inputs,
		model.MemberInput(strconv.Itoa(max(pool.Dice, 0)), name, "pool"),
		model.MemberInput("", name, "modifier"),
		model.NewInput("distance", ""))
	recruits.Notes = []string{
		fmt.Sprintf("Each Tactic has a leader with %d dice and helpers with %d. "+
			"The opponent has %d to contest or resist it with, where it can.",
			pool.Dice, r.Helpers[0], r.Opponents[0]),
		"The pools and roles of all but Controlled Immolation and Corral come from a community transcription.",
	}
	return recruits, nil
}

// orElse returns the strengths that were given, or else the usual ones.
func orElse(given []int, usual ...int) []int {
	if len(given) > 0 {
		return given
	}
	return slices.Compact(usual)
}

// recruit keeps the leader, and swaps the helpers for added ones of a few strengths.
func (s *seating) recruit(r model.Recruiting, opponent int, opposed bool) model.Recruits {
	usual := s.usualHelper()
	usual.effort = cmp.Or(r.Effort, usual.effort)
	alone := s.leaderAlone(usual)
	helpers := orElse(r.Helpers, max(usual.dice-2, 0), usual.dice, usual.dice+2)
	opponents := r.Opponents
	if opposed {
		opponents = orElse(opponents, max(opponent-3, 0), opponent, opponent+3)
	}
	middleOpponent := len(opponents) / 2
	middleHelper := len(helpers) / 2
	recruits := model.Recruits{
		Typical: middleOpponent*len(helpers) + middleHelper,
		Limit:   s.Rules.MaxParticipants,
		Count:   model.MemberInput("", addedHelper, "count"),
		Penalty: model.Input{Key: []string{"rules", "crowd_penalty"}, Top: true},
	}
	for _, against := range orElse(opponents, noOpponent) {
		for _, helper := range helpers {
			recruits.Kinds = append(recruits.Kinds, recruitKind(alone, helper, against))
		}
	}
	return recruits
}

const noOpponent = -1

func recruitKind(alone []model.Input, helper, opponent int) model.RecruitKind {
	size := strconv.Itoa(helper)
	kind := model.RecruitKind{
		Helpers: diceText(helper),
		Inputs:  append(slices.Clone(alone), model.MemberInput(size, addedHelper, "pool")),
		Params:  []model.Input{{Key: []string{"helper_pool"}, Top: true, Value: size}},
	}
	if opponent != noOpponent {
		kind.Opponent = diceText(opponent)
		kind.Inputs = append(kind.Inputs, opponentPool(opponent), model.Input{Key: []string{"opponent", "traits"}})
		kind.Params = append(kind.Params, opponentPool(opponent))
	}
	return kind
}

// A typicalHelper has the helpers' average dice, and any effort and again that they all share.
type typicalHelper struct {
	dice          int
	effort, again string
}

func (s *seating) usualHelper() typicalHelper {
	participants := s.participants()
	var efforts, agains []string
	total := 0
	for _, i := range participants[1:] {
		m := &s.Group[i]
		best := 0
		for role := range s.roles {
			if pool, able := s.helper(participants, i, role); able {
				best = max(best, pool.Dice)
			}
		}
		total += best
		efforts = append(efforts, m.Effort)
		agains = append(agains, m.Again)
	}
	if len(efforts) == 0 {
		return typicalHelper{dice: ordinaryHelper}
	}
	mean := math.Round(float64(total) / float64(len(efforts)))
	return typicalHelper{dice: int(mean), effort: shared(efforts), again: shared(agains)}
}

// shared returns the value if all are the same, and otherwise nothing.
func shared(values []string) string {
	if len(slices.Compact(slices.Clone(values))) == 1 {
		return values[0]
	}
	return ""
}

// leaderAlone returns the inputs that leave the leader with one entry of added helpers.
func (s *seating) leaderAlone(helper typicalHelper) []model.Input {
	lead := s.participants()[0]
	var inputs []model.Input
	for i, m := range s.Group {
		if i != lead {
			inputs = append(inputs, model.MemberInput("", m.Name))
		}
	}
	return append(inputs,
		model.MemberInput(Primary, s.Group[lead].Name, "role"),
		model.MemberInput(addedHelper, model.NewItem, "name"),
		model.MemberInput(helper.effort, addedHelper, "effort"),
		model.MemberInput(helper.again, addedHelper, "again"))
}

// Reach implements [model.Recruiter].
func (a *Teamwork) Reach() (name string, notes []string) { return "Teamwork", nil }

// Reach implements [model.Recruiter]. It points out the roles' maximums that the limit never lets a cell reach.
func (a *Tactic) Reach() (name string, notes []string) {
	d := &a.Tactic
	free := a.Rules.MaxParticipants - 1
	for _, role := range d.Roles {
		free -= role.Min
	}
	var over []string
	for _, role := range d.Roles {
		reach := max(role.Min+free, 0)
		if *role.Max > reach && *role.Max < unlimitedHelpers {
			over = append(over, fmt.Sprintf("%s allows %d but can have %d", role.Name, *role.Max, reach))
		}
	}
	if len(over) == 0 {
		return d.Name, nil
	}
	return d.Name, []string{
		fmt.Sprintf("%s, within the limit of %d: %s.", d.Name, a.Rules.MaxParticipants, model.JoinWords(over, "and")),
	}
}
