package main

import (
	"errors"
	"fmt"
	"log"
	"strconv"
	"time"

	"trackless/bot/discord/discordtest"
)

// party is a closed-loop client: a GM in one channel, with one interaction in flight at a time.
type party struct {
	gm discordtest.Actor
	// getOptions, if not nil, returns the options of the next /watch advance.
	getOptions   func(advanceCount int) discordtest.Options
	advanceCount int
}

type setupStep struct {
	command string
	options discordtest.Options
}

const startHex = "1010"

// listSetupSteps returns the commands that create a party with three members and a course.
func listSetupSteps(withImages bool) []setupStep {
	steps := []setupStep{{"party create", discordtest.Options{"map": "blank", "start": startHex}}}
	for _, name := range []string{"Mira", "Osric", "Tam"} {
		options := discordtest.Options{"name": name, "survival": "3", "trained": "proficient"}
		steps = append(steps, setupStep{"party join", options})
	}
	if withImages {
		steps = append(steps, listTerrainSteps()...)
	} else {
		steps = append(steps, setupStep{"rules set", discordtest.Options{"pictures": "false"}})
	}
	return append(steps, setupStep{"course set", discordtest.Options{"heading": "N"}})
}

// listTerrainSteps sets and reveals varied terrain around startHex, because plains and fog are too cheap to render.
func listTerrainSteps() (steps []setupStep) {
	terrains := []string{"forest", "farmland", "hills", "scrub", "swamp", "mountains", "desert"}
	for column := 4; column <= 16; column += 3 {
		for row := 4; row <= 16; row += 3 {
			steps = append(steps, setupStep{"map paint", discordtest.Options{
				"hex": fmt.Sprintf("%02d%02d", column, row), "terrain": terrains[len(steps)%len(terrains)], "radius": "2",
			}})
		}
	}
	return append(steps, setupStep{"map reveal", discordtest.Options{"hex": startHex, "radius": "9"}})
}

// newPartyInNewGuild adds a guild with one channel and one member to discord.
func newPartyInNewGuild(discord *discordtest.Server, index int) *party {
	guild := discord.AddGuild("Guild " + strconv.Itoa(index))
	return &party{gm: guild.AddMember("GM").In(guild.AddChannel("hexcrawl"))}
}

func (p *party) runSteps(steps []setupStep, verbose bool) error {
	for _, step := range steps {
		interaction, err := p.gm.SendCommand(step.command, step.options)
		if err != nil {
			return err
		}
		reply, err := interaction.AwaitMessage(1)
		if err != nil {
			return err
		}
		if verbose {
			log.Printf("/%s %v\n\t%s", step.command, step.options, reply.Raw)
		}
	}
	return nil
}

// watchTiming describes one /watch advance whose two messages both arrived.
type watchTiming struct {
	endTime             time.Time
	latency, ackLatency time.Duration
	imageBytes          int // 0 if the post had no image
}

// advanceWatch runs /watch advance, and waits for the ephemeral reply and the public post. The post can be a follow-up
// or a Create Message whose nonce is the interaction's id.
func (p *party) advanceWatch() (watchTiming, error) {
	var options discordtest.Options
	if p.getOptions != nil {
		options = p.getOptions(p.advanceCount)
	}
	p.advanceCount++
	startTime := time.Now()
	interaction, err := p.gm.SendCommand("watch advance", options)
	if err != nil {
		return watchTiming{}, err
	}
	post, err := interaction.AwaitMessage(2)
	timing := watchTiming{endTime: time.Now(), latency: time.Since(startTime)}
	received := interaction.ListMessages()
	switch {
	case err != nil && len(received) > 0:
		return timing, fmt.Errorf("%w; the only message was %s", err, received[0].Raw)
	case err != nil:
		return timing, err
	case !received[0].IsEphemeral() || post.IsEphemeral():
		return timing, errors.New("/watch advance must send an ephemeral reply and then a public post")
	}
	for _, file := range post.Files {
		timing.imageBytes += file.Size
	}
	response, err := interaction.AwaitResponse()
	timing.ackLatency = response.Latency
	return timing, err
}

// getRotatingHeading keeps a party on the terrain that listTerrainSteps sets.
func getRotatingHeading(advanceCount int) discordtest.Options {
	const watchesPerHeading = 3
	watchNumber := advanceCount + 1
	if watchNumber%watchesPerHeading != 0 {
		return nil
	}
	headings := []string{"N", "NE", "SE", "S", "SW", "NW"}
	return discordtest.Options{"heading": headings[watchNumber/watchesPerHeading%len(headings)]}
}
