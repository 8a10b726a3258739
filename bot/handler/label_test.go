package handler

import (
	"maps"
	"strings"
	"testing"
	"unicode/utf8"
)

// Discord's client can submit a choice's label in place of its value.
func TestEveryAutocompleteLabelActsAsItsValue(t *testing.T) {
	t.Parallel()
	fixture := newTestService(t).getChannel("1", "10").createParty("name:Larks · (1010) map:blank seed:1")
	fixture.mustUpload("/map import", []byte("hex,terrain\n1010,plains\n1009,Wolds (high)\n1011,plains\n0910,plains\n"))
	fixture.mustUpload("/encounter import name:Woods (night)", []byte("wolves\nbears\n"))
	fixture.mustRun(gmUser, "/rules set pictures:false")
	fixture.getChannel("1", "11").mustRun(gmUser, "/party create name:Wrens #2 world:Blank")
	for _, location := range []struct{ name, hex, knowledge string }{
		{"Old Mill", "1009", "directions"}, {"Old Mill", "1011", "familiar"}, {"Inn (closed)", "1011", "rumour"},
		{"1009", "0910", "directions"}, {strings.Repeat("Long ", 15) + "Name", "0910", "directions"},
	} {
		fixture.mustRun(gmUser, "/location add name:%s hex:%s", location.name, location.hex)
		fixture.mustRun(gmUser, "/location tell place:%s @%s knowledge:%s", location.name, location.hex, location.knowledge)
	}
	fixture.mustRun(gmUser, "/gm move hex:0910 believed:1010")

	// runAndRevert returns the reply, without the custom ids, which an undo changes.
	runAndRevert := func(m action) (reply string) {
		before := fixture.getRevision()
		for _, msg := range fixture.runAction(m).listAll() {
			reply += msg.Title + msg.Text
		}
		if fixture.getRevision() != before && m.command != "watch undo" {
			fixture.mustRun(gmUser, "/watch undo")
		}
		return reply
	}
	required := map[string]string{
		"name": "Inn", "place": "Inn", "hex": "1011", "terrain": "hills", "knowledge": "rumour", "role": "lookout",
		"survival": "1", "trained": "none", "word": "none",
	}
	checked := 0
	for _, spec := range fixture.Specs() {
		for _, o := range spec.Options {
			for _, typed := range []string{"", "10.10"} {
				m := action{user: gmUser, command: spec.Name, options: map[string]string{}}
				for _, other := range spec.Options {
					if other.Required {
						m.options[other.Name] = required[other.Name]
					}
				}
				m.options[o.Name] = typed
				for _, choice := range fixture.CompleteOption(t.Context(), fixture.newRequest(m), o.Name) {
					if choice.Label == choice.Value {
						continue
					}
					if utf8.RuneCountInString(choice.Label) > o.Max {
						t.Errorf("/%s %s: label %q is over the option's max_length %d", spec.Name, o.Name, choice.Label, o.Max)
					}
					byLabel := m
					byLabel.options = maps.Clone(m.options)
					m.options[o.Name] = choice.Value
					byLabel.options[o.Name] = choice.Label
					if expected, actual := runAndRevert(m), runAndRevert(byLabel); actual != expected {
						t.Errorf("%v replied %q, expected %q", byLabel, actual, expected)
					}
					checked++
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("only %d labels were checked", checked)
	}
	for _, world := range fixture.CompleteOption(t.Context(),
		fixture.newRequest(action{user: gmUser, command: "party create"}), "world") {
		fixture.getChannel("1", "12").mustRun(gmUser, "/party create world:%s chart:Larks", world.Label)
	}
}
