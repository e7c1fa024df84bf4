package hunter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// This file and those named cells_* choose the best line-ups of many cells. Only the pools matter to the odds, and
// the same pools recur. So a search lists the line-ups that no other beats (cells_search.go), each as a kind of leader
// and a set of helpers' pools (cells_pools.go), and each pair of those is solved once (cells_odds.go).

// A cellAction is an action that drawn cells can try.
type cellAction interface {
	model.Action
	seating() *seating
	// with returns the action for another group and other house rules.
	with(cell Cell) cellAction
	// wholeTeam makes the pools of all who take part.
	wholeTeam(t *model.Table) team
}

func (a *Tactic) with(cell Cell) cellAction {
	other := *a
	other.Cell = cell
	return &other
}

func (a *Teamwork) with(cell Cell) cellAction {
	other := *a
	other.Cell = cell
	return &other
}

func (a *Tactic) wholeTeam(t *model.Table) team { return a.team(t, a.participants(t)) }

func (a *Teamwork) wholeTeam(t *model.Table) team {
	tm, _ := a.team(t, findParticipants(t, a.Group, nil), true)
	return tm
}

// Characters implements [model.Fielder].
func (c *Cell) Characters() []model.Character {
	characters := make([]model.Character, len(c.Group))
	for i, m := range c.Group {
		m.Role = ""
		m.Rolled = "" // which was for some other line-up
		characters[i] = &m
	}
	return characters
}

// Limit implements [model.Fielder].
func (c *Cell) Limit() model.ParticipantLimit { return c.Rules.participantLimit() }

// Field implements [model.Fielder].
func (a *Tactic) Field(f model.Fielding) (model.LineUpChooser, error) {
	c := newCellChooser(a, a.Rules, f)
	c.tactic = &a.Tactic
	c.roles = a.Tactic.roles()
	rolls := []rollSpec{a.Tactic.primaryRoll()}
	for _, r := range c.roles {
		rolls = append(rolls, r.roll())
	}
	return c, cmp.Or(c.checkRolls(rolls...), c.checkSheets())
}

// Field implements [model.Fielder].
func (a *Teamwork) Field(f model.Fielding) (model.LineUpChooser, error) {
	c := newCellChooser(a, a.Rules, f)
	c.extended = a.Extended
	c.roles = roleList{{Name: helpingRole, Max: new(unlimitedHelpers)}}
	return c, cmp.Or(c.checkRolls(a.skillOptions()[0].roll), c.checkSheets())
}

// A cellChooser finds the best line-ups of some cells for one action and one goal.
type cellChooser struct {
	model.Fielding
	action cellAction
	rules  Rules
	roles  roleList
	// tactic is nil for Teamwork, which alone may be extended.
	tactic   *Definition
	extended *Extended
	// readsParticipants is the rules' own, worked out once.
	readsParticipants bool

	poolSets
	solutions
	rooms map[string]*room
	// finalists keeps the searches' results by cell, since no crowd penalty changes them. kept counts them.
	finalists map[int][]finalists
	kept      int
}

// maxKeptFinalists bounds a chooser's memory. The cells past it are searched again when they are wanted.
const maxKeptFinalists = 100_000

func newCellChooser(action cellAction, rules Rules, f model.Fielding) *cellChooser {
	return &cellChooser{
		Fielding:  f,
		action:    action,
		rules:     rules,
		poolSets:  poolSets{sets: map[string]*helperSet{}},
		solutions: newSolutions(),
		rooms:     map[string]*room{},
		finalists: map[int][]finalists{},

		readsParticipants: rules.readsParticipants(),
	}
}

// characters lists everyone who is in any cell, once.
func (c *cellChooser) characters() []*Member {
	var all []*Member
	seen := map[model.Character]bool{}
	for _, character := range slices.Concat(c.Cells...) {
		if !seen[character] {
			seen[character] = true
			all = append(all, character.(*Member))
		}
	}
	return all
}

// checkRolls refuses a roll that names no traits, unless everyone has a finished pool.
func (c *cellChooser) checkRolls(rolls ...rollSpec) error {
	hasNoPool := func(m *Member) bool { return m.Pool == nil }
	for _, roll := range rolls {
		if len(roll.recipes) == 0 && slices.ContainsFunc(c.characters(), hasNoPool) {
			const message = `drawn cells roll their own traits, so say which, like "wits + investigation"`
			return faultError(model.Fault{Path: roll.rollPath, Message: message})
		}
	}
	return nil
}

// checkSheets refuses a sheet that no line-up could use. Most line-ups are never built, so none might say so.
func (c *cellChooser) checkSheets() error {
	sheet := new(model.Sheet)
	t := sheet.Table(model.Place{})
	checked := map[string]bool{}
	for _, m := range c.characters() {
		// Starting hunters share their names, and all that is checked here.
		if checked[m.Name] {
			continue
		}
		checked[m.Name] = true
		carryWillpower(t, m)
		for _, played := range []Member{c.asHelper(m), c.asLeader(m)} {
			played.checkEffort(t, m.Name, m.Entry())
		}
		if len(sheet.Faults) > 0 {
			return faultError(sheet.Faults[0])
		}
	}
	return nil
}

func faultError(f model.Fault) error {
	return model.InputError{Path: f.Path, Err: errors.New(f.Message)}
}

