//go:build linux

package main

import (
	"context"
	"flag"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"trackless/bot/discord/discordtest"
)

var (
	kills = flag.Int("kills", 6, "how many times to kill the bot")
	seed  = flag.Uint64("seed", 1, "the seed for the moments of the kills and the faults of the soak")
)

func TestKillsLoseNothingAnswered(t *testing.T) {
	s := newInstallation(t, discordtest.Config{Light: true})
	random := rand.New(rand.NewPCG(*seed, 0))
	bot := s.startBot()
	gms := s.createParties(16)
	stored := s.loadWatchCounts()
	var answered, unansweredCount int
	for kill := range *kills {
		running, stop := context.WithCancel(t.Context())
		sent := make([][]*discordtest.Interaction, len(gms))
		var load sync.WaitGroup
		for n, gm := range gms {
			load.Go(func() { sent[n] = advanceUntilCancelled(running, gm, 0) })
		}
		time.Sleep(time.Duration(20+random.IntN(300)) * time.Millisecond)
		bot.kill()
		stop()
		load.Wait()
		if kill%4 == 0 { // Another kill, while it recovers from that one.
			recovering := s.startProcess("")
			time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
			recovering.kill()
		}
		bot = s.startBot()

		before := stored
		stored = s.loadWatchCounts()
		for n, gm := range gms {
			replies := 0
			for _, i := range sent[n] {
				replies += min(len(i.ListMessages()), 1)
			}
			applied := stored[gm.Channel.ID] - before[gm.Channel.ID]
			if applied < replies || applied > len(sent[n]) {
				t.Fatalf("kill %d: of %d watches sent, %d were answered and %d are stored", kill, len(sent[n]), replies, applied)
			}
			answered, unansweredCount = answered+replies, unansweredCount+applied-replies
		}
		s.assertIntegrity()
	}
	if answered == 0 {
		t.Error("nothing was answered, so there was no load")
	}
	t.Logf("%d kills: %d answered watches, all stored; %d more stored but not yet answered", *kills, answered,
		unansweredCount)
	s.discord.TakeViolations() // A killed bot leaves requests half sent.
}

// advanceUntilCancelled advances a party, a watch at a time, for as long as the bot runs. It returns all that it sent.
func advanceUntilCancelled(
	running context.Context, gm discordtest.Actor, pause time.Duration,
) (sent []*discordtest.Interaction) {
	for running.Err() == nil {
		i, err := gm.SendCommand("watch advance", nil)
		if err != nil {
			break
		}
		sent = append(sent, i)
		posted, done := context.WithCancel(running)
		go func() {
			defer done()
			_, _ = i.AwaitMessage(2)
		}()
		<-posted.Done()
		time.Sleep(pause)
	}
	return sent
}

// A limit on the size of its files has the kernel refuse the bot's writes, as a full disk does.
func TestFullDiskIsReportedAndRecoveredFrom(t *testing.T) {
	s := newInstallation(t, discordtest.Config{})
	s.env = append(s.env, "HTTP_ADDR=127.0.0.1:0")
	bot := s.startBot()
	gm := s.createParties(1)[0]
	bot.stop() // The write-ahead log starts again from nothing.
	bot = s.startBot()
	s.env = append(s.env, "HTTP_ADDR="+bot.getHTTPAddress())
	limit := func(bytes uint64) {
		s.requireNoError(unix.Prlimit(bot.cmd.Process.Pid, unix.RLIMIT_FSIZE,
			&unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limit(300_000)

	var done int
	var rejection string
	for range 20 {
		if text := s.runCommand(gm, "watch advance", "").GetText(); strings.Contains(text, "disk is full") {
			rejection = text
		} else {
			done++
		}
	}
	s.assertContains(rejection, "was not done", bot.waitForLog(`(?s).*reference=(\w+)`))
	if stored := s.loadWatchCounts()[gm.Channel.ID]; stored != done || done == 0 {
		t.Fatalf("%d watches were reported and %d are stored", done, stored)
	}
	s.assertContains(s.runCommand(gm, "party status", "").GetText(), "Believed")
	s.assertContains(s.runToExit(statusFailure, "health"), "database: failing")

	limit(unix.RLIM_INFINITY)
	s.runCommand(gm, "watch advance", "")
	s.runToExit(0, "health")
	bot.kill()
	if stored := s.loadWatchCounts()[gm.Channel.ID]; stored != done+1 {
		t.Errorf("%d watches are stored, expected %d", stored, done+1)
	}
	s.assertIntegrity()
}
