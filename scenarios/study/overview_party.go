package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

const opponentKey = "opponent"

// A readParty is a file as one game's overview reads it.
type readParty struct {
	game  model.Game
	party model.Party
	given model.Given
	// base has the party's inputs, in an action with no type.
	base *scenarios.Scenario
	// origin says what was taken from which step.
	origin string
	// unused lists the inputs that the overview does not read.
	unused []model.Unused
}

// withOpponent puts the opponent of --opponent where --set will find it: in the action, or else at the top.
func withOpponent(s *scenarios.Scenario, own OverviewOptions) (*scenarios.Scenario, error) {
	s, err := underItsKey(s)
	if err != nil || own.Opponent == nil {
		return s, err
	}
	opponent, err := own.Opponent.Section(opponentKey)
	if err != nil {
		return nil, err
	}
	return s.With(opponent.Copy(opponentKey))
}

// underItsKey turns a file that holds just an office, or the like, into a scenario that has it.
func underItsKey(s *scenarios.Scenario) (*scenarios.Scenario, error) {
	if isScenario(s) || hasParty(s) {
		return s, nil
	}
	input := Defines(s)
	if input == nil || !input.Top || input.Only != "" {
		return nil, fmt.Errorf("%s has no party in it; sheet takes a scenario, a party file or an office file", s.Name)
	}
	var edits []scenarios.Edit
	for _, key := range s.Written().Keys() {
		edits = append(edits, scenarios.Put("", key))
	}
	return s.With(append(edits, s.Written().Copy(input.Key))...)
}

// findParty reads a scenario as the game that it is of.
func (r *runner) findParty(s *scenarios.Scenario, own OverviewOptions) (*readParty, error) {
	if s.Has("sweep") || s.Has("variants") {
		single, err := r.single(s)
		if err != nil {
			return nil, err
		}
		s = single
	}
	plays, err := playsOf(s, own)
	if err != nil {
		return nil, err
	}
	games, err := possibleGames(s, plays, own.Game, r.terms)
	if err != nil {
		return nil, err
	}
	var readable []*readParty
	var nearest error
	for _, game := range games {
		p, err := readAs(game, s, plays, own, r.terms)
		if err == nil && len(games) > 1 && len(plays) == 0 {
			if isOwn, known := recognize(p); isOwn {
				return p, nil
			} else if known {
				continue
			}
		}
		if err == nil {
			readable = append(readable, p)
		} else if nearest == nil || misfit(err) < misfit(nearest) {
			nearest = err
		}
	}
	switch len(readable) {
	case 0:
		return nil, nearest
	case 1:
		return readable[0], nil
	}
	var flags []string
	for _, p := range readable {
		flags = append(flags, r.terms.Option("game", p.game.Name))
	}
	const format = "%s could be for more than one game; say which, with %s"
	return nil, fmt.Errorf(format, s.Name, model.JoinWords(slices.Compact(flags), "or"))
}

// recognize asks a party that was read whether the file is of its game.
func recognize(p *readParty) (own, known bool) {
	if recognizer, ok := p.party.(model.Recognizer); ok {
		return recognizer.Recognize()
	}
	return false, false
}

// misfit says how far a file is from being one game's, going by what that game finds wrong with it.
func misfit(err error) int {
	const perUnknownKey = 10
	problems, _ := errors.AsType[scenarios.Problems](err)
	total := 0
	for _, p := range problems {
		total++
		if p.Unknown {
			total += perUnknownKey
		}
	}
	return total
}

// playsOf checks a scenario's actions, and returns them. A party file has none.
func playsOf(s *scenarios.Scenario, own OverviewOptions) ([]scenarios.Play, error) {
	if !s.Has("action") && !s.Has("steps") {
		return nil, nil
	}
	plays, err := s.Plays()
	problems, _ := errors.AsType[scenarios.Problems](err)
	// An opponent that was put in is checked with the party, and the action need not take one.
	problems = slices.DeleteFunc(problems, func(p scenarios.Problem) bool {
		atTop := p.Unknown && p.Path == "" && s.Has(opponentKey)
		return atTop || own.Opponent != nil && isWithin(p.Path, "action."+opponentKey)
	})
	if len(problems) > 0 {
		return nil, problems
	}
	return plays, nil
}

