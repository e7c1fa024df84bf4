package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// VaryOptions holds the own options of [VaryQuestion]. A number runs From one value To another By a
// step, and any other input takes the values that it is Among. What is left out lies around its own value.
type VaryOptions struct {
	Path  string   `unrecorded:"yes" link:"vary" former:"path" page:"Input" offers:"axes" hint:"the opposition" help:"the input to vary"`
	From  string   `unrecorded:"yes" page:"from" help:"its first value"`
	To    string   `unrecorded:"yes" page:"to" help:"its last value"`
	By    string   `unrecorded:"yes" page:"by" help:"its step"`
	Among []string `unrecorded:"yes" page:"Among" help:"its words, with commas between"`

	SecondPath  string   `unrecorded:"yes" link:"second" page:"Second input" offers:"axes" hint:"none" help:"another input to vary"`
	SecondFrom  string   `unrecorded:"yes" page:"from" help:"its first value"`
	SecondTo    string   `unrecorded:"yes" page:"to" help:"its last value"`
	SecondBy    string   `unrecorded:"yes" page:"by" help:"its step"`
	SecondAmong []string `unrecorded:"yes" page:"Among" help:"its words, with commas between"`

	Printed bool `page:"Show the printed rules too" help:"set the printed rules beside the house rules"`
}

// VaryQuestion asks for the odds over a sweep of one or two inputs.
var VaryQuestion = &Question[VaryOptions, *Report]{
	About: About{
		Name:     RunQuestion.Name,
		PageOnly: true,
		Shared:   RunQuestion.Shared,
		Button:   Button{Label: "Vary an input", Link: "vary", Varies: "vary"},
	},
	Fit: fitVary,
	Answer: func(ctx context.Context, s *scenarios.Scenario, opts Options, own VaryOptions) (*Report, error) {
		varied, notes, err := vary(s, own)
		if err != nil {
			return nil, err
		}
		opts.runs = RunQuestion.Runs
		report, err := run(ctx, varied, opts, RunOptions{Printed: own.Printed})
		if report != nil {
			report.Notes = append(report.Notes, notes...)
		}
		return report, err
	},
}

// mostVaried is the most combinations of values and variants.
const mostVaried = 1000

// A stretch is the values to try for one input.
type stretch struct {
	scenarios.Setting
	from, to, by string
	// words is set for an input that is no number.
	words []string
}

// usualStretch returns the values near an input's own. With no path, it is the first input of the opposition.
func usualStretch(base *scenarios.Scenario, path string) (stretch, error) {
	const reach = 4
	if path == "" {
		against, err := (&runner{report: &Report{}}).findOpposition(base, "")
		if err != nil {
			return stretch{}, err
		}
		path = against.firstPath()
	}
	for _, setting := range librarySettings(base) {
		if setting.Path == path {
			return stretch{Setting: setting, words: scenarios.LibraryNames(setting.Field)}, nil
		}
	}
	setting, err := findSetting(base, path)
	if err != nil {
		return stretch{}, err
	}
	switch f := setting.Field; f.Type {
	case model.Probability:
		return stretch{Setting: setting, from: "0%", to: "100%", by: "10%"}, nil
	case model.Whole:
		now, _ := strconv.Atoi(setting.Value) // one that is left out counts as 0
		low := max(now-reach, f.Min)
		high := min(low+2*reach, f.Max)
		return stretch{Setting: setting, from: strconv.Itoa(low), to: strconv.Itoa(high), by: "1"}, nil
	}
	words, _, err := (&runner{report: &Report{}}).valuesOf(setting, "")
	return stretch{Setting: setting, words: words}, err
}

// span writes a number's values as a sweep takes them.
func (st stretch) span(label string) (string, error) {
	f := st.Field
	read := func(text string) (string, error) {
		if f.Type == model.Probability {
			n, err := scenarios.ParseNumber(text)
			chance := asChances(n)[0].Value
			if err != nil || chance < 0 || chance > 1 {
				return "", fmt.Errorf("%s is a chance from 0%% to 100%%, and %q is not", label, text)
			}
			return fmt.Sprintf("%.9g%%", 100*chance), nil
		}
		n, err := scenarios.ParseWhole(strings.TrimSuffix(text, f.Unit))
		if err != nil || n < f.Min || n > f.Max {
			const format = "%s is a whole number from %s to %s, and %q is not"
			return "", fmt.Errorf(format, label, model.Number(f.Min), model.Number(f.Max), text)
		}
		return strconv.Itoa(n), nil
	}
	from, err := read(st.from)
	if err != nil {
		return "", err
	}
	to, err := read(st.to)
	if err != nil {
		return "", err
	}
	by, err := scenarios.ParseNumber(st.by)
	if f.Type == model.Probability && !by.Percent && by.Value >= 1 {
		by.Value /= 100
	}
	if err != nil || by.Value <= 0 || f.Type == model.Whole && by.Value != float64(int(by.Value)) {
		return "", fmt.Errorf("%s cannot go in steps of %q", label, st.by)
	}
	return fmt.Sprintf("%s..%s by %g", from, to, by.Value), nil
}

// Vary returns the scenario with a sweep of one input over values near its
// own. With no path, it is the first input of the opposition's strength.
func Vary(s *scenarios.Scenario, path string) (*scenarios.Scenario, error) {
	varied, _, err := vary(s, VaryOptions{Path: path})
	return varied, err
}

