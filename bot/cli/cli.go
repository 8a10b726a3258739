// Package cli is the trackless program: its subcommands, and the statuses that it exits with.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"trackless/bot/config"
	"trackless/bot/discord/gateway"
	"trackless/store/backup"
	"trackless/store/dbfile"
)

const (
	// exitFailure is for a failure that may be transient.
	exitFailure = 1
	// exitConfig is EX_CONFIG of sysexits.h. It is for a failure that the operator must fix, so the systemd unit does
	// not restart after it.
	exitConfig = 78
)

type commandLine struct {
	Serve   serveCommand   `cmd:"" default:"1" help:"Run the Discord bot. This is the default."`
	Play    playCommand    `cmd:"" help:"Play at a prompt, without Discord."`
	Doctor  doctorCommand  `cmd:"" help:"Check the settings, database, token and commands, and say how to mend them."`
	Backup  backupCommand  `cmd:"" help:"Make a verified copy of the database. The bot may be running."`
	Restore restoreCommand `cmd:"" help:"Put a backup in the database's place, keeping what it replaces. Stop the bot first."`
	Health  healthCommand  `cmd:"" help:"Ask the running bot at HTTP_ADDR whether it is well."`
	Version versionCommand `cmd:"" help:"Name this build."`

	ShowVersion kong.VersionFlag `name:"version" hidden:""`
}

// Main runs the program and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.

	parser := kong.Must(&commandLine{},
		kong.Name("trackless"),
		kong.Description("Hexcrawl travel for Discord. Settings come from the environment and from .env in this folder."),
		kong.Vars{"version": formatVersion()},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindToProvider(loadConfig),
	)
	subcommand, err := parser.Parse(args)
	parser.FatalIfErrorf(err)
	if err := subcommand.Run(); err != nil {
		fmt.Fprintln(os.Stderr, "trackless:", formatWithAdvice(err))
		return getExitStatus(err)
	}
	return 0
}

// configError marks an error that only a change of configuration can fix.
type configError struct{ error }

func loadConfig() (config.Config, error) {
	settings, err := config.Load(".env", os.Environ())
	if err != nil {
		return settings, configError{err}
	}
	return settings, nil
}

func getExitStatus(err error) int {
	if errors.As(err, new(configError)) || errors.As(err, new(*gateway.FatalError)) || dbfile.IsUnusable(err) {
		return exitConfig
	}
	return exitFailure
}

// formatWithAdvice adds to a database error what to do about it.
func formatWithAdvice(err error) string {
	var advice string
	switch {
	case errors.Is(err, dbfile.ErrInUse):
		advice = "Stop that one first, or choose another file with DATABASE_PATH (or --database, for play)."
	case errors.Is(err, dbfile.ErrDamaged):
		advice = "Put a good backup in the database's place with: trackless restore FILE"
	case errors.Is(err, dbfile.ErrNewer):
		advice = "Upgrade Trackless, or restore a backup made before the newer version ran."
	case errors.Is(err, dbfile.ErrForeign):
		advice = "Check the file's name, and DATABASE_PATH."
	case dbfile.IsDiskFull(err):
		advice = "Make room on the disk."
	case errors.Is(err, fs.ErrPermission):
		advice = "Run Trackless as the user who owns its database and folders."
	case errors.Is(err, fs.ErrNotExist):
		advice = "Check the file's name, and that this is the folder that the bot runs in."
	default:
		return err.Error()
	}
	return err.Error() + "\n" + advice
}

func getPaths(settings config.Config) backup.Paths {
	return backup.Paths{Database: settings.DatabasePath, Backups: settings.BackupDir}
}

func newLogger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}
