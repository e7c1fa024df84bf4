package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A product is a freshly built teamodds, with its page being served.
type product struct {
	folder, binary, url string
	server              *exec.Cmd
}

func (p *product) start() error {
	folder, err := os.MkdirTemp("", "teamodds-benchmarks")
	if err != nil {
		return err
	}
	p.folder = folder
	p.binary = filepath.Join(p.folder, "teamodds.exe")
	compile := exec.Command("go", "build", "-o", p.binary, "github.com/teamodds/teamodds/cmd/teamodds")
	if out, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	server := exec.Command(p.binary, "serve", "--listen", "127.0.0.1:0")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return err
	}
	p.server = server
	line, err := bufio.NewReader(out).ReadString('\n')
	p.url = strings.TrimSpace(strings.TrimPrefix(line, "teamodds is at "))
	return err
}

func (p *product) stop() error {
	if p.server != nil {
		_ = p.server.Process.Kill() // it may have ended already
		_ = p.server.Wait()         // which always says that it was killed
	}
	return os.RemoveAll(p.folder)
}

func (b *bench) runProduct() (err error) {
	all, err := examples(b.seed)
	if err != nil {
		return err
	}
	p := &product{}
	defer func() { err = errors.Join(err, p.stop()) }()
	groups := []struct {
		prefix, heading string
		workloads       []workload
	}{
		{"goal/", "Stated goals", goals(b.seed)},
		{"command/", "Commands", commands(b.seed)},
		{"example/", "Examples, and so every action", all},
	}
	for _, group := range groups {
		t := b.table(group.heading, "Workload", "Library", "Command", "Memory", "Page", "Goal")
		for _, w := range group.workloads {
			if !b.wants(group.prefix+w.name) || b.short && w.large {
				continue
			}
			if p.folder == "" {
				if err := p.start(); err != nil {
					return err
				}
			}
			row, err := b.measure(p, group.prefix+w.name, w)
			if err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
			t.add(row...)
		}
	}
	return nil
}

// measure times a workload from its text to its printed report, through each interface.
func (b *bench) measure(p *product, name string, w workload) ([]string, error) {
	row := []string{w.name, "", "", "", "", w.goal}
	ways := []struct {
		name   string
		column int
		has    bool
		do     func() error
	}{
		{"library", 1, !w.commandOnly, w.inProcess},
		{"command", 2, true, func() error { return p.command(w, p.binary).Run() }},
		{"page", 4, w.ask() != nil, func() error { return p.post(w) }},
	}
	for _, way := range ways {
		if !way.has {
			continue
		}
		times, err := b.timeByTurns(way.do)
		if errors.Is(err, errRefused) {
			row[way.column] = "refused"
			continue
		}
		if err != nil {
			return nil, err
		}
		row[way.column] = milliseconds(b.record(name+"/"+way.name, 1, times[0]))
	}
	row[3] = p.memory(w)
	return row, nil
}

func (w workload) inProcess() error {
	s, err := scenarios.Parse(w.name, []byte(w.yaml), "")
	if err != nil {
		return err
	}
	tasks, err := w.question.Prepare(study.Request{Files: []study.File{{Scenario: s}}, Values: w.values})
	if err != nil {
		return err
	}
	doc, err := tasks[0].Answer(context.Background(), nil)
	if err != nil {
		return err
	}
	return report.Write(io.Discard, "table", doc)
}

func (p *product) command(w workload, program string, before ...string) *exec.Cmd {
	cmd := exec.Command(program, slices.Concat(before, w.args(), []string{"-"})...)
	cmd.Stdin = strings.NewReader(w.yaml)
	cmd.Stderr = os.Stderr
	return cmd
}

// memory asks GNU time for the peak. A child's own figure would include this process's.
func (p *product) memory(w workload) string {
	path := filepath.Join(p.folder, "peak")
	if p.command(w, "time", "-f", "%M", "-o", path, p.binary).Run() != nil {
		return "–"
	}
	text, _ := os.ReadFile(path) // anything but a number gives the dash
	kilobytes, err := strconv.Atoi(string(bytes.TrimSpace(text)))
	if err != nil {
		return "–"
	}
	return fmt.Sprintf("%.0f MB", float64(kilobytes)/1024)
}

var errRefused = errors.New("past the page's limits")

func (p *product) post(w workload) error {
	body, err := json.Marshal(page.Request{YAML: w.yaml, Ask: w.ask()})
	if err != nil {
		return err
	}
	reply, err := http.Post(p.url+"view", "application/json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	var view struct{ Failed bool }
	err = errors.Join(json.NewDecoder(reply.Body).Decode(&view), reply.Body.Close())
	if err == nil && view.Failed {
		return errRefused
	}
	return err
}