// possibleGames lists the games with an overview that the scenario could be of.
func possibleGames(s *scenarios.Scenario, plays []scenarios.Play, name string, terms model.Terms) (model.Games, error) {
	games := slices.DeleteFunc(s.Format().Games(), func(g model.Game) bool { return g.Party == nil })
	var names []string
	for _, game := range games {
		if name != "" && slices.Contains([]string{game.Name, model.Fold(game.Title)}, model.Fold(name)) {
			return model.Games{game}, nil
		}
		names = append(names, game.Name)
	}
	if name != "" {
		return nil, fmt.Errorf("there is no sheet for a game %q%s", name, model.Suggest(name, names))
	}
	games = slices.DeleteFunc(games, func(g model.Game) bool {
		if len(plays) > 0 {
			return len(playsOfGame(g, plays)) == 0
		}
		if fromFiles := s.CharacterGames(); fromFiles != nil {
			return g.Name != fromFiles[0]
		}
		isGiven := func(f *model.Field) bool { return f.Top && f.Only == "" && s.Has(f.Key) }
		return !slices.ContainsFunc(scenarios.PartyInputs(g), isGiven)
	})
	if len(games) == 0 {
		const format = "%s is of no game that has a sheet (%s); try %s"
		instead := terms.Either("teamodds "+RunQuestion.Name, "“"+RunQuestion.Button.Label+"”")
		return nil, fmt.Errorf(format, s.Name, model.JoinWords(names, "or"), instead)
	}
	return games, nil
}

func playsOfGame(game model.Game, plays []scenarios.Play) []scenarios.Play {
	return slices.DeleteFunc(slices.Clone(plays), func(play scenarios.Play) bool {
		_, _, ok := model.Games{game}.Find(play.Type)
		return !ok
	})
}

// writtenAction returns a play's action as the scenario has it.
func writtenAction(s *scenarios.Scenario, play scenarios.Play) scenarios.Written {
	for _, step := range s.Written().Get("steps").Items() {
		if model.Fold(step.Get("name").Text()) == model.Fold(play.Step) {
			return step.Get("action")
		}
	}
	return s.Written().Get("action")
}

// sourceOf returns the play that the party's inputs come from: the one named, or else the last with an opponent.
func sourceOf(s *scenarios.Scenario, plays []scenarios.Play, step string) (scenarios.Play, error) {
	var names []string
	for _, play := range slices.Backward(plays) {
		isNamed := step != "" && model.Fold(step) == model.Fold(play.Step)
		if isNamed || step == "" && (play.Step == "" || writtenAction(s, play).Get(opponentKey).Given()) {
			return play, nil
		}
		if play.Step != "" {
			names = slices.Insert(names, 0, play.Step)
		}
	}
	if step != "" {
		return scenarios.Play{}, fmt.Errorf("there is no step %q of this game%s", step, model.Suggest(step, names))
	}
	return scenarios.Play{}, nil
}

// readAs reads a scenario as one game's party.
func readAs(
	game model.Game, s *scenarios.Scenario, plays []scenarios.Play, own OverviewOptions, terms model.Terms,
) (*readParty, error) {
	inputs := scenarios.PartyInputs(game)
	if own.Opponent != nil && model.FindField(inputs, opponentKey) == nil {
		return nil, refuseOpponent(game, s, plays)
	}
	ownPlays := playsOfGame(game, plays)
	source, err := sourceOf(s, ownPlays, own.Step)
	if err != nil {
		return nil, err
	}
	p := &readParty{game: game, given: model.Given{Type: source.Type, Terms: terms}}
	if err := p.strip(s, source, inputs); err != nil {
		return nil, err
	}
	if len(ownPlays) > 0 && len(ownPlays) < len(plays) {
		if err := p.dropOtherGames(); err != nil {
			return nil, err
		}
	}
	p.party, p.given.Modifier, err = p.base.ReadParty(game)
	p.noteLibraries(inputs)
	return p, err
}

