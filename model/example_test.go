package model_test

import (
	"context"
	"fmt"
	"log"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/exact"
	"github.com/teamodds/teamodds/sim/stats"
)

// Lift is a whole action: a d20 at or under Strength.
type Lift struct {
	Strength int `range:"1..20" default:"10" help:"The lifter's Strength."`
}

func (a *Lift) Build(t *model.Table) {
	t.Use("action.strength")
	target := model.Sum{}.With("Strength", a.Strength).Plus("modifier", t.Modifier())
	t.Show("the lifter", "%s, on a d20", target)
	lifted := t.Chance("lifted", "the gate is lifted")
	t.Add(&sim.Single{
		Writes: []sim.Var{lifted},
		Roll:   sim.Always(sim.Roll{Dice: dice.Plain(1, 20)}),
		End:    func(_ sim.Values, roll int, out *sim.Out) { out.SetIf(lifted, roll <= target.Total) },
	})
}

func Example() {
	gates := model.Game{Name: "gates", Kinds: []model.Kind{model.Declare[Lift]("gates.lift", "Lift a gate.")}}
	format := scenarios.NewFormat(append(games.All(), gates))
	s, err := format.Parse("gate.yaml", []byte("action: {type: gates.lift, strength: 13, modifier: -2}"), "")
	if err != nil {
		log.Fatal(err)
	}
	setup, err := s.Build()
	if err != nil {
		log.Fatal(err)
	}
	sheet := setup.Sheet
	results, err := exact.Solve(context.Background(), &sheet.Plan, exact.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sheet.Workings[0].Text)
	fmt.Printf("%s: %.2f\n", sheet.Headline, results.Of(sheet.Results[0].Var).Chance(stats.Confidence).Value)
	// Output:
	// Strength 13, modifier −2 = 11, on a d20
	// lifted: 0.55
}
