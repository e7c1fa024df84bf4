// Package report turns a study's answers into tables, plots, JSON, CSV and HTML.
//
// Each question has one [View], which says how its answer is laid out, drawn and
// written as data. An answer together with its view is a [Document], which the
// writers take without knowing what was asked. The terminal, Markdown and HTML
// are three ways to write the same [Layout].
package report
