package main

import (
	"fmt"
	"strings"
)

// crowdYAML is Teamwork for a group of up to 50, no two of whom roll alike.
func crowdYAML(members int) string {
	var yaml strings.Builder
	yaml.WriteString("action: {type: hunter.teamwork, opponent: {pool: 10}}\ngroup:\n")
	for i := range members {
		fmt.Fprintf(&yaml, "  - {name: H%d, pool: %d, again: %d, rote: %t}\n", i, 1+i/6, 8+i%3, i%6 >= 3)
	}
	return yaml.String()
}
