package page_test

import "testing"

const contest = `
group: [{name: Jo, pool: 4}, {name: Al, pool: 3}]
action: {type: hunter.teamwork, modifier: 1, opponent: {pool: 5}}
`

func TestAnEditMadeBeforeAChangeOfActionIsAnsweredIsKept(t *testing.T) {
	v := visitText(t, contest)
	v.edit(setting("action/type", "hunter.breaking_point"), setting("action/opponent/pool", "11"))
	v.has("hunter.breaking_point").lacks("11").says("opponent's dice", "change back")
	v.edit(setting("action/type", "hunter.teamwork")).has("pool: 11")

	v = visitText(t, contest).edit(setting("action/type", "gurps"), setting("group/Jo/pool", "12"))
	v.lacks("Jo").says("set aside").edit(setting("action/type", "hunter")).has("pool: 12")
}

func TestAMissionGoesBackToOneAction(t *testing.T) {
	const more = `outcomes: {big: successes > 2}
variants: {easy: {action.opponent.pool: 2}, usual: {}}
sweep: {action.modifier: 0..1}
expect: {success: 1%..99%}
`
	v := visitText(t, contest+more).edit(doing("add", "steps", ""))
	v.has("teamwork.successes > 2", "steps.teamwork.action")
	v.edit(doing("single", "steps", "")).says("one step").has("steps:")
	v.edit(doing("remove", "steps/teamwork_2", ""))
	formOf(t, v.YAML).get("f-steps-single")
	v.edit(doing("single", "steps", "")).lacks("steps", "teamwork.s")
	v.has("big: successes > 2", "action.opponent.pool: 2", "action.modifier: 0..1", "success: 1%..99%", "pool: 5")
	if err := v.fault(); err != nil || v.Notice != "" {
		t.Errorf("got %v, with the notice %q", err, v.Notice)
	}
}

func TestWhatOnlyAStepCanHaveIsNamed(t *testing.T) {
	v := visitText(t, `
group: [{name: Jo, pool: 4}, {name: Al, pool: 3}]
steps: [{name: lock, group: [Jo], repeat: 3, until: lock.success, action: {type: hunter.teamwork}}]
outcomes: {open: lock.success, clean: no_step_fails}
sweep: {steps.lock.repeat: 1..3}
`).edit(doing("single", "steps", ""))
	v.has("open: success").lacks("lock", "clean", "sweep").says("who takes part", "repeat", "the outcome clean")
	if err := v.fault(); err != nil {
		t.Error(err)
	}
}
