package syntax

import (
	"strings"
	"unicode"
)

// A Part is one word of a dotted name, and where it is written.
type Part struct {
	Word       string
	Start, End Pos
}

// DottedNames lists the names in an expression or a program, like sneak.Mara.margin. The text need not be valid.
func DottedNames(text string, owners []string) [][]Part {
	p := &parser{spellings: spellingsOf(owners), inProgram: true}
	p.text, p.origins = plain(text)
	var names [][]Part
	for p.skip(); p.rest() != ""; p.skip() {
		name := p.dottedName()
		if name == nil {
			p.at += max(len(p.peekWord()), len(string(p.peek())))
		} else {
			names = append(names, name)
		}
	}
	return names
}

// dottedName reads a name, if one is the very next. One like .hp, after a bracket, starts with an empty part.
func (p *parser) dottedName() []Part {
	var parts []Part
	if p.at > 0 && p.text[p.at-1] == '.' && !strings.HasSuffix(p.text[:p.at], "..") {
		parts = []Part{{Start: p.pos(), End: p.pos()}}
	}
	var name []Part
	for {
		start := p.pos()
		word, isOwner := p.owner()
		if !isOwner {
			if next := p.peek(); next != '_' && !unicode.IsLetter(next) {
				return name
			}
			word = p.word()
		}
		parts = append(parts, Part{word, start, p.pos()})
		name = parts
		if !p.take(".") {
			return name
		}
	}
}

// Spell returns how an expression writes a name, beside the owners that it must be told from.
func Spell(name string, owners []string) string {
	short := strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !isWordLetter(r) }), "_")
	wanted, _ := plain(short + ".")
	for _, s := range spellingsOf(append([]string{name}, owners...)) {
		if s.owner == name && s.text == wanted {
			return short
		}
	}
	return name
}
