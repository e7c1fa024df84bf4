package report_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/teamodds/teamodds/scenarios"
	"github.com/teamodds/teamodds/scenarios/study"
)

// A section is part of a scenario as a YAML library reads it, so that tests can edit it without the code under test.
type section = map[string]any

// A limitsCase is a scenario, with the options that limits is asked with.
type limitsCase struct {
	name, yaml string
	own        study.LimitsOptions
}

func toYAML(t *testing.T, s section) string {
	t.Helper()
	text, err := yaml.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func fromYAML(t *testing.T, text string) section {
	t.Helper()
	var s section
	if err := yaml.Unmarshal([]byte(text), &s); err != nil {
		t.Fatal(err)
	}
	return s
}

// limitsCases has every example with a group, which covers each game and missions, and then drawn Hunter cells.
func limitsCases(t *testing.T) []limitsCase {
	t.Helper()
	r := rand.New(rand.NewPCG(12, 1))
	var cases []limitsCase
	for _, name := range scenarios.Examples() {
		text, _ := scenarios.Example(name)
		s := fromYAML(t, string(text))
		// A large group's fight has no exact figures to hold the answer to.
		if s["group"] == nil || s["variants"] != nil || strings.Contains(string(text), "hunter.fight") {
			continue
		}
		delete(s, "sweep")
		if action, ok := s["action"].(section); ok && action["modifier"] == nil {
			action["modifier"] = r.IntN(5) - 2
		}
		cases = append(cases, limitsCase{name: name, yaml: toYAML(t, s)})
	}
	for i := range 30 {
		c := limitsCase{name: fmt.Sprint("cell ", i), yaml: toYAML(t, drawCell(r, i%2 == 0))}
		c.own.AllTactics = i%6 == 0
		if i%5 == 0 {
			c.own.Helpers = []int{r.IntN(6)}
			c.own.Opponents = []int{r.IntN(12)}
			c.own.Effort = oneOf(r, []string{"", "none", "spend", "risk"})
		}
		cases = append(cases, c)
	}
	for i := range cases {
		low := 0.6 * r.Float64()
		cases[i].own.Most = 4 + r.IntN(4)
		if r.IntN(3) > 0 {
			cases[i].own.Band = &study.Band{Low: scenarios.Number{Value: low}, High: scenarios.Number{Value: low + 0.3}}
		}
	}
	// Alone the leader has 51%, and the first helper leaps the band.
	leap := limitsCase{
		name: "leap",
		yaml: "{group: [{name: A, pool: 2}, {name: B, pool: 12}], action: {type: hunter.teamwork}}",
	}
	leap.own.Most = 4
	leap.own.Band = &study.Band{Low: scenarios.Number{Value: 0.65}, High: scenarios.Number{Value: 0.7}}
	return append(cases, leap)
}

func drawTraits(r *rand.Rand) section {
	traits := section{}
	for _, name := range []string{"strength", "dexterity", "stamina", "wits", "manipulation", "composure", "resolve"} {
		traits[name] = 1 + r.IntN(4)
	}
	for _, name := range []string{"athletics", "brawl", "survival", "intimidation", "subterfuge", "occult"} {
		traits[name] = r.IntN(4)
	}
	return traits
}

// drawCell draws a Tactic or Teamwork. Its leader has the role primary, and may stand anywhere in the group.
func drawCell(r *rand.Rand, isTactic bool) section {
	var group []any
	for i := range 3 + r.IntN(2) {
		m := section{"name": string(rune('A' + i)), "traits": drawTraits(r)}
		if r.IntN(2) == 0 {
			m = section{"name": m["name"], "pool": r.IntN(7)}
		}
		m["modifier"] = r.IntN(3) - 1
		m["again"] = oneOf(r, []int{10, 10, 9, 8})
		m["rote"] = r.IntN(3) == 0
		m["role"] = "primary"
		if i > 0 {
			m["effort"] = oneOf(r, []string{"none", "none", "spend", "risk"})
			m["count"] = oneOf(r, []int{1, 1, 2})
			delete(m, "role")
		}
		group = append(group, m)
	}
	if r.IntN(3) == 0 {
		group = append(group, section{"name": "Idle", "pool": 9, "role": "none"})
	}
	action := section{"type": "hunter.teamwork", "roll": "wits + survival", "opponent": section{"pool": r.IntN(12)}}
	if isTactic {
		action = section{"type": "hunter.tactic", "tactic": "corral", "opponent": section{"traits": drawTraits(r)}}
		group[1].(section)["role"] = oneOf(r, []string{"herd", "keep_in_sight"})
	}
	r.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	rules := section{"max_participants": 3 + r.IntN(3), "crowd_penalty": oneOf(r, []int{0, 0, 1, 3})}
	return section{"group": group, "action": action, "rules": rules}
}

// membersOf lists the names that an entry of a group stands for.
func membersOf(entry section) []string {
	name := entry["name"].(string)
	count, counted := entry["count"].(int)
	if !counted || count == 1 {
		return []string{name}
	}
	var names []string
	for i := range count {
		names = append(names, name+" "+strconv.Itoa(i+1))
	}
	return names
}

// copyCalled returns one member like an entry, or like a step's pick of one, with no role.
func copyCalled(name string, entry any) section {
	member, _ := entry.(section)
	member = maps.Clone(member)
	if member == nil {
		member = section{}
	}
	member["name"] = name
	delete(member, "count")
	delete(member, "role")
	return member
}

// regroup gives a scenario the participants that a report names, as a user would by hand.
func regroup(s section, joins []string) {
	var added []any
	for _, item := range s["group"].([]any) {
		entry := item.(section)
		kept := 0
		for _, name := range membersOf(entry) {
			for i, joiner := range joins {
				if joiner == name {
					kept++
				}
				if joiner == "one like "+name {
					added = append(added, copyCalled(fmt.Sprint("Copy", i), entry))
					joinSteps(s, entry["name"], fmt.Sprint("Copy", i))
				}
			}
		}
		if entry["role"] != "none" {
			entry["count"] = kept
		}
	}
	s["group"] = append(s["group"].([]any), added...)
}

func joinSteps(s section, original any, name string) {
	steps, _ := s["steps"].([]any)
	for _, step := range steps {
		picks, _ := step.(section)["group"].([]any)
		for _, pick := range picks {
			if entry, _ := pick.(section); entry["name"] == original || entry == nil && pick == original {
				step.(section)["group"] = append(step.(section)["group"].([]any), copyCalled(name, pick))
			}
		}
	}
}

// splitCell returns a Hunter group's leader, and the entries of the helpers.
func splitCell(s section) (lead section, helpers []section) {
	for _, item := range s["group"].([]any) {
		if entry := item.(section); entry["role"] != "none" {
			helpers = append(helpers, entry)
		}
	}
	at := max(slices.IndexFunc(helpers, func(entry section) bool { return entry["role"] == "primary" }), 0)
	lead = helpers[at]
	return lead, slices.Delete(helpers, at, at+1)
}

// useStandIns swaps a Hunter group's helpers for some with a pool, and with the ways of rolling that they all share.
func useStandIns(s section, pool string, count int, effort string) {
	lead, helpers := splitCell(s)
	standIn := section{"name": "Other", "pool": pool, "count": count}
	for _, key := range []string{"effort", "again", "rote"} {
		differs := func(entry section) bool { return entry[key] != helpers[0][key] }
		if len(helpers) > 0 && helpers[0][key] != nil && !slices.ContainsFunc(helpers, differs) {
			standIn[key] = helpers[0][key]
		}
	}
	if effort != "" {
		standIn["effort"] = effort
	}
	s["group"] = []any{lead, standIn}
}

// byHand returns the scenario that one cell of a row stands for, going by its params and who joins.
func (c limitsCase) byHand(t *testing.T, row study.LimitsRow, size int) section {
	t.Helper()
	s := fromYAML(t, c.yaml)
	for _, p := range row.Results[size-1].Params {
		switch p.Path {
		case "participants":
		case "helper_pool":
			useStandIns(s, p.Value, size-1, c.own.Effort)
		case "helper_effort":
			_, helpers := splitCell(s)
			for _, entry := range helpers {
				entry["effort"] = p.Value
			}
		case "action.opponent.pool":
			opponent := s["action"].(section)["opponent"].(section)
			opponent["pool"] = p.Value
			delete(opponent, "traits")
		case "action.tactic":
			s["action"].(section)["tactic"] = p.Value
			_, helpers := splitCell(s)
			for _, entry := range helpers {
				if p.Value != "corral" { // no other Tactic has the roles that are drawn
					delete(entry, "role")
				}
			}
		default:
			t.Fatalf("there is no input %s", p.Path)
		}
	}
	if !row.StandIns {
		regroup(s, row.Joins[:size])
	}
	return s
}
