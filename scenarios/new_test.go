package scenarios_test

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/model/legendaria"
	"github.com/teamodds/teamodds/model/mission"
	"github.com/teamodds/teamodds/model/modeltest"
	"github.com/teamodds/teamodds/scenarios"
)

// outcome is a scenario's figures or, without their positions, its errors.
func outcome(t *testing.T, s *scenarios.Scenario, err error) string {
	t.Helper()
	var setup *scenarios.Setup
	if err == nil {
		setup, err = s.Build()
	}
	if problems, ok := errors.AsType[scenarios.Problems](err); ok {
		var messages []string
		for _, p := range problems {
			messages = append(messages, p.Message)
		}
		slices.Sort(messages)
		return "error: " + strings.Join(messages, "\n")
	}
	if err != nil {
		t.Fatal(err)
	}
	text := fmt.Sprint(setup.Sheet.Workings)
	means := modeltest.Means(t, setup.Sheet)
	for _, r := range setup.Sheet.Results {
		text += fmt.Sprintf(" %s:%.9f", r.Name, means[r.Name])
	}
	return text
}

func hunters(members ...hunter.Member) hunter.Cell { return hunter.Cell{Group: members} }

func withPool(name string, pool int) hunter.Member {
	return hunter.Member{Person: model.Person{Name: name}, Character: hunter.Character{Pool: &pool}}
}

func TestAStructGivesWhatAFileGives(t *testing.T) {
	three := withPool("H", 2)
	three.Count = new(3)
	slip := withPool("Jo", 2)
	slip.Effort = "spnd"
	slip.Traits = hunter.Traits{"brwal": 1}
	free := hunters(withPool("Jo", 4), withPool("Al", 0))
	free.Rules.DramaticFailurePenalty = new(0)
	for _, c := range []struct {
		action     model.Action
		file, want string
	}{
		{
			&hunter.Roll{Task: hunter.Task{Cell: hunters(withPool("Jo", 2))}},
			"group: [{name: Jo, pool: 2}]\naction: hunter.roll", "success:0.510000000",
		}, {
			&hunter.Teamwork{Task: hunter.Task{Cell: hunters(three)}},
			"group: [{name: H, pool: 2, count: 3}]\naction: hunter.teamwork", "bonus_dice:1.333333333",
		}, {
			&hunter.Teamwork{Task: hunter.Task{Cell: free}},
			"group: [{name: Jo, pool: 4}, {name: Al, pool: 0}]\n" +
				"rules: {dramatic_failure_penalty: 0}\naction: hunter.teamwork",
			"bonus_dice:0.100000000",
		}, {
			&hunter.Roll{Task: hunter.Task{
				Cell: hunters(withPool("Jo", 200), slip),
				Roll: hunter.Formula{"wits + brall"},
			}},
			"group: [{name: Jo, pool: 200}, {name: Jo, pool: 2, effort: spnd, traits: {brwal: 1}}]\n" +
				"action: {type: hunter.roll, roll: wits + brall}", "pool is from 0 to 100",
		},
		{&hunter.Teamwork{}, "action: hunter.teamwork", "group is missing"},
		{&legendaria.Attack{}, "action: legendaria.attack", "action.ac is missing"},
		{&lang.Roll{Roll: "2d6"}, "action: {type: dice, roll: 2d6}", "total:7.000000000"},
	} {
		s, err := scenarios.ForAction(c.action)
		fromStruct := regexp.MustCompile(`line \d+`).ReplaceAllString(outcome(t, s, err), "line 1")
		s, err = scenarios.Parse("test", []byte(c.file), "")
		fromFile := outcome(t, s, err)
		if fromStruct != fromFile || !strings.Contains(fromStruct, c.want) {
			t.Errorf("the struct gives\n%s\nand the file\n%s\nwant %s in both", fromStruct, fromFile, c.want)
		}
	}
}

func TestEveryActionSurvivesBeingAStruct(t *testing.T) {
	for _, s := range samples(t) {
		move := must(s.Plays())[0].Move
		again, err := scenarios.New(scenarios.File{Action: &move})
		if got, want := outcome(t, again, err), outcome(t, s.Scenario, nil); got != want {
			t.Errorf("%s gives\n%s\nand as a struct\n%s", s.Name, want, got)
		}
	}
}

func TestAMissionOfStructs(t *testing.T) {
	step := func(name string, cell hunter.Cell) mission.Step {
		return mission.Step{Name: name, Action: model.Move{Action: &hunter.Roll{Task: hunter.Task{Cell: cell}}}}
	}
	jo := hunters(withPool("Jo", 1))
	al := hunters(withPool("Al", 2))
	file := scenarios.File{Mission: mission.Mission{
		Steps:    []mission.Step{step("a", jo), step("b", al)},
		Outcomes: []mission.Outcome{{Name: "both", Is: "a.success && b.success"}},
	}}
	modeltest.Check(t, must(must(scenarios.New(file)).YAML()), modeltest.Values{"both": 0.3 * 0.51})

	jo.Rules.SuccessOn = 7
	al.Rules.SuccessOn = 6
	file.Steps = []mission.Step{step("a", jo), step("b", al)}
	if _, err := scenarios.New(file); err == nil || !strings.Contains(err.Error(), "disagree on rules.success_on") {
		t.Errorf("two sets of house rules give %v", err)
	}
}

func TestOnlyACheckedActionIsPlayed(t *testing.T) {
	sheet := model.Build(model.Move{Action: &hunter.Roll{Task: hunter.Task{Cell: hunters(withPool("Jo", 2))}}})
	if len(sheet.Results) > 0 || len(sheet.Faults) != 1 {
		t.Errorf("it has %d results and the faults %v", len(sheet.Results), sheet.Faults)
	}
	if _, err := scenarios.ForAction(nil); err == nil {
		t.Error("no action is no error")
	}
}

// A zero field is left out, so it must not be the only way to write a value that differs from the default.
func TestZeroIsNeverAmbiguous(t *testing.T) {
	for path, f := range declaredInputs() {
		zeroInRange := f.Type == model.Whole && !f.Formula && f.Min <= 0 && f.Max >= 0
		zeroIsValue := zeroInRange || f.Type == model.Flag || f.Type == model.Probability
		zeroIsDefault := f.Default == "0" || f.Default == "no"
		if zeroIsValue && !zeroIsDefault && f.GoType.Kind() != reflect.Pointer {
			t.Errorf("%s must be a pointer", path)
		}
	}
}
