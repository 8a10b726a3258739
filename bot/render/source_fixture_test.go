package render

import (
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

// loadModule parses and type-checks the module's source, without its tests.
var loadModule = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.LoadSyntax}, "trackless/...")
})

// getPackages returns the module's packages by import path.
func getPackages(t *testing.T) map[string]*packages.Package {
	t.Helper()
	loaded, err := loadModule()
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading the module failed: %v", err)
	}
	byPath := map[string]*packages.Package{}
	for _, pkg := range loaded {
		byPath[pkg.PkgPath] = pkg
	}
	return byPath
}
