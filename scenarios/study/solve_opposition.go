package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A WholeOpposition is an opposition whose strength is several inputs, which move together.
type WholeOpposition struct {
	// Step is set if only that step's was moved, and Steps counts those that were.
	Step  string
	Steps int
	Unit  model.Unit
	// Difficulties is set if nobody opposes the group, and the steps' difficulties were moved.
	Difficulties bool
	// Penalty is what players call the game's [model.Game.Penalty], if only that was moved.
	Penalty string
	// Shifts says what each of the solution's results does to it.
	Shifts []Shift
	// Before holds the value that each input had, by its path.
	Before map[string]string
}

// A Shift is the opposition made stronger, or weaker.
type Shift struct {
	By int
	// Total is what a lone opponent's traits come to, like "Defense 6", or the value that all the penalties share.
	Total string
	// Short is set if some of the opposition cannot move so far, and stops where it can.
	Short bool
	// Overlaps is set if an opponent's one sheet takes changes for several rolls, which may add to each other.
	Overlaps bool
}

// An opponent is one strength in a scenario: a monster's dice, or one sense of a watcher.
type opponent struct {
	step string
	unit model.Unit
	// now is its strength, and descending is set if a lower one is stronger.
	now        int
	descending bool
	// path is set if the strength is just that input.
	path  string
	shift func(by int) model.Strength
}

// An opposition is all that stands against the group, in the order of the steps.
type opposition struct {
	opponents []opponent
	// step is set if one was asked for.
	step string
	// difficulties is set if the opponents stand for the steps' difficulties.
	difficulties bool
	// penalty labels the game's penalty, if the opponents all stand for that.
	penalty string
	// recurring holds the opponents who keep one sheet through their steps.
	recurring scenarios.Recurring
}

func (o opposition) isOneInput() bool {
	first := o.recurring.Shared(o.opponents[0].path)
	isAnother := func(other opponent) bool { return o.recurring.Shared(other.path) != first }
	return first != "" && !slices.ContainsFunc(o.opponents, isAnother)
}

// leader returns the strongest opponent in the first step that has any.
func (o opposition) leader() opponent {
	leader := o.opponents[0]
	for _, other := range o.opponents {
		if other.step == leader.step && other.now > leader.now {
			leader = other
		}
	}
	return leader
}

// firstPath returns the one input that best stands for the opposition.
func (o opposition) firstPath() string {
	leader := o.leader()
	if leader.path != "" {
		return o.recurring.Shared(leader.path)
	}
	change, ok := leader.firstChange()
	if !ok {
		return actionPath(leader.step, "modifier")
	}
	return o.recurring.Shared(scenarios.JoinPath(pathOf(leader.step, change.Input)))
}

// firstChange returns what changes first as the opponent gets stronger or, failing that, weaker.
func (o opponent) firstChange() (model.Change, bool) {
	changes := slices.Concat(o.shift(1).Changes, o.shift(-1).Changes)
	if len(changes) == 0 {
		return model.Change{}, false
	}
	return changes[0], true
}

// actionPath returns where a key of a step's action stands or, with no step, of the scenario's.
func actionPath(step, key string) string {
	return scenarios.JoinPath(pathOf(step, model.NewInput(key, "")))
}

// isUnder reports whether a path is another, or is something that the other holds.
func isUnder(path, holder string) bool { return path == holder || strings.HasPrefix(path, holder+".") }

// gameOf returns an action's game. For rules that belong to none, it is a game that offers nothing.
func gameOf(s *scenarios.Scenario, play scenarios.Play) model.Game {
	game, _, _ := s.Games().Find(play.Type)
	return game
}

// findOpposition returns the opponents of one step or of all. With no opponents it returns
// the penalties or the difficulties, and with none of those one input.
func (r *runner) findOpposition(s *scenarios.Scenario, step string) (opposition, error) {
	plays, err := playsIn(s, step)
	if err != nil {
		return opposition{}, err
	}
	settings := s.Settings()
	var found opposition
	if step != "" {
		found.step = plays[0].Step
	} else {
		found.recurring = s.Recurring()
	}
	var difficulties []opponent
	for _, play := range plays {
		game := gameOf(s, play)
		found.opponents = append(found.opponents, opponentsIn(play, game, settings)...)
		if game.Difficulty != "" {
			difficulties = append(difficulties, numbersUnder(game.Difficulty, play.Step, game, settings)...)
		}
	}
	// A scenario that is against the rules as it stands may be playable at another strength.
	if penalties, err := penaltiesIn(s, plays); err == nil {
		found.addPenalties(s, penalties)
	}
	if len(found.opponents) == 0 {
		found.opponents = difficulties
		found.difficulties = len(difficulties) > 0
	}
	if len(found.opponents) == 0 {
		found.opponents = []opponent{{path: r.lastResort(s, plays)}}
	}
	return found, nil
}

