package scenarios

import (
	"reflect"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// PartyInputs lists the inputs that a game's overview reads, and the modifier.
func PartyInputs(game model.Game) []*model.Field {
	return game.Inputs(model.Kind{Inputs: model.FieldsOf(reflect.TypeOf(game.Party()).Elem())})
}

// ReadParty reads a game's party, and the modifier, from a scenario that has nothing
// else but a [Header]. Its action has no type. The error is [Problems].
func (s *Scenario) ReadParty(game model.Game) (party model.Party, modifier int, err error) {
	r := s.newReader()
	r.partyGame = game
	r.section(s.root, model.FieldsOf(reflect.TypeFor[Header]()), reflect.ValueOf(&Header{}).Elem(), "")
	r.keys.claim(s.root, schemaKey)
	action := r.keys.claim(s.root, "action")
	if !action.Given() {
		action = tree.NewMapping(s.root.At)
	}
	var move model.Move
	r.field(action, model.FindField(moveInputs(), "modifier"), reflect.ValueOf(&move).Elem(), "action")
	party = game.Party()
	fields := reflect.ValueOf(party).Elem()
	r.section(action, model.FieldsOf(fields.Type()), fields, "action")
	r.spareTopKeys()
	r.reportUnknownKeys()
	return party, move.Modifier, r.problems.asError()
}

// Used lists the paths of the written inputs that bear on the answer. It is empty if the scenario cannot be built.
func (s *Scenario) Used() []string {
	r := s.newReader()
	setup, err := r.build()
	if err != nil {
		return nil
	}
	var paths []string
	for _, input := range r.usage.written {
		isUsed := func(in reading) bool { return in.mark(setup.Sheet).Heed == model.Used }
		if slices.ContainsFunc(input.readings, isUsed) {
			paths = append(paths, input.path)
		}
	}
	for key := range r.topKeysRead {
		paths = append(paths, key)
	}
	return paths
}
