package terminal

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/bot/app"
	"trackless/bot/handler"
	"trackless/store"
)

// runScript runs a script on the game kept in directory, and returns what was printed.
func runScript(t *testing.T, directory, script string) string {
	t.Helper()
	path := filepath.Join(directory, "script.txt")
	if err := os.WriteFile(path, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	in, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	db := openStore(t, directory)
	defer db.Close()
	var out bytes.Buffer
	config := Config{In: in, Out: &out, OutputDirectory: filepath.Join(directory, "trackless-files")}
	if err := Play(t.Context(), db, config); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), directory+string(filepath.Separator), "")
}

func openStore(t *testing.T, directory string) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), filepath.Join(directory, "game.db"))
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func TestScripts(t *testing.T) {
	for name, c := range map[string]struct{ script, expected, unexpected string }{
		"it opens ready to play": {
			"/party status",
			"Position: 1008 barley fields | Believed: 1008", "nothing has changed",
		},
		"a player gets no truth": {
			"seat player\n/party status",
			"Position: 1008 barley fields | Watch", "Believed",
		},
		"a number presses a button": {
			"/watch advance\n5",
			"The party rests.", "",
		},
		"so does a label": {
			"/watch advance\npress road nw",
			"along the road", "",
		},
		"private buttons stay behind": {
			"/watch advance rest:true\nseat player\npress Undo\npress Status",
			"no button Undo", "Took back",
		},
		"the screen is the GM's": {
			"/gm screen channel:#dice\nseat player\n/reorient notice",
			"studies the land", "Recognition",
		},
		"the GM reads the screen": {
			"/gm screen channel:#dice\n/watch camp",
			"┌ #dice: Behind the screen", "",
		},
		"another channel is empty": {
			"channel north\n/party status",
			"gm in #north> /party status\n┌ Only you (nothing has changed)", "",
		},
		"as Notepad saves it": {
			"\uFEFF# A note\r\n\r\nPARTY Status\r\n",
			"Believed: 1008", "no such command",
		},
		"quit ends it": {
			"quit\n/watch camp",
			"gm> quit", "camp",
		},
		"names show as typed": {
			"/party join name:*Ash* `x` survival:1 trained:none",
			"*Ash* `x` joins", `\`,
		},
		"a missing file is named": {
			"/map import file:nowhere.csv",
			"There is no file at nowhere.csv", "",
		},
		"a stray word is explained": {
			"/watch advance north",
			"Options are written name:value", "",
		},
		"a second file keeps the last": {
			"/map export\n/map export",
			"File: trackless-files/2-map.csv", "",
		},
		"a menu takes a choice": {
			"channel b\n/party create map:blank\n/map import file:../../engine/format/mapfile/testdata/small.csv\n1 swamp",
			"now counts as swamp", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if actual := runScript(t, t.TempDir(), c.script); !strings.Contains(actual, c.expected) ||
				c.unexpected != "" && strings.Contains(actual, c.unexpected) {
				t.Errorf("expected %q and not %q in:\n%s", c.expected, c.unexpected, actual)
			}
		})
	}
}

func TestItResumesAndSavesPictures(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	runScript(t, directory, "/watch advance heading:N total:20")
	if image, err := os.ReadFile(filepath.Join(directory, "trackless-files", "map.png")); err != nil ||
		!bytes.HasPrefix(image, []byte("\x89PNG")) {
		t.Errorf("no picture was saved: %v", err)
	}
	if actual := runScript(t, directory, "/party status"); !strings.Contains(actual, "as you left it") ||
		!strings.Contains(actual, "Position: 1007") {
		t.Errorf("the game was not resumed:\n%s", actual)
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	db := openStore(t, t.TempDir())
	defer db.Close()
	service, err := handler.NewService(t.Context(), app.Config{Store: db})
	if err != nil {
		t.Fatal(err)
	}
	defer service.Close()
	s := &session{user: gmUser, channel: defaultChannel, display: &display{out: new(bytes.Buffer)}, service: service}
	if err := s.openGame(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		user, line string
		expected   []string
	}{
		{gmUser, "/watch a", []string{"/watch advance "}},
		{gmUser, "reorient t", []string{"/reorient tracks "}},
		{gmUser, "/watch advance heading:N wa", []string{"/watch advance heading:N watches:"}},
		{gmUser, "/course set pace:f", []string{"/course set pace:fast"}},
		{gmUser, "/location tell place:holl", []string{"/location tell place:The Hollow Oak"}},
		{playerUser, "/location list place:holl", nil},
	} {
		s.user = c.user
		if diff := cmp.Diff(c.expected, s.completeLine(t.Context(), c.line)); diff != "" {
			t.Errorf("%s> %s:\n%s", c.user, c.line, diff)
		}
	}
}
