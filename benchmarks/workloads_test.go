package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A workload is one question about one scenario. How each interface asks it comes from the question's declaration.
type workload struct {
	name, yaml string
	question   report.Question
	values     []study.Value
	// seconds and megabytes are what the command should keep under, where that is stated.
	seconds, megabytes float64
	// mayRefuse is set unless a refusal is a fault.
	mayRefuse bool
}

// with returns the workload with an option given.
func (w workload) with(name, text string) workload {
	w.values = append(slices.Clip(w.values), study.Value{Name: name, Text: text})
	return w
}

// args is the command and its flags.
func (w workload) args() []string {
	args := []string{w.question.Describe().Name}
	for _, v := range w.values {
		args = append(args, "--"+v.Name+"="+v.Text)
	}
	return args
}

// ask is the page's question, or nil if it has none like this.
func (w workload) ask(t testing.TB) page.Ask {
	button := w.question.Describe().Button
	if button.Label == "" {
		return nil
	}
	ask := page.Ask{"question": button.Link}
	subject := study.NewSubject(parse(t, w.yaml))
	controls := w.question.Controls(subject, ask)
	for _, v := range w.values {
		control := controls.Find(v.Name)
		switch {
		case control != nil:
			ask[control.Link] = v.Text
		case v.Text != string(study.Exact): // the page solves exactly of its own accord
			return nil
		}
	}
	if !w.question.Offered(subject, ask) {
		return nil
	}
	return ask
}

// request is the JSON that the page's script sends.
func (w workload) request(t testing.TB) string {
	body, err := json.Marshal(page.Request{YAML: w.yaml, Ask: w.ask(t)})
	must(t, err)
	return string(body)
}

// save writes the scenario to a file in a folder, with its command on the first line.
func (w workload) save(folder string) error {
	file := strings.ReplaceAll(w.name, "/", "-") + ".yaml"
	words := w.args()
	for i, word := range words {
		if strings.ContainsAny(word, " ;#") {
			words[i] = strconv.Quote(word)
		}
	}
	text := fmt.Sprintf("# teamodds %s %s\n%s", strings.Join(words, " "), file, w.yaml)
	return errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, file), []byte(text), 0o644))
}
