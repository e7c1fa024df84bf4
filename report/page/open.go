package page

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// opened returns the files that a request opens. Of a folder's, that is the character files.
func (p *Page) opened(req Request) []scenarios.NamedFile {
	return slices.DeleteFunc(slices.Clone(req.Files), func(file scenarios.NamedFile) bool {
		return req.Folder && !p.isCharacter(file)
	})
}

func (p *Page) isCharacter(file scenarios.NamedFile) bool {
	return p.Format.IsCharacter(file.Name, file.Data)
}

// open takes a scenario first, then the files that the scenario names, and then each of the rest for what it is.
func (c *change) open(files []scenarios.NamedFile) error {
	if len(files) == 0 {
		return errors.New("there is no character file in that folder")
	}
	files, err := c.openScenario(files)
	if err != nil {
		return err
	}
	files = c.supply(files)
	if slices.ContainsFunc(files, c.page.isCharacter) {
		return c.openCharacters(files)
	}
	for _, file := range files {
		c.refuse(c.openPart(file))
	}
	return nil
}

// openScenario makes the scenario among some files the page's text, and returns the others.
// A file that is not valid YAML counts as one, so that it can be mended.
func (c *change) openScenario(files []scenarios.NamedFile) ([]scenarios.NamedFile, error) {
	var whole, broken, others []scenarios.NamedFile
	for _, file := range files {
		if c.page.isCharacter(file) {
			others = append(others, file)
			continue
		}
		if _, err := file.Text(); err != nil {
			return nil, err
		}
		s, err := c.page.Format.Parse(file.Name, file.Data, "")
		problems, _ := errors.AsType[scenarios.Problems](err)
		switch {
		case err == nil && s.IsMeantAsScenario():
			whole = append(whole, file)
		case err != nil && !problems[0].Unknown:
			broken = append(broken, file)
		default:
			others = append(others, file)
		}
	}
	isNamed := func(file scenarios.NamedFile) bool { return c.missing(file.Name) != nil }
	if len(whole) == 0 && len(broken) == 1 && !isNamed(broken[0]) {
		whole = broken
		broken = nil
	}
	if len(whole) > 1 {
		// One scenario may name another, for its party or its mechanic.
		others = append(others, c.page.takeNamed(&whole)...)
	}
	if len(whole) > 1 {
		return nil, fmt.Errorf("%s and %s are both scenarios; open one at a time", whole[0].Name, whole[1].Name)
	}
	if len(whole) == 1 && isNamed(whole[0]) {
		return files, nil
	}
	for _, file := range whole {
		text, _ := file.Text() // it was checked above
		c.replace(text)
	}
	return append(others, broken...), nil
}

// takeNamed takes out of some scenarios those that another of them names.
func (p *Page) takeNamed(files *[]scenarios.NamedFile) []scenarios.NamedFile {
	var missing []scenarios.MissingFile
	for _, file := range *files {
		if s, err := p.Format.Parse(file.Name, file.Data, ""); err == nil {
			missing = append(missing, s.MissingFiles()...)
		}
	}
	var named, rest []scenarios.NamedFile
	for _, file := range *files {
		if slices.ContainsFunc(missing, func(m scenarios.MissingFile) bool { return m.Is(file.Name) }) {
			named = append(named, file)
		} else {
			rest = append(rest, file)
		}
	}
	*files = rest
	return named
}

// missingFiles lists the files that the page's scenario names.
func (c *change) missingFiles() []scenarios.MissingFile {
	s, err := c.page.parse(c.text)
	if err != nil {
		return nil
	}
	return s.MissingFiles()
}

// missing lists the scenario's mentions of a file.
func (c *change) missing(name string) []scenarios.MissingFile {
	var all []scenarios.MissingFile
	for _, m := range c.missingFiles() {
		if m.Is(name) {
			all = append(all, m)
		}
	}
	return all
}

// supply writes in the files that the scenario names, and those that these name in turn. It returns the others.
func (c *change) supply(files []scenarios.NamedFile) []scenarios.NamedFile {
	for {
		i := slices.IndexFunc(files, func(file scenarios.NamedFile) bool { return c.missing(file.Name) != nil })
		if i < 0 {
			return files
		}
		for _, m := range c.missing(files[i].Name) {
			c.refuse(c.writeIn(m, files[i]))
		}
		files = slices.Delete(files, i, i+1)
	}
}

