package e2e

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// step is a line of a script, with the expectations under it.
type step struct {
	line
	expectations []line
}

type line struct {
	number int
	text   string
}

type scene struct {
	title string
	steps []step
}

// advancesClock reports whether real time passes. Scenes in which it does cannot share a bot, or one's timer would run
// in the next.
func (s scene) advancesClock() bool {
	return slices.ContainsFunc(s.steps, func(s step) bool { return strings.HasPrefix(s.text, "wait ") })
}

// parseScenes reads a script, putting the lines before the first title at the head of every scene.
func parseScenes(script string) []scene {
	all := []scene{{title: "story"}}
	for i, text := range strings.Split(script, "\n") {
		l, last := line{i + 1, strings.TrimSpace(text)}, &all[len(all)-1]
		switch title, titled := strings.CutPrefix(text, "== "); {
		case l.text == "" || strings.HasPrefix(l.text, "# "):
		case titled:
			all = append(all, scene{title, slices.Clone(all[0].steps)})
		case text[0] == '\t':
			above := &last.steps[len(last.steps)-1]
			above.expectations = append(above.expectations, l)
		default:
			last.steps = append(last.steps, step{line: l})
		}
	}
	return all[min(1, len(all)-1):]
}

var labelPattern = regexp.MustCompile(` =[a-z][a-z ]*[a-z]`)

func TestScenarios(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, label := range labelPattern.FindAll(archive.Comment, -1) {
				if bytes.Count(archive.Comment, label) < 2 {
					t.Errorf("%s: there is nothing to compare%s with", path, label)
				}
			}
			all, labeledOutputs := parseScenes(string(archive.Comment)), map[string]string{}
			var common *testHost
			if !slices.ContainsFunc(all, scene.advancesClock) {
				common = newTestHost(t)
			}
			for _, s := range all {
				t.Run(s.title, func(t *testing.T) {
					h := common
					if h == nil {
						h = newTestHost(t)
					}
					runner := newSceneRunner(t, h, path, archive, labeledOutputs)
					for _, step := range s.steps {
						runner.runStep(step)
					}
				})
			}
		})
	}
}
