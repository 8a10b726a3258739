package warning_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/engine/format/warning"
)

func TestGroupsFollowMessagesAndLimitTheirExamples(t *testing.T) {
	var list warning.List
	list.AddCount("Empty", 0)
	list.AddCount("Counted", 2)
	list.AddCount("Counted", 3)
	for _, example := range []string{"a", "", " a\n", "b", "c", "d", "e", "f"} {
		list.AddExample("Listed", example)
	}
	list.AddExample("Long", strings.Repeat("x", 41))
	list.Addf("Row %d.", 1)
	list.Addf("Row %d.", 1)
	expected := []string{"Row 1.", "Counted: 5.", "Listed: 8 (a; b; c; d; …).",
		"Long: 1 (" + strings.Repeat("x", 39) + "…)."}
	if diff := cmp.Diff(expected, list.FormatMessages()); diff != "" {
		t.Error(diff)
	}
}

func TestMessagesOverTheLimitAreCounted(t *testing.T) {
	var list warning.List
	for i := range warning.MaxMessages + 2 {
		list.Addf("Row %d.", i)
	}
	actual := list.FormatMessages()[warning.MaxMessages-1:]
	if diff := cmp.Diff([]string{"Row 9.", "Remarks not shown: 2."}, actual); diff != "" {
		t.Error(diff)
	}
}
