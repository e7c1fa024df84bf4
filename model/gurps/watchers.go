package gurps

import (
	"strconv"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/sim"
)

const maxWatchers = 100

// Watched holds the inputs of any attempt to go unnoticed.
type Watched struct {
	Effort
	Watchers []Watcher `most:"50" help:"Who is looking. With nobody, a plain success is enough."`
}

// A Watcher is someone on the lookout, who uses their best level that applies.
type Watcher struct {
	Name        string `rare:"yes" help:"A name for the report."`
	Count       *int   `range:"0..100" default:"1" help:"How many such watchers there are."`
	Hearing     *int   `range:"0..50" opposition:"3" help:"Against Stealth."`
	Vision      *int   `range:"0..50" opposition:"3" help:"Against Stealth in shadows, Camouflage and Shadowing."`
	Observation *int   `range:"0..50" opposition:"3" help:"Against Camouflage and Shadowing."`
	Search      *int   `range:"0..50" opposition:"3" help:"Against Holdout and Smuggling."`
	Streetwise  *int   `range:"0..50" opposition:"3" help:"Per-based, against Shadowing in a crowd."`
	Sensors     *int   `range:"0..50" opposition:"3" help:"Electronics Operation (Sensors), against Stealth."`
}

// best returns the highest of the named levels that the watcher has.
func (w *Watcher) best(t *model.Table, path string, senses ...string) model.Sum {
	levels := map[string]*int{"hearing": w.Hearing, "vision": w.Vision, "observation": w.Observation,
		"search": w.Search, "streetwise": w.Streetwise, "sensors": w.Sensors}
	t.Idle("here that side rolls "+model.JoinWords(senses, "or"), path)
	t.UseUnder(path, senses...)
	best := ""
	for _, sense := range senses {
		if levels[sense] != nil && (best == "" || *levels[sense] > *levels[best]) {
			best = sense
		}
	}
	if best == "" {
		t.Invalid(path, "here a watcher rolls %s, so give that level", model.JoinWords(senses, "or"))
		return model.Sum{}
	}
	return model.Sum{}.With(model.Title(best), *levels[best])
}

func (a *Watched) watched() bool {
	for _, w := range a.Watchers {
		if *w.Count > 0 {
			return true
		}
	}
	return false
}

// hide adds a test against the watchers' senses, with the result unnoticed.
func (a *Watched) hide(t *model.Table, c *test, label string, senses ...string) {
	for i, w := range a.Watchers {
		if w.Name == "" {
			w.Name = "watcher"
		}
		path := "action.watchers." + strconv.Itoa(i+1)
		if *w.Count == 0 {
			t.SitOut(path)
			continue
		}
		t.UseUnder(path, "name", "count")
		c.against(t, w.Name, *w.Count, w.best(t, path, senses...))
	}
	if len(c.rivals) > maxWatchers {
		t.Forbid("action.watchers", "there are %d watchers; the limit is %d", len(c.rivals), maxWatchers)
	}
	if len(c.rivals) > 0 && c.winTies {
		t.Note("The watchers must win the Quick Contest, so a tie goes to whoever hides.")
	} else if len(c.rivals) > 0 {
		t.Note("The Quick Contest must be won against every watcher: a tie is not enough.")
	}
	unnoticed := t.Chance("unnoticed", label)
	c.add(t, append([]sim.Var{unnoticed}, c.spoilers...), func(v verdict, out *sim.Out) {
		out.SetIf(unnoticed, v.passed)
		c.silencePhones(out)
	})
}

// carryPhone returns whether a member's communicator is about to give them away.
func carryPhone(t *model.Table, m *Member) sim.Var {
	phone := t.Carry(model.Carried{Member: m.Name, Key: "phone_will_ring", Flag: true})
	t.Reset(phone, model.Episode)
	return phone
}

// betrayedBy lets these members' phones spoil the test.
func (c *test) betrayedBy(t *model.Table, members []Member) *test {
	for i := range members {
		c.spoilers = append(c.spoilers, carryPhone(t, &members[i]))
	}
	return c
}

// silencePhones makes a phone betray its owner only once.
func (c *test) silencePhones(out *sim.Out) {
	for _, phone := range c.spoilers {
		out.SetIf(phone, false)
	}
}
