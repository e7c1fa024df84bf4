package lang

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/model/lang/internal/ir"
	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// A Mechanic is the action that plays a [Definition]. [Definition.Game] makes it.
type Mechanic struct {
	Party `scope:"scenario"`
	// Values holds the action's inputs, with a yes as 1.
	Values map[string]int

	definition *Definition
	// hasLeader is set if the rule tells a leader from the helpers.
	hasLeader bool
}

// A Party is the members who play a mechanic. It is empty for one that has no use for any.
type Party struct {
	Group []Member `required:"yes" help:"The members."`
}

// A Member is one of a [Party].
type Member struct {
	model.Person
	Role string `words:"primary|leader|lead,helper,none|out" passing:"yes" help:"The primary leads, in place of the first member. With none, the member stays out."`
	// Values holds the member's inputs, with a yes as 1.
	Values map[string]int

	// place counts from 1 among those who take part, once the mechanic is being compiled.
	place int
}

// The roles of members.
const (
	primary = "primary"
	helper  = "helper"
	none    = "none"
)

// number orders members, with nobody first.
func (m *Member) number() int {
	if m == nil {
		return 0
	}
	return m.place
}

// Build implements [model.Action].
func (a *Mechanic) Build(t *model.Table) {
	d := a.definition
	program, err := d.parse()
	if err == nil {
		err = try(func() { a.build(t, program) })
	}
	if !report(t, d.path("play"), err) {
		t.GiveUp()
	}
}

func (a *Mechanic) build(t *model.Table, program []syntax.Node) {
	d := a.definition
	c := newCompiler(t, nil)
	// Equal steps share their rules, so an error cannot tell which of them it is in.
	c.Text = model.PlayError{Path: d.path("play")}
	u := usageOf(program)
	for _, r := range d.Results {
		u.read = append(u.read, mention{word: model.Fold(r.Name)})
	}
	if u.reads("modifier") {
		c.set(name{word: "modifier"}, number(whole(t.Modifier())))
	} else {
		t.Idle(model.Spaced(d.Name)+" never reads modifier", "action.modifier", "adjust")
	}
	for _, in := range d.Inputs {
		word := model.Fold(in.Name)
		c.set(name{word: word}, in.valueIn(a.Values))
		t.UseIf(u.reads(word), model.Spaced(d.Name)+" never reads it", "action."+word)
	}
	if len(a.Group) > 0 && !a.seat(t, c, u) {
		return
	}
	c.statements(program)
	for _, name := range c.merged {
		t.Note("The rule takes %s as one pool of everyone's dice. For a total each, put sum(…) around the roll.", name)
	}
	for i, r := range d.Results {
		c.declare(t, r, i == 0)
	}
	t.Add(c.Lower()...)
}

func (in Input) valueIn(values map[string]int) value {
	n := values[model.Fold(in.Name)]
	if _, isFlag := in.flag(); isFlag {
		return number(ir.Truth(n != 0))
	}
	return number(whole(n))
}

// seat gives the compiler the members who take part, and reports whether the rule can be played by them.
func (a *Mechanic) seat(t *model.Table, c *compiler, u *usage) bool {
	d := a.definition
	var group []value
	var leader *Member
	for _, m := range a.Group {
		if m.Role == none {
			t.Use(m.Path("role"))
			t.SitOut(m.Entry())
			continue
		}
		m.place = len(group) + 1
		group = append(group, value{member: &m})
		if m.Role == primary && leader != nil {
			t.Forbid(m.Path("role"), "%s and %s are both the primary; only one can lead", leader.Name, m.Name)
		} else if m.Role == primary {
			leader = &m
		}
		t.UseIf(a.hasLeader, d.Name+" has no leader", m.Path("role"))
		for _, in := range d.Member {
			word := model.Fold(in.Name)
			c.set(name{&m, word}, in.valueIn(m.Values))
			t.UseIf(u.reads("."+word), model.Spaced(d.Name)+" never reads it", m.Path(word))
		}
	}
	if len(group) == 0 {
		t.Forbid("group", "everyone stays out, so nobody is left to play %s", d.Name)
		return false
	}
	leader = cmp.Or(leader, group[0].member)
	helpers := slices.DeleteFunc(slices.Clone(group), func(v value) bool { return v.member == leader })
	c.set(name{word: "group"}, value{items: group})
	c.set(name{word: "leader"}, value{member: leader})
	c.set(name{word: "helpers"}, value{items: helpers})
	if a.hasLeader {
		t.Show(leader.Name, "leads, with %s", model.Plural(len(helpers), "helper", "helpers"))
	}
	return true
}

// declare reports a name as the rule has left it. One that it has not set is absent.
func (c *compiler) declare(t *model.Table, r Result, isHeadline bool) {
	word := model.Fold(r.Name)
	result := ir.Absent()
	if b, isSet := c.names.get(name{word: word}); isSet {
		c.At = c.setAt[word]
		result = c.wholeTotal(b.value, "the result "+word)
	}
	options := []model.Option{model.ByUser}
	if isHeadline {
		options = append(options, model.Headline)
	}
	if result.Truth {
		c.Result(t.Chance(word, r.Label, options...), result)
	} else {
		c.Result(t.Measure(word, r.Label, options...), result)
	}
}
