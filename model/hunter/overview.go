package hunter

import (
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// The types of action that an overview tries.
const (
	tacticType        = "hunter.tactic"
	fightType         = "hunter.fight"
	breakingPointType = "hunter.breaking_point"
)

// The opponent that is assumed where there is none.
const (
	assumedPool    = 8
	assumedDefense = 3
)

var breakingLevels = []string{"high", "middling", "low"}

// A party is a cell and its monster, read for an overview.
type party struct {
	Cell          `scope:"scenario"`
	Opponent      *Opponent   `file:"yes" help:"The monster."`
	Tactic        *Definition `library:"Tactic" label:"Tactic" help:"The scenario's own Tactic."`
	Impossible    bool        `help:"The scenario's own Tactic fails outright."`
	SecondToday   bool        `label:"second Tactic today" help:"The cell has used a Tactic today already."`
	Turns         int         `range:"1..100" help:"The most turns of a sustained Tactic, or of the scenario's fight."`
	Distance      *int        `range:"1..10000" help:"For Corral: how far the monster must go."`
	Targets       string      `label:"choice of target" help:"Which hunter the opponent attacks in a fight."`
	Circumstances []string    `help:"What makes a breaking point easier or harder."`
}

// inPlay returns the type of attempt that the scenario's own action is most like.
// Only such attempts get its modifier and its turns.
func inPlay(given model.Given) string {
	switch given.Type {
	case fightType, "hunter.attack":
		return fightType
	case breakingPointType, "hunter.chronicle":
		return breakingPointType
	}
	return tacticType
}

// Attempts implements [model.Party].
func (p *party) Attempts(given model.Given) []model.Attempt {
	all := p.tacticAttempts(given)
	if p.whyNoFight() == "" {
		fight := p.attempt(given, fightType, given.Type == fightType)
		fight.Label = "a plain fight"
		fight.Slow = true
		all = append(all, fight)
	}
	return append(all, p.breakingAttempts(given)...)
}

// attempt returns an attempt without what belongs to another action. Only the scenario's own keeps the
// members' roles, and the rolls that were made for it. Those in a party file count in every Tactic.
func (p *party) attempt(given model.Given, actionType string, isOwn bool) model.Attempt {
	a := model.Attempt{Type: actionType}
	isInPlay := inPlay(given) == actionType
	if !isInPlay {
		a.Without = []string{"modifier", "turns"}
	}
	if !isOwn {
		a.Without = append(a.Without, "impossible")
	}
	keepsRolls := isOwn || isInPlay && given.Type == ""
	for _, m := range p.Group {
		if m.Role != "" && !isOwn {
			a.Inputs = append(a.Inputs, model.MemberInput("", m.Name, "role"))
		}
		if m.Rolled != "" && !keepsRolls {
			// Their effort went into that roll.
			a.Inputs = append(a.Inputs, model.MemberInput("", m.Name, "rolled"),
				model.MemberInput("", m.Name, "effort"))
		}
	}
	if p.Opponent != nil && p.Opponent.Rolled != "" && !keepsRolls {
		a.Inputs = append(a.Inputs, model.Input{Key: []string{"opponent", "rolled"}},
			model.Input{Key: []string{"opponent", "effort"}})
	}
	return a
}

// tacticAttempts lists the built-in Tactics, and the scenario's own if it is home-made.
func (p *party) tacticAttempts(given model.Given) []model.Attempt {
	named := func(name, label string, isOwn bool) model.Attempt {
		a := p.attempt(given, tacticType, isOwn)
		a.Label = label
		a.Params = []model.Param{{Name: "tactic", Value: name}}
		a.Best = true
		a.Ranked = true
		if p.Opponent == nil {
			defense := model.Input{Key: opponentTrait("defense"), Value: strconv.Itoa(assumedDefense)}
			a.Inputs = append(a.Inputs, model.NewInput("opponent", ""), opponentPool(assumedPool), defense)
		}
		return a
	}
	var all []model.Attempt
	builtIn := given.Libraries["tactic"]
	for _, name := range builtIn {
		a := named(name, model.Title(name), name == given.Named["tactic"])
		a.Inputs = append(a.Inputs, model.NewInput("tactic", name))
		all = append(all, a)
	}
	if p.Tactic != nil && given.Named["tactic"] == "" {
		label := model.Capital(p.Tactic.Name)
		if slices.Contains(builtIn, model.Fold(label)) {
			label += " (changed)"
		}
		all = append(all, named(model.Fold(label), label, true))
	}
	return all
}

// breakingAttempts lists a breaking point of each level, for those who can roll one.
func (p *party) breakingAttempts(given model.Given) []model.Attempt {
	var unable []model.Input
	for _, m := range p.Group {
		if cannotFaceTrauma(m) {
			unable = append(unable, model.MemberInput(Out, m.Name, "role"))
		}
	}
	if len(unable) == len(p.Group) {
		return nil
	}
	var all []model.Attempt
	for _, level := range breakingLevels {
		a := p.attempt(given, breakingPointType, false)
		a.Inputs = slices.Concat(a.Inputs, unable, []model.Input{model.NewInput("level", level)})
		a.Params = []model.Param{{Name: "level", Value: level}}
		all = append(all, a)
	}
	return all
}

func cannotFaceTrauma(m Member) bool {
	_, able := m.bestPool(resolveAndComposure)
	return !able
}

// whyNoFight says what is lacking for a fight, or returns "".
func (p *party) whyNoFight() string {
	if p.Opponent == nil {
		return "there is no opponent"
	}
	var lacks []string
	if attack, able := p.Opponent.bestPool(p.Opponent.attackRoll()); !able {
		lacks = append(lacks, model.Title(attack.missing)+" or a pool")
	}
	if _, hasStamina := p.Opponent.Traits["stamina"]; !hasStamina && p.Opponent.Health == nil {
		lacks = append(lacks, "Health or Stamina")
	}
	if len(lacks) > 0 {
		return "the opponent needs " + model.JoinWords(lacks, "and")
	}
	var unable []string
	for _, m := range p.Group {
		if attack, able := m.bestPool(m.attackRoll()); !able {
			unable = append(unable, m.Name)
			lacks = appendNew(lacks, model.Title(attack.missing))
		}
	}
	if len(unable) == 0 {
		return ""
	}
	who := model.JoinWords(unable, "and")
	if len(unable) == len(p.Group) {
		who = "the hunters"
	}
	return "there is no " + model.JoinWords(lacks, "or") + " for " + who + " to attack with"
}

func appendNew(words []string, word string) []string {
	if slices.Contains(words, word) {
		return words
	}
	return append(words, word)
}
