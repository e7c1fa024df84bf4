package page

import (
	"encoding/json"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// A shelf is what the page must remember besides the scenario. The browser holds it, and sends it back unread.
type shelf struct {
	Scenarios scenarios.Shelf `json:"scenarios,omitempty"`
	// Offers holds the uses for a file that was just opened. They stand until the next change.
	Offers []offer `json:"offers,omitempty"`
}

// readShelf takes text that is no shelf for an empty one.
func readShelf(text string) shelf {
	var read shelf
	if json.Unmarshal([]byte(text), &read) != nil {
		return shelf{}
	}
	return read
}

func (s shelf) String() string {
	if len(s.Scenarios) == 0 && len(s.Offers) == 0 {
		return ""
	}
	text, _ := json.Marshal(s) // strings always encode
	return string(text)
}

// An offer is a button that makes some edits.
type offer struct {
	Label string `json:"label"`
	Edits []Edit `json:"edits"`
}

// JSON is the edits as the script sends them back.
func (o offer) JSON() string {
	text, _ := json.Marshal(o.Edits) // strings always encode
	return string(text)
}

// describe fills in what the view says of a change. The scenario is nil if it cannot be read.
func (c *change) describe(v *View, s *scenarios.Scenario) error {
	v.Notice = strings.Join(c.notes, " ")
	v.Shelf = c.shelf.String()
	if s == nil {
		return nil
	}
	v.Game, v.Party = s.PartyFile()
	above := struct {
		Missing string
		Offers  []offer
	}{Offers: c.shelf.Offers}
	var missing []string
	for _, file := range s.MissingFiles() {
		missing = append(missing, file.Name)
	}
	above.Missing = model.JoinWords(missing, "and")
	html, err := render("offers", above)
	v.Form = html + v.Form
	return err
}
