package cli

import (
	"context"
	"fmt"

	"trackless/bot/config"
)

type backupCommand struct {
	To string `arg:"" optional:"" help:"A new file, or a folder. The default is BACKUP_DIR."`
}

func (b backupCommand) Run(ctx context.Context, settings config.Config) error {
	path, err := getPaths(settings).CreateBackup(ctx, b.To)
	if err == nil {
		fmt.Printf("Backed up %s, and verified the copy: %s\n", settings.DatabasePath, path)
	}
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"The backup, which is left as it is."`
}

func (r restoreCommand) Run(ctx context.Context, settings config.Config) error {
	replacedPath, err := getPaths(settings).Restore(ctx, r.File)
	if err == nil {
		fmt.Printf("Restored %s from %s\n", settings.DatabasePath, r.File)
	}
	if replacedPath != "" {
		fmt.Println("The database that was there is kept as", replacedPath)
	}
	return err
}
