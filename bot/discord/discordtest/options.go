package discordtest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Options maps option names to user input. A choice may be given by its name or value; a user, role, channel or
// [Upload] by its name or id.
type Options map[string]string

type commandData struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Type     int               `json:"type"`
	GuildID  string            `json:"guild_id,omitempty"`
	Options  []optionData      `json:"options,omitempty"`
	Resolved map[string]object `json:"resolved,omitempty"`
}

type optionData struct {
	Name    string       `json:"name"`
	Type    int          `json:"type"`
	Value   any          `json:"value,omitempty"`
	Focused bool         `json:"focused,omitempty"`
	Options []optionData `json:"options,omitempty"`
}

// commandBuilder converts user input to interaction data, with the validation of Discord's client.
type commandBuilder struct {
	Actor
	input Options
	// focused is the option being completed, if any; focusedType is its registered type.
	focused     string
	focusedType int
	data        commandData
}

func (c *commandBuilder) buildData(name string) error {
	top, rest, _ := strings.Cut(name, " ")
	command, err := c.findCommand(top)
	if err != nil {
		return err
	}
	c.data = commandData{ID: command.ID, Name: command.Name, Type: command.Type, GuildID: command.GuildID}
	c.data.Options, err = c.buildSubcommand(command.Options, strings.Fields(rest))
	return err
}

func (c *commandBuilder) findCommand(name string) (Command, error) {
	granted := c.Channel.getPermissions(c.User)
	if !granted.has(UseCommands) {
		return Command{}, fmt.Errorf("%s may not use commands here", c.User.Name)
	}
	for _, scope := range []string{c.Channel.getGuildID(), ""} {
		for _, command := range c.User.server.commands[scope] {
			if command.Name == name && command.isAvailable(c.Channel, granted) {
				return command, nil
			}
		}
	}
	return Command{}, fmt.Errorf("no such command is offered to %s here", c.User.Name)
}

func (c Command) isAvailable(in *Channel, granted Permissions) bool {
	if in.guild == nil {
		if c.Contexts != nil {
			return slices.Contains(c.Contexts, dmContext)
		}
		return c.DMPermission == nil || *c.DMPermission
	}
	if c.GuildID == "" && c.Contexts != nil && !slices.Contains(c.Contexts, guildContext) {
		return false
	}
	if c.Permissions == nil {
		return true
	}
	needed, _ := strconv.ParseUint(*c.Permissions, 10, 64) // Validated on registration.
	return granted.has(cmp.Or(Permissions(needed), Administrator))
}

func (c *commandBuilder) buildSubcommand(options []Option, subcommands []string) ([]optionData, error) {
	if len(subcommands) == 0 {
		return c.buildOptions(options)
	}
	for _, o := range options {
		if o.isSubcommandOrGroup() && o.Name == subcommands[0] {
			inner, err := c.buildSubcommand(o.Options, subcommands[1:])
			return []optionData{{Name: o.Name, Type: o.Type, Options: inner}}, err
		}
	}
	return nil, fmt.Errorf("there is no subcommand %q", subcommands[0])
}

func (c *commandBuilder) buildOptions(options []Option) ([]optionData, error) {
	for name := range c.input {
		if !slices.ContainsFunc(options, func(o Option) bool { return o.Name == name }) {
			return nil, fmt.Errorf("there is no option %q", name)
		}
	}
	var result []optionData
	for _, o := range options {
		text, present := c.input[o.Name]
		switch {
		case o.isSubcommandOrGroup():
			return nil, errors.New("the command needs a subcommand")
		case o.Name == c.focused && !o.Autocomplete:
			return nil, fmt.Errorf("option %q has no autocomplete", o.Name)
		case o.Name == c.focused:
			c.focusedType = o.Type
			result = append(result, optionData{Name: o.Name, Type: o.Type, Value: text, Focused: true})
		case present:
			value, err := c.parseValue(o, strings.TrimSpace(text))
			if err != nil {
				return nil, fmt.Errorf("option %q: %w", o.Name, err)
			}
			result = append(result, optionData{Name: o.Name, Type: o.Type, Value: value})
		case o.Required && c.focused == "":
			return nil, fmt.Errorf("option %q is required", o.Name)
		}
	}
	return result, nil
}

