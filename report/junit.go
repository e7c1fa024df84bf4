package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"github.com/teamodds/teamodds/scenarios/study"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr"`
	Failure *junitFailure `xml:"failure"`
	Error   *junitFailure `xml:"error"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
}

type junitSuites struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

func (s junitSuites) encoded() []byte {
	data, _ := xml.MarshalIndent(s, "", "  ") // strings and numbers always encode
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data)
}

// JUnitError returns the JUnit XML for checks that could not be made.
func JUnitError(err error) []byte {
	test := junitCase{Name: "read the scenarios", Class: "teamodds", Error: &junitFailure{"error", Clean(err.Error())}}
	return junitSuites{Tests: 1, Errors: 1, Suites: []junitSuite{{Name: "teamodds", Tests: 1, Errors: 1, Cases: []junitCase{test}}}}.encoded()
}

// JUnit writes the reports' checks as JUnit XML.
func JUnit(w io.Writer, reports []*study.Report) error {
	var all junitSuites
	for _, r := range reports {
		suite := junitSuite{Name: r.Name, Tests: len(r.Checks), Failures: failures(r)}
		for _, c := range r.Checks {
			test := junitCase{Name: c.Name, Class: r.Name, File: c.At.File, Line: c.At.Line}
			if cell := where(&r.Results[c.Cell]); cell != "" {
				test.Name += " at " + cell
			}
			if c.Verdict != study.Pass {
				test.Failure = &junitFailure{string(c.Verdict), "expected " + c.Text + ", found " + found(c)}
			}
			suite.Cases = append(suite.Cases, test)
		}
		all.Tests, all.Failures, all.Suites = all.Tests+suite.Tests, all.Failures+suite.Failures, append(all.Suites, suite)
	}
	_, err := w.Write(all.encoded())
	return err
}
