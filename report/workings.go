package report

import (
	"slices"
	"strings"

	"github.com/teamodds/teamodds/model"
	"github.com/teamodds/teamodds/scenarios/study"
)

// workings adds how each pool was built, and the result's notes. Members who
// differ only in their number, such as "Guard 1" and "Guard 2", share a line.
func (l *Layout) workings(heading string, result *study.Result) {
	t := Table{Heading: heading, Columns: []Column{text(""), text("")}, Rolls: true}
	rest := result.Workings
	for len(rest) > 0 {
		w := rest[0]
		same := 1
		for same < len(rest) && sameRoll(w, rest[same]) {
			same++
		}
		who := w.Who
		if same > 1 {
			who = withoutNumbers(who) + " ×" + count(same)
		}
		t.Add(model.InStep(w.Step, who), w.Text)
		rest = rest[same:]
	}
	l.Add(t)
	l.Note(result.Notes...)
}

func sameRoll(a, b model.Working) bool {
	return a.Text == b.Text && a.Step == b.Step && withoutNumbers(a.Who) == withoutNumbers(b.Who)
}

func withoutNumbers(name string) string {
	isNumber := func(word string) bool { return strings.Trim(word, "0123456789") == "" }
	return strings.Join(slices.DeleteFunc(strings.Fields(name), isNumber), " ")
}
