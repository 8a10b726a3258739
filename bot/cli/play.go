package cli

import (
	"cmp"
	"context"
	"errors"
	"os"

	"trackless/bot/config"
	"trackless/bot/terminal"
	"trackless/store"
	"trackless/store/dbfile"
)

type playCommand struct {
	Database string `placeholder:"FILE" help:"Where to keep the game: by default DATABASE_PATH if that is set, otherwise trackless-play.db."`
}

func (p playCommand) Run(ctx context.Context, settings config.Config) error {
	path := cmp.Or(p.Database, settings.PlayPath)
	// A practice game at the path of the bot's missing database would hide the loss from the bot.
	if dbfile.IsSamePath(path, settings.DatabasePath) {
		if err := getPaths(settings).CheckNotMissing(ctx); err != nil {
			return err
		}
	}
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	err = terminal.Play(ctx, db, terminal.Config{
		In: os.Stdin, Out: os.Stdout, OutputDirectory: "trackless-files", Log: newLogger(settings.LogLevel),
	})
	return errors.Join(err, db.Close())
}
