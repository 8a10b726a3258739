package rest

import (
	"maps"
	"slices"
)

// FieldError is Discord's reason for rejecting one field of a request body.
type FieldError struct {
	// Path holds the object keys and array indexes that lead to the field.
	Path    []string
	Message string
}

// flattenFieldErrors lists the leaves of node, the part of Discord's "errors" tree at path, sorted by key.
func flattenFieldErrors(node any, path []string) []FieldError {
	children, _ := node.(map[string]any)
	var fieldErrors []FieldError
	leaves, _ := children["_errors"].([]any)
	for _, leaf := range leaves {
		attributes, _ := leaf.(map[string]any)
		if message, isString := attributes["message"].(string); isString {
			fieldErrors = append(fieldErrors, FieldError{Path: slices.Clone(path), Message: message})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(children)) {
		fieldErrors = append(fieldErrors, flattenFieldErrors(children[key], append(path, key))...)
	}
	return fieldErrors
}