func (c *change) writeIn(m scenarios.MissingFile, files ...scenarios.NamedFile) error {
	s, err := c.page.parse(c.text)
	if err == nil {
		s, err = s.WithFile(m, files...)
	}
	if err != nil {
		return err
	}
	text, err := s.YAML()
	if err == nil {
		c.text = text
		c.note("Wrote in " + m.Name + ".")
	}
	return err
}

// onlyMissing returns the one file that the scenario names for an input, if it names just one.
func (c *change) onlyMissing(key string) (scenarios.MissingFile, bool) {
	missing := slices.DeleteFunc(c.missingFiles(), func(m scenarios.MissingFile) bool { return m.Key != key })
	if len(missing) != 1 {
		return scenarios.MissingFile{}, false
	}
	return missing[0], true
}

// openCharacters makes character files the group, or puts them in place of a folder that it names.
func (c *change) openCharacters(files []scenarios.NamedFile) error {
	party, err := c.page.Format.ImportFiles(files...)
	if err != nil {
		return err
	}
	if folder, ok := c.onlyMissing("group"); ok {
		return c.writeIn(folder, files...)
	}
	if err := party.CheckOneGame(); err != nil {
		return err
	}
	return c.draft(func(d *scenarios.Draft) error { return d.PutParty(party) })
}

// openPart puts a party, a mechanic or another definition into the scenario.
func (c *change) openPart(file scenarios.NamedFile) error {
	part, err := c.page.Format.Parse(file.Name, file.Data, "")
	if err != nil {
		return err
	}
	if mechanics := part.MechanicsIn(file.Name); len(mechanics.Keys()) > 0 {
		return c.openMechanics(file, mechanics)
	}
	input := study.Defines(part)
	if input != nil && input.Top && !part.Has("group") {
		part = part.Under(input.Key)
	}
	if _, isParty := part.PartyGame(""); isParty {
		return c.draft(func(d *scenarios.Draft) error { return d.PutParty(part) })
	}
	if input == nil {
		kinds := []string{"a scenario", "a party", "a mechanic"}
		for _, input := range c.page.Format.Sharable() {
			kinds = append(kinds, "a scenario's "+kindOf(input))
		}
		return fmt.Errorf("%s is not %s", file.Name, model.JoinWords(kinds, "or"))
	}
	if m, ok := c.onlyMissing(input.Key); ok {
		return c.writeIn(m, file)
	}
	definition, err := part.Section(input.Key)
	if err != nil {
		return err
	}
	return c.openDefinition(file.Name, input, definition)
}

func kindOf(input *model.Field) string { return cmp.Or(input.Library, input.Label, input.Key) }

// openMechanics adds mechanics to the scenario and, unless it is a mission, plays the first.
func (c *change) openMechanics(file scenarios.NamedFile, mechanics scenarios.Written) error {
	if m, ok := c.onlyMissing("mechanic"); ok {
		return c.writeIn(m, file)
	}
	s, _ := c.page.parse(c.text) // draft says if it cannot be read
	first := model.Fold(mechanics.Keys()[0])
	return c.draft(func(d *scenarios.Draft) error {
		for _, name := range mechanics.Keys() {
			if err := d.Set(mechanics.Get(name).Copy("mechanics", name)); err != nil {
				return err
			}
		}
		if s != nil && s.Has("steps") {
			c.note("Added the mechanic " + model.Spaced(first) + ". Choose it as a step's action.")
			return nil
		}
		return d.ChangeAction(first)
	})
}

// openDefinition puts a definition where the scenario has a place for it, or offers it to the steps that have.
func (c *change) openDefinition(name string, input *model.Field, definition scenarios.Written) error {
	s, err := c.page.parse(c.text)
	if err != nil {
		return err
	}
	uses, err := s.UsesOf(input.Key, definition)
	if err != nil {
		return err
	}
	if len(uses) == 0 {
		return fmt.Errorf("nothing here uses the %s in %s; choose an action that does, and open it again",
			kindOf(input), name)
	}
	if uses[0].Step == "" {
		return c.draft(func(d *scenarios.Draft) error { return d.Set(definition.Copy(uses[0].Path...)) })
	}
	text, err := definition.YAML()
	if err != nil {
		return err
	}
	c.note(fmt.Sprintf("Choose the step for the %s in %s.", kindOf(input), name))
	for _, use := range uses {
		label := fmt.Sprintf("Use this %s in the step %s", kindOf(input), model.Spaced(use.Step))
		c.shelf.Offers = append(c.shelf.Offers, offer{label, []Edit{{Do: "yaml", Path: use.Path, Value: text}}})
	}
	return nil
}
