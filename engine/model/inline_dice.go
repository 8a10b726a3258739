package model

import (
	"fmt"
	"regexp"
	"strings"

	"trackless/engine/dice"
)

var (
	inlineDicePattern = regexp.MustCompile(`(?i)\b\d*d\d+(?: ?[+-] ?\d*d\d+| ?\+ ?\d+|-\d+)*\b`)
	// These match the context of dice that the GM rolls later: an instruction to roll, damage or healing, a probability,
	// or a stat block's "7 (2d6)".
	deferredPrefixPattern = regexp.MustCompile(`(?i)(?:\b(?:roll(?:s|ed|ing)?(?: an?| one| another)?|on an?|an?|` +
		`hd|hp|dmg|damage|deal(?:s|ing)?|heal(?:s|ing)?):? +|\d ?\( ?|\d[.,/]|\+)$`)
	deferredSuffixPattern = regexp.MustCompile(
		`(?i)^\)?(?: points of)?(?: \pL+){0,2}? (?:damage|dmg|hit points|hp|healing|table)\b`)
)

// rollInlineDice rolls the dice in text that give a quantity, and keeps those that the GM rolls later.
func rollInlineDice(text string, roller dice.Roller) string {
	var rolled strings.Builder
	offset := 0
	for _, span := range inlineDicePattern.FindAllStringIndex(text, -1) {
		before, notation, after := text[:span[0]], text[span[0]:span[1]], text[span[1]:]
		expression, err := dice.ParseExpression(notation)
		if err != nil || deferredPrefixPattern.MatchString(before) || deferredSuffixPattern.MatchString(after) {
			continue
		}
		format := "%s%d (%s)"
		if strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") {
			format = "%s%d, from %s"
		}
		fmt.Fprintf(&rolled, format, text[offset:span[0]], max(expression.Roll(roller), 0), notation)
		offset = span[1]
	}
	return rolled.String() + text[offset:]
}
