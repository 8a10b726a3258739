//go:build linux

package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"trackless/bot/discord/discordtest"
)

var soak = flag.Int("soak", 1200, "how many interactions the soak sends")

// roundSize is about how many interactions of a long soak come between two faults of the gateway.
const roundSize = 25_000

// gatewayFaultPair is a fault of the gateway, and another that occurs during the reconnection.
type gatewayFaultPair struct {
	first, second discordtest.GatewayFault
	stage         discordtest.HandshakeStage
}

// listGatewayFaults begins with those that a short soak has time for.
func listGatewayFaults() []gatewayFaultPair {
	return []gatewayFaultPair{
		{first: discordtest.Drop},
		{first: discordtest.Reconnect},
		{first: discordtest.InvalidSession},
		{first: discordtest.Drop, second: discordtest.InvalidSession, stage: discordtest.BeforeReady},
		{first: discordtest.ResumableSession, second: discordtest.UnsolicitedAck, stage: discordtest.BeforeReady},
		{first: discordtest.Silence},
		{first: discordtest.CloseWith(4000), second: discordtest.Reconnect, stage: discordtest.BeforeHello},
		{first: discordtest.CloseWith(4009)},
		{first: discordtest.Reconnect, second: discordtest.Silence, stage: discordtest.BeforeHello},
		{first: discordtest.CloseWith(4008), second: discordtest.Drop, stage: discordtest.AfterReady},
	}
}

func TestSoak(t *testing.T) {
	s := newInstallation(t, discordtest.Config{Light: true, HeartbeatInterval: 3 * time.Second})
	s.env = append(s.env, "HTTP_ADDR=127.0.0.1:0")
	bot := s.startBot()
	rounds := max(3, *soak/roundSize)
	gms := s.createParties(min(64, 8+*soak/1000))
	each := (*soak-1)/(rounds*len(gms)) + 1
	first := bot.sampleMetrics()
	s.discord.SetFaultRates(discordtest.FaultRates{
		Seed: *seed, DuplicateRate: 0.02, RESTFaultRate: 0.01,
		// At this rate most posts are follow-ups, which a 5xx response would lose. delivery_test.go has those faults.
		RESTFaults: []discordtest.RESTFault{discordtest.RateLimited},
	})

	var total interactionCounts
	advanced := make([]int, len(gms))
	var samples []metricsSample
	for round := range rounds {
		var load errgroup.Group
		for n, gm := range gms {
			load.Go(func() error {
				for turn := range each {
					if n == 0 && turn == each/2 {
						s.injectFaults(listGatewayFaults()[round%len(listGatewayFaults())])
					}
					if err := total.sendCommand(gm, turn, &advanced[n]); err != nil {
						return err
					}
				}
				return nil
			})
		}
		s.requireNoError(load.Wait())
		s.requireNoError(s.discord.AwaitConnected())
		samples = append(samples, bot.sampleMetrics())
		t.Logf("%7d answered, %3d unanswered, %4d late: %v", total.answered.Load(), total.unanswered.Load(),
			total.late.Load(), samples[round])
	}

	// Discord discards the events that it was holding for a session that it ends. No other may go unanswered.
	last := samples[rounds-1]
	if received := int64(last.received - first.received); received != total.answered.Load() {
		t.Errorf("the bot received %d interactions and answered %d", received, total.answered.Load())
	}
	stored := s.loadWatchCounts()
	for n, gm := range gms {
		if stored[gm.Channel.ID] != advanced[n] {
			t.Errorf("party %d had %d watches answered, and %d are stored", n, advanced[n], stored[gm.Channel.ID])
		}
	}
	if last.reconnects < float64(rounds) || last.retries == 0 || last.duplicates == 0 {
		t.Errorf("the faults did not all strike: %v", last)
	}
	// The first round fills the pools. The least of the later half is free of whatever happened to be under way.
	warm, later := samples[0], samples[rounds/2:]
	if findMinimum(later, metricsSample.countOwnGoroutines) > warm.countOwnGoroutines()+4 ||
		findMinimum(later, func(s metricsSample) float64 { return s.files }) > warm.files+2*float64(len(gms)) ||
		findMinimum(later, func(s metricsSample) float64 { return s.heap }) > warm.heap*1.5 ||
		findMinimum(later, func(s metricsSample) float64 { return s.resident }) > warm.resident*1.5 {
		t.Errorf("it grew from %v to %v", warm, later)
	}
	bot.stop()
	s.assertIntegrity()
}

