package model

import (
	"reflect"
	"sync"
	"testing"

	"github.com/teamodds/teamodds/sim"
)

var secondStep = Place{Step: "second", Number: 2, Repeated: true}

// firstStep leaves something of each kind that a later step can see.
func firstStep(t *Table) {
	t.Reset(t.Carry(Carried{Key: "luck", Start: 2}), Scene)
	t.Claim("Ann", "rolled")
	t.Temp()
}

// doEverything changes all that an action can, of a table and of its sheet.
func doEverything(t *Table) {
	t.Chance("wins", "it wins")
	t.Tell(t.Scratch(3), "the count")
	t.Temp()
	t.Again()
	t.Reset(t.Carry(Carried{Member: "Bo", Key: "wounds", Start: 1}), Day)
	t.Claim("Bo", "rolled")
	t.Show("Bo", "5 dice")
	t.Note("a house rule")
	t.Want("action.pool")
	t.Derive("group.Bo", "pool", 5)
	t.Use("action.roll")
	t.Afford(maxWork / 2)
	t.Pass(Downtime)
	t.OpposeByPenalty()
}

// after returns the table of the second step, on a sheet where the first has done some things.
func after(things ...func(*Table)) *Table {
	sheet := &Sheet{}
	first := sheet.Table(Place{Step: "first", Number: 1})
	for _, do := range things {
		do(first)
	}
	return sheet.Table(secondStep)
}

func TestAReplayLeavesWhatBuildingWould(t *testing.T) {
	giveNote := func(t *Table) { t.Note("a house rule") }
	recorded := after(firstStep, giveNote)
	recording := recorded.Record(plainAction{}, func() { doEverything(recorded) })
	// What comes later must not get into the recording.
	recorded.Chance("later", "something comes later")
	recorded.Claim("Cy", "rolled")
	recorded.Use("until")

	built, replayed := after(firstStep), after(firstStep)
	doEverything(built)
	if !replayed.Replay(recording) {
		t.Fatal("the recording does not fit")
	}
	for _, table := range []*Table{built, replayed} {
		table.Idle("nobody rolls", "action.roll")
		if mark := table.sheet.Mark(2, "action.roll"); mark.Heed != Used || table.sheet.Mark(2, "until").Used {
			t.Errorf("the marks are %v", table.sheet.marks)
		}
		table.sheet.marks = nil
		table.seen = nil
	}
	if !reflect.DeepEqual(replayed, built) {
		t.Errorf("got\n%+v\n%+v\nwant\n%+v\n%+v", replayed, replayed.sheet, built, built.sheet)
	}
}

func TestARecordingFitsOnlyASheetThatStandsAsItsOwnDid(t *testing.T) {
	recorded := after(firstStep)
	recording := recorded.Record(plainAction{}, func() { doEverything(recorded) })
	for name, change := range map[string]func(*Table){
		"another variable": func(t *Table) { t.Temp() },
		"another start":    func(t *Table) { t.sheet.carried[0].Start++ },
		"another claim":    func(t *Table) { t.Claim("Bo", "rolled") },
		"another renewal":  func(t *Table) { t.Renew(Day, 1, sim.Set{Var: 1}) },
		"too much work":    func(t *Table) { t.Afford(maxWork) },
	} {
		if after(firstStep, change).Replay(recording) {
			t.Errorf("it fits a sheet with %s", name)
		}
	}
	if after(firstStep).sheet.Table(Place{Step: "second", Number: 3, Repeated: true}).Replay(recording) {
		t.Error("it fits another place")
	}
	faulty := after(firstStep)
	if faulty.Record(plainAction{}, func() { faulty.Invalid("action", "it makes no sense") }) != nil {
		t.Error("a fault is recorded")
	}
}

type plainAction struct{}

func (plainAction) Build(*Table) {}

type lockedAction struct {
	plainAction
	Guard sync.Mutex
}

func TestAnActionThatMayChangeIsNotRecorded(t *testing.T) {
	if after(firstStep).Record(&lockedAction{}, func() {}) != nil {
		t.Error("it is recorded")
	}
}
