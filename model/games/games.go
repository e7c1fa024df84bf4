// Package games lists every game and action.
package games

import (
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/gurps"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/model/legendaria"
	"github.com/teamodds/teamodds/model/mforce"
)

// All is every game, in the order that lists show them.
var All = []model.Game{hunter.Game, mforce.Game, gurps.Game, legendaria.Game, lang.Game}

// Find returns the kind of action with the given type, and its game.
func Find(name string) (model.Game, model.Kind, bool) {
	name = strings.ReplaceAll(model.Fold(name), ".", "_")
	for _, game := range All {
		for _, kind := range game.Kinds {
			if strings.ReplaceAll(kind.Type, ".", "_") == name {
				return game, kind, true
			}
		}
	}
	return model.Game{}, model.Kind{}, false
}

// Types lists the type of every action.
func Types() []string {
	var types []string
	for _, game := range All {
		for _, kind := range game.Kinds {
			types = append(types, kind.Type)
		}
	}
	return types
}
