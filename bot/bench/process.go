package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	_ "github.com/mattn/go-sqlite3"
	"github.com/prometheus/procfs"

	"trackless/bot/discord/discordtest"
)

const databaseName = "bot.db"

// process is a running bot.
type process struct {
	cmd          *exec.Cmd
	discord      *discordtest.Server
	logPath      string
	databasePath string // "" if the bot has no database
	exited       chan struct{}
}

// usageSample is a process's cumulative resource usage at a time.
type usageSample struct {
	time                           time.Time
	cpu, generatorCPU              time.Duration // generatorCPU includes the fake server's
	peakMemoryBytes, databaseBytes int64
}

// startProcess runs b in directory, where there is no .env, with a minimal environment. When b exits, discord is
// closed, which ends every wait on it.
func startProcess(ctx context.Context, b bot, directory string, discord *discordtest.Server) (*process, error) {
	p := &process{
		cmd: exec.CommandContext(ctx, b.argv[0], b.argv[1:]...), discord: discord,
		logPath: filepath.Join(directory, "log"), exited: make(chan struct{}),
	}
	if b.hasDatabase {
		p.databasePath = filepath.Join(directory, databaseName)
	}
	logFile, err := os.Create(p.logPath)
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	p.cmd.Dir = directory
	p.cmd.Stdout = logFile
	p.cmd.Stderr = logFile
	p.cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "RATE_LIMIT=0",
		"DISCORD_TOKEN=" + discordtest.Token, "DISCORD_API_URL=" + discord.URL(), "DATABASE_PATH=" + p.databasePath,
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // ProcessState holds the exit status.
		close(p.exited)
		discord.Close()
	}()
	return p, nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // The process may have exited already.
	<-p.exited
}

// annotateError joins err with the first API violation, if any. Unless the result is nil, it stops the process and
// appends its exit status and the tail of its log.
func (p *process) annotateError(err error) error {
	if violations := p.discord.TakeViolations(); len(violations) > 0 {
		err = errors.Join(err, errors.New("Discord API violation: "+violations[0]))
	}
	if err == nil {
		return nil
	}
	p.stop()
	output, _ := os.ReadFile(p.logPath) // The log is optional context.
	return fmt.Errorf("%w\nbot status: %v; log tail:\n%s", err, p.cmd.ProcessState, output[max(0, len(output)-2000):])
}

// sampleUsageAfter sleeps for delay, and then reads the process's usage.
func (p *process) sampleUsageAfter(delay time.Duration) (usageSample, error) {
	time.Sleep(delay)
	usage := usageSample{time: time.Now()}
	proc, err := procfs.NewProc(p.cmd.Process.Pid)
	if err != nil {
		return usage, err
	}
	var self syscall.Rusage
	stat, statErr := proc.Stat()
	status, statusErr := proc.NewStatus()
	if err := errors.Join(statErr, statusErr, syscall.Getrusage(syscall.RUSAGE_SELF, &self)); err != nil {
		return usage, err
	}
	usage.generatorCPU = time.Duration(self.Utime.Nano() + self.Stime.Nano())
	usage.cpu = time.Duration(stat.CPUTime() * float64(time.Second))
	usage.peakMemoryBytes = int64(status.VmHWM)
	if p.databasePath != "" {
		usage.databaseBytes, err = queryUsedBytes(p.databasePath)
	}
	return usage, err
}

// queryUsedBytes counts SQLite's used pages, because the file sizes depend on the time of the last checkpoint.
func queryUsedBytes(databasePath string) (byteCount int64, err error) {
	db, err := sql.Open("sqlite3", (&url.URL{Scheme: "file", Path: databasePath, RawQuery: "mode=ro"}).String())
	if err != nil {
		return 0, err
	}
	defer db.Close()
	err = db.QueryRow(`SELECT (page_count - freelist_count) * page_size
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&byteCount)
	return byteCount, err
}
