package discord

import (
	"cmp"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"trackless/bot/command"
	"trackless/bot/discord/rest"
)

// decodeOptions accepts an unpaired surrogate, which a client can put in an option.
var decodeOptions = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// entity is a Discord object of which only the id matters.
type entity struct {
	ID string `json:"id"`
}

// interaction is the part of Discord's event that the bot reads. discordgo's type decodes it all, three times.
type interaction struct {
	ID             int64                     `json:"id,string"`
	Application    string                    `json:"application_id"`
	Type           discordgo.InteractionType `json:"type"`
	Token          string                    `json:"token"`
	Guild          string                    `json:"guild_id"`
	ChannelID      string                    `json:"channel_id"`
	Channel        channel                   `json:"channel"`
	AppPermissions permissions               `json:"app_permissions,string"`
	Member         struct {
		User        entity      `json:"user"`
		Permissions permissions `json:"permissions,string"`
	} `json:"member"`
	// Message is the one whose button was pressed.
	Message struct {
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"`
	Data struct {
		Name     string     `json:"name"`
		Options  []argument `json:"options"`
		CustomID string     `json:"custom_id"`
		Values   []string   `json:"values"`
		Resolved struct {
			Attachments map[string]discordgo.MessageAttachment `json:"attachments"`
		} `json:"resolved"`
	} `json:"data"`
}

// argument is a subcommand, or the value given for an option.
type argument struct {
	Name    string     `json:"name"`
	Type    optionType `json:"type"`
	Value   scalar     `json:"value"`
	Focused bool       `json:"focused"`
	Options []argument `json:"options"`
}

// scalar is the text of a JSON string, number or boolean. A number that is still being typed arrives as a string.
type scalar string

func (s *scalar) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err == nil && token.Kind() != 'n' {
		*s = scalar(token.String())
	}
	return err
}

// getCommand returns the command's full name and its options.
func (in *interaction) getCommand() (name string, arguments []argument) {
	name = in.Data.Name
	arguments = in.Data.Options
	for len(arguments) == 1 && arguments[0].Type <= discordgo.ApplicationCommandOptionSubCommandGroup {
		name += " " + arguments[0].Name
		arguments = arguments[0].Options
	}
	return name, arguments
}

func (in *interaction) getFocusedOption() argument {
	_, arguments := in.getCommand()
	for _, a := range arguments {
		if a.Focused {
			return a
		}
	}
	return argument{}
}

func (c *Client) newResponder(in *interaction) *responder {
	return &responder{
		client: c, id: strconv.FormatInt(in.ID, 10), application: in.Application, token: in.Token,
		channel:   cmp.Or(in.ChannelID, in.Channel.ID),
		canPost:   in.AppPermissions.has(in.Channel.getPostPermissions()),
		canUpdate: in.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
	}
}

// newRequest converts an interaction, apart from its channel's parent.
func (c *Client) newRequest(in *interaction, responder *responder) command.Request {
	request := command.Request{
		ID: in.ID, Guild: in.Guild, Channel: responder.channel, User: in.Member.User.ID, Responder: responder,
		Admin: in.Member.Permissions.has(discordgo.PermissionAdministrator), CustomID: in.Data.CustomID,
	}
	if len(in.Data.Values) > 0 {
		request.SelectedValue = in.Data.Values[0]
	}
	if in.Type == discordgo.InteractionMessageComponent {
		return request
	}
	name, arguments := in.getCommand()
	request.Command = name
	request.Options = make(map[string]string, len(arguments))
	for _, a := range arguments {
		if a.Type != discordgo.ApplicationCommandOptionAttachment {
			request.Options[a.Name] = string(a.Value)
		} else if file, found := in.Data.Resolved.Attachments[string(a.Value)]; found {
			request.Attachment = c.newAttachment(file)
		}
	}
	return request
}

func (c *Client) newAttachment(file discordgo.MessageAttachment) *command.Attachment {
	fetch := func(ctx context.Context, maxBytes int64) ([]byte, error) {
		if int64(file.Size) > maxBytes {
			return nil, rest.TooLargeError{Limit: maxBytes}
		}
		return c.api.Download(ctx, file.URL, maxBytes)
	}
	return &command.Attachment{Name: file.Filename, Size: int64(file.Size), Fetch: fetch}
}
