package scenarios

import (
	"errors"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// partyOf returns what a scenario has that goes from one of a game's scenarios to the next: its group, its office
// or the like.
func (s *Scenario) partyOf(game model.Game) *tree.Node {
	party := tree.NewMapping(nowhere)
	for _, f := range game.TopInputs() {
		value := s.root.Get(f.Key)
		if f.Only != "" || !value.IsCollection() || len(value.Items) == 0 {
			continue
		}
		party.Add(plainKey(f.Key), value)
	}
	return party
}

// withoutPassingInputs returns the scenario without what its members have for just one scene, such as their roles.
func (s *Scenario) withoutPassingInputs() *Scenario {
	group := s.top().get(partyInput.Key)
	if !group.node.IsCollection() {
		return s
	}
	var entries []*tree.Node
	isPassing := func(f *model.Field) bool { return f.Passing }
	for _, entry := range group.items() {
		entries = append(entries, withoutInputs(entry.node, entry.input, isPassing))
	}
	return s.withRoot(group.with(tree.NewList(entries, nowhere)))
}

// Under returns a file that holds just the keys of one input, such as an office, as a scenario that has that input.
func (s *Scenario) Under(key string) *Scenario {
	if s.Has(key) {
		return s
	}
	return s.withRoot(s.root.Under(key))
}

// PartyFile returns the name of the scenario's game, unless that is a mechanic of its
// own, and its party as the text of a party file, which is empty if it has none.
func (s *Scenario) PartyFile() (game, text string) {
	played := s.Game()
	if !s.PlaysGame(played.Name) {
		return "", ""
	}
	if party := s.withoutPassingInputs().partyOf(played); len(party.Keys) > 0 {
		text, _ = party.YAML() // it was read from YAML
	}
	return played.Name, text
}

// PartyGame returns the game that a party file is for. Of those that it fits as well as any, that is the one called
// preferred, or else the first. It reports false if the file has no party.
func (s *Scenario) PartyGame(preferred string) (model.Game, bool) {
	var best model.Game
	highest := 0
	for _, game := range s.format.games {
		party := s.partyOf(game)
		if len(party.Keys) == 0 {
			continue
		}
		fit := fitOf(&site{scenario: s, index: -1, node: party, input: &model.Field{
			Type: model.Section, Fields: game.TopInputs(),
		}})
		if best.Name == "" || fit > highest || fit == highest && game.Name == preferred {
			best = game
			highest = fit
		}
	}
	if games := s.CharacterGames(); len(games) > 0 {
		i := slices.IndexFunc(s.format.games, func(game model.Game) bool { return game.Name == games[0] })
		best = s.format.games[i]
	}
	return best, best.Name != ""
}

// fitOf counts the keys under a site that are declared, less those that would be refused.
func fitOf(at *site) int {
	fit := 0
	for _, inner := range at.items() {
		_, isKnown := model.Spell(model.Fold(inner.key), at.input.Words)
		number, _ := ParseWhole(inner.node.Text)
		switch {
		case inner.input == undeclared, at.input.Type == model.Map && !isKnown && !at.input.Open:
			fit--
		case at.input.Type != model.Map:
			fit += 1 + fitOf(inner)
		case isKnown && number <= inner.input.Max:
			fit++
		}
	}
	return fit
}

// PutParty puts in the party of another scenario, or of a party file, and changes to its game if that is another.
// The new members take the parts of the old, by name or else in order, and parts that nobody is left for are dropped.
func (d *Draft) PutParty(party *Scenario) error {
	return d.attempt(func() error {
		party = party.withRoot(party.inlined(party.root, ""))
		game, ok := party.PartyGame(d.now.Game().Name)
		if !ok {
			return errors.New("there is no party in that")
		}
		if err := d.changeGameFor(party, game); err != nil {
			return err
		}
		earlier := d.now
		for _, f := range game.TopInputs() {
			switch value := d.fresh(party.root.Get(f.Key)); {
			case !value.Given():
			case f.Type == model.Group:
				d.recast(value)
			default:
				d.put(d.now.top().get(f.Key), value)
			}
		}
		d.dropUnknownReferences()
		if earlier.problems() == nil {
			d.dropRefusedInputs(func(at *site) bool { return at.action != "" })
		}
		d.forget(earlier, earlier.top())
		return nil
	})
}

// changeGameFor changes to a party's game, unless the scenario can use the party as it is.
func (d *Draft) changeGameFor(party *Scenario, game model.Game) error {
	s := d.now
	group := s.top().get("group").holding(party.root.Get("group"))
	isUnknown := func(input *site) bool { return input.input == undeclared }
	hasUnknown := func(entry *site) bool { return slices.ContainsFunc(entry.items(), isUnknown) }
	suitsMechanic := s.Has("group") && s.Has(mechanicsKey) && !s.PlaysGame(s.Game().Name) &&
		group.node.Given() && !slices.ContainsFunc(group.items(), hasUnknown)
	if suitsMechanic || s.PlaysGame(game.Name) {
		return nil
	}
	return d.changeAction(s.top().get("action"), game.Name)
}

// recast replaces the group, and gives the old members' parts to the new.
func (d *Draft) recast(group *tree.Node) {
	s := d.now
	root, dropped := s.followed(s.root.With(plainKey("group"), group), s.membersBecome(s.casting(group.Listed())))
	d.now = s.withRoot(root)
	if len(dropped) > 0 {
		d.note("Left out what named other members: %s.", model.JoinWords(atMost(mostInNote, dropped), "and"))
	}
}

// casting returns who is to stand for each member of the scenario, by folded name. It is empty for nobody.
func (s *Scenario) casting(entries []*tree.Node) map[string]string {
	known := s.memberNames()
	var free []string
	for _, m := range present(entries) {
		if !hasName(known, m.name) {
			free = append(free, m.name)
		}
	}
	becomes := map[string]string{}
	for _, name := range known {
		if !hasName(namesFor(entries...), name) {
			becomes[model.Fold(name)] = ""
		}
	}
	for _, entry := range s.groupEntries() {
		// What is said of a crowd, such as its size, means nothing for one person.
		name := model.Fold(nameOf(entry))
		if _, isGone := becomes[name]; isGone && entrySize(entry) == 1 && len(free) > 0 {
			becomes[name] = free[0]
			free = free[1:]
		}
	}
	return becomes
}
