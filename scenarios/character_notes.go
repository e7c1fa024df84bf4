package scenarios

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/internal/tree"
)

// actionsWritten lists the known types of the scenario's actions, and their games.
func (s *Scenario) actionsWritten(games model.Games) (types []string, played model.Games) {
	for _, holder := range slices.Concat([]*tree.Node{s.root}, s.root.Get("steps").Listed()) {
		if game, kind, ok := games.Find(typeOf(holder.Get("action"))); ok {
			types = append(types, kind.Type)
			played = append(played, game)
		}
	}
	return types, played
}

// PlaysGame reports whether one of the scenario's actions is of the game with this name.
func (s *Scenario) PlaysGame(name string) bool {
	_, played := s.actionsWritten(s.format.games)
	return slices.ContainsFunc(played, func(game model.Game) bool { return game.Name == name })
}

// CheckOneGame reports the members from files for another game than the first one's. The error is [Problems].
func (s *Scenario) CheckOneGame() error {
	r := s.newReader()
	r.partyGame, _ = s.PartyGame("")
	r.traced(expand(s.groupEntries()), "group")
	return r.problems.asError()
}

// traced notes the file of each member who has one, and reports those of a game that is not played.
func (r *reader) traced(members []member, path string) []member {
	for i, m := range members {
		c := r.scenario.library.characterBehind(m.entry)
		if c == nil {
			continue
		}
		members[i].file = c.file()
		if c.game.Name == r.partyGame.Name || r.scenario.PlaysGame(c.game.Name) {
			continue
		}
		types, _ := r.scenario.actionsWritten(r.games)
		r.fail(m.entry, join(path, m.entryName), "%s is a character for %s, and cannot take part in %s",
			m.entryName, c.game.Title, cmp.Or(r.partyGame.Title, model.JoinWords(plainTexts(types), "or")))
		// Their inputs would only bury that under more problems.
		members[i].entry = tree.NewMapping(m.entry.At).WithText("name", m.name)
	}
	return members
}

// passedOver names what could change a roll in some types of action or, if there are none, in any.
func (c *character) passedOver(actions []string) []string {
	var texts []string
	for _, omission := range c.PassedOver {
		if len(actions) == 0 || slices.ContainsFunc(actions, omission.BearsOn) {
			texts = append(texts, omission.Text)
		}
	}
	return plainTexts(texts)
}

// mostInNote is how many things a note lists.
const mostInNote = 8

// atMost cuts a list short, and says by how much.
func atMost(most int, texts []string) []string {
	if len(texts) <= most {
		return texts
	}
	return append(texts[:most:most], fmt.Sprintf("and %d more", len(texts)-most))
}

// CharacterNotes says, for each member from a character file, what the file has that could
// change a roll and is not counted. It keeps to some types of action, or else to the scenario's own.
func (s *Scenario) CharacterNotes(actions ...string) []string {
	entries := s.groupEntries()
	for _, step := range s.root.Get("steps").Listed() {
		if !s.Has("group") {
			own, _ := s.library.withCharacters(step.Get("group").Listed(), s.library.folder) // Build reports them
			entries = append(entries, own...)
		}
	}
	var notes, readings []string
	var told []*character
	for _, entry := range entries {
		c := s.library.characterBehind(entry)
		if c == nil || entrySize(entry) == 0 {
			continue
		}
		name := nameOf(entry)
		if name == c.nameWithFile() {
			notes = append(notes, fmt.Sprintf("Two characters are called %s, so the one in %s is %s.",
				nameOf(c.entry), filepath.Base(c.file()), name))
		}
		if slices.Contains(told, c) {
			continue
		}
		told = append(told, c)
		if actions == nil {
			actions, _ = s.actionsWritten(s.format.games)
		}
		if texts := c.passedOver(actions); texts != nil {
			notes = append(notes, notCounted(name, texts))
		}
		readings = append(readings, c.Readings...)
	}
	return append(notes, plainTexts(readings)...)
}

func notCounted(name string, texts []string) string {
	return fmt.Sprintf("Not counted from %s's sheet: %s.", name, strings.Join(atMost(mostInNote, texts), "; "))
}

const passedOverHeading = "Passed over, though it could change a roll:"

// notesInComment reads back what [character.comment] has listed as passed over.
func notesInComment(name, comment string) []string {
	_, list, _ := strings.Cut(comment, passedOverHeading)
	var texts []string
	for line := range strings.Lines(list) {
		if text, isListed := strings.CutPrefix(strings.TrimSpace(line), "#   "); isListed {
			texts = append(texts, text)
		}
	}
	if texts == nil {
		return nil
	}
	return []string{notCounted(name, texts)}
}

// comment says where the character is from, and all that was passed over.
func (c *character) comment() string {
	const mostInComment = 60
	lines := slices.Concat([]string{"From " + plainText(filepath.Base(c.file())) + "."}, plainTexts(c.Readings))
	if texts := c.passedOver(nil); texts != nil {
		lines = append(lines, passedOverHeading)
		for _, text := range atMost(mostInComment, texts) {
			lines = append(lines, "  "+text)
		}
	}
	return "# " + strings.Join(lines, "\n# ")
}
