package page_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// A visit sends one request after another, as the script would.
type visit struct {
	*testing.T
	page.View
}

func visitExample(t *testing.T, name string) *visit {
	t.Helper()
	return (&visit{T: t}).send(page.Request{Example: name})
}

func visitText(t *testing.T, yaml string) *visit { return &visit{t, page.View{YAML: yaml}} }

func (v *visit) send(req page.Request) *visit {
	v.Helper()
	req.YAML = v.YAML
	req.Shelf = v.Shelf
	req.FormOnly = true
	view, err := live.View(v.Context(), req)
	if err != nil {
		v.Fatal(err)
	}
	v.View = view
	return v
}

func (v *visit) edit(edits ...page.Edit) *visit {
	v.Helper()
	return v.send(page.Request{Edits: edits})
}

// doing returns an edit, with slashes between the keys of its path.
func doing(do, path, value string) page.Edit {
	return page.Edit{Do: do, Path: strings.Split(path, "/"), Value: value}
}

func setting(path, value string) page.Edit { return doing("", path, value) }

func (v *visit) has(texts ...string) *visit {
	v.Helper()
	for _, text := range texts {
		if !strings.Contains(v.YAML, text) {
			v.Errorf("want %q, with the notice %q, in\n%s", text, v.Notice, v.YAML)
		}
	}
	return v
}

func (v *visit) lacks(texts ...string) *visit {
	v.Helper()
	for _, text := range texts {
		if strings.Contains(v.YAML, text) {
			v.Errorf("want no %q, with the notice %q, in\n%s", text, v.Notice, v.YAML)
		}
	}
	return v
}

func (v *visit) says(texts ...string) *visit {
	v.Helper()
	for _, text := range texts {
		if !strings.Contains(v.Notice, text) {
			v.Errorf("want %q in the notice %q", text, v.Notice)
		}
	}
	return v
}

// fault returns what keeps the scenario from having odds, without working them out.
func (v *visit) fault() error {
	s, err := scenarios.Parse("scenario", []byte(v.YAML), "")
	if err != nil {
		return err
	}
	sweep, err := s.Sweep()
	if err == nil {
		s, err = sweep.Cell(0)
	}
	if err == nil {
		_, err = s.Build()
	}
	return err
}

func (v *visit) works() *visit {
	v.Helper()
	if err := v.fault(); err != nil {
		v.Errorf("%v, with the notice %q, in\n%s", err, v.Notice, v.YAML)
	}
	return v
}

func (v *visit) answered() page.View {
	v.Helper()
	view, err := live.View(v.Context(), page.Request{YAML: v.YAML, Shelf: v.Shelf})
	if err != nil {
		v.Fatal(err)
	}
	return view
}

const opening = "controlled-immolation"

func TestPathsMeanWhatTheFormShowed(t *testing.T) {
	removeJo := doing("remove", "group/#2", "")
	visitExample(t, opening).edit(removeJo, removeJo, setting("group/#3/traits/wits", "5"),
		setting("group/#2/traits/wits", "1")).
		lacks("Jo", "wits: 1").has("wits: 5, science: 3", "Lee, role: contain_blaze, traits: {wits: 2}")
	visitExample(t, "nights-hunt").edit(
		doing("move", "steps/#1", "1"), setting("steps/#1/action/modifier", "-1"),
		doing("rename", "outcomes/monster_dead", "d"), doing("rename", "outcomes/monster_dead", "dead"),
		setting("outcomes/monster_dead/label", "it is over"),
		doing("remove", "group/#1", ""), setting("steps/#3/group/#3/effort", "risk"),
		setting("steps/#3/group/#1/effort", "spend"),
	).has("occult, modifier: -1", "dead: {value: burn.downed, label: it is over}", "[Jo, {name: Sam, effort: risk}]")
	visitText(t, lone).edit(doing("add", "steps", ""), setting("action/modifier", "2")).
		works().has("- name: teamwork\n    action: {type: hunter.teamwork, modifier: 2}", "- name: teamwork_2")
}

