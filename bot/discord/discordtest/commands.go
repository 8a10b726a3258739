package discordtest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Command is a top-level slash command as the bot registered it.
type Command struct {
	ID          string   `json:"id"`
	Type        int      `json:"type"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Options     []Option `json:"options,omitempty"`
	// Permissions, DMPermission and Contexts restrict the users and contexts that can run the command.
	Permissions      *string `json:"default_member_permissions"`
	DMPermission     *bool   `json:"dm_permission,omitempty"`
	Contexts         []int   `json:"contexts"`
	IntegrationTypes []int   `json:"integration_types,omitempty"`

	ApplicationID string `json:"application_id"`
	GuildID       string `json:"guild_id,omitempty"`
	Version       string `json:"version"`
}

// Option is an option, a subcommand or a group.
type Option struct {
	Type         int      `json:"type"`
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Required     bool     `json:"required,omitempty"`
	Autocomplete bool     `json:"autocomplete,omitempty"`
	Choices      []Choice `json:"choices,omitempty"`
	Options      []Option `json:"options,omitempty"`
	ChannelTypes []int    `json:"channel_types,omitempty"`
	FileTypes    []string `json:"file_types,omitempty"`
	MinValue     *float64 `json:"min_value,omitempty"`
	MaxValue     *float64 `json:"max_value,omitempty"`
	MinLength    *int     `json:"min_length,omitempty"`
	MaxLength    *int     `json:"max_length,omitempty"`
}

// Choice is a fixed or autocomplete choice. Value is a string or a float64.
type Choice struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

const (
	topLevel = iota
	subcommandOption
	groupOption
	stringOption
	integerOption
	booleanOption
	userOption
	channelOption
	roleOption
	mentionableOption
	numberOption
	attachmentOption
)

const (
	guildContext = 0
	dmContext    = 1

	maxStringLength = 6000
	maxInteger      = 1<<53 - 1
)

var commandNamePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

func (o Option) isSubcommandOrGroup() bool {
	return o.Type == subcommandOption || o.Type == groupOption
}

// ListCommands lists what is registered in a guild, or globally for "".
func (s *Server) ListCommands(guildID string) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.commands[guildID])
}

func (s *Server) resolveScope(r *request) (string, *apiError) {
	if r.PathValue("application_id") != AppID {
		return "", newAPIError(unknownApplication)
	}
	scope := r.PathValue("guild_id")
	if _, apiErr := s.resolveGuild(r); scope != "" && apiErr != nil {
		return "", newAPIError(missingAccess)
	}
	return scope, nil
}

// getCommands responds as Discord does: ids are added, and empty or false fields are omitted.
func (s *Server) getCommands(_ *request, scope string) (any, *apiError) {
	return emptyIfNil(s.commands[scope]), nil
}

func (s *Server) putCommands(r *request, scope string) (any, *apiError) {
	var commands []Command
	if apiErr := cmp.Or(decodeJSON(r.payload, &commands), checkCommands(commands)); apiErr != nil {
		return nil, apiErr
	}
	for n := range commands {
		c := &commands[n]
		c.Type = cmp.Or(c.Type, 1)
		c.ApplicationID = AppID
		c.GuildID = scope
		c.Version = s.newEventID()
		c.ID = c.Version
		if old := slices.IndexFunc(s.commands[scope], func(old Command) bool { return old.Name == c.Name }); old >= 0 {
			c.ID = s.commands[scope][old].ID
		}
	}
	s.commands[scope] = commands
	if len(commands) == 0 {
		delete(s.commands, scope)
	}
	return emptyIfNil(commands), nil
}

func checkCommands(commands []Command) *apiError {
	if len(commands) > 100 {
		return newAPIError(tooManyCommands)
	}
	var v validator
	var names []string
	for n, c := range commands {
		path := strconv.Itoa(n)
		v.checkUnique(path+".name", c.Name, &names)
		v.require(c.Type <= 1, path+".type", "The fake server has slash commands only.")
		if c.Permissions != nil {
			_, err := strconv.ParseUint(*c.Permissions, 10, 64)
			v.require(err == nil, path+".default_member_permissions", "Must be a decimal bit set.")
		}
		size := v.checkOption(path, Option{Type: topLevel, Name: c.Name, Description: c.Description, Options: c.Options})
		v.require(size <= 8000, path, "Command exceeds maximum size (8000): %d.", size)
	}
	return v.toAPIError()
}

// checkOption validates o and its children, and returns their character count for the command size limit.
func (v *validator) checkOption(path string, o Option) int {
	v.require(commandNamePattern.MatchString(o.Name) && o.Name == strings.ToLower(o.Name),
		path+".name", "%q is not a valid name.", o.Name)
	size := v.checkLength(path+".name", o.Name, 1, 32) + v.checkLength(path+".description", o.Description, 1, 100)
	size += v.checkChoices(path+".choices", o.Choices, o.Type)
	v.checkBounds(path, o)
	v.checkCount(path+".options", len(o.Options), 0, 25)
	var names []string
	for n, child := range o.Options {
		path := appendIndex(path+".options", n)
		v.checkUnique(path+".name", child.Name, &names)
		v.require(canContain(o.Type, child.Type), path+".type", "Type %d cannot go here.", child.Type)
		v.require(child.isSubcommandOrGroup() == o.Options[0].isSubcommandOrGroup(),
			path+".type", "Subcommands cannot be mixed with options.")
		v.require(n == 0 || !child.Required || o.Options[n-1].Required, path+".required", "Required options must come first.")
		size += v.checkOption(path, child)
	}
	return size
}

func canContain(parent, child int) bool {
	switch parent {
	case topLevel:
		return subcommandOption <= child && child <= attachmentOption
	case groupOption:
		return child == subcommandOption
	case subcommandOption:
		return stringOption <= child && child <= attachmentOption
	}
	return false
}

func (v *validator) checkBounds(path string, o Option) {
	numeric := o.Type == integerOption || o.Type == numberOption
	v.require(numeric || o.Type == stringOption || !o.Autocomplete && len(o.Choices) == 0,
		path, "This type has no choices.")
	v.require(!o.Autocomplete || len(o.Choices) == 0, path+".autocomplete", "Cannot be used with choices.")
	for _, bound := range []*float64{o.MinValue, o.MaxValue} {
		v.require(bound == nil || numeric && max(*bound, -*bound) <= maxInteger, path, "Invalid min_value or max_value.")
	}
	for minimum, bound := range []*int{o.MinLength, o.MaxLength} {
		ok := bound == nil || o.Type == stringOption && minimum <= *bound && *bound <= maxStringLength
		v.require(ok, path, "Invalid min_length or max_length.")
	}
}

func (v *validator) checkChoices(path string, choices []Choice, optionType int) (size int) {
	v.checkCount(path, len(choices), 0, 25)
	for n, choice := range choices {
		path := appendIndex(path, n)
		_, isText := choice.Value.(string)
		_, isNumber := choice.Value.(float64)
		v.require(optionType == stringOption && isText || optionType != stringOption && isNumber,
			path+".value", "Must be of the option's type.")
		size += v.checkLength(path+".name", choice.Name, 1, 100) + v.checkLength(path+".value", choice.formatValue(), 0, 100)
	}
	return size
}

// formatValue returns Value as user input.
func (c Choice) formatValue() string {
	if number, ok := c.Value.(float64); ok {
		return string(mustMarshal(number))
	}
	return fmt.Sprint(c.Value)
}
