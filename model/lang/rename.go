package lang

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model/lang/internal/syntax"
)

// Rename returns an expression or a rule with other names in it, and all else as it was written.
// Owners lists the steps and members. It gives rename the words of each dotted name, and takes back as many
// words, or those with one more or one fewer at their start. If rename returns none, the text cannot stand,
// and ok is false.
func Rename(text string, owners []string, rename func(words []string) []string) (renamed string, ok bool) {
	var out strings.Builder
	var copied syntax.Pos
	for _, parts := range syntax.DottedNames(text, owners) {
		words := make([]string, len(parts))
		for i, part := range parts {
			words[i] = part.Word
		}
		now := rename(slices.Clone(words))
		if now == nil {
			return "", false
		}
		if len(now) > len(words) {
			out.WriteString(text[copied:parts[0].Start] + syntax.Spell(now[0], owners) + ".")
			copied = parts[0].Start
			now = now[1:]
		}
		if len(now) < len(words) {
			out.WriteString(text[copied:parts[0].Start])
			copied = parts[1].Start
			parts = parts[1:]
		}
		for i, part := range parts {
			if now[i] != part.Word {
				out.WriteString(text[copied:part.Start] + syntax.Spell(now[i], owners))
				copied = part.End
			}
		}
	}
	return out.String() + text[copied:], true
}
