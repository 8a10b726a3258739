package upload

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"trackless/engine/format/mapfile"
	"trackless/engine/hex"
	"trackless/engine/model"
	"trackless/engine/worldgen"
)

// faultyParser simulates a parser that fails in the way that its parameter names.
var faultyParser = Parser[string]{"faulty", func(_ []byte, behavior string) (string, error) {
	switch behavior {
	case "allocate":
		var blocks [][]byte
		for range 100 {
			blocks = append(blocks, []byte(strings.Repeat("x", 10<<20)))
		}
		return string(blocks[0][:1]), nil
	case "panic":
		panic("a secret")
	case "user error":
		return "", model.ErrTableRowLimit.With("*name*", 3)
	default:
		return os.Getenv("DISCORD_TOKEN"), nil
	}
}}

func TestMain(m *testing.M) {
	if os.Getenv(parserEnvironmentVariable) == faultyParser.name {
		faultyParser.runChild()
	}
	m.Run()
}

func TestExceedingTheMemoryLimitReturnsAUserError(t *testing.T) {
	_, err := faultyParser.Parse(t.Context(), nil, "allocate")
	if !errors.Is(err, model.ErrParserLimit) {
		t.Errorf("err = %v, expected a limit error", err)
	}
}

func TestPanicInAParserIsAnInternalErrorWithoutItsValue(t *testing.T) {
	_, err := faultyParser.Parse(t.Context(), nil, "panic")
	if err == nil || !strings.HasPrefix(err.Error(), "panic: string") || strings.Contains(err.Error(), "a secret") {
		t.Errorf("err = %v", err)
	}
}

func TestUserErrorKeepsItsArguments(t *testing.T) {
	_, err := faultyParser.Parse(t.Context(), nil, "user error")
	if diff := cmp.Diff(model.ErrTableRowLimit.With("*name*", 3), err); diff != "" {
		t.Error(diff)
	}
}

func TestChildHasNoToken(t *testing.T) {
	t.Setenv("DISCORD_TOKEN", "secret")
	if token, err := faultyParser.Parse(t.Context(), nil, ""); token != "" || err != nil {
		t.Errorf("token = %q, err = %v", token, err)
	}
}

func TestResultEqualsThatOfParsingInProcess(t *testing.T) {
	key := mapfile.EncodeKey(worldgen.NewSample(), "", 6)
	expected, err := mapfile.ParseMap(key, hex.PointyOdd)
	if err != nil {
		t.Fatal(err)
	}
	actual, err := MapParser.Parse(t.Context(), key, string(hex.PointyOdd))
	if diff := cmp.Diff(expected, actual); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
