package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/teamodds/teamodds/scenarios/study"
	"github.com/teamodds/teamodds/sim/stats"
)

// scenarioPath is the parameter by which a comparison names its scenarios.
const scenarioPath = "scenario"

// notPlayableNote opens the note of a cell that the rules forbid.
const notPlayableNote = "not playable: "

// inert keeps a spreadsheet from running a user's text as a formula.
func inert(cell string) string {
	cell = clean(cell)
	opening, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell))
	if strings.ContainsRune("=+-@＝＋－＠", opening) && !plainValue.MatchString(cell) {
		return "'" + cell
	}
	return cell
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// variedPaths lists each input that any result of the documents was given a value for.
func variedPaths(docs []*Document) []string {
	var paths []string
	for _, d := range docs {
		for _, result := range d.Results {
			for _, p := range result.Params {
				if p.Path != scenarioPath && !slices.Contains(paths, p.Path) {
					paths = append(paths, p.Path)
				}
			}
		}
	}
	return paths
}

// CSV writes one row for each result of each cell, under one header.
// Unlike [Write], it links no terminal tables into a program.
func CSV(w io.Writer, docs ...*Document) error {
	paths := variedPaths(docs)
	var rows [][]string
	for _, d := range docs {
		own := d.rows(paths)
		if len(rows) > 0 {
			own = own[1:] // the header is there already
		}
		rows = append(rows, own...)
	}
	for _, row := range rows {
		for i := range row {
			row[i] = inert(row[i])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// keyCells says which scenario and which cell a row is about.
func keyCells(r *study.Report, params []study.Param, paths []string) []string {
	cells := make([]string, 1+len(paths))
	cells[0] = r.Name
	for _, p := range params {
		if p.Path == scenarioPath {
			cells[0] = p.Plain()
		} else {
			cells[1+slices.Index(paths, p.Path)] = p.Plain()
		}
	}
	return cells
}

func figureRows(r *study.Report, paths []string) [][]string {
	columns := []string{
		"result", "kind", "value", "low", "high", "sd", "p5", "median", "p95", "present",
		"difference", "difference_low", "difference_high", "trials", "note",
	}
	rows := [][]string{slices.Concat([]string{"scenario"}, paths, columns)}
	for i := range r.Results {
		result := &r.Results[i]
		key := keyCells(r, result.Params, paths)
		note := unusedLine(result.Unused)
		if r.Partial {
			note = strings.TrimSuffix("partial; "+note, "; ")
		}
		if result.NotPlayable != "" {
			blanks := make([]string, len(columns)-1)
			rows = append(rows, slices.Concat(key, blanks, []string{notPlayableNote + result.NotPlayable}))
		}
		trials := strconv.FormatInt(result.Trials, 10)
		for j := range result.Figures {
			f := &result.Figures[j]
			difference := make([]string, 3)
			if d := result.Difference; d != nil && f.Name == r.Goal.Name {
				difference = estimateCells(*d)
			}
			rows = append(rows, slices.Concat(key, figureCells(f), difference, []string{trials, note}))
		}
	}
	return rows
}

func estimateCells(e stats.Estimate) []string {
	return []string{decimal(e.Value), decimal(e.Low), decimal(e.High)}
}

// figureCells fills the columns from "result" to "present".
func figureCells(f *study.Figure) []string {
	if !f.Measure {
		return slices.Concat([]string{f.Name, "chance"}, estimateCells(f.Estimate), make([]string, 5))
	}
	m := measureJSON(f)
	summary := make([]string, 7)
	if f.Exists() {
		spread := []string{decimal(m.SD), strconv.Itoa(m.P5), strconv.Itoa(m.Median), strconv.Itoa(m.P95)}
		summary = append(estimateCells(f.Estimate), spread...)
	}
	return slices.Concat([]string{f.Name, "measure"}, summary, []string{decimal(m.Present)})
}
