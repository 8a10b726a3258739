package handler

import (
	"encoding/base32"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"trackless/bot/handler/reply"
	"trackless/engine/model"
)

// buildKeyWithNotes returns a hex key of count locations, whose notes come from getNotes.
func buildKeyWithNotes(count int, getNotes func() string) []byte {
	key := []byte("hex,terrain,name,notes\n")
	for n := range count {
		key = fmt.Appendf(key, "%d.%d,plains,Site %d,%s\n", n/30+1, n%30+1, n, getNotes())
	}
	return key
}

// newNotesGenerator returns a seeded source of notes that compress poorly.
func newNotesGenerator() func() string {
	random := rand.NewChaCha8([32]byte{})
	return func() string {
		data := make([]byte, model.MaxNotesLength*5/8-100)
		_, _ = random.Read(data) // It never fails.
		return base32.StdEncoding.EncodeToString(data)
	}
}

func TestWorldNearTheTextLimitExportsAndImportsAgain(t *testing.T) {
	t.Parallel()
	generateRandomNotes := newNotesGenerator()
	fixture := newTestService(t).getChannel("1", "10").createParty("map:blank")
	fixture.mustRun(gmUser, "/rules set pictures:false")
	fixture.mustUpload("/map import", buildKeyWithNotes(350, generateRandomNotes)) // Over 6 MiB until it is compressed.
	keyFile := fixture.mustRun(gmUser, "/map export").gms[0].Files[0].Data
	fixture.getChannel("2", "20").createParty("map:blank").mustUpload("/map import", keyFile)
	fixture.getChannel("3", "30").mustUpload("/campaign import", fixture.exportCampaignFile())

	more := parseAction(t, gmUser, "/map import file:more")
	more.file = []byte("hex,name,notes\n")
	for n := range 150 {
		more.file = fmt.Appendf(more.file, "1.1,More %d,%s\n", n, generateRandomNotes())
	}
	if response := extractText(fixture.runAction(more).listAll()...); !strings.Contains(response, "MiB of text") {
		t.Errorf("a key past the limit was answered: %s", response)
	}
}

func TestMapOverTheTextLimitIsRefused(t *testing.T) {
	t.Parallel()
	notes := strings.Repeat("x", model.MaxNotesLength)
	packed, err := reply.NewFile("key", ".csv",
		buildKeyWithNotes(model.MaxTextBytes/len(notes)+1, func() string { return notes }))
	if err != nil {
		t.Fatal(err)
	}
	m := parseAction(t, gmUser, "/map import file:key")
	m.file = packed.Data
	if response := extractText(newTestService(t).getChannel("1",
		"10").createParty("map:blank").runAction(m).listAll()...); !strings.Contains(response, "MiB of text") {
		t.Errorf("the map was answered: %s", response)
	}
}
