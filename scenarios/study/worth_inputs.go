package study

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A leverInput is a lever that has yet to be run.
type leverInput struct {
	Lever
	// less and more are its two values to try. Either is empty if there is none.
	less, more string
	// onlyInRolls is set if a step that does not show in how the rolls are made does nothing.
	onlyInRolls bool
	// kind is the same for the same rating of other members, and the same input of other steps. It may be empty.
	kind string
}

// A rating is a game's rating with its path in the scenario.
type rating struct {
	model.Rating
	path string
}

// ratingsOf lists the ratings that the actions offer, each once.
func ratingsOf(s *scenarios.Scenario, plays []scenarios.Play) []rating {
	var all []rating
	seen := map[Param]bool{}
	for _, play := range plays {
		action, ok := play.Action.(model.Rated)
		if !ok {
			continue
		}
		for _, r := range action.Ratings() {
			step := play.Step
			// Members belong to a step only where the scenario has no group of its own.
			if r.Top && (r.Member == "" || s.Has("group")) {
				step = ""
			}
			id := Param{scenarios.JoinPath(pathOf(step, r.Input)), r.NewItem}
			if !seen[id] {
				seen[id] = true
				all = append(all, rating{r, id.Path})
			}
		}
	}
	return all
}

// A survey finds the inputs of a scenario that are worth a step each way.
type survey struct {
	scenario *scenarios.Scenario
	plays    []scenarios.Play
	setup    *scenarios.Setup
	settings []scenarios.Setting
	// entryOf gives, for the path of a member like "group.Helper 2", that of their entry with its count.
	entryOf map[string]string
}

func newSurvey(s *scenarios.Scenario, plays []scenarios.Play, setup *scenarios.Setup) *survey {
	v := &survey{scenario: s, plays: plays, setup: setup, settings: s.Settings(), entryOf: map[string]string{}}
	for _, setting := range v.settings {
		entry, isCount := strings.CutSuffix(setting.Path, ".count")
		count, _ := strconv.Atoi(setting.Value) // one that is left out is not several
		if !isCount || count < 2 || !v.isMembers(entry) {
			continue
		}
		for k := 1; k <= count; k++ {
			v.entryOf[entry+" "+strconv.Itoa(k)] = entry
		}
	}
	return v
}

// inputs lists the games' ratings, and then every other number.
func (v *survey) inputs() []leverInput {
	fields := map[string]*model.Field{}
	for _, setting := range v.settings {
		fields[setting.Path] = setting.Field
	}
	var all []leverInput
	rated := map[string]bool{}
	// Of like members who do the same, the first stands for all.
	tried := map[[3]string]bool{}
	ratings := ratingsOf(v.scenario, v.plays)
	for _, r := range ratings {
		written := v.writtenPath(r)
		rated[written] = true
		id := [3]string{written, r.NewItem}
		if written != r.path {
			id[2] = v.rollsOf(r.Member)
		}
		if !tried[id] {
			tried[id] = true
			all = append(all, v.fromRating(r, fields[written]))
		}
	}
	for _, setting := range v.settings {
		// A game that offers ratings has named the traits that count without being written.
		if rated[setting.Path] || setting.Unlisted && len(ratings) > 0 {
			continue
		}
		// A second Mara is not an input that anyone can turn.
		if setting.Field.Key == "count" && setting.Value == "1" && v.isMembers(setting.Path) {
			continue
		}
		all = append(all, v.fromSetting(setting))
	}
	all = slices.DeleteFunc(all, func(in leverInput) bool { return in.less == "" && in.more == "" })
	return v.shareRecurring(all)
}

// shareRecurring makes one input of each that several steps take from the sheet of one opponent.
func (v *survey) shareRecurring(inputs []leverInput) []leverInput {
	recurring := v.scenario.Recurring()
	places := map[string]int{}
	var all []leverInput
	for _, in := range inputs {
		shared := recurring.Shared(in.Path)
		if place, met := places[shared]; met {
			all[place].onlyInRolls = all[place].onlyInRolls && in.onlyInRolls
			continue
		}
		if shared != in.Path {
			places[shared] = len(all)
			in.Path = shared
			in.kind = ""
		}
		all = append(all, in)
	}
	return all
}

