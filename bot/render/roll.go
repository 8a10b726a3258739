package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"trackless/engine/dice"
	"trackless/engine/gmview"
	"trackless/engine/playerview"
)

// FormatRoll formats a check's arithmetic:
// "Mira, Survival: 2d20 keep high (4, 9) +2 ability +1 proficiency (halved: night) = 12 against 12".
func FormatRoll(r playerview.Roll) string {
	var text strings.Builder
	text.WriteString(FormatMarkdown("%s, %s: ", r.CharacterName, CapitalizeFirst(r.Skill)))
	if r.IsEntered() {
		fmt.Fprintf(&text, "%d (entered)", r.Total)
	} else {
		writeArithmetic(&text, r)
	}
	if r.DC > 0 {
		fmt.Fprintf(&text, " against %d", r.DC)
	}
	var rollModes []string
	if len(r.Advantage) > 0 {
		rollModes = append(rollModes, FormatMarkdown("advantage: %s", formatReasons(r.Advantage, ", ")))
	}
	if len(r.Disadvantage) > 0 {
		rollModes = append(rollModes, FormatMarkdown("disadvantage: %s", formatReasons(r.Disadvantage, ", ")))
	}
	if rollModes != nil {
		text.WriteString(" (" + strings.Join(rollModes, "; ") + ")")
	}
	return text.String()
}

// formatReasons joins reasons as plain text. A stored code is its own text, so that a roll from any release prints.
func formatReasons(reasons []dice.Reason, separator string) string {
	texts := make([]string, len(reasons))
	for i, reason := range reasons {
		texts[i] = string(reason)
	}
	return strings.Join(texts, separator)
}

func writeArithmetic(text *strings.Builder, r playerview.Roll) {
	kept := r.D20s[0]
	switch r.GetNetAdvantage() {
	case 0:
		fmt.Fprintf(text, "d20 (%d)", kept)
	case 1:
		fmt.Fprintf(text, "2d20 keep high (%d, %d)", r.D20s[0], r.D20s[1])
		kept = slices.Max(r.D20s)
	default:
		fmt.Fprintf(text, "2d20 keep low (%d, %d)", r.D20s[0], r.D20s[1])
		kept = slices.Min(r.D20s)
	}
	if kept < r.Floor {
		fmt.Fprintf(text, " counts as %d (Reliable Talent)", r.Floor)
	}
	for _, m := range r.Modifiers {
		text.WriteString(strings.TrimRight(FormatMarkdown(" %+d %s", m.Value, m.Reason), " "))
	}
	if len(r.Bonus) > 0 {
		fmt.Fprintf(text, " %+d bonus", r.BonusRolled)
		if strings.Contains(r.Bonus.String(), "d") {
			fmt.Fprintf(text, " (%s)", r.Bonus)
		}
	}
	fmt.Fprintf(text, " = %d", r.Total)
}

// FormatVeer formats v: "none", "1 left", "2 right".
func FormatVeer(v gmview.Veer) string {
	switch {
	case v < 0:
		return strconv.Itoa(int(-v)) + " left"
	case v > 0:
		return strconv.Itoa(int(v)) + " right"
	default:
		return "none"
	}
}

// formatSecretRoll formats a GM-only check and its outcome.
func formatSecretRoll(r gmview.SecretRoll) string {
	label := CapitalizeFirst(r.Kind)
	if detail := cmp.Or(r.Subject, string(r.Trigger)); detail != "" {
		label += FormatMarkdown(" (%s)", detail)
	}
	return label + " · " + FormatRoll(r.Roll) + ". " + formatRollOutcome(r)
}

func formatRollOutcome(r gmview.SecretRoll) string {
	switch {
	case r.Failure != nil && r.Failure.D10 == 0:
		return "Failed: the next hex is a random one."
	case r.Failure != nil:
		return fmt.Sprintf("Failed: d10 (%d%s), veer %s.",
			r.Failure.D10, formatEnteredSuffix(r.Failure.Entered), FormatVeer(r.Failure.Veer))
	case r.Irrelevant && r.Kind == gmview.Search:
		return "It is not in this hex."
	case r.Irrelevant:
		return "The party is not lost."
	case r.IsSuccess():
		return "Passed."
	default:
		return "Failed."
	}
}

func formatEnteredSuffix(isEntered bool) string {
	if isEntered {
		return ", entered"
	}
	return ""
}
