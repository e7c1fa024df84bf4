package syntax

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/teamodds/teamodds/model"
)

// Limits on a text.
const (
	maxExpression = 4000
	maxProgram    = 5000
	maxNesting    = 100
)

// Names tells the parser of the names that it could take for something else.
type Names struct {
	// Owners lists the members, opponents and steps. A name that is no identifier,
	// such as O'Neil or Helper 2, may be written as it is or with underscores.
	Owners []string
	// Has, if set, reports whether a word is a name. One like d2 is then not read as dice.
	Has func(word string) bool
}

type parser struct {
	// text is in plain form, and origins gives the user's own place for each of its bytes and its end.
	text    string
	origins []Pos
	at      int

	names     Names
	spellings []spelling
	// declared holds the names that a let or a statement has set so far.
	declared map[string]bool

	// inProgram makes lines matter, and inNotation allows what dice bots do.
	inProgram, inNotation bool
	brackets, nesting     int
	sum                   sumSoFar
}

// A spelling is one way to write an owner's name. It ends with the dot that follows the name.
type spelling struct{ text, owner string }

var signs = strings.NewReplacer("≥", ">=", "≤", "<=", "≠", "!=", "’", "'", "×", "*")

// plain writes text in lower case, with ASCII signs and single spaces.
func plain(text string) (string, []Pos) {
	var out []byte
	var origins []Pos
	for i, r := range text {
		written := string(unicode.ToLower(r))
		if r >= utf8.RuneSelf {
			written = signs.Replace(model.Signs.Replace(written))
		}
		if r != '\n' && unicode.IsSpace(r) {
			if len(out) > 0 && out[len(out)-1] == ' ' {
				continue
			}
			written = " "
		}
		out = append(out, written...)
		for len(origins) < len(out) {
			origins = append(origins, Pos(i))
		}
	}
	return string(out), append(origins, Pos(len(text)))
}

func newParser(text, what string, longest int, names Names) *parser {
	if utf8.RuneCountInString(text) > longest {
		Fail(0, "%s is at most %d characters", what, longest)
	}
	p := &parser{names: names, spellings: spellingsOf(names.Owners), declared: map[string]bool{}}
	p.text, p.origins = plain(text)
	return p
}

var keywords = []string{"and", "or", "not", "in", "let", "if", "else", "nil", "true", "false"}

