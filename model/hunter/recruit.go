package hunter

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// standIn is the name of the helpers who take the place of a scenario's own.
const standIn = "Stand-in"

// ordinaryHelper is a helper's pool, where a scenario has none to go by.
const ordinaryHelper = 4

var errAllTactics = errors.New(
	"all Tactics are compared on a scenario whose action is a Tactic, with one kind of helper and one opponent")

// Recruit implements [model.Recruiter].
func (a *Teamwork) Recruit(r model.Recruiting) (model.Recruits, error) {
	if r.WholeLibrary {
		return model.Recruits{}, errAllTactics
	}
	opponent, opposed := a.opposingDice()
	return a.seating().recruit(r, opponent, opposed), nil
}

// Recruit implements [model.Recruiter].
func (a *Tactic) Recruit(r model.Recruiting) (model.Recruits, error) {
	if r.WholeLibrary && (len(r.Helpers) > 1 || len(r.Opponents) > 1) {
		return model.Recruits{}, errAllTactics
	}
	opponent, opposed := a.opposingDice()
	recruits := a.seating().recruit(r, opponent, opposed)
	recruits.Action = a.Tactic.Name
	if !r.Drawn {
		recruits.Notes = append(recruits.Notes, a.rolesOutOfReach()...)
	}
	if r.WholeLibrary && a.Tactic.Source != "" {
		recruits.Notes = append(recruits.Notes,
			"The pools and roles of all but Controlled Immolation and Corral come from a community transcription.")
	}
	return recruits, nil
}

// recruit lists the kinds of group. opponent is the dice of the scenario's own, if it is opposed.
func (s *seating) recruit(r model.Recruiting, opponent int, opposed bool) model.Recruits {
	recruits := model.Recruits{Limit: s.Rules.participantLimit()}
	if r.Drawn {
		recruits.Kinds = kindsForCells(r.Opponents, opponent, opposed)
		return recruits
	}
	recruits.Participants = s.participantNames()
	if r.WholeLibrary {
		kind, notes := s.kindForAnyTactic(r)
		recruits.Kinds = []model.RecruitKind{kind}
		recruits.Notes = notes
		return recruits
	}

	usual := s.usualHelper(r.Effort)
	others := []model.RecruitKind{s.ownHelpers(r.Effort)}
	for _, dice := range orElse(r.Helpers, max(usual.dice-2, 0), usual.dice, usual.dice+2) {
		others = append(others, s.standIns(usual, dice))
	}
	own := s.ownHelpers("")
	opponents := r.Opponents
	if opposed {
		own.Opponent = diceText(opponent)
		opponents = orElse(opponents, max(opponent-3, 0), opponent, opponent+3)
	}
	if r.OwnOnly {
		recruits.Kinds = []model.RecruitKind{own}
		return recruits
	}
	recruits.Notes = []string{usual.note()}
	var kinds []model.RecruitKind
	for _, dice := range opponents {
		for _, kind := range others {
			kinds = append(kinds, against(kind, dice))
		}
	}
	if len(opponents) == 0 {
		kinds = others
	}
	repeatsOwn := func(k model.RecruitKind) bool { return k.Helpers == own.Helpers && k.Opponent == own.Opponent }
	recruits.Kinds = append([]model.RecruitKind{own}, slices.DeleteFunc(kinds, repeatsOwn)...)
	return recruits
}

// kindsForCells has a kind for each of the opponents that were given, or else for the scenario's own.
func kindsForCells(given []int, own int, opposed bool) []model.RecruitKind {
	var kinds []model.RecruitKind
	for _, dice := range given {
		kinds = append(kinds, against(model.RecruitKind{}, dice))
	}
	switch {
	case len(kinds) > 0:
		return kinds
	case opposed:
		return []model.RecruitKind{{Opponent: diceText(own)}}
	}
	return []model.RecruitKind{{}}
}

func (r Rules) participantLimit() model.ParticipantLimit {
	return model.ParticipantLimit{
		Most:         r.MaxParticipants,
		Penalty:      r.CrowdPenalty,
		MostInput:    model.Input{Key: []string{"rules", "max_participants"}, Top: true},
		PenaltyInput: model.Input{Key: []string{"rules", "crowd_penalty"}, Top: true},
	}
}

// orElse returns the strengths that were given, or else the usual ones.
func orElse(given []int, usual ...int) []int {
	if len(given) > 0 {
		return given
	}
	return slices.Compact(usual)
}

// kindForAnyTactic returns the one kind of group that tries every Tactic, and says how it differs from the scenario's.
func (s *seating) kindForAnyTactic(r model.Recruiting) (kind model.RecruitKind, notes []string) {
	if len(r.Helpers) > 0 {
		usual := s.usualHelper(r.Effort)
		kind = s.standIns(usual, r.Helpers[0])
		notes = append(notes, usual.note())
	} else {
		kind = s.ownHelpers(r.Effort)
		for _, i := range s.participants()[1:] {
			if m := &s.Group[i]; m.Role != "" && s.roles.find(m.role(s.roles)) < 0 {
				kind.Inputs = append(kind.Inputs, model.MemberInput("", m.Name, "role"))
				notes = []string{"A helper whose role a Tactic lacks takes the one that gives the best odds."}
			}
		}
	}
	if len(r.Opponents) > 0 {
		kind = against(kind, r.Opponents[0])
	}
	return kind, notes
}

