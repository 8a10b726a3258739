//go:build linux

// These tests run the built program against the fake Discord.
package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"trackless/bot/discord/discordtest"
)

const (
	statusFailure = 1
	statusConfig  = 78
)

func TestExpeditionSurvivesARestart(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.env = append(s.env, "LOG_LEVEL=debug")
	guild := s.discord.AddGuild("Table")
	channel := guild.AddChannel("hexcrawl")
	gm, player := guild.AddMember("Gwen").In(channel), guild.AddMember("Pat").In(channel)
	bot := s.startBot()

	s.runCommand(gm, "party create", "map:blank start:1010 seed:1")
	s.runCommand(player, "party join", "name:Mira survival:3 trained:proficient")
	s.runCommand(gm, "location add", "name:Owlbarrow hex:0708 notes:Wightking")
	for _, step := range []struct{ command, options, expected string }{
		{"watch advance", "heading:N total:12 encounter:3", "1009 1009 no none 1"},
		{"watch advance", "total:11 veer:2 encounter:3", "0909 1008 yes 1 2"},
		{"watch advance", "total:19 encounter:3", "0808 1007 yes 1 3"},
		{"watch advance", "total:3 veer:9 encounter:3", "0708 1006 yes 1 4"},
		{"watch advance", "total:3 veer:4 encounter:3", "0608 1005 yes 2 5"},
		{"reorient tracks", "total:15", "0708 1006 yes 1 5"},
		{"watch advance", "encounter:3", "0708 1006 yes 1 6"},
		{"reorient north", "total:20", "0708 0708 no none 6"},
	} {
		s.runCommand(gm, step.command, step.options)
		status := s.runCommand(gm, "party status", "")
		var actual []string
		for _, name := range []string{"Position", "Believed", "Lost", "Veer", "Watch"} {
			word, _, _ := strings.Cut(status.GetField(name), " ")
			actual = append(actual, word)
		}
		if strings.Join(actual, " ") != step.expected {
			t.Fatalf("after /%s %s: got %v, expected %s", step.command, step.options, actual, step.expected)
		}
	}
	if known := s.runCommand(player, "location list", "").GetText(); strings.Contains(known, "Owlbarrow") {
		t.Fatalf("the place is known before it is found: %s", known)
	}
	s.runCommand(gm, "location tell", "place:Owlbarrow knowledge:directions")
	s.runCommand(gm, "location find", "place:Owlbarrow total:25")
	s.assertContains(s.runCommand(player, "location list", "").GetText(), "Owlbarrow", "0708", "familiar")

	statuses := func() string {
		return string(s.runCommand(gm, "party status", "").Raw) + "\n" + string(s.runCommand(player, "party status", "").Raw)
	}
	before := statuses()
	if log := bot.stop(); strings.Contains(log, "Owlbarrow") || strings.Contains(log, "Wightking") {
		t.Error("the log holds a secret of the game")
	}
	s.startBot().waitForLog("commands are registered")
	if after := statuses(); after != before {
		t.Errorf("before the restart:\n%s\nafter it:\n%s", before, after)
	}
	if puts := s.discord.GetStats().Calls[discordtest.PutCommands]; puts != 1 {
		t.Errorf("the commands were registered %d times", puts)
	}
}

func TestSettingsSavedByNotepad(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	example, err := os.ReadFile(".env.example")
	s.requireNoError(err)
	text := strings.NewReplacer("DISCORD_TOKEN=", "DISCORD_TOKEN="+discordtest.Token+" ",
		"#DATABASE_PATH=trackless.db", `DATABASE_PATH="Données/our games.db"`, "\n", "\r\n").Replace(string(example))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	s.requireNoError(err)
	s.env = append(s.env, "DISCORD_TOKEN=")
	for _, saved := range []string{"\ufeff" + text, wide} {
		s.requireNoError(os.WriteFile(s.getPath(".env"), []byte(saved), 0o600))
		s.startBot().stop()
		s.requireNoError(os.Remove(s.getPath("Données/our games.db")))
	}
}

