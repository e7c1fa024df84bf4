package page

import (
	"errors"
	"slices"

	"github.com/teamodds/teamodds/scenarios"
)

// opened returns the files that a request opens. Of a folder's, that is the character files.
func (p *Page) opened(req Request) []scenarios.NamedFile {
	if req.File != nil {
		return []scenarios.NamedFile{{Name: "the file", Data: req.File}}
	}
	return slices.DeleteFunc(slices.Clone(req.Files), func(file scenarios.NamedFile) bool {
		return req.Folder && !p.Format.IsCharacter(file.Name, file.Data)
	})
}

// withFiles opens one file of any kind, or makes character files the scenario's group. If they are
// for another game than the scenario is, it changes to their game's first example.
func (p *Page) withFiles(text string, files []scenarios.NamedFile) (string, error) {
	switch {
	case len(files) == 0:
		return "", errors.New("there is no character file in that folder")
	case len(files) == 1 && !p.Format.IsCharacter(files[0].Name, files[0].Data):
		return p.withFile(text, files[0].Data)
	}
	party, err := p.Format.ImportFiles(files...)
	if err != nil {
		return "", err
	}
	s, err := p.parse(text)
	if game := party.CharacterGames()[0]; err == nil && !s.PlaysGame(game) {
		text, err = p.withAction(text, game)
		if err == nil {
			s, err = p.parse(text)
		}
	}
	if err == nil {
		s, err = s.WithPartyOf(party)
	}
	if err != nil {
		return "", err
	}
	// Once they are written in, nothing says which game they were for.
	if err := s.CheckCharacters(); err != nil {
		return "", err
	}
	return s.YAML()
}

// characterNotes says what was passed over in the character files that a request opens. Later
// requests have just the scenario's text, where that is in comments.
func (p *Page) characterNotes(req Request, s *scenarios.Scenario) []string {
	party, err := p.Format.ImportFiles(p.opened(req)...)
	if err == nil {
		s, err = s.WithPartyOf(party)
	}
	if err != nil {
		return nil
	}
	return s.CharacterNotes()
}