func TestAnEditThatFailsLeavesTheRest(t *testing.T) {
	visitExample(t, opening).edit(doing("yaml", "action/opponent", "{pool: ["), setting("title", "Mine")).
		has("title: Mine", "health: 10").says("not valid YAML")
}

func TestAnEmptyGroupCanBeAddedTo(t *testing.T) {
	v := visitExample(t, opening)
	for range 4 {
		v.edit(doing("remove", "group/#1", ""))
	}
	v.has("group: [] # give each hunter").edit(doing("add", "group", "")).has("group: # give each", "- {name: Member")
}

func TestAddingATraitLeavesOneThatIsThere(t *testing.T) {
	visitExample(t, opening).edit(doing("add", "group/#1/traits", "Firearms"), doing("add", "group/#1/traits", "Sta"),
		doing("add", "group/#1/traits", "Animal Ken")).
		has("{stamina: 3, firearms: 3, resolve: 2, composure: 3, animal_ken: 2}")
}

func TestAnotherTacticPutsRolesBackToAutomatic(t *testing.T) {
	visitExample(t, opening).edit(setting("action/tactic", "corral")).
		lacks("contain_", "title").has("role: primary").says("Jo's role")
	visitExample(t, "nights-hunt").edit(setting("steps/#2/action/tactic", "capture")).
		lacks("herd", "keep_in_sight").has("role: primary")
}

func TestANewMemberHasNothingPersonal(t *testing.T) {
	const spender = "group: [{name: Jo, pool: 3, role: primary, effort: spend, risked: yes, damage: 1, notes: Limps}]\n"
	visitText(t, spender+"action: hunter.teamwork").edit(doing("add", "group", "")).works().
		has("{name: Member, pool: 3}")
}

// typeIn sets an input as it would be while a text is typed.
func (v *visit) typeIn(path, text string) *visit {
	v.Helper()
	for end := range text + " " {
		v.edit(setting(path, text[:end]))
	}
	return v
}

func TestAllThatNamesAMemberFollowsARename(t *testing.T) {
	visitExample(t, "too-many-cooks").typeIn("group/#2/name", "Dr. Zoë Jr.").works().
		has("group.Dr. Zoë Jr..count: 0..6").lacks("Helper")
	v := visitExample(t, "nights-hunt").edit(
		doing("yaml", "outcomes/tired", "Mara.willpower < 2 && aftermath.Mara.lost > 0"),
		doing("yaml", "variants", "{Keen: {Mara: {willpower: 3}, steps.burn.group.Mara.modifier: 1}}"),
		doing("yaml", "expect", "{Mara.willpower.mean: 0..5}"),
	).works()
	for _, name := range []string{"Samé O'Neil", "Summer", "J.R.", "burner 2", "Joe"} {
		v.typeIn("group/#1/name", name).works().lacks("Mara").has("name: Jo,", "name: Sam,", "burn.downed")
	}
	v.has("Joe.willpower < 2 && aftermath.Joe.lost > 0", "group.Joe.willpower: 3", "group.Joe.modifier",
		"Joe.willpower.mean")
	v.edit(setting("group/#1/name", "jo")).says("taken").edit(setting("group/#1/name", " ")).says("blank").has("Joe")
	visitExample(t, "shield-the-wizard").edit(doing("yaml", "sweep", "{target: [Wizard]}")).
		edit(setting("group/#1/name", "Mage")).works().lacks("Wizard").has("target: Mage", "[Mage]")
}

