package handler

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/command"
	"trackless/bot/render"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md from the declarations")

func generateReference() string {
	var page strings.Builder
	page.WriteString("# Commands\n\n`/help command:` gives the same in Discord. " +
		"Names of hexes, places and characters can be " +
		"typed in any case, and\n" +
		"shortened to a start that only one has.\n\n<!-- Made by: go test ./bot/handler -run Reference -update -->\n")
	group := "?"
	for _, spec := range ListSpecs() {
		if spec.GroupHelp != group {
			group = spec.GroupHelp
			fmt.Fprintf(&page, "\n## %s\n", map[bool]string{true: "Help", false: group}[group == ""])
		}
		fmt.Fprintf(&page, "\n### `/%s`\n\n%s. For %s.\n", spec.Name, spec.Help, render.FormatAccessLevel(spec.Access))
		for i, o := range spec.Options {
			if i == 0 {
				page.WriteString("\n| Option | Takes | Meaning |\n|---|---|---|\n")
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", o.Name, render.FormatOptionValues(o), o.Help)
		}
	}
	return page.String()
}

func TestReferenceMatchesTheDeclarations(t *testing.T) {
	if *update {
		if err := os.WriteFile("../../docs/commands.md", []byte(generateReference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(string(readFixture(t, "docs/commands.md")), generateReference()); diff != "" {
		t.Errorf("docs/commands.md is out of date; run this test with -update:\n%s", diff)
	}
}

// Replies send their readers to other commands, which must exist.
func TestEveryCommandThatAReplyNamesExists(t *testing.T) {
	named := regexp.MustCompile("`(/[a-z]+ [a-z]+[^`%\"]*)`")
	for _, directory := range []string{"bot/render"} {
		files, err := os.ReadDir("../../" + directory)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			if name := file.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				for _, match := range named.FindAllSubmatch(readFixture(t, directory+"/"+name), -1) {
					if _, _, err := command.ParseLine(listSpecsOnce(), string(match[1])); err != nil {
						t.Errorf("%s/%s names %s: %v", directory, name, match[1], err)
					}
				}
			}
		}
	}
}
