package hunter

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/stats"
)

// firstRollGoals lists the results that the helpers bear on only through the first roll's bonus. Without a goal
// among them, each set of pools is solved as a whole.
var firstRollGoals = []string{
	"success", "exceptional", "failure", "dramatic_failure", "successes", "inferno", "monster_acts", "bonus_dice",
	helperFumbles,
}

// A solution is a line-up's odds, or why the rules forbid it.
type solution struct {
	model.CellOdds
	forbidden string
}

// A leaderKey is the same for line-ups whose odds are equal if their helpers' pools are.
type leaderKey struct {
	leaderPool
	// participants is their number if a formula reads it. Otherwise it only tells a lone hunter from a team.
	participants int
}

// A lineUpKey is the same for line-ups whose odds are equal.
type lineUpKey struct {
	leader  leaderKey
	helpers *helperSet
	// initiative has the participants' modifiers, for the one goal that they bear on.
	initiative string
}

// A primaryKey is the same for first rolls whose odds are equal once the helpers have rolled.
type primaryKey struct {
	// leader has the bonus dice among its own.
	leader    leaderKey
	successes int16
}

// A helpKey is the same for teams whose helpers' rolls are added up in the same way.
type helpKey struct{ leaderKind, participants int }

// solutions keeps what has been solved, whole or in part.
type solutions struct {
	lineUps   map[lineUpKey]solution
	primaries map[primaryKey]*solution
	help      map[helpKey]*helpOdds
	// afterHelp has a leader's entries of primaries, by the place of what the helpers add up to.
	afterHelp map[leaderKey][]*solution
	// solvedRules has the rules that line-ups share, such as a leader's first roll.
	solvedRules *exact.Cache
}

// maxSolutions bounds a chooser's memory: a full map of line-ups is emptied.
const maxSolutions = 200_000

func newSolutions() solutions {
	return solutions{
		lineUps:   map[lineUpKey]solution{},
		primaries: map[primaryKey]*solution{},
		help:      map[helpKey]*helpOdds{},
		afterHelp: map[leaderKey][]*solution{},

		solvedRules: exact.NewCache(4 << 20),
	}
}

// solve returns a line-up's odds, which are those of any earlier one with the same pools.
func (c *cellChooser) solve(ctx context.Context, l cellLineUp) (solution, error) {
	key := c.keyOf(l)
	found, known := c.lineUps[key]
	if known {
		return found, nil
	}
	var err error
	switch {
	case c.Goal == "":
		found.forbidden, err = whyForbidden(model.Build(l.Move()))
	case c.goesByBonus() && !c.bringTooManyDice(key.helpers):
		found, err = c.solveByBonus(ctx, l, key)
	default:
		found, err = c.solveMove(ctx, l.Move())
	}
	if errors.Is(err, exact.ErrTooLarge) {
		// This is no ErrTooLarge, since simulating would not help.
		return found, fmt.Errorf("line-ups are chosen by their exact odds, and those of %d are too large to solve; "+
			"try fewer participants", len(l.cell))
	}
	if err != nil {
		return found, err
	}
	c.keep(key, found)
	return found, nil
}

func (c *cellChooser) keep(key lineUpKey, found solution) {
	if len(c.lineUps) == maxSolutions {
		clear(c.lineUps)
	}
	c.lineUps[key] = found
}

// goesByBonus reports whether the helpers bear on the goal only through the first roll's bonus.
func (c *cellChooser) goesByBonus() bool {
	return c.extended == nil && slices.Contains(firstRollGoals, c.Goal)
}

// solveAhead shares among the workers the line-ups that are yet to be solved as a whole.
// It leaves any that fails to [cellChooser.solve], which then meets the errors in their order.
func (c *cellChooser) solveAhead(ctx context.Context, sizes [][]cellLineUp) {
	if c.Workers < 2 || c.Goal == "" || c.goesByBonus() {
		return
	}
	var keys []lineUpKey
	var moves []model.Move
	listed := map[lineUpKey]bool{}
	for _, l := range slices.Concat(sizes...) {
		key := c.keyOf(l)
		if _, known := c.lineUps[key]; !known && !listed[key] {
			listed[key] = true
			keys = append(keys, key)
			moves = append(moves, l.Move())
		}
	}
	solved := make([]*solution, len(moves))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.Workers)
	// The largest come last, and would keep one worker busy after the others are done.
	for i := len(moves) - 1; i >= 0 && ctx.Err() == nil; i-- {
		group.Go(func() error {
			found, err := c.solveMove(ctx, moves[i])
			if err == nil {
				solved[i] = &found
			}
			return err
		})
	}
	_ = group.Wait()
	for i, found := range solved {
		if found != nil {
			c.keep(keys[i], *found)
		}
	}
}