func TestConfigurationErrorsAreExplained(t *testing.T) {
	for name, c := range map[string]struct{ env, file, content, expected string }{
		"no token":      {env: "DISCORD_TOKEN=", expected: "DISCORD_TOKEN is not set"},
		"wrong token":   {env: "DISCORD_TOKEN=" + discordtest.Token + "x", expected: "Discord rejected the token"},
		"bad setting":   {env: "RATE_LIMIT=" + discordtest.Token, expected: "RATE_LIMIT must be"},
		"bad line":      {file: ".env", content: discordtest.Token, expected: "line 1 of .env"},
		"directory":     {env: "DATABASE_PATH=.", expected: "it is not a file"},
		"damaged games": {file: "trackless.db", content: strings.Repeat("rubble", 1000), expected: "trackless restore"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newInstallation(t, discordtest.Config{})
			if c.file == "" {
				s.env = append(s.env, c.env)
			} else {
				s.requireNoError(os.WriteFile(s.getPath(c.file), []byte(c.content), 0o600))
			}
			s.assertContains(s.runToExit(statusConfig), c.expected)
			s.assertContains(s.runToExit(statusFailure, "doctor"), "MEND", c.expected)
			if dials := s.discord.GetStats().Dials; dials > 0 {
				t.Errorf("it dialled the gateway %d times", dials)
			}
			s.discord.TakeViolations() // The wrong token is one.
		})
	}
}

func TestFatalCloseEndsTheProcess(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	bot := s.startBot()
	s.discord.InjectGatewayFault(discordtest.CloseWith(4004))
	s.assertContains(bot.waitForExit(statusConfig), "Reset Token")
}

func TestSIGTERMAnswersWhatWasAccepted(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	bot := s.startBot()
	gm := s.createParties(1)[0]
	s.discord.SetLatency(50 * time.Millisecond)
	var sent []*discordtest.Interaction
	for range 8 {
		i, err := gm.SendCommand("watch advance", nil)
		s.requireNoError(err)
		sent = append(sent, i)
	}
	// Autocomplete bypasses the queue, so this returns once the bot has read the commands, and before it has done them.
	_, err := gm.RequestAutocomplete("location find", "place", parseOptions("place:a"))
	s.requireNoError(err)
	s.requireNoError(bot.cmd.Process.Signal(syscall.SIGTERM))
	bot.waitForExit(0)
	for n, i := range sent {
		if actual := len(i.ListMessages()); actual != 2 {
			t.Errorf("command %d has %d messages, expected a report and a post", n, actual)
		}
	}
	if actual := s.loadWatchCounts()[gm.Channel.ID]; actual != len(sent) {
		t.Errorf("%d watches are stored, expected %d", actual, len(sent))
	}
}

func TestDuplicatesApplyOnceEvenAfterARestart(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	bot := s.startBot()
	gm := s.createParties(1)[0]
	s.discord.DuplicateNext()
	i, err := gm.SendCommand("watch advance", nil)
	s.requireNoError(err)
	_, err = i.AwaitAllMessages()
	s.requireNoError(err)
	bot.kill()

	s.startBot()
	s.requireNoError(i.Redeliver())
	s.requireNoError(gm.Channel.WaitUntilIdle())
	if watches, messages := s.loadWatchCounts()[gm.Channel.ID], len(i.ListMessages()); watches != 1 || messages != 2 {
		t.Errorf("%d watches and %d messages, expected 1 and 2", watches, messages)
	}
}

func TestPlayUsesItsOwnDatabase(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.startBot()
	s.env = append(s.env, "DISCORD_TOKEN=")
	s.startProcess("/watch advance heading:N\n", "play").waitForExit(0)
	s.assertContains(s.startProcess("/party status\n", "play").waitForExit(0), "Watch: 1 ")
	if stored := s.loadWatchCounts(); len(stored) > 0 {
		t.Errorf("the bot's database has parties: %v", stored)
	}

	s.env = append(s.env, "DATABASE_PATH=trackless.db")
	s.assertContains(s.runToExit(statusFailure, "play"), "in use", "--database")
	s.runToExit(0, "play", "--database", "other.db")
}

func TestSecondBotIsRefused(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.startBot()
	s.assertContains(s.runToExit(statusFailure), "trackless.db is in use by another Trackless")
	if logins := s.discord.GetStats().Identifies; logins != 1 {
		t.Errorf("%d logins", logins)
	}
	s.createParties(1) // The first still serves.
}