var effortInWords = map[string]string{
	NoEffort: "saving Willpower",
	Spend:    "spending Willpower",
	Risk:     "risking Willpower",
}

// ownHelpers is the scenario's helpers as they are or, if one is given, all with the same effort
// but for those who have rolled, or cannot risk again.
func (s *seating) ownHelpers(effort string) model.RecruitKind {
	kind := model.RecruitKind{Helpers: "own helpers"}
	if effort == "" {
		return kind
	}
	kind.Helpers = "own, " + effortInWords[effort]
	kind.Params = []model.Input{{Key: []string{"helper_effort"}, Top: true, Value: effort}}
	for _, i := range s.participants()[1:] {
		m := &s.Group[i]
		if m.Rolled == "" && (effort != Risk || !m.Risked) {
			kind.Inputs = append(kind.Inputs, model.MemberInput(effort, m.Name, "effort"))
		}
	}
	return kind
}

// standIns keeps the leader, and swaps everyone else for one entry of helpers with so many dice.
func (s *seating) standIns(like typicalHelper, dice int) model.RecruitKind {
	lead := s.participants()[0]
	name := standIn
	if model.Fold(s.Group[lead].Name) == model.Fold(name) {
		name = "Other " + name
	}
	var inputs []model.Input
	for i, m := range s.Group {
		if i != lead {
			inputs = append(inputs, model.MemberInput("", m.Name))
		}
	}
	pool := strconv.Itoa(dice)
	inputs = append(inputs,
		model.MemberInput(Primary, s.Group[lead].Name, "role"),
		model.MemberInput(name, model.NewItem, "name"),
		model.MemberInput(pool, name, "pool"),
		model.MemberInput(like.effort, name, "effort"),
		model.MemberInput(like.again, name, "again"))
	if like.rote {
		inputs = append(inputs, model.MemberInput("yes", name, "rote"))
	}
	return model.RecruitKind{
		Helpers:  strings.Replace(diceText(dice), " ", "-", 1) + " stand-ins",
		Inputs:   inputs,
		Params:   []model.Input{{Key: []string{"helper_pool"}, Top: true, Value: pool}},
		StandIns: new(model.MemberInput("", name, "count")),
	}
}

// against returns a kind of group with a pool in place of the opponent's own dice, and of any roll of them.
func against(kind model.RecruitKind, dice int) model.RecruitKind {
	pool := opponentPool(dice)
	kind.Opponent = diceText(dice)
	kind.Inputs = append(slices.Clone(kind.Inputs), pool, model.Input{Key: []string{"opponent", "traits"}})
	kind.Inputs = append(kind.Inputs, model.Input{Key: []string{"opponent", "rolled"}})
	kind.Params = append(slices.Clone(kind.Params), pool)
	return kind
}

// A typicalHelper has the helpers' average dice, and any effort, again and rote that they all share.
type typicalHelper struct {
	dice          int
	effort, again string
	rote          bool
}

// usualHelper returns the typical one of the scenario's helpers, with another effort if one is given.
func (s *seating) usualHelper(effort string) typicalHelper {
	participants := s.participants()
	helpers := slices.DeleteFunc(slices.Clone(participants[1:]), func(i int) bool { return s.Group[i].hasOnlyRoll() })
	if len(helpers) == 0 {
		return typicalHelper{dice: ordinaryHelper, effort: effort}
	}
	var efforts, agains []string
	total := 0
	rote := true
	for _, i := range helpers {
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
		rote = rote && m.Rote
	}
	mean := math.Round(float64(total) / float64(len(helpers)))
	return typicalHelper{dice: int(mean), effort: cmp.Or(effort, shared(efforts)), again: shared(agains), rote: rote}
}

// shared returns the value if all are the same, and otherwise nothing.
func shared(values []string) string {
	if len(slices.Compact(slices.Clone(values))) == 1 {
		return values[0]
	}
	return ""
}

// note says what stand-ins like this helper roll.
func (h typicalHelper) note() string {
	var ways []string
	switch h.again {
	case "8", "9":
		ways = append(ways, "with "+h.again+"-again")
	case "none":
		ways = append(ways, "with no 10-again")
	}
	if h.rote {
		ways = append(ways, "as a rote action")
	}
	if h.effort == Spend || h.effort == Risk {
		ways = append(ways, effortInWords[h.effort])
	}
	roll := strings.Join(append([]string{"roll their pool"}, ways...), ", ")
	return "Stand-ins take the place of all the scenario's helpers, and " + roll + "."
}

// rolesOutOfReach points out the roles' maximums that the participant limit never lets a cell reach.
func (a *Tactic) rolesOutOfReach() []string {
	d := &a.Tactic
	free := a.Rules.MaxParticipants - 1
	for _, role := range d.Roles {
		free -= role.Min
	}
	var over []string
	for _, role := range d.Roles {
		reach := max(role.Min+free, 0)
		if *role.Max > reach && *role.Max < unlimitedHelpers {
			over = append(over, fmt.Sprintf("%s (%d of its %d places)", model.Spaced(role.Name), reach, *role.Max))
		}
	}
	if len(over) == 0 {
		return nil
	}
	const format = "The limit of %d leaves %s too few helpers to fill %s."
	return []string{fmt.Sprintf(format, a.Rules.MaxParticipants, d.Name, model.JoinWords(over, "or"))}
}