func isWordLetter(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// isPlainWord spots the identifiers that most names are: ASCII letters and digits, with a letter first.
func isPlainWord(name string) bool {
	for i, r := range name {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return !slices.ContainsFunc(keywords, func(word string) bool { return strings.EqualFold(word, name) })
}

// spellingsOf lists the ways to write the owners whose names are not identifiers, the longest first.
func spellingsOf(owners []string) []spelling {
	var all []spelling
	for _, owner := range owners {
		if isPlainWord(owner) {
			continue
		}
		written, _ := plain(strings.TrimSpace(owner))
		words := strings.FieldsFunc(written, func(r rune) bool { return !isWordLetter(r) })
		short := strings.Trim(strings.Join(words, "_"), "_")
		first, _ := utf8.DecodeRuneInString(written)
		if written == "" || short == written && !unicode.IsDigit(first) && !slices.Contains(keywords, written) {
			continue
		}
		all = append(all, spelling{written + ".", owner})
		if strings.HasSuffix(written, ".") {
			all = append(all, spelling{written, owner})
		}
		isTaken := func(other string) bool { return model.Fold(other) == model.Fold(short) }
		if short != "" && (isTaken(owner) || !slices.ContainsFunc(owners, isTaken)) {
			all = append(all, spelling{short + ".", owner})
		}
	}
	slices.SortStableFunc(all, func(a, b spelling) int { return len(b.text) - len(a.text) })
	return all
}

// owner reads an owner's name, if one that is no identifier comes next, up to the dot after it.
func (p *parser) owner() (string, bool) {
	for _, s := range p.spellings {
		after, found := strings.CutPrefix(p.rest(), s.text)
		if next, _ := utf8.DecodeRuneInString(after); found && unicode.IsLetter(next) {
			p.at += len(s.text) - len(".")
			return s.owner, true
		}
	}
	return "", false
}

func (p *parser) rest() string { return p.text[p.at:] }

func (p *parser) pos() Pos { return p.origins[p.at] }

// peek returns the next character, or 0 at the end.
func (p *parser) peek() rune {
	for _, r := range p.rest() {
		return r
	}
	return 0
}

// skip passes over spaces and comments, but not over the end of a statement's line.
func (p *parser) skip() {
	outside := p.inProgram && p.brackets == 0
	for {
		switch next := p.peek(); {
		case next == ' ', next == '\n' && !outside:
			p.at++
		case next == '#' && outside:
			comment, _, _ := strings.Cut(p.rest(), "\n")
			p.at += len(comment)
		case strings.HasPrefix(p.rest(), "/*") && strings.Contains(p.rest()[2:], "*/"):
			p.at += strings.Index(p.rest()[2:], "*/") + len("/**/")
		default:
			return
		}
	}
}

// skipLines is skip for where a statement cannot end.
func (p *parser) skipLines() {
	p.skip()
	for p.take("\n") {
		p.skip()
	}
}

// take reads some text if it is the very next.
func (p *parser) take(text string) bool {
	found := strings.HasPrefix(p.rest(), text)
	if found {
		p.at += len(text)
	}
	return found
}

// accept reads a sign or a whole word if it comes next, after any spaces.
func (p *parser) accept(token string) bool {
	p.skip()
	if isWordLetter(rune(token[0])) && p.peekWord() != token {
		return false
	}
	return p.take(token)
}

// keyword is accept for a word that could also be somebody's name.
func (p *parser) keyword(word string) bool {
	p.skip()
	return !strings.HasPrefix(p.rest(), word+".") && p.accept(word)
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected("write " + token + " here")
	}
}

func (p *parser) peekWord() string {
	end := strings.IndexFunc(p.rest(), func(r rune) bool { return !isWordLetter(r) && !unicode.IsMark(r) })
	if end < 0 {
		return p.rest()
	}
	return p.rest()[:end]
}

// word reads a name.
func (p *parser) word() string {
	p.skip()
	word := p.peekWord()
	if word == "" || isDigit(p.peek()) {
		p.unexpected("write a name here")
	}
	p.at += len(word)
	return word
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// digits reads a whole number, if one is the very next. Too many digits give a number that fails every limit.
func (p *parser) digits() (int, bool) {
	start := p.at
	for isDigit(p.peek()) {
		p.at++
	}
	n, _ := strconv.ParseInt(p.text[start:p.at], 10, 32)
	return int(n), p.at > start
}

var numberPattern = regexp.MustCompile(
	`^(0x[0-9a-f_]+|0b[01_]+|0o[0-7_]+|(\d[\d_]*(\.\d[\d_]*)?|\.\d[\d_]*)(e[+-]?\d+)?)`)

// number reads a number, if one is the very next.
func (p *parser) number() (*Number, bool) {
	if !isDigit(p.peek()) && p.peek() != '.' {
		return nil, false
	}
	written := numberPattern.FindString(p.rest())
	if written == "" {
		return nil, false
	}
	n := &Number{Pos: p.pos()}
	p.at += len(written)
	written = strings.ReplaceAll(written, "_", "")
	var err error
	if strings.ContainsAny(written, "xbo") {
		var whole int64
		whole, err = strconv.ParseInt(written, 0, 64)
		n.Value = float64(whole)
	} else {
		n.Value, err = strconv.ParseFloat(written, 64)
	}
	if err != nil {
		Fail(n.Pos, "cannot read this number; write a smaller one")
	}
	return n, true
}

// unexpected fails at what comes next. The advice is for when nothing better is known.
func (p *parser) unexpected(advice string) {
	p.skip()
	found := p.peekWord()
	if found == "" {
		found = string(p.peek())
	}
	switch {
	case p.rest() == "" || found == "\n":
		Fail(p.pos(), "this ends too soon; %s", advice)
	case found == "=":
		advice = "to compare, write =="
	case found == "&" || found == "|":
		advice = "write " + found + found
	case isDigit(p.peek()) && p.at > 1 && p.text[p.at-1] == ' ' && isDigit(rune(p.text[p.at-2])):
		advice = "two numbers stand side by side, so put + or - between them"
	}
	Fail(p.pos(), "cannot read %q; %s", found, advice)
}

// nest counts one more level of nesting until the function that it returns is called.
func (p *parser) nest() func() {
	p.nesting++
	if p.nesting > maxNesting {
		Fail(p.pos(), "this is nested over %d deep, which is the limit; give a part of it a name", maxNesting)
	}
	return func() { p.nesting-- }
}
