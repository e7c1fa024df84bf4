package hunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
)

// A cellSheet puts the findings for a cell into words.
type cellSheet struct {
	*party
	given model.Given
	// short holds what each member is called in a line-up, by their name.
	short                    map[string]string
	tactics, fights, traumas model.Findings
}

// Overview implements [model.Party].
func (p *party) Overview(given model.Given, found model.Findings) model.Overview {
	s := &cellSheet{
		party:   p,
		given:   given,
		short:   shortNames(p.Group),
		tactics: found.OfType(tacticType),
		fights:  found.OfType(fightType),
		traumas: found.OfType(breakingPointType),
	}
	o := model.Overview{
		Headline: s.headline(),
		Tables:   []model.OverviewTable{s.tacticsTable(), s.huntersTable(), s.sheetsTable()},
		Key:      s.key(),
		Notes:    s.notes(),
	}
	for _, m := range p.Group {
		o.Shown = append(o.Shown, m.Path("willpower"), m.Path("integrity"), m.Path("merits"), m.Path("hunter"))
	}
	return o
}

// monster is what a sentence calls the opponent.
func (p *party) monster() string {
	switch {
	case p.Opponent == nil:
		return "an assumed monster of " + diceText(assumedPool)
	case p.Opponent.Name == strings.ToLower(p.Opponent.Name) && !strings.HasPrefix(p.Opponent.Name, "the "):
		return "the " + p.Opponent.Name
	}
	return p.Opponent.Name
}

func isPlayable(f model.Finding) bool { return f.NotPlayable == "" }

// headline leads with the best Tactic that the opponent has a say in, since those that meet no resistance always win.
func (s *cellSheet) headline() string {
	fielded := slices.DeleteFunc(slices.Clone(s.tactics), func(f model.Finding) bool { return !isPlayable(f) })
	count := fmt.Sprintf("%d of the %d", len(fielded), len(s.tactics))
	if len(fielded) == len(s.tactics) {
		count = fmt.Sprintf("all %d", len(fielded))
	}
	led := func(f model.Finding) string {
		text := f.Label + ", led by " + s.short[playedTeam(f).lead.Name] + ": " + f.Main.Text
		differs := func(other model.Finding) bool { return other.Main.Text != f.Main.Text }
		if others := len(slices.DeleteFunc(slices.Clone(fielded), differs)) - 1; others > 0 {
			text += " (" + model.Plural(others, "other is", "others are") + " as good)"
		}
		return text
	}
	isOpposed := func(f model.Finding) bool { return f.Move.Action.(*Tactic).Tactic.opposed() }
	headline := "They can field " + count + " Tactics. "
	switch best := slices.IndexFunc(fielded, isOpposed); {
	case len(fielded) == 0:
		headline = "They can field no Tactic, for the reasons below."
	case best < 0:
		headline += "The best is " + led(fielded[0]) + "."
	default:
		headline += "The best against " + s.monster() + " is " + led(fielded[best]) + "."
	}
	if i := slices.IndexFunc(s.fights, isPlayable); i >= 0 {
		headline += " A plain fight is won " + s.fights[i].Main.Text + " of the time."
	}
	return headline
}

