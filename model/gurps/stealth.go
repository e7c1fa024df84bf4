package gurps

import "github.com/teamodds/teamodds/model"

// Stealth is moving unseen and unheard.
type Stealth struct {
	Watched
	Cover         string `words:"behind,shadows,sensors" default:"shadows" help:"Behind something, watchers use Hearing; in shadows, Hearing or Vision; or they use sensors."`
	ClimbingShoes bool   `default:"no" help:"+1, but only against Hearing from behind cover."`
}

// sensesAgainst lists what a watcher may roll against Stealth, for each kind of cover.
var sensesAgainst = map[string][]string{
	"behind":  {"hearing"},
	"shadows": {"hearing", "vision"},
	"sensors": {"sensors"},
}

// Build implements [model.Action].
func (a *Stealth) Build(t *model.Table) {
	sneaking := skill(t, "stealth")
	listenedFor := a.Cover == "behind" && a.watched()
	t.UseIf(a.watched(), "nobody is watching", "action.cover")
	t.UseIf(listenedFor, "they help only against Hearing from behind cover", "action.climbing_shoes")
	if a.ClimbingShoes && listenedFor {
		sneaking = sneaking.plus("climbing shoes", 1)
	}
	members := a.involved(t, covered)
	roll := a.hidingRoll(t, covered, sneaking)
	roll.blockByPhones(t, members)
	for _, m := range members {
		t.Use(m.Path("light"))
		if m.Light != "none" {
			roll.hopeless = true
			t.Overrule("nobody can sneak with a light", badPath)
			t.Note("Nobody can sneak with a light source, and %s's %s is lit.", m.Name, model.Spaced(m.Light))
		}
	}
	a.hide(t, roll, "the squad sneaks by unnoticed", "the squad is noticed", sensesAgainst[a.Cover]...)
}

// Camouflage is staying put behind something.
type Camouflage struct {
	Watched
	Clothing    int   `range:"0..3" default:"0" help:"The bonus for camouflage clothing that suits the setting."`
	Concealment *bool `default:"yes" help:"There is something to hide behind."`
}

// Build implements [model.Action].
func (a *Camouflage) Build(t *model.Table) {
	t.UseUnder("action", "clothing", "concealment")
	if !*a.Concealment {
		t.Forbid("action.concealment", "Camouflage needs some concealment in the area")
	}
	roll := a.hidingRoll(t, byActor, skill(t, "camouflage").plus("clothing", a.Clothing))
	roll.blockByPhones(t, a.involved(t, byActor))
	roll.winsTies = true
	a.hide(t, roll, "the camouflage holds", "the camouflage fails", "vision", "observation")
}

// Crowd is hiding among many people.
type Crowd struct {
	Watched
	StyledClothing int `range:"0..10" default:"0" help:"The reaction bonus of styled clothing, which counts as a penalty here."`
}

// Build implements [model.Action].
func (a *Crowd) Build(t *model.Table) {
	t.Use("action.styled_clothing")
	roll := a.hidingRoll(t, byActor, skill(t, "shadowing").plus("styled clothing", -a.StyledClothing))
	roll.blockByPhones(t, a.involved(t, byActor))
	a.hide(t, roll, "nobody stands out in the crowd", "someone stands out in the crowd",
		"vision", "observation", "streetwise")
}