// A variation is a scenario whose sweep is being made, with what there is to say of that.
type variation struct {
	base, varied *scenarios.Scenario
	paths, notes []string
}

func vary(s *scenarios.Scenario, own VaryOptions) (*scenarios.Scenario, []string, error) {
	var v variation
	var err error
	v.base, err = (&runner{report: &Report{}}).single(s)
	if err != nil {
		return nil, nil, err
	}
	v.varied, err = s.With(scenarios.Put("", "sweep"))
	if err == nil {
		err = v.add(own.Path, stretch{from: own.From, to: own.To, by: own.By, words: own.Among})
	}
	if err == nil && own.SecondPath != "" {
		second := stretch{from: own.SecondFrom, to: own.SecondTo, by: own.SecondBy, words: own.SecondAmong}
		err = v.add(own.SecondPath, second)
	}
	if err != nil {
		return nil, nil, err
	}
	if s.Has("sweep") {
		v.notes = append(v.notes, "The scenario's own sweep is left aside.")
	}
	sweep, err := v.varied.Sweep()
	if err == nil && sweep.Cells() > mostVaried {
		const format = "those ranges make %d cases, and the most is %d; shorten one, or take larger steps"
		err = fmt.Errorf(format, sweep.Cells(), mostVaried)
	}
	return v.varied, v.notes, err
}

// add gives the sweep an axis. What is not given of its values is as usual.
func (v *variation) add(path string, given stretch) error {
	st, err := usualStretch(v.base, path)
	if err != nil {
		return err
	}
	if slices.Contains(v.paths, st.Path) {
		return errors.New("the second input is the same as the first; choose another")
	}
	v.paths = append(v.paths, st.Path)
	values := st.words
	if values == nil {
		st.from = cmp.Or(given.from, st.from)
		st.to = cmp.Or(given.to, st.to)
		st.by = cmp.Or(given.by, st.by)
		span, err := st.span(v.base.Label(st.Path).Text)
		if err != nil {
			return err
		}
		values = []string{span}
	} else if given.words != nil {
		values = strings.Split(strings.Join(given.words, ","), ",")
	}
	if st.Field.Library != "" {
		values, err = v.fitDefinitions(st.Path, values)
		if err != nil {
			return err
		}
	}
	v.varied, err = v.varied.With(scenarios.PutList(values, "sweep", st.Path))
	return err
}

// fitDefinitions takes away the members' roles, which only one definition has, and returns
// those of some definitions that the scenario has all the inputs for.
func (v *variation) fitDefinitions(path string, names []string) ([]string, error) {
	const roleKey = "role"
	label := v.base.Label(path)
	var edits []scenarios.Edit
	for i, member := range v.base.Written().Get("group").Items() {
		if member.Has(roleKey) {
			edits = append(edits, scenarios.Put("", "group", "#"+strconv.Itoa(i+1), roleKey))
		}
	}
	if edits != nil {
		v.notes = append(v.notes, "Helpers take whichever roles are open, and not those that they are given.")
	}
	base, err := v.base.With(edits...)
	if err != nil {
		return nil, err
	}
	var fitting, others []string
	var why string
	for _, name := range names {
		if _, err := variant(base, Param{path, name}).build(); err == nil || isForbidden(err) {
			fitting = append(fitting, name)
		} else {
			others = append(others, label.Value(name))
			first, _, _ := strings.Cut(reasons(err), "; ")
			why = cmp.Or(why, "For "+label.Value(name)+", "+first)
		}
	}
	if others != nil {
		lack := "the scenario lacks something for " + model.JoinWords(others, "and") + ". " + why
		if fitting == nil {
			return nil, errors.New(lack)
		}
		v.notes = append(v.notes, "Some are left out, since "+lack+".")
	}
	v.varied, err = v.varied.With(edits...)
	return fitting, err
}

// fitVary gives each input the controls for its kind of range.
func fitVary(c *Controls) {
	fitPrinted(c)
	c.startFromUsedInput("path")
	for _, prefix := range []string{"", "second-"} {
		numbers := []string{prefix + "from", prefix + "to", prefix + "by"}
		among := prefix + "among"
		path := c.Value(prefix + "path")
		st, ok := c.Subject.stretch(path)
		// A range's link keys name its input, so that it is never taken for another input's.
		switch {
		case !ok || path == "" && prefix != "":
			c.Drop(append(numbers, among)...)
			continue
		case st.words != nil:
			c.Drop(numbers...)
			c.restart(among, "among."+st.Path, "")
			c.Find(among).Choices = picksOf(st.words, c.Subject.base.Label(st.Path).Value)
		default:
			c.Drop(among)
			c.restart(numbers[0], "from."+st.Path, st.from)
			c.restart(numbers[1], "to."+st.Path, st.to)
			c.restart(numbers[2], "by."+st.Path, st.by)
		}
		if input := c.Find(prefix + "path"); input != nil && path == "" {
			input.Hint = c.Subject.label(st.Path)
		}
		if isUnder(st.Path, rulesKey) {
			c.Drop("printed")
		}
	}
}

func (s *Subject) stretch(path string) (stretch, bool) {
	if !s.Readable() {
		return stretch{}, false
	}
	st, err := usualStretch(s.base, path)
	return st, err == nil
}
