package gurps

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

const maxWatchers = 100

// Watched holds the inputs of any attempt to go unnoticed.
type Watched struct {
	Effort
	Watchers []Watcher `most:"50" whose:"watcher %s's" help:"Who is looking. With nobody, a plain success is enough."`
}

// A Watcher is someone on the lookout, who uses their best level that applies.
type Watcher struct {
	Name        string `rare:"yes" help:"A name for the report."`
	Count       *int   `range:"0..100" default:"1" help:"How many such watchers there are."`
	Hearing     *int   `range:"0..50" opposition:"3" label:"Hearing" help:"Against Stealth."`
	Vision      *int   `range:"0..50" opposition:"3" label:"Vision" help:"Against Stealth in shadows, Camouflage and Shadowing."`
	Observation *int   `range:"0..50" opposition:"3" label:"Observation" help:"Against Camouflage and Shadowing."`
	Search      *int   `range:"0..50" opposition:"3" label:"Search" help:"Against Holdout and Smuggling."`
	Streetwise  *int   `range:"0..50" opposition:"3" label:"Streetwise" help:"Per-based, against Shadowing in a crowd."`
	Sensors     *int   `range:"0..50" opposition:"3" help:"Electronics Operation (Sensors), against Stealth."`
}

// watcherLevel returns a watcher's highest level among the senses, or else the one that BAD gives.
// The watcher stands at path in the scenario.
func (e *Effort) watcherLevel(t *model.Table, w Watcher, path string, senses ...string) model.Sum {
	levels := map[string]*int{
		"hearing":     w.Hearing,
		"vision":      w.Vision,
		"observation": w.Observation,
		"search":      w.Search,
		"streetwise":  w.Streetwise,
		"sensors":     w.Sensors,
	}
	t.Idle("here that side rolls "+model.JoinWords(senses, "or"), path)
	t.UseUnder(path, senses...)
	best := ""
	for _, sense := range senses {
		if levels[sense] == nil {
			continue
		}
		if best == "" || *levels[sense] > *levels[best] {
			best = sense
		}
	}
	if best != "" {
		return model.Sum{}.With(model.Title(best), *levels[best])
	}
	// With no BAD to go by, a level in the wrong sense is most likely a slip.
	hasOthers := w != Watcher{Name: w.Name, Count: w.Count}
	if hasOthers && e.BAD == 0 {
		t.Forbid(path, "here a watcher rolls %s, so give that level", model.JoinWords(senses, "or"))
	}
	return e.levelFromBAD(t)
}

// hidingRoll returns the squad's roll, which is a Quick Contest if anyone is watching.
func (a *Watched) hidingRoll(t *model.Table, usual string, levelOf skillFor) *squadRoll {
	return a.rollOrContest(t, a.watched(), usual, levelOf)
}

// watched reports whether anyone is watching.
func (a *Watched) watched() bool {
	return slices.ContainsFunc(a.Watchers, func(w Watcher) bool { return *w.Count > 0 })
}

// hide plays a roll against the watchers' senses, for the chance "unnoticed" with these clauses.
func (a *Watched) hide(t *model.Table, roll *squadRoll, label, otherwise string, senses ...string) {
	a.addWatchers(t, roll, senses)
	unnoticed := t.Chance("unnoticed", label, model.Not(otherwise))
	writes := append([]sim.Var{unnoticed}, roll.blockers...)
	roll.playOnce(t, writes, "hiding", func(o outcome, out *sim.Out) {
		out.SetIf(unnoticed, o.passed)
		roll.silencePhones(out)
	})
}

// addWatchers makes the watchers the roll's rivals.
func (a *Watched) addWatchers(t *model.Table, roll *squadRoll, senses []string) {
	for i, w := range a.Watchers {
		path := "action.watchers." + strconv.Itoa(i+1)
		if *w.Count == 0 {
			t.SitOut(path)
			continue
		}
		t.UseUnder(path, "name", "count")
		roll.addRivals(t, cmp.Or(w.Name, "watcher"), *w.Count, a.watcherLevel(t, w, path, senses...))
	}
	if len(roll.rivals) > maxWatchers {
		t.Forbid("action.watchers", "there are %d watchers; the limit is %d", len(roll.rivals), maxWatchers)
	}
	if !a.watched() {
		return
	}
	if roll.winsTies {
		t.Note("The watchers must win the Quick Contest, so a tie goes to whoever hides.")
	} else {
		t.Note("The Quick Contest must be won against every watcher: a tie is not enough.")
	}
}
