package main

import (
	"context"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/teamodds/teamodds/report"
	"github.com/teamodds/teamodds/report/page"
	"github.com/teamodds/teamodds/scenarios"
)

//go:embed web
var web embed.FS

// Workers are made from a blob, so that they come under this policy too and starting one makes no request.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; " +
	"style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'"

// The only files whose names stay the same from one version to the next.
const (
	homeFile    = "index.html"
	offlineFile = "offline.js"
)

// build returns the whole site.
func build(ctx context.Context, version string) (files, error) {
	engine, err := compile(ctx, version)
	if err != nil {
		return nil, err
	}
	runtime, err := goRuntime(ctx)
	if err != nil {
		return nil, err
	}
	p := page.Page{Format: scenarios.BuiltIn(), Questions: report.Questions(), Version: version}
	home, err := p.Home(ctx)
	if err != nil {
		return nil, err
	}
	return assemble(string(home.Data), assets(engine, runtime))
}

func webFile(name string) []byte {
	data, _ := web.ReadFile("web/" + name) // it is embedded
	return data
}

// assets returns what the home page loads: the same as from `serve`, but for the way to the engine.
func assets(engine, runtime []byte) files {
	all := files{}
	for name, file := range page.Assets() {
		all[name] = file.Data
	}
	for _, name := range []string{"engine.js", "engine-load.js", "engine-pool.js", "early.js", "site.css"} {
		all[name] = webFile(name)
	}
	// Under a name that ends in .gz, some hosts would have the browser unpack it and others not.
	all["engine.bin"] = engine
	all["engine-worker.js"] = slices.Concat(runtime, webFile("engine-worker.js"))
	const facts = "export const engineBytes = %d;\nexport const timeLimit = %d; // milliseconds\n"
	all["engine-facts.js"] = fmt.Appendf(nil, facts, len(engine), page.TimeLimit.Milliseconds())
	return all
}

// assemble puts the assets in a folder that is named after the site's contents, so that no cache can mix two versions.
func assemble(home string, assets files) (files, error) {
	contents := fmt.Append(nil, assets.digests(), home, policy, webFile(offlineFile))
	folder := "teamodds-" + digest(contents)[:12] + "/"

	const charset = `<meta charset="utf-8">`
	if !strings.Contains(home, charset) {
		return nil, errors.New("the page has no " + charset + " for its policy to follow")
	}
	home = strings.Replace(home, charset, charset+`
<meta http-equiv="Content-Security-Policy" content="`+policy+`">
<meta name="referrer" content="no-referrer">
<script src="early.js"></script>
<link rel="stylesheet" href="site.css">`, 1)

	// Browsers ask for the icon again whenever the address changes, which would tell the host of each edit.
	icon := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(assets["icon.svg"])
	home = strings.Replace(home, `href="icon.svg"`, `href="`+icon+`"`, 1)

	site := files{}
	for name, data := range assets {
		site[folder+name] = data
		for _, attribute := range []string{` src="`, ` href="`} {
			home = strings.ReplaceAll(home, attribute+name+`"`, attribute+folder+name+`"`)
		}
	}
	list, err := json.Marshal(site.names())
	if err != nil {
		return nil, err
	}
	site[homeFile] = []byte(home)
	const script = "const folder = %q;\nconst assets = %s;\n\n%s"
	site[offlineFile] = fmt.Appendf(nil, script, folder, list, webFile(offlineFile))
	return site, nil
}
