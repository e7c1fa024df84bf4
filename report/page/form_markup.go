package page

import (
	"html"
	"strings"
)

// markup writes HTML, and escapes every text and value. The form is made on each
// keystroke, and has too many controls for html/template to be quick under WebAssembly.
type markup struct{ strings.Builder }

// present is the value of an attribute that has none, such as "selected".
const present = "\x00"

// when returns a value if something holds, and otherwise the empty one that leaves its attribute out.
func when(holds bool, value string) string {
	if holds {
		return value
	}
	return ""
}

// inSingleQuotes escapes a value such as JSON, whose double quotes can then stay short.
var inSingleQuotes = strings.NewReplacer("&", "&amp;", "'", "&#39;", "<", "&lt;", ">", "&gt;")

// open starts an element. Its attributes come as names and values by turns, and
// those with no value are left out, but for "value" itself.
func (m *markup) open(tag string, attributes ...string) {
	m.WriteString("<" + tag)
	for i := 0; i < len(attributes); i += 2 {
		name := attributes[i]
		switch value := attributes[i+1]; {
		case value == "" && name != "value":
		case value == present && name != "value":
			m.WriteString(" " + name)
		case strings.Contains(value, `"`):
			m.WriteString(" " + name + "='" + inSingleQuotes.Replace(value) + "'")
		default:
			m.WriteString(" " + name + `="` + html.EscapeString(value) + `"`)
		}
	}
	m.WriteByte('>')
}

func (m *markup) close(tag string) { m.WriteString("</" + tag + ">") }

func (m *markup) text(text string) { m.WriteString(html.EscapeString(text)) }

// element writes a whole element that holds only text.
func (m *markup) element(tag, text string, attributes ...string) {
	m.open(tag, attributes...)
	m.text(text)
	m.close(tag)
}

// classes joins those of some names that are not empty.
func classes(names ...string) string {
	return strings.Join(strings.Fields(strings.Join(names, " ")), " ")
}