// canMakeEffort reports whether the character starts able to make their effort.
func (c *Character) canMakeEffort() bool {
	return c.hasWillpower() && (c.Effort != Risk || c.canRisk())
}

// asHelper returns a character with the effort that they make when they help.
func (c *cellChooser) asHelper(character *Member) Member {
	m := *character
	if c.Effort != "" {
		m.Effort = c.Effort
	}
	if !m.canMakeEffort() {
		m.Effort = NoEffort
	}
	return m
}

// asLeader returns a character with the effort that they make when they lead. A Tactic takes its own risk.
func (c *cellChooser) asLeader(character *Member) Member {
	m := *character
	if c.tactic != nil || !m.canMakeEffort() {
		m.Effort = NoEffort
	}
	return m
}

// Notes implements [model.LineUpChooser].
func (c *cellChooser) Notes() []string {
	var outsiders, down, lacking, drained, risked []string
	for _, m := range c.characters() {
		switch {
		case c.tactic != nil && !*m.Hunter:
			outsiders = append(outsiders, m.Name)
			continue
		case m.startsDown():
			down = append(down, m.Name)
			continue
		case c.lacksAttribute(m):
			lacking = append(lacking, m.Name)
		}
		if !m.hasWillpower() {
			drained = append(drained, m.Name)
		} else if m.Risked {
			risked = append(risked, m.Name)
		}
	}
	var notes []string
	note := func(names []string, format string) {
		if len(names) > 0 {
			slices.Sort(names)
			notes = append(notes, fmt.Sprintf(format, model.JoinWords(slices.Compact(names), "and")))
		}
	}
	note(outsiders, "Only hunters take part in a Tactic, which leaves out %s.")
	note(lacking, "Nobody takes a part that rolls an Attribute which their sheet leaves out. That holds back %s.")
	note(drained, "With no Willpower, %s can neither use any nor lead a Tactic.")
	note(down, "With every Health box filled, %s can take no part.")
	note(risked, "Having risked Willpower in this scene, %s can neither risk it again nor lead a Tactic.")
	return notes
}

// lacksAttribute reports whether there is a part in the action that a member's sheet gives no pool for.
func (c *cellChooser) lacksAttribute(m *Member) bool {
	isLeftOut := func(attribute string) bool { return m.Traits[attribute] == 0 }
	if !slices.ContainsFunc(slices.Concat(attributeCategories...), isLeftOut) {
		return false
	}
	seats := c.action.with(Cell{Group: []Member{*m}, Rules: c.rules}).seating()
	alone := []int{0}
	for role := range c.roles {
		if _, able := seats.bases.helping(alone, 0, role); !able {
			return true
		}
	}
	return m.Pool == nil && seats.bases.leadersTraits(alone).missing != ""
}

// Best implements [model.LineUpChooser].
func (c *cellChooser) Best(ctx context.Context, cell int, limit model.ParticipantLimit) ([]model.Fielded, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	sizes, err := c.finalistsOf(ctx, cell)
	if err != nil {
		return nil, err
	}
	rules := c.rules
	rules.MaxParticipants = limit.Most
	rules.CrowdPenalty = limit.Penalty
	lineUps := make([][]cellLineUp, len(sizes))
	for i, f := range sizes {
		lineUps[i] = make([]cellLineUp, len(f.list))
		for k := range f.list {
			lineUps[i][k] = cellLineUp{finalist: &f.list[k], chooser: c, rules: &rules, cell: c.Cells[cell][:i+1]}
		}
	}
	c.solveAhead(ctx, lineUps)
	fielded := make([]model.Fielded, len(sizes))
	for i, f := range sizes {
		fielded[i], err = c.bestOf(ctx, lineUps[i], f.whyNone)
		if err != nil {
			return nil, err
		}
	}
	return fielded, nil
}

func (c *cellChooser) finalistsOf(ctx context.Context, cell int) ([]finalists, error) {
	if sizes, known := c.finalists[cell]; known {
		return sizes, nil
	}
	sizes, err := c.newCellSearch(c.Cells[cell]).run(ctx)
	if err == nil && c.kept < maxKeptFinalists {
		c.finalists[cell] = sizes
		for _, f := range sizes {
			c.kept += len(f.list)
		}
	}
	return sizes, err
}

// bestOf solves the finalists of one cell at one size, and returns the best. The first wins a tie.
func (c *cellChooser) bestOf(ctx context.Context, lineUps []cellLineUp, whyNone string) (model.Fielded, error) {
	const rounding = 1e-13
	best := model.Fielded{NotPlayable: whyNone}
	highest := math.Inf(-1)
	var chosen *cellLineUp
	for i, l := range lineUps {
		found, err := c.solve(ctx, l)
		if err != nil {
			return model.Fielded{}, err
		}
		if found.forbidden != "" {
			best.NotPlayable = found.forbidden
		} else if merit := c.merit(found.CellOdds); merit > highest+rounding {
			highest = merit
			chosen = &lineUps[i]
			best.CellOdds = found.CellOdds
		}
	}
	if chosen != nil {
		best.LineUp = *chosen
		best.NotPlayable = ""
	}
	return best, nil
}

// merit is higher for better odds. An action that lacks the goal goes by success.
func (c *cellChooser) merit(odds model.CellOdds) float64 {
	switch {
	case !odds.HasGoal:
		return odds.Success
	case c.Lowest:
		return -odds.Goal
	}
	return odds.Goal
}
