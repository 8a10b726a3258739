package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"trackless/bot/app"
	"trackless/bot/config"
	"trackless/bot/discord"
	"trackless/bot/handler"
	"trackless/bot/scheduler"
	"trackless/store"
)

// httpTimeout bounds each request for health or metrics, at either end.
const httpTimeout = 5 * time.Second

// ballastBytes is never touched, but lets as much garbage again build up. Without it the heap is so small that a busy
// bot
// collects fifty times a second, and raising GOGC instead would swell the heap during a large import.
const ballastBytes = 6 << 20

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, settings config.Config) (err error) {
	if err := settings.Token.Check(); err != nil {
		return configError{err}
	}
	defer runtime.KeepAlive(make([]byte, ballastBytes))
	log := newLogger(settings.LogLevel)
	// A signal waits for the database to open, so that a migration is not begun again.
	db, err := store.OpenWithBackups(context.WithoutCancel(ctx), getPaths(settings))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	log.Info("starting", "build", formatVersion(), "database", settings.DatabasePath)

	client := discord.NewClient(settings.Token.Reveal(), settings.APIURL, log)
	service, err := handler.NewService(context.WithoutCancel(ctx), app.Config{Store: db, Channels: client, Log: log})
	if err != nil {
		return err
	}
	defer service.Close()
	b := discord.New(client, service, discord.Config{Guild: settings.GuildID, RateLimit: settings.RateLimit})
	if settings.HTTPAddr != "" {
		stop, err := startHTTPServer(settings.HTTPAddr, b.NewHTTPHandler(db.CheckHealth), log)
		if err != nil {
			return err
		}
		defer stop()
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return b.Run(ctx) })
	group.Go(func() error { return getPaths(settings).RunDailyBackups(ctx, settings.BackupKeep, log) })
	scheduler.Run(ctx, service, b)
	log.Info("stopping, once what has been accepted is answered")
	return group.Wait()
}

// startHTTPServer serves until stop is called. That waits for the requests under way, which may be using the database.
func startHTTPServer(address string, mux http.Handler, log *slog.Logger) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot serve on HTTP_ADDR: %w", err)
	}
	log.Info("serving /healthz and /metrics", "address", listener.Addr().String())
	server := &http.Server{Handler: mux, ReadTimeout: httpTimeout, WriteTimeout: httpTimeout}
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("no longer serving /healthz and /metrics", "error", err)
		}
	}()
	return func() { _ = server.Shutdown(context.Background()) }, nil
}
