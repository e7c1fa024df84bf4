package study_test

import (
	"context"
	"fmt"
	"log"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func ExampleRun() {
	s, err := scenarios.Load("hold-the-door") // a file, or a built-in example
	if err != nil {
		log.Fatal(err)
	}
	odds, err := study.Run(context.Background(), s, study.Options{Method: study.Exact})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", odds.Results[0].Figure("success").Value)
	// Output: 0.741
}

// An action built in Go gets the defaults and checks of one in a file.
func ExampleRun_structs() {
	jo := hunter.Member{
		Person:    model.Person{Name: "Jo"},
		Character: hunter.Character{Traits: hunter.Traits{"wits": 1, "brawl": 1}},
	}
	roll := &hunter.Roll{}
	roll.Group = []hunter.Member{jo}
	roll.Roll = hunter.Formula{"wits + brawl"}
	s, err := scenarios.ForAction(roll)
	if err != nil {
		log.Fatal(err)
	}
	odds, err := study.Run(context.Background(), s, study.Options{Method: study.Exact})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", odds.Results[0].Figure("success").Value)
	// Output: 0.51
}

// How many dice does Jo need for three chances in four? Each misses 70% of the time, and 0.7⁴ is 0.24.
func ExampleSolve() {
	s, err := scenarios.Parse("jo.yaml", []byte("group: [{name: Jo, pool: 2}]\naction: hunter.roll"), "")
	if err != nil {
		log.Fatal(err)
	}
	own := study.SolveOptions{Path: "Jo.pool", Target: &scenarios.Number{Value: 0.75}}
	solution, err := study.Solve(context.Background(), s, study.Options{}, own)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Results[0].Params[0].Value)
	// Output: 4
}
