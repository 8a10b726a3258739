package store

import (
	"fmt"
	"strings"
	"testing"
)

func TestLargeChangeSetIsAtomic(t *testing.T) {
	for expectedCount, result := range map[int64]error{1261: nil, 0: errRejected} {
		t.Run(fmt.Sprint(result), func(t *testing.T) {
			f := newGameFixture(t)
			f.assertErrorIs(f.write(func(_ *Tx, party *PartyHandle) error {
				f.paintHills(party, 20)
				party.SaveWithUndo(UndoRecord{})
				f.assertRowCount("tile", 0)
				f.assertRowCount("(SELECT 1 FROM staged_chunk LIMIT 3)", 3)
				return result
			}), result)
			f.assertRowCount("tile", expectedCount)
			f.assertRowCount("staged_chunk", 0)
			f.assertRowCount("committed_change_set", 0)
		})
	}
}

func TestOpenAppliesOnlyCommittedChangeSets(t *testing.T) {
	for expectedCount, isCommitted := range map[int64]bool{1261: true, 0: false} {
		t.Run(fmt.Sprint("committed ", isCommitted), func(t *testing.T) {
			f := newGameFixture(t)
			// The chunks are staged and then abandoned, as in a crash.
			f.requireNoError(f.write(func(tx *Tx, party *PartyHandle) error {
				f.paintHills(party, 20)
				tx.flushChunk()
				if isCommitted {
					tx.exec("INSERT INTO committed_change_set (id) VALUES (?)", tx.stagedID)
				}
				tx.stagedID = 0
				return nil
			}))
			f.assertRowCount("tile", 0)
			f.reopenStore()
			f.assertRowCount("tile", expectedCount)
			f.assertRowCount("staged_chunk", 0)
		})
	}
}

// A scan would make deletion quadratic, and each chunk as slow as the table is large.
func TestChunkedDeleteSeeksItsRows(t *testing.T) {
	f := newGameFixture(t)
	tx := reader{source: f.store.readerPool}
	for condition, groups := range map[string][]rowGroup{"party = ?": partyRows, "map = ?": mapRows} {
		for _, group := range groups {
			var step string
			var plan []string
			tx.scanRows("EXPLAIN QUERY PLAN "+group.formatDelete(condition), []any{1},
				[]any{new(int), new(int), new(int), &step}, func() { plan = append(plan, step) })
			f.requireNoError(tx.err)
			if !strings.Contains(plan[0], "rowid=?") && !strings.Contains(plan[0], "<") {
				t.Errorf("table %s is deleted from by %q", group.table, plan)
			}
		}
	}
}

func TestDeletingAWorldLeavesOtherWorlds(t *testing.T) {
	f := newGameFixture(t)
	f.createWorld("2")
	f.commitAction(testChannel, func(party *PartyHandle) { f.paintHills(party, 20) })
	otherChartCount := f.queryInteger(f.Database, "SELECT count(*) FROM chart WHERE party = 2")
	f.requireNoError(f.write(func(_ *Tx, party *PartyHandle) error {
		party.World.Delete()
		return nil
	}))
	for table, expected := range map[string]int64{
		"world": 1, "party": 1, "map": 1, "tile": 0, "journal": 0, "action": 0, "chart": max(otherChartCount, 1),
	} {
		f.assertRowCount(table, expected)
	}
}