// lastResort returns the path of the first dial among some plays, or else of the first one's modifier.
func (r *runner) lastResort(s *scenarios.Scenario, plays []scenarios.Play) string {
	path := actionPath(plays[0].Step, "modifier")
	hasDial := func(play scenarios.Play) bool { return gameOf(s, play).Dial != "" }
	if i := slices.IndexFunc(plays, hasDial); i >= 0 {
		path = actionPath(plays[i].Step, gameOf(s, plays[i]).Dial)
	}
	if len(plays) > 1 {
		r.note("No step has an opponent, so one step's input is varied; " + r.terms.Option("step") + " names another.")
	}
	return path
}

// playsIn returns the action of one step or, with no name, all of the scenario's.
func playsIn(s *scenarios.Scenario, step string) ([]scenarios.Play, error) {
	plays, err := s.Plays()
	if err != nil || step == "" {
		return plays, err
	}
	if plays[0].Step == "" {
		return nil, errors.New("--step is for a mission, and this scenario has one action")
	}
	var names []string
	for i, play := range plays {
		if model.Fold(play.Step) == model.Fold(step) {
			return plays[i : i+1], nil
		}
		names = append(names, play.Step)
	}
	return nil, fmt.Errorf("there is no step %q%s", step, model.Suggest(step, names))
}

func opponentsIn(play scenarios.Play, game model.Game, settings []scenarios.Setting) []opponent {
	action, ok := play.Action.(model.Opposed)
	if !ok {
		var all []opponent
		for _, key := range game.Opposition {
			all = append(all, numbersUnder(key, play.Step, game, settings)...)
		}
		return all
	}
	offer, ok := action.Opposition()
	if !ok {
		return nil
	}
	path := scenarios.JoinPath(pathOf(play.Step, offer.Input))
	i := slices.IndexFunc(settings, func(s scenarios.Setting) bool { return s.Path == path })
	if offer.Shift == nil && i >= 0 {
		return []opponent{opponentAt(settings[i], play.Step, game)}
	}
	now, _ := strconv.Atoi(offer.Value) // one that is not known counts as 0
	return []opponent{{step: play.Step, unit: unitOf(game), now: now, shift: offer.Shift}}
}

// numbersUnder returns an opponent for each number that is given at or under a key of a step's action.
func numbersUnder(key, step string, game model.Game, settings []scenarios.Setting) []opponent {
	holder := actionPath(step, key)
	var numbers []opponent
	var absent []string
	for _, s := range settings {
		if !isUnder(s.Path, holder) || s.Field.Type != model.Whole || s.Unlisted {
			continue
		}
		if s.Field.Key == "count" && s.Value == "0" {
			absent = append(absent, strings.TrimSuffix(s.Path, ".count"))
		}
		if s.Field.Key != "count" && (s.Value != "" || s.Path == holder) {
			numbers = append(numbers, opponentAt(s, step, game))
		}
	}
	return slices.DeleteFunc(numbers, func(o opponent) bool {
		return slices.ContainsFunc(absent, func(entry string) bool { return isUnder(o.path, entry) })
	})
}

// opponentAt returns the opponent whose strength is one input of a step's action.
func opponentAt(s scenarios.Setting, step string, game model.Game) opponent {
	now, _ := strconv.Atoi(s.Value) // one that is left out counts as 0
	o := opponent{step: step, unit: unitOf(game), now: now, descending: game.Descending, path: s.Path}
	key := scenarios.SplitPath(strings.TrimPrefix(s.Path, actionPath(step, "")))
	o.shift = func(by int) model.Strength {
		value := min(max(now+by*o.direction(), s.Field.Min), s.Field.Max)
		strength := model.Strength{By: (value - now) * o.direction()}
		if text := strconv.Itoa(value); text != s.Value {
			strength.Changes = []model.Change{{Input: model.Input{Key: key, Value: text}, Before: s.Value}}
		}
		return strength
	}
	return o
}

