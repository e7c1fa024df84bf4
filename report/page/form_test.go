package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/games"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// withEntries writes a section in which every list, map and definition has one entry, and
// returns the ids of the controls that it should have, with their declarations.
func withEntries(fields []*model.Field, id string, ids map[string]*model.Field) string {
	var written []string
	for _, field := range fields {
		at := id + field.Key
		value := ""
		switch {
		case field.Top && id != "", field.Type == model.Typed, field.Type == model.Custom:
		case field.Type == model.Section:
			value = withEntries(field.Fields, at+"-", ids)
		case field.Type == model.Keyed:
			ids[at+"-new"] = field
			value = "{one: " + withEntries(field.Item.Fields, at+"-#1-", ids) + "}"
		case field.Type == model.Map:
			ids[at+"-new"] = field
			ids[at+"-one"] = field.Item
			value = "{one: 1}"
		case field.Item != nil && field.Item.Type == model.Section:
			ids[at+"-add"] = field
			value = "[" + withEntries(field.Item.Fields, at+"-#1-", ids) + "]"
		default:
			ids[at] = field
		}
		if value != "" {
			written = append(written, field.Key+": "+value)
		}
	}
	return "{" + strings.Join(written, ", ") + "}"
}

func (f *shownForm) wantControls(ids map[string]*model.Field) {
	f.Helper()
	for id, field := range ids {
		e := f.get(id)
		if e.attributes["data-path"]+e.attributes["data-into"]+e.attributes["data-edit"] == "" {
			f.Errorf("%s sends no edit", id)
		}
		if field.Min < 0 && e.attributes["inputmode"] != "" {
			f.Errorf("%s can be negative, and its keypad has no minus", id)
		}
	}
	f.wantWellMade()
}

// wantWellMade holds that ids are unique, that every control has a name, and that nothing speaks of YAML.
func (f *shownForm) wantWellMade() {
	f.Helper()
	ids := map[string]bool{}
	labels := map[string]string{}
	for _, e := range f.elements {
		id := e.attributes["id"]
		if id != "" && ids[id] {
			f.Errorf("two elements have the id %s", id)
		}
		ids[id] = true
		if e.tag == "label" {
			labels[e.attributes["for"]] = e.text
		}
		isField := e.tag == "input" || e.tag == "select" || e.tag == "textarea"
		if isField && labels[id] == "" && e.parent.tag != "label" || e.tag == "button" && e.text == "" {
			f.Errorf("the %s %s has no name", e.tag, id)
		}
	}
	if strings.Contains(string(f.view.Form), "YAML") {
		f.Errorf("the form speaks of YAML, for\n%s", f.view.YAML)
	}
}

func TestEveryInputOfEveryActionHasAControl(t *testing.T) {
	for _, game := range games.All() {
		for _, kind := range game.Kinds {
			var tops []*model.Field
			for _, field := range kind.Fields() {
				if field.Top {
					tops = append(tops, field)
				}
			}
			for prefix, format := range map[string]string{"": "%s", "steps-#1-": "steps: [{name: a, %s}]"} {
				ids := map[string]*model.Field{}
				own := withEntries(game.Inputs(kind), prefix+"action-", ids)
				action := fmt.Sprintf(format, "action: {type: "+kind.Type+", "+own[1:])
				formOf(t, "{"+action+", "+withEntries(tops, "", ids)[1:]).wantControls(ids)
			}
		}
	}
}

func TestEveryInputOfTheScenarioHasAControl(t *testing.T) {
	ids := map[string]*model.Field{}
	yaml := withEntries(scenarios.FileInputs(), "", ids)
	// These have no declared inputs of their own.
	others := map[string]string{"action": "steps-#1-action-type", "variants": "variants-new", "sweep": "sweep-add",
		"expect": "expect-new"}
	for _, field := range scenarios.FileInputs() {
		if field.Type == model.Custom || field.Type == model.Typed {
			ids[others[field.Key]] = field
		}
	}
	formOf(t, yaml).wantControls(ids)
}

func TestEveryExamplesFormIsWellMade(t *testing.T) {
	for _, name := range scenarios.Examples() {
		f := exampleForm(t, name)
		f.wantWellMade()
		form := string(f.view.Form)
		if strings.Contains(form, `class="problem"`) || strings.Contains(form, "is no input") {
			t.Errorf("the form of %s shows a problem", name)
		}
	}
}

func TestNamesStayTextAndKeepIdsApart(t *testing.T) {
	const name = `<b>"J'o"&amp;`
	f := formOf(t, "action: hunter.roll\ngroup:\n- merits: {new: 1, problem: x}\n  pool: 2\n  name: "+name)
	f.wantWellMade()
	f.wantAttribute("group-#1-name", "value", name)
	f.get("Remove " + name)
	if strings.Contains(string(f.view.Form), "<b>") {
		t.Error("the name is markup")
	}
}