// key returns the notes that are printed.
func (s *cellSheet) key() []string {
	var key []string
	if s.Opponent == nil {
		const format = "No opponent is given, so one with %s in every contest and Defense %d is assumed, " +
			"and there is no fight. %s gives the real one."
		remedy := s.given.Terms.Either(s.given.Terms.Option("opponent", "FILE"), "An action with an opponent")
		key = append(key, fmt.Sprintf(format, diceText(assumedPool), assumedDefense, remedy))
	} else if why := s.whyNoFight(); why != "" {
		key = append(key, "There is no plain fight to compare: "+why+".")
	}
	if s.given.Modifier != 0 {
		whose := map[string]string{
			tacticType:        "every primary's roll",
			fightType:         "the hunters' attacks",
			breakingPointType: "the breaking points",
		}
		key = append(key, "The modifier of "+signed(s.given.Modifier)+" is on "+whose[inPlay(s.given)]+".")
	}
	hasRolled := func(m Member) bool { return m.Rolled != "" }
	if slices.ContainsFunc(s.Group, hasRolled) || s.Opponent != nil && s.Opponent.Rolled != "" {
		key = append(key, s.whereRollsCount())
	}
	if slices.ContainsFunc(s.tactics, isPlayable) {
		key = append(key, "The primary's dice are before help. WP is the Willpower that it takes: the helpers' "+
			"points, and the primary's risk, which is lost on a failure and makes that dramatic.")
	}
	if slices.ContainsFunc(s.Group, cannotFaceTrauma) {
		key = append(key, "A breaking point takes Resolve and Composure, or a pool.")
	}
	hasInertParts := func(m Member) bool { return m.hasInertParts() }
	if slices.ContainsFunc(s.Group, hasInertParts) || s.Opponent != nil && s.Opponent.hasInertParts() {
		key = append(key, "Conditions, Virtue, Vice and notes change no roll.")
	}
	return key
}

func (s *cellSheet) whereRollsCount() string {
	switch {
	case s.given.Type == "":
		return "A roll on the table counts in each Tactic, as if it had been made for that one."
	case s.Tactic != nil:
		return "The rolls on the table count only in the scenario's own Tactic, " + s.Tactic.Name + "."
	case s.given.Type == fightType:
		return "The rolls on the table count only in the fight."
	}
	return "The rolls on the table were made for another action, and count in none of these."
}

func signed(n int) string {
	if n > 0 {
		return "+" + model.Number(n)
	}
	return model.Number(n)
}

// notes returns the notes for the screen.
func (s *cellSheet) notes() []string {
	var notes []string
	if slices.ContainsFunc(s.Group, func(m Member) bool { return m.Role != "" }) {
		notes = append(notes, "Each line-up is chosen from the whole group, whatever roles the file gives. "+
			"A count of 0 leaves someone out.")
	}
	if len(s.Group) > s.Rules.MaxParticipants {
		notes = append(notes,
			"Each line-up is within the participant limit of "+model.Number(s.Rules.MaxParticipants)+".")
	}
	for _, m := range s.Group {
		if m.Effort == Spend && m.Rolled == "" {
			notes = append(notes, m.Name+" spends Willpower, which a Tactic's primary cannot, and so does not lead.")
		}
	}
	for _, f := range slices.Concat(s.tactics, s.fights, s.traumas) {
		for _, note := range f.Notes {
			if strings.HasPrefix(note, "House rule") {
				notes = appendNew(notes, note)
			}
		}
	}
	if len(s.fights) > 0 {
		notes = append(notes, "In the fight everyone attacks once a turn: nobody dodges, flees or uses a power.")
	}
	return append(notes, "The base rules, and all Tactics but Controlled Immolation and Corral, are second-hand.")
}

// shortNames gives each long name one of its words to go by, if there is one that no other name has.
func shortNames(group []Member) map[string]string {
	const longestKept = 12
	titles := []string{
		"the", "father", "sister", "brother", "doctor", "dr", "professor", "detective", "officer", "sergeant",
		"captain", "agent", "reverend", "mr", "mrs", "ms", "miss", "old",
	}
	uses := map[string]int{}
	for _, m := range group {
		for word := range strings.FieldsSeq(m.Name) {
			uses[word]++
		}
	}
	serves := func(word string) bool {
		isTitle := strings.HasSuffix(word, ".") || slices.Contains(titles, strings.ToLower(word))
		return uses[word] == 1 && !isTitle && strings.ToLower(word) != word
	}
	short := map[string]string{}
	for _, m := range group {
		short[m.Name] = m.Name
		words := strings.Fields(m.Name)
		if i := slices.IndexFunc(words, serves); i >= 0 && len([]rune(m.Name)) > longestKept {
			short[m.Name] = strings.Trim(words[i], `,"“”()`)
		}
	}
	return short
}
