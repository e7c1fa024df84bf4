package page

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// tools is the buttons that ask a question, and the chosen one's options.
type tools struct {
	Buttons []button
	// Rows has the controls. Each input that is varied starts a row, which has its range too.
	Rows [][]optionControl
	// Notices says what was asked for and does not apply.
	Notices []string
}

type button struct {
	study.Button
	Pressed bool
	// Asks is set if a press must change more than the question.
	Asks string
}

// An optionControl is Toggles to press, or a list of Options to choose from, or else a field to type in.
type optionControl struct {
	*study.Control
	Options []option
	Toggles []toggle
}

// A toggle is a button that is on or off. Asks is what a press changes.
type toggle struct {
	Label, Asks string
	On          bool
}

// Numeric reports whether a phone should offer its keypad, which has no minus.
func (c optionControl) Numeric() bool { return c.Type == model.Whole && c.Min >= 0 }

// Short reports whether a few letters are room enough.
func (c optionControl) Short() bool { return len(c.Hint) <= 5 }

func (a *asking) tools() tools {
	var t tools
	former := a.formerKeys()
	for _, q := range a.offered {
		b := button{Button: q.Describe().Button}
		b.Pressed = b.Link == a.question.Describe().Button.Link
		if former != nil && !b.Pressed && !b.Rerolls {
			change := Ask{questionKey: b.Link}
			for _, key := range former {
				change[key] = ""
			}
			b.Asks = asJSON(change)
		}
		t.Buttons = append(t.Buttons, b)
	}
	for _, c := range a.controls.All {
		if t.Rows == nil || c.Offers == study.OffersAxes {
			t.Rows = append(t.Rows, nil)
		}
		last := &t.Rows[len(t.Rows)-1]
		*last = append(*last, newOptionControl(c))
	}
	if a.refused != nil {
		label := a.refused.Describe().Button.Label
		t.Notices = append(t.Notices, "“"+label+"” does not apply to this scenario, so these are its odds.")
	}
	for _, label := range a.controls.Dropped {
		t.Notices = append(t.Notices, "What was chosen for “"+label+"” is not in this scenario, and is left out.")
	}
	return t
}

func newOptionControl(c *study.Control) optionControl {
	control := optionControl{Control: c}
	switch {
	case c.Type == model.Flag:
		change := Ask{c.Link: "yes"}
		if c.IsOn() {
			change[c.Link] = "no"
		}
		control.Toggles = []toggle{{Label: c.Label, Asks: asJSON(change), On: c.IsOn()}}
	case c.Type == model.List && c.Choices != nil:
		control.Toggles = wordToggles(c)
	case c.Choices != nil:
		var choices []option
		for _, pick := range c.Choices {
			choices = append(choices, option{Value: pick.Value, Label: pick.Label})
		}
		control.Options = options(choices, c.Value, c.Hint)
	}
	return control
}

// wordToggles has a toggle for each word that a list may hold. With no value, it holds them all.
func wordToggles(c *study.Control) []toggle {
	isOn := func(word string) bool { return c.Value == "" || slices.Contains(strings.Split(c.Value, ","), word) }
	var toggles []toggle
	for _, pressed := range c.Choices {
		var after []string
		for _, pick := range c.Choices {
			if isOn(pick.Value) != (pick == pressed) {
				after = append(after, pick.Value)
			}
		}
		change := Ask{c.Link: strings.Join(after, ",")}
		toggles = append(toggles, toggle{Label: pressed.Label, Asks: asJSON(change), On: isOn(pressed.Value)})
	}
	return toggles
}