// writtenPath returns where a rating is written: for one of several like members, in their entry.
func (v *survey) writtenPath(r rating) string {
	if r.Member == "" {
		return r.path
	}
	// A member's key starts with "group" and their name.
	rest := "." + scenarios.JoinPath(r.Key[2:])
	if entry, ok := v.entryOf[strings.TrimSuffix(r.path, rest)]; ok {
		return entry + rest
	}
	return r.path
}

// rollsOf describes a member's part in the scenario, without their name.
func (v *survey) rollsOf(member string) string {
	var rolls strings.Builder
	for _, w := range v.setup.Sheet.Workings {
		if job, ok := strings.CutPrefix(w.Who+" ", member+" "); ok {
			rolls.WriteString(w.Step + job + w.Text + "\n")
		}
	}
	return rolls.String()
}

// fromRating returns the input for a rating. Its field is nil if it is not written.
func (v *survey) fromRating(r rating, field *model.Field) leverInput {
	in := leverInput{onlyInRolls: r.OnlyInRolls}
	in.Lever = Lever{Path: r.path, Value: r.Value, Label: r.Label, Group: v.groupOf(r.path), Purchase: r.Purchase}
	in.kind = v.inItsStep(r.path)
	if r.Member != "" {
		in.kind = scenarios.JoinPath(r.Key[2:]) + "=" + r.NewItem
	}
	if r.Purchase != nil {
		in.Group = OfCell
	}
	if r.NewItem != "" {
		in.more = r.NewItem
		return in
	}
	field = cmp.Or(field, &model.Field{Type: model.Whole, Min: math.MinInt, Max: math.MaxInt})
	less, more := neighbours(field, r.Value)
	if !r.NoLess {
		in.less = less
	}
	if !r.NoMore {
		in.more = more
	}
	return in
}

func (v *survey) fromSetting(s scenarios.Setting) leverInput {
	in := leverInput{Lever: Lever{Path: s.Path, Value: s.Value, Group: v.groupOf(s.Path)}, onlyInRolls: s.Unlisted}
	in.less, in.more = neighbours(s.Field, s.Value)
	in.kind = v.inItsStep(s.Path)
	if s.Field.Key != "count" && v.isOfSeveral(s.Path) {
		in.OfEach = true
		in.Label = "each " + v.scenario.Label(s.Path).Text
	}
	in.IsChance = s.Field.Type == model.Probability
	playsTwice := s.Field.Key == "repeat" && s.Value == "1"
	in.Minor = s.Field.Type == model.Word && !s.Field.Trait || playsTwice || v.isInDefinition(s.Path)
	switch {
	case s.Field.Trait && s.Field.Key != "count" && in.Group == OfSituation:
		in.Group = OfCell
	case in.Group == OfCell && (in.Minor || s.Field.Key == "count" || s.Field.Key == "modifier"):
		// These say who came and with what, and are on no sheet.
		in.Group = OfSituation
	}
	return in
}

// isOfSeveral reports whether an input is in an entry that stands for several members.
func (v *survey) isOfSeveral(path string) bool {
	for _, entry := range v.entryOf {
		if isUnder(path, entry) {
			return true
		}
	}
	return false
}

// inItsStep returns a path from its step's action on. It is empty for a path that is in no step's.
func (v *survey) inItsStep(path string) string {
	for _, play := range v.playsOf(path) {
		if play.Step != "" {
			return play.Type + " " + strings.TrimPrefix(path, actionPath(play.Step, ""))
		}
	}
	return ""
}

func (v *survey) groupOf(path string) LeverGroup {
	switch {
	case isUnder(path, "rules") || v.isInDefinition(path):
		return OfRules
	case v.isMembers(path):
		return OfCell
	}
	for _, play := range v.playsOf(path) {
		holdsIt := func(key string) bool { return isUnder(path, actionPath(play.Step, key)) }
		if slices.ContainsFunc(gameOf(v.scenario, play).Opposition, holdsIt) {
			return OfOpposition
		}
	}
	return OfSituation
}

