package terminal

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"trackless/bot/command"
	"trackless/bot/handler"
)

var (
	// A block of type text is a script, if it has commands. One of type console is a transcript, with its output.
	scriptBlock     = regexp.MustCompile("(?s)```text\n(/.*?)```")
	transcriptBlock = regexp.MustCompile("(?s)```console\n(gm> .*?)```")
	typedLine       = regexp.MustCompile(`(?m)^\w+(?: in #\w+)?> (.*)$`)
	pipedLine       = regexp.MustCompile(`echo '(.*)' \| trackless play`)
	replyHeading    = regexp.MustCompile(`> /.*\n┌ (Everyone|Only you)[:\n]`)
	inlineCommand   = regexp.MustCompile(
		"`(/(?:party|course|watch|reorient|location|map|gm|rules|encounter|campaign) [^`]*)`")
	fileLink = regexp.MustCompile(`\]\(([^):#]+)[#)]`)
)

const eraseSample = "campaign erase\n1\n"

func forEachPage(t *testing.T, check func(t *testing.T, path, page string)) {
	rootPages, _ := filepath.Glob("../../*.md")
	pages, _ := filepath.Glob("../../docs/*.md")
	if len(rootPages) == 0 || len(pages) == 0 {
		t.Fatal("the docs are missing")
	}
	for _, path := range append(rootPages, pages...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			check(t, path, string(page))
		})
	}
}

// Each page's scripts are one game. A page that makes no party of its own plays the sample one, as a player would.
func TestTheScriptsInTheDocsRun(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, page string) {
		script := "seat player\n"
		for n, block := range scriptBlock.FindAllStringSubmatch(page, -1) {
			if n == 0 && strings.HasPrefix(block[1], "/party create") {
				script = eraseSample
			}
			script += strings.ReplaceAll(block[1], "/party create", fmt.Sprintf("channel %d\n/party create seed:1", n))
		}
		for _, piped := range pipedLine.FindAllStringSubmatch(page, -1) {
			script += "seat gm\n" + piped[1] + "\n"
		}
		actual := runScript(t, t.TempDir(), script)
		if replies := replyHeading.FindAllString(actual, -1); len(replies) != strings.Count(script, "\n/") {
			t.Errorf("a command was refused:\n%s", actual)
		}
	})
}

// A transcript may leave lines out, but each that it shows is printed, in that order. Its dice are entered or seeded.
func TestTheTranscriptsInTheDocsAreReal(t *testing.T) {
	forEachPage(t, func(t *testing.T, _, page string) {
		for _, block := range transcriptBlock.FindAllStringSubmatch(page, -1) {
			var script string
			for _, typed := range typedLine.FindAllStringSubmatch(block[1], -1) {
				script += typed[1] + "\n"
			}
			actual := runScript(t, t.TempDir(), script)
			rest := actual
			for line := range strings.Lines(block[1]) {
				var found bool
				if _, rest, found = strings.Cut(rest, line); !found {
					t.Fatalf("%q is not in:\n%s", line, actual)
				}
			}
		}
	})
}

func TestTheDocsNameRealCommandsAndFiles(t *testing.T) {
	specs := handler.ListSpecs()
	forEachPage(t, func(t *testing.T, path, page string) {
		for _, match := range inlineCommand.FindAllStringSubmatch(page, -1) {
			if _, _, err := command.ParseLine(specs, match[1]); err != nil {
				t.Errorf("%s: %v", match[1], err)
			}
		}
		for _, link := range fileLink.FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Error(err)
			}
		}
	})
}
