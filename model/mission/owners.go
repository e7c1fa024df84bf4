package mission

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/teamodds/teamodds/model"
)

// owners lists the members, opponents and steps whose names are not identifiers,
// such as O'Neil, J.R. or Helper 2, the longest first. An expression may write
// such a name as it is, or with underscores. Either is swapped for a stand-in
// before it is parsed.
type owners []owner

type owner struct {
	name string
	// spellings holds the ways to write it, each with the dot that follows.
	spellings []string
}

var notIdentifier = regexp.MustCompile(`[^\pL\pN_]+`)

// identifier writes a name with underscores: O_Neil.
func identifier(name string) string {
	return strings.Trim(notIdentifier.ReplaceAllString(name, "_"), "_")
}

// reserved holds the words of the language, which a member may have for a name.
var reserved = []string{"and", "or", "not", "in", "let", "if", "else", "nil", "true", "false", "matches", "contains"}

func findOwners(sheet *model.Sheet, steps []Step) owners {
	names := map[string]bool{}
	for _, step := range steps {
		names[step.Name] = true
	}
	for _, r := range sheet.Results {
		names[r.Member] = true
	}
	for _, c := range sheet.Carried() {
		names[c.Member] = true
	}
	taken := map[string]bool{}
	for name := range names {
		taken[model.Fold(name)] = true
	}
	var all owners
	for _, name := range slices.Sorted(maps.Keys(names)) {
		written := plain(name)
		first, _ := utf8.DecodeRuneInString(written)
		if !notIdentifier.MatchString(written) && !unicode.IsDigit(first) && !slices.Contains(reserved, written) {
			continue
		}
		o := owner{name: name, spellings: []string{written + "."}}
		if strings.HasSuffix(written, ".") {
			o.spellings = append(o.spellings, written)
		}
		if short := identifier(written); short != "" && !taken[model.Fold(short)] {
			o.spellings = append(o.spellings, short+".")
		}
		all = append(all, o)
	}
	slices.SortStableFunc(all, func(a, b owner) int { return len(b.name) - len(a.name) })
	return all
}

// standIn is an identifier that no expression has, since they are read in lower case.
func standIn(i int) string { return "Owner" + strconv.Itoa(i) }

// escape swaps each owner's name in an expression for its stand-in.
func (all owners) escape(source string) string {
	var escaped strings.Builder
	startsWord := true
	for source != "" {
		if i, length := all.find(source); startsWord && i >= 0 {
			escaped.WriteString(standIn(i) + ".")
			source = source[length:]
			continue
		}
		r, size := utf8.DecodeRuneInString(source)
		escaped.WriteRune(r)
		source = source[size:]
		startsWord = !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(`_"'`, r)
	}
	return escaped.String()
}

// find returns the owner that text starts with, and the length of its spelling, or −1.
func (all owners) find(text string) (place, length int) {
	for i, o := range all {
		for _, spelling := range o.spellings {
			rest, found := strings.CutPrefix(text, spelling)
			if next, _ := utf8.DecodeRuneInString(rest); found && unicode.IsLetter(next) {
				return i, len(spelling)
			}
		}
	}
	return -1, 0
}

// unescape puts the owners' names back into a dotted name.
func (all owners) unescape(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		if number, ok := strings.CutPrefix(part, "Owner"); ok {
			place, _ := strconv.Atoi(number) // only standIn writes a capital
			parts[i] = all[place].name
		}
	}
	return strings.Join(parts, ".")
}
