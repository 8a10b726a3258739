package discord

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"trackless/bot/command"
	"trackless/bot/discord/gateway"
	"trackless/bot/discord/rest"
)

const healthTimeout = 2 * time.Second

// outcome is how an interaction ended.
type outcome string

const (
	// outcomeAnswered includes the game's own rejections.
	outcomeAnswered    outcome = "answered"
	outcomeDuplicate   outcome = "repeated"
	outcomeNoGuild     outcome = "no_server"
	outcomeLimited     outcome = "limited"
	outcomeBusy        outcome = "busy"
	outcomeFailed      outcome = "failed"
	outcomeUndelivered outcome = "undelivered"
	// outcomeDelayed means that the outbox is still delivering the reply.
	outcomeDelayed outcome = "delayed"
	outcomeDropped outcome = "dropped"
	// outcomeExpired means that Discord did not accept the deferral, so the command did not run.
	outcomeExpired outcome = "expired"
)

type metrics struct {
	registry     *prometheus.Registry
	interactions *prometheus.CounterVec
	latency      *prometheus.HistogramVec
	// commands bounds the labels to the names that this build has.
	commands map[string]bool
}

func newMetrics(specs []command.Spec, gw *gateway.Gateway, api *rest.Client) *metrics {
	m := &metrics{registry: prometheus.NewRegistry(), commands: map[string]bool{}}
	for _, spec := range specs {
		m.commands[spec.Name] = true
	}
	m.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(m.registry)
	m.interactions = factory.NewCounterVec(prometheus.CounterOpts{
		Name: "trackless_interactions_total", Help: "Interactions received, by command and outcome.",
	}, []string{"command", "outcome"})
	m.latency = factory.NewHistogramVec(prometheus.HistogramOpts{
		Name: "trackless_interaction_seconds", Help: "Time from an answered interaction's arrival to its last message.",
	}, []string{"command"})
	factory.NewCounterFunc(prometheus.CounterOpts{
		Name: "trackless_rest_retries_total", Help: "Requests to Discord that were sent again.",
	}, func() float64 { return float64(api.GetRetryCount()) })
	factory.NewCounterFunc(prometheus.CounterOpts{
		Name: "trackless_gateway_reconnects_total", Help: "Gateway connections that ended or failed, and were tried again.",
	}, func() float64 { return float64(gw.GetReconnectCount()) })
	factory.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "trackless_gateway_connected", Help: "1 while every shard is connected.",
	}, func() float64 {
		if gw.IsConnected() {
			return 1
		}
		return 0
	})
	return m
}

// getLabel names an interaction without any of what the user entered.
func (m *metrics) getLabel(j *job) string {
	switch {
	case j.Type == discordgo.InteractionApplicationCommandAutocomplete:
		return "autocomplete"
	case j.Type == discordgo.InteractionMessageComponent:
		return "button"
	case m.commands[j.request.Command]:
		return j.request.Command
	}
	return "unknown"
}

func (b *Bot) recordOutcome(j *job, result outcome) {
	label := b.metrics.getLabel(j)
	elapsed := time.Since(j.arrivedAt)
	b.metrics.interactions.WithLabelValues(label, string(result)).Inc()
	if result == outcomeAnswered {
		b.metrics.latency.WithLabelValues(label).Observe(elapsed.Seconds())
	}
	b.log.LogAttrs(b.workContext, slog.LevelDebug, "interaction",
		slog.String("command", label), slog.String("outcome", string(result)), slog.Duration("took", elapsed))
}

// NewHTTPHandler serves /metrics and /healthz. The status of /healthz is 503 if the gateway is disconnected,
// checkDatabase returns an error or the latest command registration failed, and otherwise 200.
func (b *Bot) NewHTTPHandler(checkDatabase func(context.Context) error) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(b.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
		defer cancel()
		status := http.StatusOK
		gatewayState := "ok"
		databaseState := "ok"
		if !b.IsConnected() {
			status = http.StatusServiceUnavailable
			gatewayState = "disconnected"
		}
		if err := checkDatabase(ctx); err != nil {
			b.log.Error("the database failed its health check", "error", err)
			status = http.StatusServiceUnavailable
			databaseState = "failing"
		}
		commandsState := "ok"
		if err := b.registrationError.Load(); err == nil {
			commandsState = "pending"
		} else if *err != nil {
			status = http.StatusServiceUnavailable
			commandsState = "registration failed: " + strings.Join(strings.Fields((*err).Error()), " ")
		}
		w.WriteHeader(status)
		fmt.Fprintf(w, "gateway: %s\ndatabase: %s\ncommands: %s\n", gatewayState, databaseState, commandsState)
	})
	return mux
}
