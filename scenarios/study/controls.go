package study

import (
	"cmp"
	"slices"

	"github.com/teamodds/teamodds/model"
)

// A Control is an option as the page offers it for one scenario.
type Control struct {
	Option
	// Value is what it holds: what was typed if that still applies, or else its Typical value.
	Value string
	// Choices lists its values, if they are picked and not typed. Of a list, any number may be picked.
	Choices []Pick
}

// IsOn reports whether there is a control, of a flag that is switched on.
func (c *Control) IsOn() bool { return c != nil && Param{Value: c.Value}.Plain() == "true" }

// A Pick is a value to choose, with its words.
type Pick struct{ Value, Label string }

// Controls is a question's options, fitted to a scenario.
type Controls struct {
	Subject *Subject
	// All has those that apply, in order.
	All []*Control
	// Dropped has the captions of those whose typed value names something that the scenario does not have.
	Dropped []string

	typed map[string]string
}

// Controls returns the question's options that have a control and apply to a scenario. typed holds
// what was entered, by link key.
func (q *Question[O, A]) Controls(subject *Subject, typed map[string]string) *Controls {
	c := &Controls{Subject: subject, typed: typed}
	for _, o := range q.Options() {
		if o.Label != "" {
			c.add(o)
		}
	}
	if q.Fit != nil {
		q.Fit(c)
	}
	return c
}

// Offered reports whether the page has a button for the question. While a scenario has errors
// there is no telling, and it does.
func (q *Question[O, A]) Offered(subject *Subject, typed map[string]string) bool {
	if !subject.Readable() {
		return true
	}
	return q.applies(subject.base) == nil && (q.Suits == nil || q.Suits(subject, typed))
}

func (c *Controls) add(o Option) {
	control := &Control{Option: o}
	control.Hint = cmp.Or(o.Hint, o.Default)
	if c.typed[o.Link] == "" && c.typed[o.FormerLink] != "" && o.FormerLink != "" {
		control.Link = o.FormerLink
	}
	control.Value = cmp.Or(c.typed[control.Link], o.Typical)
	if o.Type == model.Word {
		control.Choices = picksOf(o.Choices(), model.Spaced)
	}
	if o.Offers != "" && !c.offer(control) {
		return
	}
	c.All = append(c.All, control)
}

// offer gives a control the names that the scenario has for it, and reports whether there is a choice.
func (c *Controls) offer(control *Control) bool {
	picks := c.Subject.picks(control.Offers)
	control.Choices = picks
	isTyped := func(p Pick) bool { return model.FoldPath(p.Value) == model.FoldPath(control.Value) }
	if control.Value != "" && !slices.ContainsFunc(picks, isTyped) {
		if pick, ok := c.Subject.find(control.Offers, control.Value); ok {
			control.Value = pick.Value
			if !slices.Contains(picks, pick) {
				control.Choices = append(slices.Clip(picks), pick)
			}
		} else {
			control.Value = ""
			c.Dropped = append(c.Dropped, control.Label)
		}
	}
	return len(control.Choices) > 0
}

// Find returns the control of the option with a name, or nil.
func (c *Controls) Find(name string) *Control {
	if i := slices.IndexFunc(c.All, func(control *Control) bool { return control.Name == name }); i >= 0 {
		return c.All[i]
	}
	return nil
}

// Value returns what an option's control holds, if it has one.
func (c *Controls) Value(name string) string {
	if control := c.Find(name); control != nil {
		return control.Value
	}
	return ""
}

// Drop takes away the controls of some options, with whatever was typed for them.
func (c *Controls) Drop(names ...string) {
	c.All = slices.DeleteFunc(c.All, func(control *Control) bool { return slices.Contains(names, control.Name) })
}

// Values returns the options to ask the question with.
func (c *Controls) Values() []Value {
	var values []Value
	for _, control := range c.All {
		if control.Value != "" {
			values = append(values, Value{Name: control.Name, Text: control.Value})
		}
	}
	return values
}

// restart gives a control another value to start from, and another link key if that is not empty.
func (c *Controls) restart(name, link, typical string) {
	control := c.Find(name)
	control.Link = cmp.Or(link, control.Link)
	control.Typical = typical
	control.Value = cmp.Or(c.typed[control.Link], typical)
}

func picksOf(values []string, label func(string) string) []Pick {
	picks := make([]Pick, len(values))
	for i, value := range values {
		picks[i] = Pick{value, label(value)}
	}
	return picks
}
