package handler

import (
	"errors"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/message/messagetest"
	"trackless/store"
)

// BenchmarkAdvance is /watch advance for 64 parties without Discord, for profiling. bot/bench measures the whole.
func BenchmarkAdvance(b *testing.B) {
	db, err := store.Open(b.Context(), filepath.Join(b.TempDir(), "game.db"))
	if err != nil {
		b.Fatal(err)
	}
	defer db.Close()
	service, err := NewService(b.Context(), app.Config{Store: db})
	if err != nil {
		b.Fatal(err)
	}
	defer service.Close()
	var ids atomic.Int64
	do := func(channel, line string) {
		spec, options, err := command.ParseLine(service.Specs(), line)
		var r messagetest.Recorder
		err = errors.Join(err, service.ExecuteCommand(b.Context(), command.Request{
			ID: ids.Add(1), Guild: channel, Channel: channel, User: gmUser, Command: spec.Name, Options: options, Responder: &r,
		}))
		if err != nil || r.IsRejection() {
			b.Errorf("%s: %v %v", line, err, r.Private)
		}
	}
	b.ReportAllocs()
	b.SetParallelism(max(64/runtime.GOMAXPROCS(0), 1))
	b.RunParallel(func(pb *testing.PB) {
		channel := strconv.FormatInt(ids.Add(1), 10)
		for _, line := range []string{
			"/party create map:blank", "/rules set pictures:false", "/course set heading:N",
			"/party join name:Mira survival:3 trained:proficient",
			"/party join name:Osric survival:3 trained:proficient", "/party join name:Tam survival:3 trained:proficient",
		} {
			do(channel, line)
		}
		for pb.Next() {
			do(channel, "/watch advance")
		}
	})
}