func (c *commandBuilder) parseValue(o Option, text string) (any, error) {
	if len(o.Choices) > 0 {
		for _, choice := range o.Choices {
			if text == choice.formatValue() || strings.EqualFold(text, choice.Name) {
				return choice.Value, nil
			}
		}
		return nil, fmt.Errorf("%q is not one of its choices", text)
	}
	switch o.Type {
	case stringOption:
		return text, checkRange(utf8.RuneCountInString(text), o.MinLength, o.MaxLength, 1, maxStringLength)
	case integerOption:
		n, err := strconv.ParseInt(text, 10, 64)
		return n, cmp.Or(err, checkRange(float64(n), o.MinValue, o.MaxValue, -maxInteger, maxInteger))
	case numberOption:
		n, err := strconv.ParseFloat(text, 64)
		return n, cmp.Or(err, checkRange(n, o.MinValue, o.MaxValue, -maxInteger, maxInteger))
	case booleanOption:
		return strconv.ParseBool(text)
	}
	if id := c.findEntity(o, strings.Trim(text, "<@&#>")); id != "" {
		return id, nil
	}
	return nil, fmt.Errorf("%q is not something that %s can pick", text, c.User.Name)
}

func checkRange[T int | float64](n T, low, high *T, defaultMin, defaultMax T) error {
	minimum := *cmp.Or(low, &defaultMin)
	maximum := *cmp.Or(high, &defaultMax)
	if n < minimum || n > maximum || math.IsNaN(float64(n)) {
		return fmt.Errorf("the value or length %v is outside %v to %v", n, minimum, maximum)
	}
	return nil
}

// findEntity adds the entity that text names to the resolved data and returns its id, or "" if there is none.
func (c *commandBuilder) findEntity(o Option, text string) string {
	switch {
	case o.Type == attachmentOption:
		return c.findUpload(text, o.FileTypes)
	case o.Type == userOption:
		return c.findUser(text)
	case c.Channel.guild == nil:
		return ""
	case o.Type == channelOption:
		return c.findChannel(text, o.ChannelTypes)
	case o.Type == roleOption:
		return c.findRole(text)
	}
	return cmp.Or(c.findUser(text), c.findRole(text))
}

func (c *commandBuilder) addResolved(kind, id string, value any) string {
	if c.data.Resolved == nil {
		c.data.Resolved = map[string]object{}
	}
	if c.data.Resolved[kind] == nil {
		c.data.Resolved[kind] = object{}
	}
	c.data.Resolved[kind][id] = value
	return id
}

// findUser matches the id of any user, or the name of a guild member.
func (c *commandBuilder) findUser(text string) string {
	g := c.Channel.guild
	found := c.User.server.users[text]
	if g != nil {
		for user := range g.members {
			if user.Name == text && (found == nil || compareUserIDs(user, found) < 0) {
				found = user
			}
		}
	}
	if found == nil {
		return ""
	}
	if g != nil && g.hasMember(found) {
		member := g.toMemberPayload(found)
		member.User = nil
		member.Permissions = c.Channel.getPermissions(found)
		c.addResolved("members", found.ID, member)
	}
	return c.addResolved("users", found.ID, found.toPayload())
}

func (c *commandBuilder) findRole(text string) string {
	for _, role := range c.Channel.guild.roles {
		if text == role.ID || text == strings.TrimPrefix(role.Name, "@") {
			return c.addResolved("roles", role.ID, role.toPayload())
		}
	}
	return ""
}

func (c *commandBuilder) findChannel(text string, types []int) string {
	for _, channel := range c.Channel.guild.channels {
		selectable := channel.exists() && channel.isVisibleTo(c.User) &&
			(len(types) == 0 || slices.Contains(types, int(channel.kind)))
		if selectable && (text == channel.ID || text == channel.Name) {
			payload := channel.toPartialPayload()
			payload.Permissions = channel.getPermissions(c.User)
			payload.AppPermissions = new(channel.getPermissions(channel.server.bot))
			return c.addResolved("channels", channel.ID, payload)
		}
	}
	return ""
}

func (c *commandBuilder) findUpload(text string, types []string) string {
	for _, upload := range slices.Backward(c.User.server.uploads) {
		selectable := len(types) == 0 || slices.Contains(types, strings.ToLower(path.Ext(upload.Name)))
		if selectable && (text == upload.ID || text == upload.Name) {
			return c.addResolved("attachments", upload.ID, upload.toPayload())
		}
	}
	return ""
}