func TestOtherNamesAreFollowedToo(t *testing.T) {
	visitExample(t, "infiltration").edit(doing("yaml", "sweep", "{safe.modifier: 0..1}")).
		typeIn("steps/#4/name", "the vault").works().has("until: the_vault.success", "steps.the vault.action.modifier").
		lacks("safe.")
	visitExample(t, "siege").edit(doing("rename", "outcomes/relieved", "saved")).works().has("value: saved &&").
		edit(doing("rename", "outcomes/saved", "agents_on_scene")).says("taken")
	visitExample(t, "five-sneaks").edit(doing("rename", "steps/#1/outcomes/quiet", "Not heard")).works().
		has("sneak.sum.not_heard == 5")
	visitExample(t, "home-made-tactic").edit(doing("rename", "action/tactic/roles/grapple", "hold")).works().
		lacks("grapple")
	visitExample(t, "dnd-group-check").edit(doing("yaml", "sweep", "{dc: 10..12, Rogue.bonus: [1]}")).edit(
		doing("rename", "mechanics/group_check", "sneak"),
		doing("rename", "mechanics/group_check/inputs/dc", "target"),
		doing("rename", "mechanics/group_check/member/bonus", "skill"),
		doing("rename", "mechanics/group_check/results/passing", "quiet"),
		doing("rename", "mechanics/group_check/inputs/dc", "die"),
	).works().lacks("group_check", "dc", "bonus", "passing").says("taken").
		has("pc.skill + modifier >= target", "action.target: 10..12", "{type: sneak, target: 13}")
}

func TestARemovalTakesAlongWhatNamedIt(t *testing.T) {
	visitExample(t, "too-many-cooks").edit(doing("remove", "group/#2", "")).works().lacks("sweep").says("the sweep of")
	visitExample(t, "infiltration").edit(doing("remove", "group/#2", "")).lacks("Ada")
	visitExample(t, "nights-hunt").edit(doing("remove", "steps/#1", "")).works().lacks("adjust").says("an adjustment")
	visitExample(t, "siege").edit(doing("remove", "steps/#2", "")).works().lacks("wave", "relieved").
		says("the outcome relieved in force")
	const pair = "group: [{name: A, pool: 1}, {name: B, pool: 1}]\n"
	visitText(t, pair+"action: hunter.teamwork\nsweep: {group.#2.pool: 1..2}").
		edit(doing("remove", "group/#1", "")).works().has("group.#1.pool")
}

func TestChangingBackGivesEverythingBack(t *testing.T) {
	v := visitExample(t, opening).edit(setting("title", "Tonight"), setting("action/opponent/health", "13"))
	mine := v.YAML
	for _, action := range []string{"hunter.breaking_point", "hunter.teamwork", "hunter.fight"} {
		v.edit(setting("action/type", action)).has("title: Tonight", "name: Lee", action)
	}
	if v.edit(setting("action/type", "hunter.tactic")); v.YAML != mine {
		t.Errorf("after other actions, got\n%s", v.YAML)
	}
	v.edit(setting("action/type", "gurps")).works().lacks("Mara").edit(setting("action/type", "dice")).works()
	if v.edit(setting("action/type", "hunter")); v.YAML != mine {
		t.Errorf("after other games, got\n%s", v.YAML)
	}
	v.edit(setting("action/type", scenarios.OwnRule)).works().
		has("name: Lee", "title: Tonight", "action: {type: my_rule}")
	v.edit(setting("action/type", "hunter")).has(mine, "my_rule:")
}

func TestAnExamplesTitleGoesWithItsAction(t *testing.T) {
	visitExample(t, opening).edit(setting("action/opponent/health", "13")).
		edit(setting("action/type", "hunter.fight")).lacks("title").has("name: Lee").
		edit(setting("action/type", "hunter.tactic")).has("title: Can the cell burn", "health: 13")
}

func TestAStepsActionCanBeChangedAndChangedBack(t *testing.T) {
	v := visitExample(t, "nights-hunt")
	v.edit(setting("steps/#1/action/type", "dice")).edit(setting("steps/#1/action/type", "hunter.teamwork")).
		works().has("roll: intelligence + occult, modifier: -3", "group: [{name: Sam, role: primary}, Mara, Jo]")
}

func TestATacticCanBeMadeOnesOwn(t *testing.T) {
	v := visitExample(t, opening)
	before := v.answered().Answer
	if after := v.edit(doing("own", "action/tactic", "")).has("contain_blaze: {").answered().Answer; after != before {
		t.Errorf("got %s, want %s", after, before)
	}
}

