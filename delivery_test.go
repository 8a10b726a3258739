//go:build linux

package main

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"trackless/bot/discord/discordtest"
)

var postTitle = regexp.MustCompile(`^Day \d+, \w+(?: [Nn]ight)?`)

func TestEveryWatchIsPostedOnceInOrderDespiteFailuresAndKills(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	random := rand.New(rand.NewPCG(*seed, 0))
	bot := s.startBot()
	gms := s.createParties(4)
	s.discord.SetFaultRates(discordtest.FaultRates{
		Seed: *seed, RESTFaultRate: 0.15, RESTFaults: []discordtest.RESTFault{discordtest.BadGateway,
			discordtest.LostResponse},
	})
	for range *kills {
		running, cancel := context.WithTimeout(t.Context(), time.Duration(300+random.IntN(900))*time.Millisecond)
		var load sync.WaitGroup
		for _, gm := range gms {
			// The pause keeps the rate within the budget for Create Message, past which follow-ups can be lost.
			load.Go(func() { advanceUntilCancelled(running, gm, 150*time.Millisecond) })
		}
		<-running.Done()
		bot.kill()
		cancel()
		load.Wait()
		bot = s.startBot()
	}
	for pendingCount := 1; pendingCount > 0 && t.Context().Err() == nil; time.Sleep(50 * time.Millisecond) {
		s.runQuery("SELECT count(*) FROM outbox", func(rows *sql.Rows) error { return rows.Scan(&pendingCount) })
	}

	total := 0
	for _, gm := range gms {
		var expected, posted []string
		s.runQuery(`SELECT 'Day ' || journal.day || ', ' || journal.time FROM journal JOIN party ON party.id = party
			WHERE channel = '`+gm.Channel.ID+`' ORDER BY journal.id DESC LIMIT `+fmt.Sprint(s.loadWatchCounts()[gm.Channel.ID]),
			func(rows *sql.Rows) error {
				expected = slices.Insert(expected, 0, "")
				return rows.Scan(&expected[0])
			})
		for _, m := range gm.Channel.ListMessages() {
			if title := postTitle.FindString(m.GetText()); title != "" {
				posted = append(posted, title)
			}
		}
		if !slices.EqualFunc(posted, expected, strings.EqualFold) || expected == nil {
			t.Errorf("the posts are %q, expected %q", posted, expected)
		}
		total += len(expected)
	}
	t.Logf("%d watches over %d kills", total, *kills)
	s.discord.TakeViolations() // A repeated response is one.
}
