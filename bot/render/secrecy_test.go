package render

import (
	"go/types"
	"slices"
	"strings"
	"testing"
)

// containsGMType reports whether t, or the type of any element or field of t, is declared in package gmview.
func containsGMType(t types.Type, visited map[types.Type]bool) bool {
	if visited[t] {
		return false
	}
	visited[t] = true
	if strings.Contains(types.Unalias(t).String(), "trackless/engine/gmview.") {
		return true
	}
	switch underlying := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		return containsGMType(underlying.Elem(), visited)
	case *types.Struct:
		for field := range underlying.Fields() {
			if containsGMType(field.Type(), visited) {
				return true
			}
		}
	}
	return false
}

// An exported formatter counts as one for players, unless it returns a message.GMMessage or is listed here.
func TestPlayerFormattersTakeNoGMType(t *testing.T) {
	gmFormatters := []string{
		"FormatEncounter", "FormatGMEvents", "FormatLostState", "FormatPartySummary", "FormatRecap", "FormatVeer",
		"NeedsGMAttention",
	}
	scope := getPackages(t)["trackless/bot/render"].Types.Scope()
	for _, name := range scope.Names() {
		function, isFunction := scope.Lookup(name).(*types.Func)
		if !isFunction || !function.Exported() {
			continue
		}
		takesGMType := slices.ContainsFunc(slices.Collect(function.Signature().Params().Variables()),
			func(parameter *types.Var) bool { return containsGMType(parameter.Type(), map[types.Type]bool{}) })
		returnsGMMessage := strings.Contains(function.Signature().Results().String(), "message.GMMessage")
		if isListed := slices.Contains(gmFormatters, name); !returnsGMMessage && takesGMType != isListed {
			t.Errorf("%s: takes a gmview type = %t, but listed in gmFormatters = %t", name, takesGMType, isListed)
		}
	}
}
