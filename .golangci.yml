version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, lll, nilerr, nolintlint, revive, unconvert, usestdlibvars]
  exclusions:
    rules:
      # A struct tag cannot be broken across lines.
      - linters: [lll]
        source: 'help:"'
  settings:
    lll:
      line-length: 120
      tab-width: 4
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-strings
        - name: var-naming
        - name: redefines-builtin-id
        - name: unused-parameter
    staticcheck:
      # The rules' tests read best as Check(t, scenario, Values{…}).
      dot-import-whitelist: [github.com/teamodds/teamodds/model/modeltest]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