func TestBackupAndRestore(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	bot := s.startBot()
	gm := s.createParties(1)[0]
	s.runCommand(gm, "watch advance", "")
	s.runToExit(0, "backup", "first.db")
	s.runCommand(gm, "watch advance", "")
	s.assertContains(s.runToExit(statusFailure, "restore", "first.db"), "in use")

	// A kill leaves the latest watch in the write-ahead log alone, and what is kept must still have it.
	bot.kill()
	restore := s.startProcess("", "restore", "first.db")
	restore.waitForExit(0)
	bot = s.startBot()
	s.assertContains(s.runCommand(gm, "party status", "").GetText(), "Watch: 1 ")
	bot.stop()
	s.runToExit(0, "restore", restore.waitForLog(`kept as (\S+)`))
	s.startBot()
	s.assertContains(s.runCommand(gm, "party status", "").GetText(), "Watch: 2 ")

	s.runToExit(0, "backup")
	s.requireNoError(fs.WalkDir(os.DirFS(s.directory), ".", func(name string, _ fs.DirEntry, walkError error) error {
		info, err := os.Stat(s.getPath(name))
		if err == nil && name != "." && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
		return errors.Join(walkError, err)
	}))
}

func TestDoctorHealthAndVersion(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.assertContains(s.runToExit(0, "version"), "trackless ", "SQLite 3.")
	s.assertContains(s.runToExit(statusFailure, "doctor"), "ok    token", "MEND  commands", "Start the bot")
	if left, err := os.ReadDir(s.directory); err != nil || len(left) > 0 {
		t.Errorf("the doctor left %v (%v)", left, err)
	}

	s.env = append(s.env, "HTTP_ADDR=127.0.0.1:0")
	bot := s.startBot()
	bot.waitForLog("commands are registered")
	s.env = append(s.env, "HTTP_ADDR="+bot.getHTTPAddress())
	s.assertContains(s.runToExit(0, "doctor"), "is sound", "client_id="+discordtest.AppID, "up to date")
	s.assertContains(s.runToExit(0, "health"), "gateway: ok", "database: ok")

	s.discord.FailNextHandshake(discordtest.BeforeHello, discordtest.Silence)
	s.discord.InjectGatewayFault(discordtest.Drop)
	bot.waitForLog("disconnected from Discord")
	s.assertContains(s.runToExit(statusFailure, "health"), "gateway: disconnected")
	bot.stop()
}

func TestMissingDatabaseWithBackupsStopsTheBotAndFailsDoctor(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.startBot().stop()
	s.runToExit(0, "backup")
	s.requireNoError(os.Remove(s.getPath("trackless.db")))
	s.assertContains(s.runToExit(statusConfig), "has backups", "trackless restore backups/trackless-manual-")
	s.assertContains(s.runToExit(statusFailure, "doctor"), "MEND  database", "trackless restore", "0 hours old")
	s.assertContains(s.runToExit(statusConfig, "play", "--database", s.getPath("trackless.db")), "has backups")
	if _, err := os.Stat(s.getPath("trackless.db")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty database was created (error: %v)", err)
	}
}

func TestDoctorReportsTheBotsBackupError(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.requireNoError(os.WriteFile(s.getPath("trackless.db-backup-error"), []byte("read-only file system"), 0o600))
	s.assertContains(s.runToExit(statusFailure, "doctor"), "MEND  backups", "read-only file system", "ReadWritePaths=")
}

func TestErasedNamesLeaveTheDatabaseFilesAtOnce(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.startBot()
	gm := s.createParties(1)[0]
	isOnDisk := func() bool {
		database, err := os.ReadFile(s.getPath("trackless.db"))
		log, logError := os.ReadFile(s.getPath("trackless.db-wal"))
		s.requireNoError(errors.Join(err, logError))
		return strings.Contains(string(database)+string(log), "Zqcanary")
	}
	s.runCommand(gm, "location add", "name:Zqcanary hex:0101")
	stored := isOnDisk()
	press, err := gm.PressButton(s.runCommand(gm, "campaign erase", ""), "Erase everything")
	s.requireNoError(err)
	_, err = press.AwaitAllMessages()
	s.requireNoError(err)
	if !stored || isOnDisk() {
		t.Errorf("the name was on disk: %t before erasing, %t after", stored, isOnDisk())
	}
}
