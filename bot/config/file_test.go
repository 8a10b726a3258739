package config

import (
	"strings"
	"testing"

	"github.com/joho/godotenv"
)

// FuzzAcceptedValuesAreUnaltered checks that godotenv removes only the quotes and the comment from an accepted value.
func FuzzAcceptedValuesAreUnaltered(f *testing.F) {
	for _, seed := range []string{`C:\new`, `'C:\new' #a #b`, `"a #b"`, `a$.b #c`, `a\$b`, `a #b #c`, `'a\'`, `${a}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := strings.TrimSpace(lineSeparator.Split("A="+strings.ToValidUTF8(text, "\ufffd"), 2)[0])
		name, value, err := splitAssignment(line, nil)
		if err != nil || name == "" {
			return
		}
		groups := valuePattern.FindStringSubmatch(value)
		expected := strings.TrimSpace(groups[1] + groups[2] + groups[3])
		variables, err := godotenv.Unmarshal(name + "=" + value + "\n")
		if actual := strings.TrimSpace(variables[name]); err != nil || len(variables) != 1 || actual != expected {
			t.Errorf("%q: actual %q, %v; expected %q", line, variables, err, expected)
		}
	})
}
