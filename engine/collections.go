package engine

import "slices"

func listValues[K comparable, V any](rows []Row[K, V]) []V {
	return mapSlice(rows, func(row Row[K, V]) V { return row.Value })
}

func mapSlice[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// newSet returns the set of the keys of items.
func newSet[T any, K comparable](items []T, getKey func(T) K) map[K]bool {
	set := make(map[K]bool, len(items))
	for _, item := range items {
		set[getKey(item)] = true
	}
	return set
}

// keepLastByKey deletes, in place, each of items that has the same key as a later one.
func keepLastByKey[T any, K comparable](items []T, getKey func(T) K) []T {
	remainingCounts := make(map[K]int, len(items))
	for _, item := range items {
		remainingCounts[getKey(item)]++
	}
	return slices.DeleteFunc(items, func(item T) bool {
		remainingCounts[getKey(item)]--
		return remainingCounts[getKey(item)] > 0
	})
}
