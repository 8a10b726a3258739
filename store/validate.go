package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"trackless/engine/model"
)

// validateWorld validates a world that came from a file: each column against its rule, and then the invariants.
func (tx *Tx) validateWorld(world, mapID int64) error {
	rules := buildColumnRules()
	scopes := map[string]validationScope{}
	for _, t := range slices.Concat(exportedWorldTables, exportedPartyTables) {
		scope := validationScope{tx: tx, table: t.name, filter: t.ownerColumn + " = ?",
			ownerID: t.selectOwnerID(world, mapID)}
		switch {
		case t.name == parties.name:
			scope.filter = "world = ?"
		case t.ownerColumn == "party":
			scope.filter = "party IN (SELECT id FROM party WHERE world = ?)"
		}
		if column := scope.findInvalidColumn(rules[t.name]); column != "" {
			return model.ErrCorruptCampaign.With("its " + t.name + " table has an impossible " + column)
		}
		scopes[t.name] = scope
	}
	for _, invariant := range listInvariants() {
		if scopes[invariant.table].findViolation([]string{invariant.condition}) >= 0 {
			return model.ErrCorruptCampaign.With("its " + invariant.table + " table has an impossible row: " +
				invariant.violation)
		}
	}
	return nil
}

// validationScope is the rows of one table that belong to the imported world.
type validationScope struct {
	tx            *Tx
	table, filter string
	ownerID       int64
}

// findInvalidColumn returns the name of a column with a value that breaks its rule, or "".
func (s validationScope) findInvalidColumn(rules columnRules) string {
	var columns, conditions []string
	for _, column := range slices.Sorted(maps.Keys(rules)) {
		switch rule := rules[column]; {
		case rule.condition != "":
			columns = append(columns, column)
			conditions = append(conditions, column+" "+rule.condition)
		case rule.isFoldedName && !s.hasFoldedNames(column),
			rule.isValid != nil && !s.hasValidText(column, rule.isValid):
			return column
		}
	}
	if index := s.findViolation(conditions); index >= 0 {
		return columns[index]
	}
	return ""
}

// findViolation returns the index of a SQL condition that is false or NULL for some row, or -1. It scans once.
func (s validationScope) findViolation(conditions []string) int {
	var cases strings.Builder
	for index, condition := range conditions {
		fmt.Fprintf(&cases, " WHEN (%s) IS NOT TRUE THEN %d", condition, index+1)
	}
	query := fmt.Sprintf("SELECT CASE%s END AS violation FROM %s WHERE %s AND violation LIMIT 1",
		cases.String(), s.table, s.filter)
	return s.tx.queryValue[int](query, s.ownerID) - 1
}

func (s validationScope) hasValidText(column string, isValid func(string) bool) bool {
	var value string
	allValid := true
	query := fmt.Sprintf("SELECT DISTINCT %s FROM %s WHERE %s", column, s.table, s.filter)
	s.tx.scanRows(query, []any{s.ownerID}, []any{&value}, func() { allValid = allValid && isValid(value) })
	return allValid
}

func (s validationScope) hasFoldedNames(column string) bool {
	var name, folded string
	allValid := true
	query := fmt.Sprintf("SELECT name, %s FROM %s WHERE %s", column, s.table, s.filter)
	s.tx.scanRows(query, []any{s.ownerID}, []any{&name, &folded}, func() {
		allValid = allValid && folded == model.NormalizeName(name)
	})
	return allValid
}
