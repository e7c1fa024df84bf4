package report

import (
	"bytes"
	"fmt"
	"io"

	"github.com/teamodds/teamodds/scenarios/study"
)

// Formats lists the formats that [Write] knows.
var Formats = []string{"table", "json", "csv", "markdown"}

// Write writes reports in one of the Formats.
func Write(w io.Writer, format string, reports []*study.Report, opts Options) error {
	var out bytes.Buffer
	var err error
	switch format {
	case "json":
		err = writeJSON(&out, reports)
	case "csv":
		err = writeCSV(&out, reports)
	case "table", "markdown":
		write := map[string]func(*bytes.Buffer, *view) error{"table": writeText, "markdown": writeMarkdown}[format]
		for i := 0; i < len(reports) && err == nil; i++ {
			if i > 0 {
				out.WriteString("\n")
			}
			err = write(&out, layOut(reports[i], opts))
		}
		if len(reports) > 1 && reports[0].Checks != nil {
			out.WriteString("\n" + Summary(reports) + "\n")
		}
	default:
		err = fmt.Errorf("there is no format %q", format)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}

// A Listing is names, each with a line about it or, under a Header, with figures.
type Listing struct {
	Heading string
	Header  []string
	Rows    [][]string
}

// List writes listings for a terminal.
func List(w io.Writer, lists []Listing) error {
	var out bytes.Buffer
	for i, list := range lists {
		if i > 0 {
			out.WriteString("\n")
		}
		t := table{Heading: list.Heading, Columns: make([]column, len(list.Rows[0])), Rows: list.Rows}
		for k, name := range list.Header {
			t.Columns[k] = column{Name: name, Number: k > 0}
		}
		if err := writeTable(&out, t); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}