func TestWhatIsAddedGivesOddsAtOnce(t *testing.T) {
	for example, edits := range map[string][]page.Edit{
		"nights-hunt": {
			doing("add", "steps", ""), doing("add", "steps/#1/adjust", ""), doing("add", "outcomes", "Good night"),
			doing("add", "steps/#2/outcomes", "fine"), doing("add", "group", ""), doing("add", "variants", "Harder"),
			doing("add", "mechanics", "Luck"),
		},
		"sneak-past-sentries": {doing("add", "action/watchers", ""), doing("add", "sweep", "action.modifier")},
		"home-made-tactic":    {doing("add", "action/tactic/roles", "lookout"), doing("add", "outcomes", "")},
		"troll-bridge": {
			doing("add", "mechanics/melee/inputs", "armor"), doing("add", "mechanics/melee/results", "rounds"),
			doing("add", "mechanics/melee/member", "luck"),
		},
	} {
		v := visitExample(t, example)
		for _, edit := range edits {
			if before := v.YAML; v.edit(edit).works().YAML == before {
				t.Errorf("%v did nothing to %s: %s", edit, example, v.Notice)
			}
		}
	}
}

func TestEveryExampleTakesAnotherStep(t *testing.T) {
	for _, name := range scenarios.Examples() {
		example, _ := scenarios.Example(name)
		visitText(t, string(example)).edit(doing("add", "steps", "")).has("steps:").works()
	}
}

func TestAKeptPartyFitsEveryExampleOfItsGame(t *testing.T) {
	parties := map[string]string{}
	for _, text := range []string{
		"action: hunter.teamwork\ngroup: [{name: Úna, pool: 6, effort: spend}, {name: Jo, pool: 4, role: primary}, " +
			"{name: Cy, pool: 3}, {name: Di, pool: 3}]",
		"action: gurps.stealth\ngroup: [{name: Úna, traits: {dx: 12, iq: 12, stealth: 12}}, " +
			"{name: Cy, traits: {dx: 9}}]",
		"action: legendaria.morale\ngroup: [{name: Úna, level: 9, thac0: 12, ac: 4, hp: 9, saves: {spells: 9}}, " +
			"{name: Cy, level: 9, thac0: 12, ac: 4, hp: 9, saves: {spells: 9}}]",
		"action: mforce.backup\noffice: {type: Úna's, size: 3, manpower: 9, resources: 9, reputation: 9}",
	} {
		v := visitText(t, text).edit()
		parties[v.Game] = v.Party
	}
	if len(parties) != 4 || strings.Contains(parties["hunter"], "spend") {
		t.Fatalf("got %v", parties)
	}
	const loner = "[{name: Úna, traits: {wits: 2}}]"
	for _, name := range scenarios.Examples() {
		v := visitExample(t, name)
		if v.Game == "hunter" {
			visitText(t, v.YAML).edit(page.Edit{Do: "party", Value: loner}).has("Úna").asksAtMost()
		}
		if party := parties[v.Game]; party != "" {
			v.edit(page.Edit{Do: "party", Value: party}).has("Úna").asksAtMost()
		}
	}
}

var wantsMore = regexp.MustCompile(` needs |say which of|lacks that skill|complementary skill that someone has|` +
	`has no Gimmick|has no save|cannot spend`)

// asksAtMost fails if there is any problem but that someone or something must be added to the party.
func (v *visit) asksAtMost() {
	v.Helper()
	if err := v.fault(); err != nil {
		for line := range strings.Lines(err.Error()) {
			if !wantsMore.MatchString(line) {
				v.Errorf("%s in\n%s", line, v.YAML)
			}
		}
	}
}

func TestEveryActionCanBeChangedTo(t *testing.T) {
	for _, game := range live.Format.Games() {
		first := visitText(t, "").edit(setting("action/type", game.Name)).edit(setting("title", "Mine"))
		for _, kind := range game.Kinds {
			visitText(t, first.YAML).edit(setting("action/type", kind.Type)).has("title: Mine", kind.Type).asksAtMost()
		}
	}
}