// refuseOpponent returns the error for a game that takes no opponent. If the file is
// not that game's anyway it says that, so that another game's error is the one reported.
func refuseOpponent(game model.Game, s *scenarios.Scenario, plays []scenarios.Play) error {
	alone, err := s.With(scenarios.Put("", opponentKey))
	if err == nil {
		_, err = readAs(game, alone, plays, OverviewOptions{}, model.Terms{})
	}
	return cmp.Or(err, fmt.Errorf("a sheet for %s takes no opponent", game.Title))
}

// strip makes the base: the scenario with nothing left of its actions but the party's inputs.
func (p *readParty) strip(s *scenarios.Scenario, source scenarios.Play, inputs []*model.Field) error {
	var edits []scenarios.Edit
	for _, key := range []string{"action", "steps", "outcomes", "mechanics", "expect", "sweep", "variants"} {
		edits = append(edits, scenarios.Put("", key))
	}
	stripped, err := s.With(edits...)
	if err != nil {
		return err
	}
	edits = nil
	var taken []string
	action := writtenAction(s, source)
	for _, f := range inputs {
		// With no action, the inputs that it would hold may stand at the top.
		if !f.Top && s.Has(f.Key) {
			edits = slices.Insert(edits, 0, scenarios.Put("", f.Key))
			edits = append(edits, s.Written().Get(f.Key).Copy("action", f.Key))
		} else if !f.Top && action.Get(f.Key).Given() {
			edits = append(edits, action.Get(f.Key).Copy("action", f.Key))
			taken = append(taken, cmp.Or(f.Label, model.Spaced(f.Key)))
		}
	}
	for _, key := range action.Keys() {
		key = model.Fold(key)
		if key != "type" && model.FindField(inputs, key) == nil {
			path := scenarios.JoinPath(pathOf(source.Step, model.NewInput(key, "")))
			p.unused = append(p.unused, model.Unused{Path: path, Why: "the sheet has actions of its own"})
		}
	}
	if s.Has("steps") {
		p.origin = "The mission's steps are left aside, and the party is as it starts."
	}
	if source.Step != "" && len(taken) > 0 {
		p.origin = fmt.Sprintf("The sheet takes the %s of the step %s (%s names another), "+
			"and the party as the mission starts.",
			model.JoinWords(taken, "and"), model.Spaced(source.Step), p.given.Terms.Option("step"))
	}
	p.base, err = stripped.With(edits...)
	return err
}

// dropOtherGames takes out of the base what only the other games of a mission read.
func (p *readParty) dropOtherGames() error {
	_, _, err := p.base.ReadParty(p.game)
	problems, _ := errors.AsType[scenarios.Problems](err)
	var edits []scenarios.Edit
	for _, problem := range problems {
		if problem.Unknown && problem.Path != "" {
			edits = append(edits, scenarios.Put("", scenarios.SplitPath(problem.Path)...))
			p.unused = append(p.unused, model.Unused{Path: problem.Path, Why: "another game's"})
		}
	}
	p.base, err = p.base.With(edits...)
	return err
}

func (p *readParty) noteLibraries(inputs []*model.Field) {
	p.given.Libraries = map[string][]string{}
	p.given.Named = map[string]string{}
	for _, f := range inputs {
		if f.Library == "" {
			continue
		}
		p.given.Libraries[f.Key] = scenarios.LibraryNames(f)
		written := p.base.Written().Get("action").Get(f.Key)
		for _, name := range p.given.Libraries[f.Key] {
			if written.Single() && model.Fold(written.Text()) == model.Fold(name) {
				p.given.Named[f.Key] = name
			}
		}
	}
}

// scenarioFor returns the scenario in which the party makes an attempt.
func (p *readParty) scenarioFor(a model.Attempt) (*scenarios.Scenario, error) {
	game, kind, ok := p.base.Format().Games().Find(a.Type)
	if !ok {
		return nil, fmt.Errorf("the sheet for %s asks for %s, and there is no such action", p.game.Title, a.Type)
	}
	edits := []scenarios.Edit{scenarios.Put(a.Type, "action", "type")}
	takes := game.Inputs(kind)
	for _, key := range p.base.Written().Get("action").Keys() {
		if model.FindField(takes, key) == nil || slices.Contains(a.Without, key) {
			edits = append(edits, scenarios.Put("", "action", key))
		}
	}
	return p.base.With(append(edits, editsOf("", a.Inputs...)...)...)
}
