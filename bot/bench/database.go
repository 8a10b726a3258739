package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	"trackless/bot/app"
	"trackless/bot/discord/discordtest"
	"trackless/bot/handler"
	"trackless/migrations"
	"trackless/store"
)

// datasetVersion invalidates the cached databases. Increment it when a dataset or the guild fixture changes.
const datasetVersion = 2

// getDatabasePath returns the path of d's cached database, and builds it if there is none for the current schema.
func (w workspace) getDatabasePath(ctx context.Context, d dataset) (string, error) {
	schemaHash, err := hashSchema()
	if err != nil {
		return "", err
	}
	path := filepath.Join(w.cacheDirectory, fmt.Sprintf("%s-%d-%s.db", d.name, datasetVersion, schemaHash))
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return path, err
	}
	log.Printf("building the %s dataset, to cache as %s", d.name, path)
	startTime := time.Now()
	tempPath := filepath.Join(w.tempDirectory, d.name+".db")
	if err := w.seedDatabase(ctx, tempPath, d); err != nil {
		return "", fmt.Errorf("build the %s dataset: %w", d.name, err)
	}
	log.Print("built in ", time.Since(startTime).Round(time.Second))
	return path, os.Rename(tempPath, path)
}

func hashSchema() (string, error) {
	files, err := migrations.Files.ReadDir(".")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, file := range files {
		data, err := migrations.Files.ReadFile(file.Name())
		if err != nil {
			return "", err
		}
		hash.Write(data)
	}
	return fmt.Sprintf("%.4x", hash.Sum(nil)), nil
}

// seedDatabase stores d at path twice: in the fixture's guild and in the terminal's.
func (w workspace) seedDatabase(ctx context.Context, path string, d dataset) error {
	fixture, err := startGuildFixture(discordtest.Config{}, d.extraGuildCount)
	if err != nil {
		return err
	}
	defer fixture.discord.Close()
	db, err := store.Open(ctx, path)
	if err != nil {
		return err
	}
	service, err := handler.NewService(ctx, app.Config{Store: db})
	if err != nil {
		return errors.Join(err, db.Close())
	}
	s := &seeder{
		ctx: ctx, db: db, service: service, attachments: w.attachments,
		guild: terminalGuild, channel: mainChannel,
	}
	s.runConcurrently(2, func(s *seeder, index int) {
		if index == 0 {
			s.guild = fixture.guild.ID
			s.idsByName = fixture.idsByName
		}
		d.seed(s)
	})
	if s.err == nil {
		s.seedExtraGuilds(fixture.extraGuildIDs)
	}
	service.Close()
	return cmp.Or(s.err, db.Close())
}

// createRunDirectory returns a new directory that holds a copy of d's database.
func (w workspace) createRunDirectory(ctx context.Context, d dataset) (string, error) {
	cachedPath, err := w.getDatabasePath(ctx, d)
	if err != nil {
		return "", err
	}
	directory, err := os.MkdirTemp(w.tempDirectory, d.name)
	if err != nil {
		return "", err
	}
	return directory, copyFile(cachedPath, filepath.Join(directory, databaseName))
}

// copyFile syncs the copy, so that the bot's first checkpoint does not have to flush it.
func copyFile(sourcePath, destinationPath string) error {
	source, err := os.Open(sourcePath)
	if err != nil {
		return err
	}
	defer source.Close()
	destination, err := os.Create(destinationPath)
	if err != nil {
		return err
	}
	_, err = io.Copy(destination, source)
	return errors.Join(err, destination.Sync(), destination.Close())
}