func (c *cellChooser) keyOf(l cellLineUp) lineUpKey {
	key := lineUpKey{leader: leaderKey{leaderPool: l.leader, participants: l.participants}}
	key.helpers = c.pooled(l.last.helpers)
	key.leader.dice -= l.rules.diceLostToCrowd(l.participants)
	if !c.readsParticipants {
		key.leader.participants = min(l.participants, 2)
	}
	if c.Goal == "acts_first" {
		var modifiers []string
		for _, member := range participantsOf(l.last) {
			modifiers = append(modifiers, fmt.Sprint(l.cell[member].(*Member).initiative()))
		}
		slices.Sort(modifiers)
		key.initiative = fmt.Sprint(modifiers)
	}
	return key
}

func (c *cellChooser) bringTooManyDice(helpers *helperSet) bool {
	brought := 0
	for _, p := range helpers.pools {
		brought += c.rules.helpingDice(c.withEffort(p))
	}
	return brought > maxHelpingDice
}

// whyForbidden returns the reason that the rules forbid an action, if they do, or an error if it makes no sense.
func whyForbidden(sheet *model.Sheet) (string, error) {
	for _, fault := range sheet.Faults {
		if !fault.Forbidden {
			return "", faultError(fault)
		}
	}
	if len(sheet.Faults) > 0 {
		return sheet.Faults[0].Message, nil
	}
	return "", nil
}

// solveMove builds an action and solves it.
func (c *cellChooser) solveMove(ctx context.Context, move model.Move) (solution, error) {
	sheet := model.Build(move)
	if forbidden, err := whyForbidden(sheet); forbidden != "" || err != nil {
		return solution{forbidden: forbidden}, err
	}
	sheet = sheet.Only(c.Goal, "success", "dramatic_failure", helperFumbles)
	results, err := exact.Solve(ctx, &sheet.Plan, exact.Options{Cache: c.solvedRules})
	if err != nil {
		return solution{}, err
	}
	var found solution
	// A line-up has these results only if they can happen.
	isGoal := func(r Role) bool { return r.NoDice && r.successResult() == c.Goal }
	found.HasGoal = c.Goal == helperFumbles || slices.ContainsFunc(c.roles, isGoal)
	for _, r := range sheet.Results {
		// A chance is the mean of a yes or no.
		value := results.Of(r.Var).Mean(stats.Confidence).Value
		if r.Name == c.Goal {
			found.Goal = value
			found.HasGoal = true
		}
		switch {
		case r.Name == "success":
			found.Success = value
		case r.Risk == model.LeadersRisk:
			found.LeadersRisk = value
		case r.Risk == model.HelpersRisk:
			found.HelpersRisk = value
		}
	}
	return found, nil
}

// solveByBonus weighs the odds of the primary's roll with each bonus by the chance that the helpers give it.
// Far fewer of either are solved than there are pairs.
func (c *cellChooser) solveByBonus(ctx context.Context, l cellLineUp, key lineUpKey) (solution, error) {
	help := c.helpOddsFor(l, key.leader)
	chances, err := help.of(key.helpers)
	if err != nil {
		return solution{}, err
	}
	primaries := c.afterHelp[key.leader]
	primaries = append(primaries, make([]*solution, len(help.totals)-len(primaries))...)
	c.afterHelp[key.leader] = primaries

	var sum solution
	for _, chance := range chances {
		total := help.totals[chance.total]
		if primaries[chance.total] == nil {
			primaries[chance.total], err = c.solvePrimary(ctx, l, key.leader, help, total)
			if err != nil {
				return solution{}, err
			}
		}
		primary := primaries[chance.total]
		if primary.forbidden != "" {
			return *primary, nil
		}
		sum.HasGoal = primary.HasGoal
		sum.Goal += chance.p * primary.Goal
		sum.Success += chance.p * primary.Success
		sum.LeadersRisk += chance.p * primary.LeadersRisk
		if total.fumbles > 0 {
			sum.HelpersRisk += chance.p
		}
	}
	if c.Goal == helperFumbles {
		sum.Goal = sum.HelpersRisk
	}
	return sum, nil
}

// solvePrimary solves a line-up whose helpers have rolled.
func (c *cellChooser) solvePrimary(
	ctx context.Context, l cellLineUp, leader leaderKey, help *helpOdds, total helpTotal,
) (*solution, error) {
	given, err := help.team.bonus(total)
	if err != nil {
		return nil, model.InputError{Path: bonusDicePath, Err: err}
	}
	key := primaryKey{leader: leader, successes: given.successes}
	key.leader.dice += int(given.dice)
	// Where the bonus itself is the goal, it is not the same as the leader's own dice.
	if c.primaries[key] == nil || c.Goal == "bonus_dice" {
		found, err := c.solveMove(ctx, l.move(&given))
		if err != nil {
			return nil, err
		}
		c.primaries[key] = &found
	}
	return c.primaries[key], nil
}

func (c *cellChooser) helpOddsFor(l cellLineUp, leader leaderKey) *helpOdds {
	var key helpKey
	if c.rules.BonusDice != "" {
		key = helpKey{leaderKind: leader.kind, participants: leader.participants}
	}
	if c.help[key] == nil {
		t := new(model.Sheet).Table(model.Place{}) // solving the primary's roll reports any fault
		c.help[key] = newHelpOdds(l.action(nil).wholeTeam(t), &c.poolSets, t.Scratch(0))
	}
	return c.help[key]
}
