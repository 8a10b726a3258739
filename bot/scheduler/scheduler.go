// Package scheduler runs the work that no request starts: timers, cleanup and retention.
package scheduler

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"trackless/bot/app"
	"trackless/bot/backoff"
	"trackless/store"
)

const (
	timerInterval   = 10 * time.Second
	cleanupInterval = 5 * time.Minute
	// readyPollInterval is how often a job that is due checks its precondition.
	readyPollInterval   = 250 * time.Millisecond
	maxConcurrentTimers = 8
)

// Connection is the state of the Discord transport that timers and retention depend on.
type Connection interface {
	// IsConnected reports whether every shard is logged in.
	IsConnected() bool
	// IsGuildListCurrent reports whether every shard is connected and all of its guild events are stored.
	IsGuildListCurrent() bool
	// IsGuildMember asks Discord whether the bot is in guild now.
	IsGuildMember(ctx context.Context, guild string) (bool, error)
}

// Run runs the periodic jobs until ctx ends. Timers run only while connection is logged in.
func Run(ctx context.Context, service *app.Service, connection Connection) {
	var jobs sync.WaitGroup
	startJob := func(name string, interval time.Duration, isReady func() bool, run func() error) {
		jobs.Go(func() {
			for delay := time.Duration(0); backoff.Sleep(ctx, delay) == nil; {
				delay = readyPollInterval
				if isReady() {
					delay = interval
					if err := run(); err != nil && ctx.Err() == nil {
						service.Log.Error("periodic job failed", "job", name, "error", err)
					}
				}
			}
		})
	}
	startJob("timers", timerInterval, connection.IsConnected, func() error { return RunTimers(ctx, service) })
	startJob("cleanup", cleanupInterval, func() bool { return true }, func() error {
		return service.Store.DeleteExpired(service.Now())
	})
	startJob("retention", cleanupInterval, connection.IsGuildListCurrent, func() error {
		return DeleteExpiredGuilds(ctx, service, connection)
	})
	jobs.Wait()
}

// RunTimers makes one run, concurrently, for every party of the service's transport whose timer is due.
func RunTimers(ctx context.Context, service *app.Service) error {
	var timers errgroup.Group
	timers.SetLimit(maxConcurrentTimers)
	err := service.Store.Read(ctx, func(tx *store.Tx) error {
		for _, due := range tx.ListDueTimers(service.Now()) {
			if ctx.Err() == nil && service.ServesGuild(due.Guild) {
				timers.Go(func() error {
					service.RunTimer(context.WithoutCancel(ctx), due)
					return nil
				})
			}
		}
		return nil
	})
	return errors.Join(err, timers.Wait())
}

// DeleteExpiredGuilds deletes the data of each guild that removed the bot more than store.RetentionPeriod ago, if
// connection confirms that the bot is still absent.
func DeleteExpiredGuilds(ctx context.Context, service *app.Service, connection Connection) error {
	return service.Store.Read(ctx, func(tx *store.Tx) (err error) {
		for _, guild := range tx.ListExpiredGuilds(service.Now()) {
			if ctx.Err() != nil || !connection.IsGuildListCurrent() {
				break
			}
			if guildError := deleteGuildIfAbsent(ctx, service, connection, guild); guildError != nil {
				err = errors.Join(err, fmt.Errorf("expire guild %s: %w", guild, guildError))
			}
		}
		return err
	})
}

func deleteGuildIfAbsent(ctx context.Context, service *app.Service, connection Connection, guild string) error {
	// The gateway is not enough: after a system suspend, a dead socket counts as connected until its heartbeat timeout.
	isMember, err := connection.IsGuildMember(ctx, guild)
	if err != nil {
		return err
	}
	if isMember {
		return service.HandleGuildJoin(ctx, guild)
	}
	worldCount, err := service.Store.DeleteExpiredGuild(ctx, guild, service.Now())
	if worldCount > 0 {
		service.Log.Info("deleted the data of a server that removed the bot", "guild", guild, "worlds", worldCount)
	}
	return err
}
