package page

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
)

// source is the name by which errors know the page's scenario.
const source = "scenario"

// An Edit is one change to the scenario. Its Path means the place as the form showed it.
type Edit struct {
	// Do is remove, add, rename, move, yaml, own, single or party. If it is empty, the edit sets the input
	// to Value, or to List if that is there. With neither it leaves the input out, unless Keep is set.
	Do    string   `json:"do"`
	Path  []string `json:"path"`
	Value string   `json:"value"`
	List  []string `json:"list"`
	Keep  bool     `json:"keep"`
}

// make makes the edit in a draft.
func (e Edit) make(d *scenarios.Draft, format *scenarios.Format) error {
	switch e.Do {
	case "":
		return d.Set(e.setting())
	case "remove":
		return d.Remove(e.Path)
	case "add":
		return d.Add(e.Path, e.Value)
	case "rename":
		return d.Rename(e.Path, e.Value)
	case "move":
		by, err := strconv.Atoi(model.Signs.Replace(e.Value))
		if err != nil {
			return fmt.Errorf("%q is no number of places", e.Value)
		}
		return d.Move(e.Path, by)
	case "yaml":
		return d.SetYAML(e.Path, e.Value)
	case "own":
		return d.WriteOut(e.Path)
	case "single":
		return d.MakeSingle()
	case "party":
		party, err := format.Parse("the party", []byte(e.Value), "")
		if err != nil {
			return err
		}
		return d.PutParty(party)
	}
	return fmt.Errorf("there is no edit %q", e.Do)
}

func (e Edit) setting() scenarios.Edit {
	switch {
	case e.List != nil && (len(e.List) > 0 || e.Keep):
		return scenarios.PutList(e.List, e.Path...)
	case e.Value == "" && e.Keep:
		return scenarios.Blank(e.Path...)
	}
	return scenarios.Put(e.Value, e.Path...)
}

// A change is a request's scenario on its way to what the request asks for.
type change struct {
	page *Page
	text string
	// notes says what was done besides what was asked, and what was refused.
	notes []string
	shelf shelf
}

// parse reads a scenario that may name no file.
func (p *Page) parse(text string) (*scenarios.Scenario, error) {
	return p.Format.Parse(source, []byte(text), "")
}

// scenario returns the request's scenario with its changes made, or what keeps its text from being read.
// A change that cannot be made is left out, with a note.
func (p *Page) scenario(req Request) (*scenarios.Scenario, *change, error) {
	c := &change{page: p, text: req.YAML, shelf: readShelf(req.Shelf)}
	if req.Example != "" || req.Files != nil || len(req.Edits) > 0 {
		c.shelf.Offers = nil
	}
	switch {
	case req.Example != "":
		c.refuse(c.openExample(req.Example))
	case req.Files != nil:
		c.refuse(c.open(p.opened(req)))
	}
	c.refuse(c.edit(req.Edits))
	// Read again, so that errors have the lines of the text that the page shows.
	s, err := p.parse(c.text)
	return s, c, err
}

// refuse notes why something was not done, if there is an error.
func (c *change) refuse(err error) {
	if err == nil {
		return
	}
	for _, line := range messages(err, nil) {
		// A file's name or a key stays as it is spelt.
		if first, _, _ := strings.Cut(line, " "); !strings.ContainsAny(first, "._") {
			line = model.Capital(line)
		}
		c.note(strings.TrimSuffix(line, ".") + ".")
	}
}

func (c *change) note(text string) {
	if !slices.Contains(c.notes, text) {
		c.notes = append(c.notes, text)
	}
}

func (c *change) edit(edits []Edit) error {
	if len(edits) > maxEdits {
		return fmt.Errorf("a request makes at most %d edits", maxEdits)
	}
	// A whole new text stands as it is written, and needs no readable one before it.
	if len(edits) == 1 && edits[0].Do == "yaml" && len(edits[0].Path) == 0 {
		_, err := c.page.parse(edits[0].Value)
		if err == nil {
			c.text = edits[0].Value
		}
		return err
	}
	if len(edits) == 0 {
		return nil
	}
	edits, toOldAction := inFormOrder(edits)
	if toOldAction != nil {
		if before, err := c.page.parse(c.text); err == nil {
			c.noteOldAction(before, toOldAction)
		}
	}
	return c.draft(func(d *scenarios.Draft) error {
		for i, e := range edits {
			err := e.make(d, c.page.Format)
			// What is refused on the way to the rest of a word is of no interest.
			isRetyped := func(later Edit) bool { return later.Do == e.Do && slices.Equal(later.Path, e.Path) }
			if e.Do == "add" || !slices.ContainsFunc(edits[i+1:], isRetyped) {
				c.refuse(err)
			}
		}
		return nil
	})
}

// draft makes some changes to the scenario. Its text stays as it was if they fail, or change nothing.
func (c *change) draft(makeChanges func(*scenarios.Draft) error) error {
	text := c.text
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	s, err := c.page.parse(text)
	if err != nil {
		return errors.New("nothing can be changed until the YAML can be read")
	}
	d := s.Draft()
	d.Shelf = c.shelf.Scenarios
	if err := makeChanges(d); err != nil {
		return err
	}
	if d.Changed() {
		text, err = d.YAML()
		if err == nil {
			_, err = c.page.parse(text) // it may have passed a limit
		}
		if err != nil {
			return err
		}
		c.text = text
	}
	c.shelf.Scenarios = d.Shelf
	for _, note := range d.Notes {
		c.note(note)
	}
	return nil
}

func (c *change) openExample(name string) error {
	text, ok := scenarios.Unchecked(name)
	if !ok {
		return fmt.Errorf("there is no example %q", name)
	}
	c.replace(text)
	return nil
}

// replace makes another scenario's text the page's.
func (c *change) replace(text string) {
	c.text = text
	if s, err := c.page.parse(text); err == nil {
		c.shelf.Scenarios = c.shelf.Scenarios.For(s)
	}
}
