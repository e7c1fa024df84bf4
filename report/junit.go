package report

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
	Notes    string      `xml:"system-out,omitempty"`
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
	// Body is what most CI pages show.
	Body string `xml:",chardata"`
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
	message := Clean(err.Error())
	body := "Expected: scenarios that can be checked\nFound: " + message
	test := junitCase{Name: "read the scenarios", Class: "teamodds", Error: &junitFailure{"error", message, body}}
	if problems, ok := errors.AsType[scenarios.Problems](err); ok {
		test.File = clean(problems[0].File)
		test.Line = problems[0].Line
	}
	suite := junitSuite{Name: "teamodds", Tests: 1, Errors: 1, Cases: []junitCase{test}}
	return junitSuites{Tests: 1, Errors: 1, Suites: []junitSuite{suite}}.encoded()
}

// JUnit writes the documents' checks as JUnit XML.
func JUnit(w io.Writer, docs ...*Document) error {
	var all junitSuites
	for _, d := range docs {
		if d.checks != nil {
			all.add(checksSuite(d.checks))
		}
		if d.audit != nil {
			all.add(auditSuites(d.audit)...)
		}
	}
	_, err := w.Write(all.encoded())
	return err
}

func (s *junitSuites) add(suites ...junitSuite) {
	for _, suite := range suites {
		s.Tests += suite.Tests
		s.Failures += suite.Failures
		s.Suites = append(s.Suites, suite)
	}
}

func checksSuite(r *study.Verification) junitSuite {
	suite := junitSuite{Name: clean(r.Name), Tests: len(r.Checks), Failures: failures(r)}
	suite.Notes = Clean(strings.Join(skippedNotes(r.Report), "\n"))
	for _, c := range r.Checks {
		test := junitCase{Name: clean(c.Name), Class: suite.Name, File: clean(c.At.File), Line: c.At.Line}
		if len(c.Params) > 0 {
			test.Name += " at " + clean(settings(c.Params))
		}
		if c.Verdict != study.Pass {
			test.Failure = failure(r, c)
		}
		suite.Cases = append(suite.Cases, test)
	}
	return suite
}

func failure(r *study.Verification, c study.Check) *junitFailure {
	expected := c.Text
	got := found(c)
	if c.Forbidden != "" {
		expected = "a playable cell"
		got = "one that the rules forbid: " + c.Forbidden
	}
	lines := []string{"Result: " + c.Name, "Expected: " + expected, "Found: " + got, "Verdict: " + string(c.Verdict)}
	if len(c.Params) > 0 {
		lines = append(lines, "Cell: "+settings(c.Params))
	}
	if c.CountsCells && c.Forbidden == "" {
		for _, reason := range notPlayableReasons(r) {
			lines = append(lines, "Not playable: "+reason)
		}
	}
	lines = append(lines, "File: "+c.At.String())
	lines = append(lines, skippedNotes(r.Report)...)
	return &junitFailure{
		Type:    string(c.Verdict),
		Message: clean("expected " + expected + ", found " + got),
		Body:    strings.Join(cleaned(lines), "\n"),
	}
}
