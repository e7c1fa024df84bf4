package main

import (
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/sim"
	"github.com/teamodds/teamodds/sim/dice"
)

// What follows, down to the tests, is all that a new game takes.

var tug = model.Game{
	Name:       "tug",
	Title:      "Tug of War",
	Modifier:   "Added to the pull.",
	Opposition: []string{"weight"},
	Kinds:      []model.Kind{model.Declare[pull]("tug.pull", "Everyone pulls on one rope.")},
}

type puller struct {
	model.Person
	Might int `range:"0..10" default:"0" help:"What the member pulls with."`
}

// Team holds the inputs at the top of the scenario.
type Team struct {
	Group []puller `required:"yes" help:"Who pulls."`
	Rope  int      `range:"0..5" default:"0" help:"The bonus for a good rope."`
}

type pull struct {
	Team   `scope:"scenario"`
	Weight int    `required:"yes" range:"1..60" help:"What the pull must reach."`
	Anchor string `names:"member" help:"Whose Might counts twice. Left out, the first member's."`
}

func (a *pull) Build(t *model.Table) {
	t.Use("rope", "action.anchor")
	anchor := &a.Group[model.Find(t, a.Group, "anchor", a.Anchor)]
	might := model.Sum{}.With("the anchor", anchor.Might)
	for _, m := range a.Group {
		t.Use(m.Path("might"))
		might = might.With(m.Name, m.Might)
	}
	might = might.Plus("rope", a.Rope).Plus("modifier", t.Modifier())
	t.Show("the team", "%s and a d20, against %d", might, a.Weight)
	moves := t.Chance("moves", "the load moves")
	t.Add(&sim.Single{
		Writes: []sim.Var{moves},
		Roll:   sim.Always(sim.Roll{Dice: dice.Plain(1, 20), Who: "the team"}),
		End:    func(_ sim.Values, roll int, out *sim.Out) { out.SetIf(moves, roll+might.Total >= a.Weight) },
	})
}

func (a *pull) Choices() []model.Choice {
	var choices []model.Choice
	for _, m := range a.Group {
		inputs := []model.Input{model.NewInput("anchor", m.Name)}
		choices = append(choices, model.Choice{Label: m.Name + " anchors", Inputs: inputs})
	}
	return choices
}

// With Al as anchor they pull 1 + 1 + 3, and so need 11 on the d20.
const (
	tugTeam = "group: [{name: Al, might: 1}, {name: Bea, might: 3}]\n"
	tugPull = tugTeam + "action: {type: tug.pull, weight: 16}\n"
)

func withTug() program {
	p := builtIn()
	p.format = scenarios.NewFormat(append(games.All(), tug))
	return p
}

func TestEveryQuestionWorksOnANewGame(t *testing.T) {
	const mission = tugTeam + "steps: [{name: s, repeat: 2, action: {type: tug.pull, weight: 16}}, " +
		"{name: d, action: {type: dice, roll: d6}}]"
	asked := map[string]bool{}
	for _, c := range []struct{ line, stdin, want string }{
		{"run - --method exact", tugPull, "50.00% chance that the load moves"},
		{"run - --method exact --set rope=2", tugPull, "60.00%"},
		{"run - --method exact", tugPull + "sweep: {Al.might: 1..2}", "60.00%"},
		{"run - --method exact", mission, "25.00% chance that no step fails"},
		{"run -", tugPull + "office: {size: 1}", "Unused"},
		{"best -", tugPull, "Bea anchors"},
		{"best -", tugPull, "60.00%"},
		{"solve - --target 75% --format json", tugPull, `"params":{"action.weight":11}`},
		{"worth -", tugPull, "+10.00"},
		{"limits - --max 3", tugPull, "65.00%"},
		{"compare - --variant weight=18", tugPull, "40.00%"},
		{"explain - --until moves", tugPull, "the load moves"},
		{"check -", tugPull + "expect: {moves: 50.0%}", "holds"},
		{"list tug.pull", "", "Whose Might counts twice"},
		{"roll 2d6", "", "7.000 on average"},
		{"schema", "", `"tug.pull"`},
	} {
		var out strings.Builder
		args := strings.Fields(c.line)
		asked[args[0]] = true
		status := withTug().execute(t.Context(), args, strings.NewReader(c.stdin), &out, &out)
		if status != 0 || !strings.Contains(strings.Join(strings.Fields(out.String()), " "), c.want) {
			t.Errorf("%s gave the status %d, and not %q in\n%s", c.line, status, c.want, &out)
		}
	}
	var out strings.Builder
	withTug().execute(t.Context(), []string{"sheet", "-"}, strings.NewReader(tugPull), &out, &out)
	asked["sheet"] = strings.Contains(out.String(), "no game that has a sheet")
	for _, q := range builtIn().questions {
		if name := q.Describe().Name; !asked[name] {
			t.Errorf("%s was not tried", name)
		}
	}
	if builtIn().execute(t.Context(), []string{"run", "-"}, strings.NewReader(tugPull), &out, &out) != statusBadInput {
		t.Error("the game reached a program that was not given it")
	}
}

func TestANewGameIsOnThePage(t *testing.T) {
	v, err := withTug().page().View(t.Context(), page.Request{YAML: tugPull})
	if err != nil || v.Answer != "50.00% chance that the load moves." {
		t.Fatalf("got %q, %v", v.Answer, err)
	}
	for _, want := range []string{"Tug of War", ">Might<", ">Weight<", ">Rope<"} {
		if !strings.Contains(string(v.Form), want) {
			t.Errorf("the form lacks %s", want)
		}
	}
}
