package store

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestLogRestartsUnderContinuousWrites(t *testing.T) {
	f := newGameFixture(t)
	const commitCount, rowBytes = 200, 200_000
	for range commitCount {
		f.requireNoError(f.store.Write(func(tx *Tx) error {
			tx.AddOutboxRow(OutboxRow{Entry: strings.Repeat("x", rowBytes)})
			return nil
		}))
	}
	info, err := os.Stat(f.Database + "-wal")
	f.requireNoError(err)
	if info.Size() >= commitCount*rowBytes {
		t.Errorf("the log holds all %d bytes that were written", info.Size())
	}
}

func TestDeletedTextLeavesTheFilesBeforeWriteReturns(t *testing.T) {
	f := newGameFixture(t)
	f.commitAction(testChannel, func(party *PartyHandle) { party.AppendJournal(JournalEntry{Secret: "zqcanary"}) })
	f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
		party.Delete()
		return nil
	}))
	// grep is another process: closing the file in this one would release SQLite's locks.
	output, _ := exec.Command("grep", "-ch", "zqcanary", f.Database, f.Database+"-wal").Output()
	if string(output) != "0\n0\n" {
		t.Errorf("matches in the database and its log = %q, expected none", output)
	}
}
