//go:build js && wasm

// Engine is the page's function from a request to a view, for a web worker to call.
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

// version is set by the linker.
var version string

func main() {
	// Collecting garbage is slow here, with one thread for everything, and most questions can do without.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(1 << 30)
	p := &page.Page{Format: scenarios.BuiltIn(), Questions: report.Questions(), Version: version}
	// This reads the templates and fonts before anyone waits for them. A real request would report any error.
	_, _ = p.View(context.Background(), page.Request{Example: scenarios.Catalog()[0].Name})

	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		file, err := answer(p, args[0], args[1])
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		data := js.Global().Get("Uint8Array").New(len(file.Data))
		js.CopyBytesToJS(data, file.Data)
		return map[string]any{"type": file.Type, "data": data}
	}))
	select {}
}

// answer does a job, which is {request, format, late}. With no format it returns the view, as JSON.
// It calls tell with the text and the share of each [page.Progress].
func answer(p *page.Page, job, tell js.Value) (page.File, error) {
	var req page.Request
	if err := json.Unmarshal([]byte(job.Get("request").String()), &req); err != nil {
		return page.File{}, err
	}
	req.Tell = func(p page.Progress) { tell.Invoke(p.Text, p.Share) }
	ctx := context.Background()
	if job.Get("late").Truthy() {
		// Another worker has used up this job's time. The page says so in its own way.
		expired, cancel := context.WithTimeout(ctx, 0)
		defer cancel()
		ctx = expired
	}
	if format := job.Get("format"); format.Truthy() {
		return p.Download(ctx, req, format.String())
	}
	view, err := p.View(ctx, req)
	if err != nil {
		return page.File{}, err
	}
	data, err := json.Marshal(view)
	return page.File{Type: "application/json", Data: data}, err
}
