package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Short gives a result its label in a table, where its key with spaces would read badly.
func Short(label string) Option { return func(r *Result) { r.Short = label } }

// Not gives the clause for a chance that does not happen. One with a plain "is" or "are" needs none.
func Not(clause string) Option { return func(r *Result) { r.Not = clause } }

// ByUser says that the scenario itself gave the result its label, which tables then show too.
func ByUser(r *Result) { r.UsersOwn = true }

func (r Result) hasUsersLabel() bool { return (r.UsersOwn || r.Role == Outcome) && r.Label != "" }

// OwnTitle labels the result where its step and its member go without saying: "loses Integrity".
func (r Result) OwnTitle() string {
	if r.hasUsersLabel() {
		return r.Label
	}
	return cmp.Or(r.Short, Spaced(cmp.Or(r.Key, r.Name)))
}

// Title labels the result in a table's row or column: "dramatic failure",
// "Mara loses Integrity" or "sneak: unnoticed".
func (r Result) Title() string { return InStep(r.Step, r.TitleInStep()) }

// Noun is Title for use inside a sentence. A user's label may be a whole clause, and so is quoted.
func (r Result) Noun() string {
	if r.hasUsersLabel() && !r.Measure {
		return "“" + r.Title() + "”"
	}
	return r.Title()
}

// TitleInStep is Title where the step goes without saying.
func (r Result) TitleInStep() string {
	if r.Label != "" && (r.Member != "" || r.Role == Left) {
		return r.Label
	}
	return r.OwnTitle()
}

// InStep says which step a label belongs to, if any.
func InStep(step, label string) string {
	if step == "" {
		return label
	}
	return Spaced(step) + ": " + label
}

// Happens is the clause for a chance that comes true: "the monster is dead".
func (r Result) Happens() string {
	return cmp.Or(r.Label, "“"+r.OwnTitle()+"” comes true")
}

// DoesNotHappen is the clause for a chance that does not come true: "the monster is not dead".
func (r Result) DoesNotHappen() string {
	if r.Not != "" {
		return r.Not
	}
	if r.Label == "" {
		return "“" + r.OwnTitle() + "” does not come true"
	}
	if subject, rest, ok := cutAtIs(r.Label); ok {
		return subject + " not " + rest
	}
	return "it is not so that " + r.Label
}

var (
	firstIs = regexp.MustCompile(`^(.+? (?:is|are)) (.+)$`)
	// With one of these in a clause, a "not" after the verb may not give its opposite.
	hardToDeny = regexp.MustCompile(
		`(?i)\b(no|not|never|none|nobody|nothing|neither|all|both|each|either|(some|any|every)\w*|` +
			`and|or|but|if|when|while|until|before|after|that|who|least|most|only|still)\b|[,;]`)
)

// cutAtIs cuts a simple clause after its "is" or "are".
func cutAtIs(clause string) (subject, rest string, ok bool) {
	parts := firstIs.FindStringSubmatch(clause)
	if parts == nil || hardToDeny.MatchString(clause) {
		return "", "", false
	}
	return parts[1], parts[2], true
}

// Words writes a key as plain words, with the games' acronyms in capitals: "vehicle SM".
func (games Games) Words(key string) string {
	words := strings.Split(key, "_")
	for i, word := range words {
		if slices.ContainsFunc(games, func(g Game) bool { return slices.Contains(g.Acronyms, word) }) {
			words[i] = strings.ToUpper(word)
		}
	}
	return strings.Join(words, " ")
}

// Label is what players call an input, without saying whose it is: "crowd penalty".
func (games Games) Label(f *Field) string { return cmp.Or(f.Label, games.Words(f.Key)) }

// EntryLabel is what players call one key of a Map: "Stamina", or "save against spells".
func (games Games) EntryLabel(f *Field, key string) string {
	if !f.NamesMember {
		usual, _ := Spell(Fold(key), f.Words)
		key = Title(strings.ReplaceAll(games.Words(usual), " ", "_"))
	}
	return strings.Replace(cmp.Or(f.Each, "%s"), "%s", key, 1)
}
