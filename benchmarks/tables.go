package main

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// figures holds a benchmark's samples, by their units.
type figures map[string][]float64

// median is 0 if there is no such figure.
func (f figures) median(unit string) float64 {
	if len(f[unit]) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(f[unit]))[len(f[unit])/2]
}

// show formats a median, or gives nothing if there is none.
func (f figures) show(format, unit string) string {
	if len(f[unit]) == 0 {
		return ""
	}
	return fmt.Sprintf(format, f.median(unit))
}

// shortName turns BenchmarkRace/duel into race/duel.
func shortName(benchmark string) string {
	name := strings.TrimPrefix(benchmark, "Benchmark")
	return strings.ToLower(name[:1]) + name[1:]
}

// resultLine matches a line of the Go benchmark format. The name ends in the number of processors, unless that is 1.
var resultLine = regexp.MustCompile(`(?m)^(Benchmark\S+) *\t *\d+\t(.*)$`)

// parseResults returns the figures of each benchmark, by its short name.
func parseResults(output string, processors int) map[string]figures {
	results := map[string]figures{}
	for _, match := range resultLine.FindAllStringSubmatch(output, -1) {
		name := strings.TrimSuffix(shortName(match[1]), fmt.Sprint("-", processors))
		if results[name] == nil {
			results[name] = figures{}
		}
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			if value, err := strconv.ParseFloat(pair[0], 64); err == nil && len(pair) == 2 {
				results[name][pair[1]] = append(results[name][pair[1]], value)
			}
		}
	}
	return results
}

var failure = regexp.MustCompile(`(?m)--- FAIL.*(\n[ \t].*)*`)

// failures returns what the benchmarks that failed have to say.
func failures(output string) string { return strings.Join(failure.FindAllString(output, -1), "\n") }

// A row is a table's cells, with what it is sorted by: the greatest first.
type row struct {
	cells    []string
	slowness float64
}

// A suite is one top-level benchmark, and how to show it.
type suite struct {
	prefix, heading string
	header          []string
	rows            func(results map[string]figures) []row
}

var questionHeader = []string{"Command", "CPU", "Memory", "Library", "Page", "Site"}

var suites = []suite{
	{"race/", "The simulator on one worker against plain Go, in ns a trial",
		[]string{"teamodds", "Die by die", "Ratio", "From tables", "Ratio", "Second worker"}, each(raceRow)},
	{"exact/", "The exact solver, in process", []string{"Time"}, each(timeRow)},
	{"pools/", "Large pools, solved exactly from their text", []string{"Time"}, each(timeRow)},
	{"memory/", "Memory that one worker holds after 100,000 trials", []string{"Memory"}, each(memoryRow)},
	{"bias/", "A billion trials against the exact answer",
		[]string{"Figures", "Largest gap, in errors", "Time"}, each(biasRow)},
	{"goal/", "Stated goals", append(slices.Clip(questionHeader), "Goal"), questionRows},
	{"example/", "Examples", questionHeader, questionRows},
	{"drawn/", "Drawn scenarios", questionHeader, questionRows},
}

type table struct {
	heading string
	header  []string
	rows    [][]string
}

// writeTables never wraps a line, so that a name can be copied for -only.
func writeTables(w io.Writer, all []table) error {
	var text strings.Builder
	for _, t := range all {
		fmt.Fprintf(&text, "%s\n  %s\n", t.heading, strings.Join(t.header, "\t"))
		for _, cells := range t.rows {
			fmt.Fprintf(&text, "  %s\n", strings.Join(cells, "\t"))
		}
		text.WriteString("\n")
	}
	aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(aligned, text.String()); err != nil {
		return err
	}
	return aligned.Flush()
}

// mostRows keeps the thousands of quick questions out of the way.
const mostRows = 60

// tables lays out the results, each suite's slowest first.
func tables(results map[string]figures) []table {
	var all []table
	for _, s := range suites {
		own := map[string]figures{}
		for name, f := range results {
			if rest, ok := strings.CutPrefix(name, s.prefix); ok {
				own[rest] = f
			}
		}
		if len(own) > 0 {
			all = append(all, s.table(s.rows(own)))
		}
	}
	return all
}

func (s suite) table(rows []row) table {
	slices.SortFunc(rows, func(a, b row) int {
		return cmp.Or(cmp.Compare(b.slowness, a.slowness), cmp.Compare(a.cells[0], b.cells[0]))
	})
	t := table{heading: s.heading, header: append([]string{"Workload"}, s.header...)}
	if len(rows) > mostRows {
		t.heading += fmt.Sprintf(": the slowest %d of %d", mostRows, len(rows))
		rows = rows[:mostRows]
	}
	for _, r := range rows {
		t.rows = append(t.rows, r.cells[:len(t.header)])
	}
	return t
}

// each makes a row of each benchmark.
func each(rowOf func(name string, f figures) row) func(map[string]figures) []row {
	return func(results map[string]figures) []row {
		var rows []row
		for name, f := range results {
			rows = append(rows, rowOf(name, f))
		}
		return rows
	}
}

// raceRow is slow for a low ratio.
func raceRow(name string, f figures) row {
	cells := []string{
		name, f.show("%.1f", "ns/op"),
		f.show("%.0f", "loop-ns"), f.show("%.3g×", "x-loop"),
		f.show("%.1f", "tables-ns"), f.show("%.3g×", "x-tables"),
		f.show("%.2f×", "x-second-worker"),
	}
	if len(f["x-loop"]) == 0 {
		return row{cells, 0}
	}
	return row{cells, 1 / f.median("x-loop")}
}

func timeRow(name string, f figures) row { return row{[]string{name, took(f)}, f.median("ns/op")} }

func memoryRow(name string, f figures) row {
	return row{[]string{name, f.show("%.1f MB", "held-MB")}, f.median("held-MB")}
}

func biasRow(name string, f figures) row {
	return row{[]string{name, f.show("%.0f", "figures"), f.show("%.2f", "largest-gap"), took(f)}, f.median("ns/op")}
}

// questionRows has a row for each question, with a column for each interface.
// It is as slow as the first that was timed.
func questionRows(results map[string]figures) []row {
	questions := map[string]bool{}
	for name := range results {
		questions[name[:strings.LastIndex(name, "/")]] = true
	}
	var rows []row
	for name := range questions {
		command := results[name+"/command"]
		goal := command.show("%g s", "goal-s") + command.show(", %g MB", "goal-MB")
		cells := []string{name, took(command), command.show("%.2f s", "cpu-s"), command.show("%.0f MB", "peak-MB")}
		r := row{cells, command.median("ns/op")}
		for _, way := range []string{"library", "page", "site"} {
			f := results[name+"/"+way]
			r.cells = append(r.cells, took(f))
			r.slowness = cmp.Or(r.slowness, f.median("ns/op"))
		}
		r.cells = append(r.cells, goal)
		rows = append(rows, r)
	}
	return rows
}

// took says how long a benchmark took, and whether that was to refuse or to run out of time.
func took(f figures) string {
	ms := f.median("ns/op") / 1e6
	var text string
	switch {
	case len(f) == 0:
		return ""
	case ms < 10:
		text = fmt.Sprintf("%.2f ms", ms)
	case ms < 1000:
		text = fmt.Sprintf("%.0f ms", ms)
	default:
		text = fmt.Sprintf("%.1f s", ms/1000)
	}
	switch {
	case 2*len(f["overdue"]) >= len(f["ns/op"]):
		return "over " + text
	case len(f["refused"]) > 0:
		return "refused, " + text
	}
	return text
}
