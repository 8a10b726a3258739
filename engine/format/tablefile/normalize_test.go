package tablefile

import "testing"

func TestNamesAndEntriesHaveNoInvisibleCharacters(t *testing.T) {
	const table = "\n\n|d2|Encounter|\n|-|-|\n|1|Wol\u202Eves|\n|2|\u3164|\n\n"
	tables, _, err := ParseTables("tables.md", []byte("# Fo\u202Erest"+table+"# \u2060"+table))
	if err != nil || len(tables) != 2 {
		t.Fatalf("actual %+v, %v", tables, err)
	}
	for i, expectedName := range []string{"Forest", "tables"} {
		table := tables[i]
		if table.Name != expectedName || len(table.Entries) != 1 || table.Entries[0].Text != "Wolves" {
			t.Errorf("actual %+v, expected %q with the one entry Wolves", table, expectedName)
		}
	}
}
