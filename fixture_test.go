//go:build linux

package main

import (
	"cmp"
	"database/sql"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"trackless/bot/discord/discordtest"
)

var binary = flag.String("binary", "", "test this installed binary, given by its full path, instead of building one")

// waitTimeout is how long anything is waited for.
const waitTimeout = 30 * time.Second

func TestMain(m *testing.M) {
	flag.Parse()
	if *binary == "" {
		directory, err := os.MkdirTemp("", "trackless")
		if err != nil {
			log.Panic(err)
		}
		defer os.RemoveAll(directory)
		*binary = filepath.Join(directory, "trackless")
		info, _ := debug.ReadBuildInfo()
		race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
		if output, err := exec.Command("go", "build", fmt.Sprint("-race=", race), "-o",
			*binary).CombinedOutput(); err != nil {
			log.Panicf("%v: %s", err, output)
		}
	}
	m.Run()
}

// installation is an operator's directory, and the fake Discord that everything run there is pointed at.
type installation struct {
	*testing.T
	directory string
	discord   *discordtest.Server
	// env is the whole environment. Of two values for one name, the later wins.
	env []string
}

func newInstallation(t *testing.T, config discordtest.Config) *installation {
	t.Parallel()
	config.WaitTimeout, config.AckTimeout = cmp.Or(config.WaitTimeout, waitTimeout), waitTimeout
	discord := discordtest.New(t, config)
	return &installation{T: t, directory: t.TempDir(), discord: discord, env: []string{
		"DISCORD_API_URL=" + discord.URL(), "DISCORD_TOKEN=" + discordtest.Token, "RATE_LIMIT=0",
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
	}}
}

func (s *installation) requireNoError(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *installation) getPath(name string) string { return filepath.Join(s.directory, name) }

func (s *installation) assertContains(text string, expectedParts ...string) {
	s.Helper()
	for _, expected := range expectedParts {
		if !strings.Contains(text, expected) {
			s.Fatalf("no %q in:\n%s", expected, text)
		}
	}
}

// runQuery reads the database, as an operator's sqlite3 shell would.
func (s *installation) runQuery(query string, each func(*sql.Rows) error) {
	s.Helper()
	db, err := sql.Open("sqlite3", "file:"+s.getPath("trackless.db")+"?mode=ro")
	s.requireNoError(err)
	defer db.Close()
	rows, err := db.Query(query)
	s.requireNoError(err)
	for rows.Next() {
		s.requireNoError(each(rows))
	}
	s.requireNoError(rows.Err())
}

func (s *installation) assertIntegrity() {
	s.Helper()
	const query = `SELECT group_concat(integrity_check), (SELECT count(*) FROM pragma_foreign_key_check)
		FROM pragma_integrity_check`
	s.runQuery(query, func(rows *sql.Rows) error {
		var result string
		var orphans int
		if err := rows.Scan(&result, &orphans); err != nil || result == "ok" && orphans == 0 {
			return err
		}
		return fmt.Errorf("integrity check: %s, with %d orphaned rows", result, orphans)
	})
}

// process is one run of the binary.
type process struct {
	*installation
	cmd    *exec.Cmd
	log    string
	exited chan struct{}
}

// startProcess starts the binary. When the test ends, its output must hold no token.
func (s *installation) startProcess(input string, args ...string) *process {
	s.Helper()
	output, err := os.CreateTemp(s.TempDir(), "output")
	s.requireNoError(err)
	defer output.Close()
	p := &process{installation: s, cmd: exec.Command(*binary, args...), log: output.Name(), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = s.directory, s.env, strings.NewReader(
		input), output, output
	s.requireNoError(p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // ProcessState has the outcome.
		close(p.exited)
	}()
	s.Cleanup(func() {
		p.kill()
		output := p.readOutput()
		if regexp.MustCompile(discordtest.Token + `|interaction-[A-Z2-7]{26}|DATA RACE`).MatchString(output) {
			s.Error("the output holds a token or a data race")
		}
		if s.Failed() {
			s.Logf("trackless %s ended its output with:\n%s", args, output[max(0, len(output)-3000):])
		}
	})
	return p
}

// startBot starts the bot, and returns once it has logged in.
func (s *installation) startBot() *process {
	s.Helper()
	s.requireNoError(s.discord.WaitForStats(func(c discordtest.Stats) bool { return c.Connected == 0 }))
	p := s.startProcess("")
	s.requireNoError(s.discord.AwaitReady())
	return p
}

// runToExit runs the binary to its end, which must come with this status, and returns its output.
func (s *installation) runToExit(status int, args ...string) string {
	s.Helper()
	return s.startProcess("", args...).waitForExit(status)
}

func (p *process) readOutput() string {
	p.Helper()
	output, err := os.ReadFile(p.log)
	p.requireNoError(err)
	return string(output)
}

func (p *process) waitForExit(status int) string {
	p.Helper()
	select {
	case <-p.exited:
	case <-time.After(waitTimeout):
		p.Fatal("the process is still running")
	}
	if p.cmd.ProcessState.ExitCode() != status {
		p.Fatalf("%v, expected status %d", p.cmd.ProcessState, status)
	}
	return p.readOutput()
}

func (p *process) stop() string {
	p.Helper()
	p.requireNoError(p.cmd.Process.Signal(syscall.SIGTERM))
	return p.waitForExit(0)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // It may have exited already.
	<-p.exited
}

// waitForLog waits for the output to match, and returns the pattern's last group.
func (p *process) waitForLog(pattern string) string {
	p.Helper()
	for startTime := time.Now(); time.Since(startTime) < waitTimeout; time.Sleep(5 * time.Millisecond) {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(p.readOutput()); match != nil {
			return match[len(match)-1]
		}
	}
	p.Fatalf("nothing logged matches %s", pattern)
	return ""
}

// getHTTPAddress is where the bot serves its health and metrics.
func (p *process) getHTTPAddress() string { return p.waitForLog(`address=(\S+)`) }

// parseOptions reads "name:value" pairs.
func parseOptions(text string) discordtest.Options {
	all := discordtest.Options{}
	for pair := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(pair, ":")
		all[name] = value
	}
	return all
}

// runCommand runs a command, and returns its first message.
func (s *installation) runCommand(actor discordtest.Actor, command, text string) discordtest.Message {
	s.Helper()
	messages, err := actor.RunCommand(command, parseOptions(text))
	s.requireNoError(err)
	return messages[0]
}

// createParties creates count parties with a course and no images, each in its own guild. It returns their GMs.
func (s *installation) createParties(count int) (gms []discordtest.Actor) {
	s.Helper()
	for range count {
		guild := s.discord.AddGuild("Table")
		gm := guild.AddMember("Gwen").In(guild.AddChannel("hexcrawl"))
		s.runCommand(gm, "party create", "map:blank start:1010 seed:1")
		s.runCommand(gm, "party join", "name:Mira survival:3 trained:proficient")
		s.runCommand(gm, "rules set", "pictures:false")
		s.runCommand(gm, "course set", "heading:N")
		gms = append(gms, gm)
	}
	return gms
}

// loadWatchCounts returns how many watches the party in each channel has on disk.
func (s *installation) loadWatchCounts() map[string]int {
	s.Helper()
	stored := map[string]int{}
	s.runQuery("SELECT channel, watch FROM party", func(rows *sql.Rows) error {
		var channel string
		var watch int
		err := rows.Scan(&channel, &watch)
		stored[channel] = watch
		return err
	})
	return stored
}
