package hunter

import (
	"context"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
)

// Sample implements [model.Searcher].
func (a *Roll) Sample(ctx context.Context, s model.Search) (model.Sample, error) {
	return a.search(ctx, s).sample()
}

// Shortlist implements [model.Searcher].
func (a *Roll) Shortlist(ctx context.Context, s model.Search) (model.Shortlist, error) {
	return a.search(ctx, s).shortlist()
}

// Sample implements [model.Searcher].
func (a *Teamwork) Sample(ctx context.Context, s model.Search) (model.Sample, error) {
	return a.search(ctx, s).sample()
}

// Shortlist implements [model.Searcher].
func (a *Teamwork) Shortlist(ctx context.Context, s model.Search) (model.Shortlist, error) {
	return a.search(ctx, s).shortlist()
}

// Sample implements [model.Searcher].
func (a *Tactic) Sample(ctx context.Context, s model.Search) (model.Sample, error) {
	return a.search(ctx, s).sample()
}

// Shortlist implements [model.Searcher].
func (a *Tactic) Shortlist(ctx context.Context, s model.Search) (model.Shortlist, error) {
	return a.search(ctx, s).shortlist()
}

func opponentPool(size int) model.Input {
	return model.Input{Key: []string{"opponent", "pool"}, Value: strconv.Itoa(size)}
}

func (a *Task) opposingDice() (int, bool) { return a.Opponent.strength(nil, a.ResistedBy) }

func (a *Tactic) opposingDice() (int, bool) {
	if !a.Tactic.opposed() {
		return 0, false
	}
	return a.Opponent.strength(a.Tactic.OpposedBy, a.Tactic.ResistedBy)
}

// strength returns the dice that the opponent, if there is one, rolls or resists with.
// A roll that is already on the table has none to vary.
func (o *Opponent) strength(roll, resisted Formula) (int, bool) {
	if o == nil {
		return 0, false
	}
	if len(o.Roll) > 0 {
		roll = o.Roll
	}
	if len(roll) == 0 && resisted.usesTraits() {
		b, ok := o.resister(resisted).bestPool(rollSpec{recipes: resisted.recipes()})
		return b.asResistance(), ok
	}
	b, ok := o.bestPool(rollSpec{recipes: roll.recipes()})
	return b.Total, ok && o.Rolled == ""
}

// Suggest implements [model.Suggester].
func (a *Tactic) Suggest(key string) []string { return suggestRoles(key, a.Tactic.roles()) }

// Suggest implements [model.Suggester].
func (a *Task) Suggest(key string) []string { return suggestRoles(key, nil) }

func suggestRoles(key string, own roleList) []string {
	if key != "role" {
		return nil
	}
	return slices.Concat([]string{Primary}, own.names(), []string{Out})
}