// direction is what one step stronger adds to the opponent's number.
func (o opponent) direction() int {
	if o.descending {
		return -1
	}
	return 1
}

func unitOf(game model.Game) model.Unit {
	return cmp.Or(game.Unit, model.Unit{One: "point", Many: "points"})
}

// strengths returns the opposition at each strength, the weakest first.
func (o opposition) strengths(span string) (scale, error) {
	low, high, err := o.shifts(span)
	if err != nil {
		return scale{}, err
	}
	whole := o.describe()
	candidates := scale{path: o.firstPath(), whole: whole}
	for by := low; by <= high; by++ {
		shift, params, reached := o.shifted(by, whole.Before)
		if !reached {
			continue
		}
		if by <= 0 {
			candidates.now = len(candidates.params)
			candidates.hasNow = by == 0
		}
		candidates.params = append(candidates.params, params)
		whole.Shifts = append(whole.Shifts, shift)
	}
	if len(candidates.params) == 0 {
		return scale{}, fmt.Errorf("the range %q holds no strength that the opposition can have", span)
	}
	candidates.cutBelow = whole.Shifts[0].By == low
	candidates.cutAbove = whole.Shifts[len(whole.Shifts)-1].By == high
	return candidates, nil
}

// describe returns what is said of the opposition at any strength.
func (o opposition) describe() *WholeOpposition {
	var steps, one, many []string
	for _, each := range o.opponents {
		steps = append(steps, each.step)
		if !slices.Contains(one, each.unit.One) {
			one = append(one, each.unit.One)
			many = append(many, each.unit.Many)
		}
	}
	whole := &WholeOpposition{
		Step:   o.step,
		Steps:  len(slices.Compact(steps)),
		Unit:   model.Unit{One: model.JoinWords(one, "or"), Many: model.JoinWords(many, "or")},
		Before: map[string]string{},

		Difficulties: o.difficulties,
		Penalty:      o.penalty,
	}
	if change, ok := o.leader().firstChange(); ok {
		whole.Before[o.firstPath()] = change.Before
	}
	return whole
}

// shifts returns the least and the most to move the opposition by. A range with a sign gives them
// as they are. Any other is of the strength of the first step's strongest opponent.
func (o opposition) shifts(span string) (low, high int, err error) {
	span = withDots(span)
	first, last, err := scenarios.ParseRange(span)
	if err != nil {
		return 0, 0, fmt.Errorf("the range %q %w", span, err)
	}
	from, to := first.Value, last.Value
	// A penalty's own values have a minus sign, so only a plus makes its range one of changes.
	signs := "+-−"
	if o.penalty != "" {
		signs = "+"
	}
	if !strings.ContainsAny(span, signs) {
		leader := o.leader()
		from -= float64(leader.now)
		to -= float64(leader.now)
		if leader.descending {
			from, to = -to, -from
		}
	}
	// No strength has so wide a range, so nothing is lost by this limit.
	const furthest = maxValues / 2
	within := func(x float64) int { return int(min(max(x, -furthest), furthest)) }
	return within(math.Ceil(from)), within(math.Floor(to)), nil
}

// shifted moves every opponent, and reports whether any gets so far. It records in before what it changes.
func (o opposition) shifted(by int, before map[string]string) (shift Shift, params []Param, reached bool) {
	shift.By = by
	for _, each := range o.opponents {
		strength := each.shift(by)
		if strength.By == by {
			reached = true
		} else {
			shift.Short = true
		}
		if len(o.opponents) == 1 {
			shift.Total = strength.Total
		}
		for _, change := range strength.Changes {
			param := paramsOf(each.step, change.Input)[0]
			if shared := o.recurring.Shared(param.Path); shared != param.Path {
				param.Path = shared
				shift.Overlaps = shift.Overlaps || each.path == ""
			}
			params = withFurthest(params, param, change.Before)
			before[param.Path] = change.Before
		}
	}
	if o.penalty != "" {
		shift.Total = o.sharedValue(by)
	}
	return shift, params, reached
}

// withFurthest adds a param. Of two for one input, it keeps that which is further from the input's present value.
func withFurthest(params []Param, p Param, now string) []Param {
	i := slices.IndexFunc(params, func(other Param) bool { return other.Path == p.Path })
	if i < 0 {
		return append(params, p)
	}
	if math.Abs(numeric(p.Value)-numeric(now)) > math.Abs(numeric(params[i].Value)-numeric(now)) {
		params[i] = p
	}
	return params
}
