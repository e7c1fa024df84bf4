package scenarios_test

import (
	"context"
	"fmt"
	"log"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

func ExampleParse() {
	s, err := scenarios.Parse("door.yaml", []byte(`
group: [{name: Jo, pool: 2}]
action: {type: hunter.roll}
sweep: {action.modifier: 0..2}
`), "")
	if err != nil {
		log.Fatal(err)
	}
	report, err := study.Run(context.Background(), s, study.Options{Method: study.Exact})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Printf("%s: %.4f\n", result.Caption(), result.Figure("success").Value)
	}
	// Output:
	// action.modifier = 0: 0.5100
	// action.modifier = 1: 0.6570
	// action.modifier = 2: 0.7599
}

func ExampleProblems() {
	s, _ := scenarios.Parse("door.yaml", []byte("group: [{name: Jo, pol: 2}]\naction: {type: hunter.roll}"), "")
	_, err := s.Build()
	fmt.Println(err)
	// Output: door.yaml:1:20: unknown key "pol" in group.Jo; did you mean "pool"?
}
