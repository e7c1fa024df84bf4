package page_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// A formElement is one element of the form, with all the text inside it.
type formElement struct {
	tag, text  string
	attributes map[string]string
	parent     *formElement
}

func (e *formElement) isInMore() bool {
	return e != nil && (e.attributes["class"] == "more" || e.parent.isInMore())
}

// A shownForm is a scenario's form, which a test uses as the script would.
type shownForm struct {
	*testing.T
	view     page.View
	elements []*formElement
}

func formOf(t *testing.T, yaml string) *shownForm {
	t.Helper()
	f := &shownForm{T: t}
	f.show(page.Request{YAML: yaml, FormOnly: true})
	return f
}

func exampleForm(t *testing.T, name string) *shownForm {
	t.Helper()
	yaml, _ := scenarios.Unchecked(name)
	return formOf(t, yaml)
}

func (f *shownForm) show(req page.Request) {
	f.Helper()
	var err error
	if f.view, err = live.View(f.Context(), req); err != nil {
		f.Fatal(err)
	}
	decoder := xml.NewDecoder(strings.NewReader(string(f.view.Form)))
	decoder.Strict = false
	decoder.AutoClose = xml.HTMLAutoClose
	f.elements = nil
	var open *formElement
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			f.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = &formElement{tag: token.Name.Local, attributes: map[string]string{}, parent: open}
			for _, a := range token.Attr {
				open.attributes[a.Name.Local] = a.Value
			}
			f.elements = append(f.elements, open)
		case xml.EndElement:
			open = open.parent
		case xml.CharData:
			for e := open; e != nil; e = e.parent {
				e.text += string(token)
			}
		}
	}
}

// find returns the element with an id, without its "f-", or else the button with that name or text.
func (f *shownForm) find(name string) *formElement {
	i := slices.IndexFunc(f.elements, func(e *formElement) bool {
		isButton := e.tag == "button" && (e.text == name || e.attributes["aria-label"] == name)
		return isButton || e.attributes["id"] == "f-"+name || e.attributes["id"] == name
	})
	if i < 0 {
		return nil
	}
	return f.elements[i]
}

func (f *shownForm) get(name string) *formElement {
	f.Helper()
	e := f.find(name)
	if e == nil {
		f.Fatalf("the form has no %s, for\n%s", name, f.view.YAML)
	}
	return e
}

func (f *shownForm) decode(text string, into any) {
	f.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		f.Fatal(err)
	}
}

func (f *shownForm) send(edit page.Edit) {
	f.Helper()
	f.show(page.Request{YAML: f.view.YAML, Edits: []page.Edit{edit}, FormOnly: true})
}

func (f *shownForm) press(name string) {
	f.Helper()
	var edit page.Edit
	f.decode(f.get(name).attributes["data-edit"], &edit)
	f.send(edit)
}

// enter types into a field, or picks from a list.
func (f *shownForm) enter(name, value string) {
	f.Helper()
	f.enterInto(f.get(name), value)
}

func (f *shownForm) enterInto(field *formElement, value string) {
	f.Helper()
	attributes := field.attributes
	edit := page.Edit{Do: attributes["data-do"], Value: value}
	_, edit.Keep = attributes["data-keep"]
	if into, isAdder := attributes["data-into"]; isAdder {
		edit.Do = "add"
		f.decode(into, &edit.Path)
	} else {
		f.decode(attributes["data-path"], &edit.Path)
	}
	if _, isList := attributes["data-list"]; isList {
		edit.Value = ""
		edit.List = strings.Split(value, ", ")
	}
	f.send(edit)
}

func (f *shownForm) wantAttribute(name, attribute, want string) {
	f.Helper()
	if got := f.get(name).attributes[attribute]; got != want {
		f.Errorf("the %s of %s is %q, want %q, for\n%s", attribute, name, got, want, f.view.YAML)
	}
}

func (f *shownForm) wantText(name, want string) {
	f.Helper()
	if got := f.get(name).text; !strings.Contains(got, want) {
		f.Errorf("%s says %q, want %q", name, got, want)
	}
}

// wantOdds asks for the whole view, whose answer or tables must hold some text.
func (f *shownForm) wantOdds(want string) {
	f.Helper()
	f.show(page.Request{YAML: f.view.YAML})
	if !strings.Contains(f.view.Answer+string(f.view.Result), want) {
		f.Errorf("got %q, want %q, for\n%s", f.view.Answer, want, f.view.YAML)
	}
}
