package report

import (
	"bytes"
	"fmt"
	"io"
)

// Formats lists the formats that [Write] knows.
var Formats = []string{"table", "json", "csv", "markdown"}

// Write writes documents in one of the Formats.
func Write(w io.Writer, format string, docs ...*Document) error {
	var out bytes.Buffer
	var err error
	switch format {
	case "json":
		err = writeJSON(&out, docs)
	case "csv":
		err = CSV(&out, docs...)
	case "table":
		err = writeLayouts(&out, docs, writeText)
	case "markdown":
		err = writeLayouts(&out, docs, writeMarkdown)
	default:
		err = fmt.Errorf("there is no format %q", format)
	}
	if err == nil {
		_, err = out.WriteTo(w)
	}
	return err
}

func writeLayouts(out *bytes.Buffer, docs []*Document, write func(*bytes.Buffer, *Layout) error) error {
	for i, d := range docs {
		if i > 0 {
			out.WriteString("\n")
		}
		if err := write(out, d.layout()); err != nil {
			return err
		}
	}
	if checked := verifications(docs); len(checked) > 1 {
		out.WriteString("\n" + summary(checked) + "\n")
	}
	return nil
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
		t := Table{Heading: list.Heading, Columns: make([]Column, len(list.Rows[0])), Rows: list.Rows}
		for k, name := range list.Header {
			t.Columns[k] = Column{Name: name, Number: k > 0}
		}
		if err := writeTable(&out, t); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}
