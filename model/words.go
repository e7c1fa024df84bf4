package model

import (
	"fmt"
	"slices"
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
	word = strings.ReplaceAll(word, "’", "'")
	parts := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(word)), func(r rune) bool {
		return r == '_' || r == '(' || r == ')' || r == '−' || unicode.IsSpace(r) || r >= '-' && unicode.In(r, unicode.Pd, unicode.Cf)
	})
	return strings.Join(parts, "_")
}

// isFolded spots the plain words that most keys are, which need no work.
func isFolded(word string) bool {
	for i := range len(word) {
		c := word[i]
		joins := c == '_' && i > 0 && i < len(word)-1 && word[i-1] != '_'
		if !joins && c != '.' && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return true
}

// FoldPath is [Fold] for names with dots between them. It drops the dot that a
// name ends in, so that "J.R..pool" and "J.R.pool" are alike.
func FoldPath(path string) string {
	return strings.TrimSuffix(strings.ReplaceAll(Fold(path), "..", "."), ".")
}

// Signs turns the dashes that word processors make into minus signs.
var Signs = strings.NewReplacer("−", "-", "–", "-", "—", "-", "‑", "-", "‐", "-", "＋", "+")

// Spell returns the first spelling of the entry of words that has this folded one.
// If there is none, it returns the word as it is.
func Spell(folded string, words []string) (string, bool) {
	for _, entry := range words {
		for spelling := range strings.SplitSeq(entry, "|") {
			if spelling == folded {
				first, _, _ := strings.Cut(entry, "|")
				return first, true
			}
		}
	}
	return folded, false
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
	best, least := "", min(1+length/5, 3)+1
	for _, candidate := range known {
		if distance := EditDistance(word, Fold(candidate)); distance < least {
			best, least = candidate, distance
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
	var alike []string
	for _, candidate := range known {
		if folded := Fold(word); len(folded) > 2 && strings.Contains(Fold(candidate), folded) {
			alike = append(alike, candidate)
		}
	}
	if len(alike) > 0 {
		known = alike
	}
	if len(known) > most {
		return "; choose from " + strings.Join(known[:most], ", ") + " and more"
	}
	return "; choose from " + strings.Join(known, ", ")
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
func Number(n int) string { return strings.Replace(fmt.Sprint(n), "-", "−", 1) }

// JoinWords joins words as a sentence would: "a, b and c".
func JoinWords(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + conjunction + " " + words[len(words)-1]
}
