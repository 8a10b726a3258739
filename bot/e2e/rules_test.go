package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"trackless/bot/command"
	"trackless/bot/handler"
)

func rulesPage(t *testing.T) string {
	page, err := os.ReadFile("../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestEveryRuleLinksToATranscript(t *testing.T) {
	page := rulesPage(t)
	link := regexp.MustCompile(`\[([a-z-]+)\][^(]`)
	for _, m := range link.FindAllStringSubmatch(page, -1) {
		path := "testdata/" + m[1] + ".txtar"
		if _, err := os.Stat(path); err != nil {
			t.Error(err)
		}
		if definition := "\n[" + m[1] + "]: ../bot/e2e/" + path + "\n"; !strings.Contains(page, definition) {
			t.Errorf("the page lacks the line%s", definition)
		}
	}
	tables := strings.Split(page, "| Rule | From | Shown in |\n|---|---|---|\n")[1:]
	if len(tables) == 0 {
		t.Fatal("the page has no tables of rules")
	}
	for _, table := range tables {
		rows, _, _ := strings.Cut(table, "\n\n")
		for row := range strings.SplitSeq(rows, "\n") {
			if !strings.HasSuffix(row, "] |") {
				t.Errorf("no transcript shows %s", row)
			}
		}
	}
}

func TestEveryHouseRuleIsExplained(t *testing.T) {
	page, specs := rulesPage(t), handler.ListSpecs()
	for _, o := range specs[slices.IndexFunc(specs, func(s command.Spec) bool { return s.Name == "rules set" })].Options {
		if !strings.Contains(page, "`"+o.Name+"`") {
			t.Errorf("the page does not explain %s", o.Name)
		}
	}
}

func TestDocumentedDefaults(t *testing.T) {
	show := step{text: "gm /rules show"}
	for _, m := range regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| (\\w+) \\|").FindAllStringSubmatch(rulesPage(t), -1) {
		show.expectations = append(show.expectations, line{text: "private " + m[1] + " " + m[2]})
	}
	if len(show.expectations) == 0 {
		t.Fatal("the page has no table of house rules")
	}
	runner := newSceneRunner(t, newTestHost(t), "docs/rules.md", &txtar.Archive{}, nil)
	runner.runStep(step{text: "gm /party create map:blank"})
	runner.runStep(show)
}