func (s *installation) injectFaults(t gatewayFaultPair) {
	if t.second != 0 {
		s.discord.FailNextHandshake(t.stage, t.second)
	}
	s.discord.InjectGatewayFault(t.first)
}

// interactionCounts counts interactions. The late are answered ones that real Discord would have given up on.
type interactionCounts struct{ answered, unanswered, late atomic.Int64 }

// sendCommand sends a watch or, one turn in three, a status, and waits for all of its answer.
func (t *interactionCounts) sendCommand(gm discordtest.Actor, turn int, advanced *int) error {
	command, messages := "watch advance", 2
	if turn%3 == 2 {
		command, messages = "party status", 1
	}
	i, err := gm.SendCommand(command, nil)
	for startTime := time.Now(); errors.Is(err, discordtest.ErrOffline) && time.Since(startTime) < 3*waitTimeout; {
		time.Sleep(10 * time.Millisecond)
		i, err = gm.SendCommand(command, nil)
	}
	if err != nil {
		return err
	}
	response, err := i.AwaitResponse()
	if errors.Is(err, discordtest.ErrTimeout) {
		t.unanswered.Add(1)
		return nil
	}
	t.answered.Add(1)
	if response.Latency > 3*time.Second {
		t.late.Add(1)
	}
	*advanced += messages - 1
	_, err = i.AwaitMessage(messages)
	return err
}

// metricsSample is some of the bot's metrics. Sizes are in bytes.
type metricsSample struct {
	goroutines, heap, resident, files         float64
	received, duplicates, reconnects, retries float64
}

// countOwnGoroutines discounts the two that serve each kept connection, whose number follows the bursts of work.
func (s metricsSample) countOwnGoroutines() float64 { return s.goroutines - 2*s.files }

func (s metricsSample) String() string {
	return fmt.Sprintf("%.0f goroutines, %.0f files, heap goal %.1f MB, resident %.1f MB; "+
		"%.0f repeats, %.0f reconnects, %.0f retries",
		s.goroutines, s.files, s.heap/1e6, s.resident/1e6, s.duplicates, s.reconnects, s.retries)
}

func findMinimum(samples []metricsSample, figure func(metricsSample) float64) float64 {
	var figures []float64
	for _, s := range samples {
		figures = append(figures, figure(s))
	}
	return slices.Min(figures)
}

func (p *process) sampleMetrics() metricsSample {
	p.Helper()
	time.Sleep(200 * time.Millisecond) // An interaction is counted just after its last message.
	response, err := http.Get("http://" + p.getHTTPAddress() + "/metrics")
	p.requireNoError(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	p.requireNoError(err)
	sum := func(name, label string) (sum float64) {
		p.assertContains(string(text), "\n"+name)
		for line := range strings.SplitSeq(string(text), "\n") {
			if strings.HasPrefix(line, name) && strings.Contains(line, label) {
				value, err := strconv.ParseFloat(line[strings.LastIndexByte(line, ' ')+1:], 64)
				p.requireNoError(err)
				sum += value
			}
		}
		return sum
	}
	repeats := sum("trackless_interactions_total", `"repeated"`)
	return metricsSample{
		// The collector's goal follows the live heap, and not the garbage.
		heap:       sum("go_memstats_next_gc_bytes", ""),
		goroutines: sum("go_goroutines", ""), resident: sum("process_resident_memory_bytes",
			""), files: sum("process_open_fds", ""),
		received: sum("trackless_interactions_total", "") - repeats, duplicates: repeats,
		reconnects: sum("trackless_gateway_reconnects_total", ""), retries: sum("trackless_rest_retries_total", ""),
	}
}
