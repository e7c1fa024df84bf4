// Package games lists the built-in games.
package games

import (
	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/gurps"
	"github.com/teamodds/teamodds/model/hunter"
	"github.com/teamodds/teamodds/model/lang"
	"github.com/teamodds/teamodds/model/legendaria"
	"github.com/teamodds/teamodds/model/mforce"
)

// All returns every built-in game. A program may append its own.
func All() model.Games {
	return model.Games{
		hunter.Game,
		mforce.Game,
		gurps.Game,
		legendaria.Game,
		lang.Game,
	}
}
