package narrate_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
	"github.com/teamodds/teamodds/sim/narrate"
)

func TestStoryShowsHeadingsFacesAndChanges(t *testing.T) {
	plan := &sim.Plan{}
	size := plan.Var(3)
	plan.Parts = []sim.Part{sim.Block{Title: "turn", Times: 2, Parts: []sim.Part{
		sim.Pool{To: size, Size: size, Die: dice.Plain(1, 6), Who: "Ann", For: "damage"},
	}}}
	narrator, err := narrate.New(plan)
	if err != nil {
		t.Fatal(err)
	}
	story, err := narrator.Tell(1)
	if err != nil || len(story.Lines) != 6 {
		t.Fatalf("got %+v and %v", story, err)
	}
	before := 3
	for round := range 2 {
		heading, roll, change := story.Lines[3*round], story.Lines[3*round+1], story.Lines[3*round+2]
		if heading.Heading != "turn" || heading.Round != round+1 || heading.Rounds != 2 {
			t.Errorf("the heading is %+v", heading)
		}
		if roll.Roll.Who != "Ann" || roll.Roll.For != "damage" || len(roll.Faces) != before {
			t.Errorf("the roll of %d dice is %+v", before, roll)
		}
		total := 0
		for _, face := range roll.Faces {
			total += face.Value
		}
		if change.Var != size || change.From != before || change.To != total {
			t.Errorf("the change from %d to %d is %+v", before, total, change)
		}
		before = total
	}
	if again, _ := narrator.Tell(1); !reflect.DeepEqual(again, story) || story.Value(size) != before {
		t.Errorf("the seed told %+v, and then %+v", story, again)
	}
}

func TestFailedTrialDoesNotSpoilTheNext(t *testing.T) {
	plan := &sim.Plan{Parts: []sim.Part{&sim.Single{
		Roll: sim.Always(sim.Roll{Dice: dice.Plain(1, 2)}),
		End: func(_ sim.Values, face int, out *sim.Out) {
			if face == 1 {
				out.Fail(errors.New("a one"))
			}
		},
	}}}
	narrator, err := narrate.New(plan)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(20) {
		story, err := narrator.Tell(seed)
		if face := story.Lines[0].Faces[0].Value; (err != nil) != (face == 1) {
			t.Errorf("a %d gave the error %v", face, err)
		}
	}
}
