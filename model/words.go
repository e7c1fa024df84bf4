package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold gives the form in which keys, names and words are compared: lower case,
// with one underscore for any run of spaces, hyphens, underscores and brackets.
func Fold(word string) string {
	if isFolded(word) {
		return word
	}
	// Most names have only capitals to lose.
	if lower := strings.ToLower(word); len(lower) == len(word) && isFolded(lower) {
		return lower
	}
	word = strings.ReplaceAll(word, "’", "'")
	word = strings.ToLower(norm.NFKC.String(word))
	return strings.Join(strings.FieldsFunc(word, isSeparator), "_")
}

// isSeparator reports whether r stands between the parts of a word.
func isSeparator(r rune) bool {
	switch r {
	case '_', '(', ')', '-', '−':
		return true
	}
	if unicode.IsSpace(r) {
		return true
	}
	// These are the other dashes, and invisible marks such as a soft hyphen.
	return r > unicode.MaxASCII && unicode.In(r, unicode.Pd, unicode.Cf)
}

// isFolded spots the plain words that most keys are, which need no work.
func isFolded(word string) bool {
	for i := range len(word) {
		c := word[i]
		plain := c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '.'
		joinsParts := c == '_' && i > 0 && i < len(word)-1 && word[i-1] != '_'
		if !plain && !joinsParts {
			return false
		}
	}
	return true
}

// SameName reports whether two names are the same once they are folded.
func SameName(a, b string) bool { return !endsDiffer(a, b) && Fold(a) == Fold(b) }

// endsDiffer tells most names apart without folding them: those that end in different plain letters or digits.
func endsDiffer(a, b string) bool {
	x, y := plainEnd(a), plainEnd(b)
	return x != 0 && y != 0 && x != y
}

// plainEnd returns the last character of a name in lower case, or 0 unless that is an ASCII letter or digit.
func plainEnd(name string) rune {
	last, _ := utf8.DecodeLastRuneInString(name)
	if last > unicode.MaxASCII || !unicode.IsLetter(last) && !unicode.IsDigit(last) {
		return 0
	}
	return unicode.ToLower(last)
}

// FoldPath is [Fold] for names with dots between them. It drops the dot that a
// name ends in, so that "J.R..pool" and "J.R.pool" are alike.
func FoldPath(path string) string {
	return strings.TrimSuffix(strings.ReplaceAll(Fold(path), "..", "."), ".")
}

// Signs turns the dashes that word processors make into minus signs.
var Signs = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‑", "-", "‐", "-", "＋", "+")

// Spell returns the usual spelling of a folded word. Each entry of words is a usual
// spelling and any others, like "dexterity|dex". An unknown word comes back as it is.
func Spell(folded string, words []string) (string, bool) {
	for _, entry := range words {
		if hasSpelling(entry, folded) {
			usual, _, _ := strings.Cut(entry, "|")
			return usual, true
		}
	}
	return folded, false
}

func hasSpelling(entry, folded string) bool {
	// Most entries are ruled out more cheaply than they are split.
	if !strings.Contains(entry, folded) {
		return false
	}
	for spelling := range strings.SplitSeq(entry, "|") {
		if spelling == folded {
			return true
		}
	}
	return false
}

// FirstSpellings returns words without their other spellings.
func FirstSpellings(words []string) []string {
	first := make([]string, len(words))
	for i, entry := range words {
		first[i], _, _ = strings.Cut(entry, "|")
	}
	return first
}

// Nearest returns the known word that word is most likely a slip for.
func Nearest(word string, known []string) (string, bool) {
	const longest = 100 // comparing takes quadratic time
	word = Fold(word)
	length := utf8.RuneCountInString(word)
	if length > longest {
		return "", false
	}
	// A slip is one letter, and one more for every five of the word, up to three.
	allowed := min(1+length/5, 3)
	best := ""
	for _, candidate := range known {
		if distance := EditDistance(word, Fold(candidate)); distance <= allowed {
			best = candidate
			allowed = distance - 1
		}
	}
	return best, best != ""
}

// EditDistance counts the letters to change between two words. Two that are swapped count as one.
func EditDistance(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance == 2 && sameLetters(a, b) {
		return 1
	}
	return distance
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
}

// Suggest ends a message about an unknown word with the nearest known one or,
// failing that, with the known ones.
func Suggest(word string, known []string) string {
	const most = 16
	if near, ok := Nearest(word, known); ok {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	if len(known) == 0 {
		return ""
	}
	if alike := containing(Fold(word), known); len(alike) > 0 {
		known = alike
	}
	if len(known) > most {
		return "; choose from " + strings.Join(known[:most], ", ") + " and more"
	}
	return "; choose from " + strings.Join(known, ", ")
}

// containing returns the words that have a folded part in them, unless it is too short to tell by.
func containing(part string, words []string) []string {
	if len(part) <= 2 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !strings.Contains(Fold(word), part) })
}

// Title writes a folded word as a character sheet would: "Animal Ken".
func Title(folded string) string {
	words := strings.Split(folded, "_")
	for i, word := range words {
		if first, size := utf8.DecodeRuneInString(word); size > 0 {
			words[i] = string(unicode.ToUpper(first)) + word[size:]
		}
	}
	return strings.Join(words, " ")
}

// Capital starts some words with a capital.
func Capital(words string) string {
	_, size := utf8.DecodeRuneInString(words)
	return strings.ToUpper(words[:size]) + words[size:]
}

// Spaced writes a folded word as plain words.
func Spaced(folded string) string { return strings.ReplaceAll(folded, "_", " ") }

// Plural writes a count with its noun: "1 die", "4 dice".
func Plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Number(n) + " " + many
}

// Number writes n with a true minus sign.
func Number(n int) string { return strings.Replace(strconv.Itoa(n), "-", "−", 1) }

// Grouped is [Number] with commas between the thousands.
func Grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return strings.Replace(digits, "-", "−", 1)
}

// JoinWords joins words as a sentence would: "a, b and c".
func JoinWords(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
