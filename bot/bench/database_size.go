package main

import (
	"context"

	"trackless/bot/discord/discordtest"
)

// compareDatabaseSizes measures one party over the same hexes in the large dataset and in the minimal one.
func (r benchmarkRun) compareDatabaseSizes(ctx context.Context) (sample, error) {
	minimal, err := r.measureDataset(ctx, defineMinimalDataset())
	if err != nil {
		return nil, err
	}
	large, err := r.measureDataset(ctx, defineLargeDataset())
	if err != nil {
		return nil, err
	}
	large[minimalLatency] = minimal[medianLatency]
	large[latencyRatio] = large[medianLatency] / minimal[medianLatency]
	large[cpuRatio] = large[cpuPerWatch] / minimal[cpuPerWatch]
	return large, nil
}

func (r benchmarkRun) measureDataset(ctx context.Context, d dataset) (metrics sample, err error) {
	err = r.withInstance(ctx, r.bot, d, discordtest.Config{Light: true}, func(running instance) error {
		p := &party{gm: running.users[gmUser].In(running.channels[mainChannel]), getOptions: getAlternatingHeading}
		err := p.runSteps([]setupStep{
			{"rules set", discordtest.Options{"pictures": "false"}},
			{"gm move", discordtest.Options{"hex": getFinalHex().String(), "believed": getBelievedHex(getFinalHex()).String()}},
		}, r.verbose)
		if err != nil {
			return err
		}
		if metrics, err = r.measureParties(running.process, []*party{p}); err == nil {
			metrics[startupTime] = toMilliseconds(running.startupTime)
		}
		return err
	})
	return metrics, err
}

// getAlternatingHeading keeps a party on one line of hexes. The total passes every navigation check.
func getAlternatingHeading(advanceCount int) discordtest.Options {
	const watchesPerHeading = 12
	return discordtest.Options{"heading": []string{"N", "S"}[advanceCount/watchesPerHeading%2], "total": "30"}
}
