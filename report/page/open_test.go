package page_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/scenarios"
)

func TestOpenTakesCharacterFiles(t *testing.T) {
	vic := scenarios.NamedFile{Name: "vic.gcs", Data: []byte(`{"version": 5, "profile": {"name": "<b>Vic"},
		"attributes": [{"attr_id": "dx", "calc": {"value": 10}}, {"attr_id": "iq", "calc": {"value": 10}}],
		"traits": [{"name": "Unluckiness"}]}`)}
	mara := scenarios.NamedFile{Name: "mara.json",
		Data: []byte(`{"system": {"attributes_mental": {"wits": {"value": 2}}}}`)}
	other := scenarios.NamedFile{Name: "package.json", Data: []byte(`{}`)}
	const dexterous = "action: {type: gurps.roll, skill: dx}"
	for _, c := range []struct {
		yaml, folder string
		files        []scenarios.NamedFile
		want         string
	}{
		{dexterous, "false", []scenarios.NamedFile{vic}, "50.00%"},
		{dexterous, "true", []scenarios.NamedFile{other, vic}, "from &lt;b&gt;Vic&#39;s sheet: Unluckiness"},
		{lone, "false", []scenarios.NamedFile{vic}, "the squad"},
		{dexterous, "false", []scenarios.NamedFile{other, vic}, "another kind of file"},
		{dexterous, "false", []scenarios.NamedFile{vic, mara}, "Mara is a character for Hunter"},
		{dexterous, "true", []scenarios.NamedFile{}, "no character file"},
	} {
		files, _ := json.Marshal(c.files)
		v := look(t, withYAML(c.yaml, `, "folder": `+c.folder+`, "files": `+string(files)))
		if !strings.Contains(string(v.Result)+v.Notice, c.want) {
			t.Errorf("want %q, but got %s", c.want, v.Result)
		}
	}
}