// playsOf returns the action that a path is in, if any.
func (v *survey) playsOf(path string) []scenarios.Play {
	for i, play := range v.plays {
		if strings.HasPrefix(path, actionPath(play.Step, "")) {
			return v.plays[i : i+1]
		}
	}
	return nil
}

// isMembers reports whether a path is in the scenario's group, or a step's.
func (v *survey) isMembers(path string) bool {
	inStep := func(play scenarios.Play) bool { return isUnder(path, "steps."+play.Step+".group") }
	return isUnder(path, "group") || slices.ContainsFunc(v.plays, inStep)
}

// isInDefinition reports whether a path is part of what makes something what it is, such as a Tactic.
func (v *survey) isInDefinition(path string) bool {
	for _, play := range v.playsOf(path) {
		for _, library := range v.scenario.Format().Libraries() {
			if isUnder(path, actionPath(play.Step, library.Key)) {
				return true
			}
		}
	}
	return false
}

// mayTell reports whether a scenario with one input changed could have other odds.
func (v *survey) mayTell(in leverInput, changed *scenarios.Setup) bool {
	if !slices.Equal(changed.Sheet.Workings, v.setup.Sheet.Workings) {
		return true
	}
	// An input that is left at its default is named as unused only once it is written.
	unused := v.namesAsUnused(changed, in.Path) && !v.uses(v.setup, in.Path)
	return !unused && !in.onlyInRolls
}

// namesAsUnused reports whether a scenario says that an input changes nothing. Traits that
// a pool overrules are named so even if Willpower comes from them, so those do not count.
func (v *survey) namesAsUnused(setup *scenarios.Setup, path string) bool {
	for _, inStep := range v.scenario.InSteps(path) {
		if !slices.ContainsFunc(setup.Unused, func(u model.Unused) bool { return isUnder(inStep, u.Path) }) {
			return false
		}
	}
	return !v.uses(setup, path)
}

// uses reports whether any action may have used an input, or some of it.
func (v *survey) uses(setup *scenarios.Setup, path string) bool {
	return slices.ContainsFunc(v.scenario.InSteps(path), func(inStep string) bool { return v.usesAt(setup, inStep) })
}

func (v *survey) usesAt(setup *scenarios.Setup, path string) bool {
	for i, play := range v.plays {
		step := 0
		if play.Step != "" {
			step = i + 1
		}
		inStep := strings.TrimPrefix(path, "steps."+play.Step+".")
		mark := setup.Sheet.Mark(step, inStep)
		if mark.Heed == model.Used || mark.Heed >= model.Displaced && mark.Path != inStep {
			return true
		}
	}
	return false
}

// ChanceStep is one more of a probability.
const ChanceStep = 0.05

// neighbours gives one less and one more of a number. Either is empty if there is none.
func neighbours(f *model.Field, value string) (less, more string) {
	now, err := scenarios.ParseNumber(value)
	if err != nil {
		return "", ""
	}
	if f.Type == model.Word {
		// Some numbers are written as words, such as an office's size.
		ladder := slices.DeleteFunc(f.Choices(), func(word string) bool { return math.IsNaN(numeric(word)) })
		slices.SortFunc(ladder, func(a, b string) int { return cmp.Compare(numeric(a), numeric(b)) })
		ladder = slices.Concat([]string{""}, ladder, []string{""})
		at := slices.Index(ladder, value)
		return ladder[at-1], ladder[at+1]
	}
	step, low, high := 1.0, float64(f.Min), float64(f.Max)
	if f.Type == model.Probability {
		step, low, high = ChanceStep, 0, 1
	}
	write := func(x float64) string {
		x = math.Round(x*1e6) / 1e6
		if x < low || x > high {
			return ""
		}
		return strconv.FormatFloat(x+0, 'f', -1, 64)
	}
	return write(now.Value - step), write(now.Value + step)
}

func numeric(word string) float64 {
	n, err := scenarios.ParseNumber(word)
	if err != nil {
		return math.NaN()
	}
	return n.Value
}
