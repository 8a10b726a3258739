package model

import (
	"strings"
	"unicode"
)

// Skill is a skill that the travel rules use.
type Skill string

// The skills.
const (
	Survival      Skill = "survival"
	Nature        Skill = "nature"
	Investigation Skill = "investigation"
	Perception    Skill = "perception"
	History       Skill = "history"
)

// Choices lists the skills.
func (Skill) Choices() []Skill { return []Skill{Survival, Nature, Investigation, Perception, History} }

// Training is how much of its proficiency bonus a character adds to Survival.
type Training string

// The degrees of training.
const (
	Untrained  Training = "none"
	Half       Training = "half"
	Proficient Training = "proficient"
	Expertise  Training = "expertise"
)

// Choices lists the degrees of training.
func (Training) Choices() []Training { return []Training{Untrained, Half, Proficient, Expertise} }

// Role is a member's assigned task during travel.
type Role string

// The roles. Assigning NoRole removes all of a character's roles.
const (
	Navigator Role = "navigator"
	Bearings  Role = "bearings"
	Lookout   Role = "lookout"
	Forager   Role = "forager"
	NoRole    Role = "none"
)

// Choices lists the roles.
func (Role) Choices() []Role { return []Role{Navigator, Bearings, Lookout, Forager, NoRole} }

// Character is a party member's statistics, which are not secret.
type Character struct {
	Name string
	// Player is the id of the user who plays it, or empty for a hireling.
	Player                                               string
	Survival, Nature, Investigation, Perception, History int
	Proficiency                                          int
	Training                                             Training
	// Favoured is Natural Explorer's terrains, and Reliable the skills that Reliable Talent covers.
	Favoured []Terrain
	Reliable []Skill
	Roles    []Role
}

// SkillTotal returns a skill's total from the character's sheet.
func (c Character) SkillTotal(s Skill) int {
	switch s {
	case Survival:
		return c.Survival
	case Nature:
		return c.Nature
	case Investigation:
		return c.Investigation
	case Perception:
		return c.Perception
	default:
		return c.History
	}
}

// NavigationBonus is a character's navigation modifier by day, with a compass and at night.
type NavigationBonus struct{ Day, Compass, Night int }

// MapQuality is the quality of the map that a party carries.
type MapQuality string

// The qualities of map.
const (
	NoMap      MapQuality = "none"
	RoughMap   MapQuality = "rough"
	QualityMap MapQuality = "quality"
)

// Choices lists the qualities of map.
func (MapQuality) Choices() []MapQuality { return []MapQuality{NoMap, RoughMap, QualityMap} }

// Gear is the equipment that affects a party's travel.
type Gear struct {
	Map           MapQuality
	Compass, Boat bool
	// Rations applies only if TracksRations is set.
	Rations       int
	TracksRations bool
}

// NormalizeName returns the form in which names are compared: without case, spaces, punctuation or a leading "the".
func NormalizeName(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	normalized := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.IsPunct(r) {
			return -1
		}
		return r
	}, strings.TrimPrefix(name, "the "))
	if normalized == "" {
		return name
	}
	return normalized
}
