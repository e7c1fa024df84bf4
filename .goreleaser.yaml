version: 2
project_name: teamodds
builds:
  - main: ./cmd/teamodds
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    ignore: [{goos: windows, goarch: arm64}]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{.Version}}"]
archives:
  - formats: [tar.gz]
    format_overrides: [{goos: windows, formats: [zip]}]
    files: [LICENSE, README.md, docs]
snapshot:
  version_template: "{{.Version}}-{{.ShortCommit}}"
changelog:
  disable: true
