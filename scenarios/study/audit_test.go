package study_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/teamodds/teamodds/scenarios/study"
)

func audit(t *testing.T, yaml string, opts study.Options, own study.AuditOptions) *study.Audit {
	t.Helper()
	req := study.Request{Files: []study.File{{Scenario: parse(t, yaml), Key: "a.yaml"}}, Options: opts}
	task, err := study.PrepareAudit(req, own)
	if err != nil {
		t.Fatal(err)
	}
	a, err := task.Answer(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func record(t *testing.T, yaml string, opts study.Options) []byte {
	t.Helper()
	return audit(t, yaml, opts, study.AuditOptions{Record: true, Tolerance: study.UsualTolerance}).Record.Encode()
}

func against(t *testing.T, recorded []byte, yaml string, opts study.Options) *study.Audit {
	t.Helper()
	before, err := study.ReadRecord(bytes.NewReader(recorded))
	if err != nil {
		t.Fatal(err)
	}
	return audit(t, yaml, opts, study.AuditOptions{Against: before, Tolerance: study.UsualTolerance})
}

func changes(a *study.Audit) string {
	var all []string
	for _, c := range a.Changes {
		words := []string{string(c.Kind), c.Where, c.Result}
		if c.Move != nil {
			words = append(words, string(c.Move.Statistic))
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func plainRoll(notation string) string { return "action: {type: dice, roll: '" + notation + "'}\n" }

// inAThousand is a scenario whose one result has a chance of so many thousandths.
func inAThousand(n int) string { return plainRoll(fmt.Sprintf("1d1000+1000<=%d", 1000+n)) }

func TestChangesAreFound(t *testing.T) {
	const step = "steps: [{name: a, action: {type: dice, roll: 1d6}}]\n"
	for _, c := range []struct{ name, before, after, want string }{
		{"just the tolerance", inAThousand(500), inAThousand(505), ""},
		{"past the tolerance", inAThousand(500), inAThousand(494), "moved success chance"},
		{"a mean", plainRoll("3d6"), plainRoll("3d6+1"), "moved total mean"},
		{"within a large mean's tolerance", plainRoll("1d6+300"), plainRoll("1d6+301"), ""},
		{"past a large mean's tolerance", plainRoll("1d6+300"), plainRoll("1d6+302"), "moved total mean"},
		{"only the spread", plainRoll("3d6"), plainRoll("1d20"), "moved total sd"},
		{
			"results", step + "outcomes: {x: a.total > 3}", step + "outcomes: {z: a.total > 3}",
			"result_lost x; result_added z",
		},
		{
			"cells", lone + "sweep: {action.modifier: [0, 1]}", lone + "sweep: {action.modifier: [1, 2]}",
			"cell_added modifier = 2; cell_lost modifier = 0",
		},
		{"made unplayable", lone, strings.Replace(lone, "pool: 2", "pool: 2, count: 0", 1), "made_unplayable"},
		{"made playable", strings.Replace(lone, "pool: 2", "pool: 2, count: 0", 1), lone, "made_playable"},
	} {
		a := against(t, record(t, c.before, study.Options{}), c.after, study.Options{})
		if got := changes(a); got != c.want || a.Passed() != (c.want == "") {
			t.Errorf("%s: got %q, want %q; passed is %v", c.name, got, c.want, a.Passed())
		}
	}
}

func TestRecordIgnoresHowASweepIsWritten(t *testing.T) {
	plain := record(t, lone+"sweep: {action.modifier: 0..2, group.Jo.pool: [9, 10]}", study.Options{})
	other := record(t, lone+"sweep: {Jo.pool: [10, 9, 9], action.modifier: [+2, +1, 0]}", study.Options{Workers: 3})
	if !bytes.Equal(plain, other) {
		t.Errorf("the records differ:\n%s\n%s", plain, other)
	}
}

func TestRecordHasNoJitter(t *testing.T) {
	// Each is 2⁻⁹ = 0.001953125, which lies halfway between two recorded figures.
	for _, notation := range []string{"1d512<=1", "9d2>=18", "3d8>=24", "1d2+2d16>=34"} {
		if got := record(t, plainRoll(notation), study.Options{}); !bytes.Contains(got, []byte(":0.00195313")) {
			t.Errorf("%s gives %s", notation, got)
		}
	}
}

func TestNoiseNeverFailsAndAMoveDoes(t *testing.T) {
	simulated := func(seed uint64) study.Options {
		return study.Options{Method: study.Simulate, Trials: 100, Seed: &seed}
	}
	exact := study.Options{Method: study.Exact}
	for _, first := range []study.Options{exact, simulated(99)} {
		recorded := record(t, inAThousand(500), first)
		for _, second := range []study.Options{exact, simulated(1), simulated(2), simulated(3)} {
			// At 505 the true move is the tolerance itself, so half of all estimates are past it.
			for n, passes := range map[int]bool{500: true, 505: true, 509: false, 491: false} {
				if a := against(t, recorded, inAThousand(n), second); a.Passed() != passes {
					t.Errorf("%s at 500 and then %s at %d gives %q", first.Method, second.Method, n, changes(a))
				}
			}
		}
	}
}

func TestSimulatedMeasures(t *testing.T) {
	simulated := study.Options{Method: study.Simulate, Trials: 100}
	recorded := record(t, plainRoll("3d6!"), simulated)
	simulated.Seed = new(uint64(2))
	if a := against(t, recorded, plainRoll("3d6!"), simulated); changes(a) != "" || a.Scenarios[0].InDoubt {
		t.Errorf("another seed gives %q, and %+v", changes(a), a.Scenarios)
	}
	// The mean is 12.6 and may move by 0.063. This adds 0.1.
	if got := changes(against(t, recorded, plainRoll("3d6!+count(1d10>=10)"), simulated)); got != "moved total mean" {
		t.Errorf("a move gives %q", got)
	}
}

func TestTooFewTrialsAreInDoubt(t *testing.T) {
	recorded := bytes.Replace(record(t, inAThousand(500), study.Options{}), []byte(`"results"`),
		[]byte(`"trials": 1000, "results"`), 1)
	if a := against(t, recorded, inAThousand(520), study.Options{}); !a.Passed() || !a.Scenarios[0].InDoubt {
		t.Errorf("got %q, and %+v", changes(a), a.Scenarios)
	}
}

// The file is as the first version wrote it, and is never made again.
func TestVersionOneOpensHoweverItIsSaved(t *testing.T) {
	saved, err := os.ReadFile("testdata/record-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	clean := strings.ReplaceAll(string(saved), "\r\n", "\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean, "UTF-16": wide,
	} {
		r, err := study.ReadRecord(strings.NewReader(text))
		if err != nil || !study.IsRecord(strings.NewReader(text)) || string(r.Encode()) != clean {
			t.Errorf("%s does not read back: %v", name, err)
		}
	}
	a := against(t, saved, lone+"sweep: {Jo.count: 0..1}", study.Options{})
	if got := changes(a); got != "scenario_lost" || a.Changes[0].Scenario != "sub/backup.yaml" {
		t.Errorf("got %q", got)
	}
}

func TestDamagedRecordsAreRefused(t *testing.T) {
	good := string(record(t, lone+"sweep: {action.modifier: 0..1}", study.Options{}))
	for _, c := range []struct{ text, want string }{
		{"", "not a record"},
		{good[:200], "cut short"},
		{"<<<<<<< HEAD\n" + good + "=======\n" + good + ">>>>>>> other\n", "line 1 has a git merge conflict"},
		{strings.Replace(good, `"version": 1`, `"version": 2`, 1), "a newer teamodds"},
		{strings.Replace(good, `"version": 1, `, "", 1), "no version"},
		{strings.Replace(good, "0.51", `"51%"`, 1), "wrong kind of value"},
		{strings.Replace(good, "0.51", "51", 1), "success that cannot be"},
		{strings.Replace(good, `{"chance":0.51}`, "{}", 1), "success that cannot be"},
		{strings.Replace(good, `modifier":"1"`, `modifier":"0"`, 1), "twice"},
	} {
		if _, err := study.ReadRecord(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