func TestAnInputStaysUnderMoreOnceSet(t *testing.T) {
	f := formOf(t, lone)
	f.enter("group-#1-modifier", "3")
	if !f.get("group-#1-modifier").isInMore() {
		t.Error("it has left More")
	}
	f.wantText("group-#1:more", "MoreModifier 3")
}

func TestAnEmptyNumberStepsFromWhatTheSheetGives(t *testing.T) {
	f := exampleForm(t, "controlled-immolation")
	// Stamina 3 + Firearms 3; 5 + Stamina 3; Resolve 2 + Composure 3.
	for key, want := range map[string]string{"pool": "6", "health": "8", "willpower": "5"} {
		f.wantAttribute("group-#1-"+key, "data-from", want)
		f.wantAttribute("group-#1-"+key, "placeholder", want)
	}
	before := f.view.YAML
	f.enter("group-#1-pool", "7")
	f.wantAttribute("group-#1-traits:box", "class", "dots unused")
	f.wantText("group-#1:box", "Traits: overridden, since Mara rolls a pool.")
	f.press("↺6")
	f.wantAttribute("group-#1-traits:box", "class", "dots")
	if f.view.YAML != before {
		t.Errorf("the way back leads to\n%s", f.view.YAML)
	}
}

func TestMissingTraitsAreAskedForInPlace(t *testing.T) {
	f := formOf(t, `group: [{name: Jo, traits: {brawl: 1}}]
action: {type: hunter.roll, roll: wits + composure}`)
	f.wantText("group-#1:box", "Fill in Composure and Wits.")
	f.wantOdds("For the odds, fill in Jo's Composure and Jo's Wits.")
	if strings.Contains(string(f.view.Form), `class="problem"`) {
		t.Error("they are errors too")
	}
	f.enter("group-#1-traits-wits", "1")
	f.wantOdds("For the odds, fill in Jo's Composure.")
	f.enter("group-#1-traits-composure", "1")
	f.wantOdds("51.00%")
}

func TestUnusedInputsAreMarkedUnlessSomeCellUsesThem(t *testing.T) {
	const scenario = "group: [{name: Jo, pool: 2, benefits: [dice]}]\naction: hunter.roll\n"
	for sweep, want := range map[string]bool{
		"":                                 true,
		"sweep: {Jo.pool: 1..3}":           true,
		"sweep: {Jo.effort: [none, risk]}": false,
	} {
		class := formOf(t, scenario+sweep).get("group-#1-benefits").parent.attributes["class"]
		if strings.Contains(class, "unused") != want {
			t.Errorf("with %q it is %q", sweep, class)
		}
	}
}

func TestErrorsInCodeHaveTheirLineAndColumn(t *testing.T) {
	f := exampleForm(t, "blades-group-action")
	f.enter("mechanics-#1-play", "best = d6\nsuccess = best > ) 3")
	f.wantAttribute("mechanics-#1-play", "data-errors", `[{"line":2,"column":18}]`)
	f.wantText("mechanics-#1-play-problem", "Line 2, column 18: ")

	f = formOf(t, "action: {type: dice, roll: 2d6 + * 3}")
	f.wantText("action-roll-problem", "Column 7: ")
	f.wantText("action:box", "Dice notation like")
}

func TestAStrayKeyCanBeRemoved(t *testing.T) {
	f := formOf(t, "group: [{name: Jo, pool: 2, luck: 1}]\naction: hunter.roll")
	f.press("Remove luck")
	f.wantOdds("51.00%")
}

// largeScenarios are as large as a table's get.
func largeScenarios() map[string]string {
	group := func(size int) string {
		text := "group:\n"
		for i := range size {
			text += fmt.Sprintf("- {name: M%d, traits: {wits: 2, resolve: 2, composure: 3, occult: 1}}\n", i)
		}
		return text
	}
	const action = "action: {type: hunter.teamwork, roll: wits + occult, opponent: {pool: 4}}"
	steps := "steps:\n"
	for i := range 10 {
		steps += fmt.Sprintf("- {name: s%d, %s}\n", i, action)
	}
	return map[string]string{"20 members": group(20) + action, "10 steps": group(5) + steps}
}

func TestMembersShareTheirSuggestions(t *testing.T) {
	form := string(formOf(t, largeScenarios()["20 members"]).view.Form)
	if n := strings.Count(form, `<option value="Animal ken">`); n != 1 {
		t.Errorf("the traits are listed %d times", n)
	}
}

func BenchmarkForm(b *testing.B) {
	all := largeScenarios()
	all["example"], _ = scenarios.Unchecked("controlled-immolation")
	for name, yaml := range all {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				v, err := live.View(b.Context(), page.Request{YAML: yaml, FormOnly: true})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(v.Form))/1000, "kB")
			}
		})
	}
}
