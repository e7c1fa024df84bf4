package scenarios_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// picnic declares inputs of several types.
type picnic struct {
	Guests   int    `required:"yes" range:"-1..9" help:"How many come."`
	Wet      bool   `default:"no" help:"It rains."`
	Drink    string `words:"tea|chai,water,1" help:"What they drink."`
	Portions []int  `range:"1..3" default:"1,2" help:"The size of each portion."`
	Baskets  []struct {
		Label string `help:"What it says."`
	} `help:"What they carry."`
}

func picnicInputs() []*model.Field { return model.FieldsOf(reflect.TypeFor[picnic]()) }

func TestDescribe(t *testing.T) {
	var got []string
	for _, d := range scenarios.Describe(picnicInputs()) {
		got = append(got, d.Path+": "+d.Summary())
	}
	want := []string{
		"guests: −1 to 9; required",
		"wet: yes or no; default no",
		"drink: tea, water or 1",
		"portions: a list of 1 to 3; default 1, 2",
		"baskets: a list",
		"baskets.*.label: text",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChoice(t *testing.T) {
	for _, c := range []struct{ key, text, want string }{
		{"wet", "On", "yes"},
		{"wet", "0", "no"},
		{"drink", "Chai", "tea"},
		{"drink", "+1", "1"},
		{"drink", "Coffee", "Coffee"},
	} {
		if got := scenarios.Choice(model.FindField(picnicInputs(), c.key), c.text); got != c.want {
			t.Errorf("%s: %s means %q, want %q", c.key, c.text, got, c.want)
		}
	}
}

func TestReadValue(t *testing.T) {
	guests := model.FindField(picnicInputs(), "guests")
	var n int
	into := reflect.ValueOf(&n).Elem()
	if err := scenarios.ReadValue(guests, "--guests", "−1", into); err != nil || n != -1 {
		t.Errorf("−1 is read as %d, with the error %v", n, err)
	}
	wantError(t, scenarios.ReadValue(guests, "--guests", "10", into), "--guests is from −1 to 9, not 10")
}

func TestLibraryParts(t *testing.T) {
	tactic := model.FindField(scenarios.BuiltIn().Libraries(), "tactic")
	if got, want := scenarios.LibraryParts(tactic, "corral"), "roles: keep_in_sight, herd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSettingsNameEachInputOnce(t *testing.T) {
	s := parse(justJo + "steps: [{name: a, action: hunter.roll}, {name: b, action: hunter.roll}]")
	values := map[string][]string{}
	for _, setting := range s.Settings() {
		values[setting.Path] = append(values[setting.Path], setting.Value)
	}
	for path, want := range map[string][]string{"group.Jo.pool": {"3"}, "steps.b.action.modifier": {"0"}, "seed": nil} {
		if !slices.Equal(values[path], want) {
			t.Errorf("%s has the settings %q, want %q", path, values[path], want)
		}
	}
}
