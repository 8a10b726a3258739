package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"trackless/bot/backoff"
	"trackless/bot/command"
	"trackless/bot/discord/gateway"
	"trackless/bot/discord/rest"
	"trackless/bot/errorlog"
)

// A failed registration is retried with backoff. One cause is a bot that has not been invited yet.
const (
	minRegistrationDelay = time.Second
	maxRegistrationDelay = time.Minute
)

// RegistrationStatus is what Discord holds for a bot.
type RegistrationStatus struct {
	// Name is the application's, and Invite is the link that adds it to a server.
	Name, Invite string
	// IsCurrent is whether the registered commands are the ones that this build has.
	IsCurrent bool
	// HasEndpointURL is whether the application has an Interactions Endpoint URL, which takes every command from the bot.
	HasEndpointURL bool
}

// CheckRegistration tries the token and compares the registered commands with specs, changing nothing. Guild is as in
// Config.
// A rejected token gives a *gateway.FatalError. If only the comparison fails, Name and Invite are still set.
func (c *Client) CheckRegistration(
	ctx context.Context, specs []command.Spec, guild string,
) (RegistrationStatus, error) {
	var application struct {
		ID       string `json:"id"`
		Name     string `json:"name"`
		Endpoint string `json:"interactions_endpoint_url"`
	}
	err := c.api.Get(ctx, "/applications/@me", &application)
	if rest.GetStatus(err) == http.StatusUnauthorized {
		return RegistrationStatus{}, gateway.NewTokenRejectedError()
	} else if err != nil {
		return RegistrationStatus{}, err
	}
	isCurrent, err := commandScope{c.api, application.ID, guild}.isRegistered(ctx, declareCommands(specs))
	return RegistrationStatus{
		Name: application.Name, Invite: formatInviteLink(application.ID), IsCurrent: isCurrent,
		HasEndpointURL: application.Endpoint != "",
	}, err
}

func formatInviteLink(application string) string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		application, invitePermissions)
}

// registerCommands waits for the first connection, logs the invite link and updates the commands.
func (b *Bot) registerCommands(ctx context.Context) {
	defer errorlog.RecoverPanic(b.log, nil)
	target := commandScope{api: b.client.api, guild: b.config.Guild}
	select {
	case target.application = <-b.applicationID:
	case <-ctx.Done():
		return
	}
	b.log.Info("open this link to add the bot to a server", "invite", formatInviteLink(target.application))
	for failureCount := 0; ; failureCount++ {
		changed, err := target.register(ctx, declareCommands(b.commands.Specs()))
		b.registrationError.Store(&err)
		switch {
		case err == nil:
			b.log.Info("commands are registered", "changed", changed)
			return
		case ctx.Err() != nil:
			return
		case rest.GetStatus(err) == http.StatusBadRequest:
			b.log.Error("Discord will not register the commands", "error", err)
			return
		}
		delay := backoff.GetDelay(minRegistrationDelay, maxRegistrationDelay, failureCount)
		b.log.Error("cannot register the commands", "error", err, "retry_in", delay)
		if backoff.Sleep(ctx, delay) != nil {
			return
		}
	}
}

// commandScope is where commands are registered: in one guild or, with no guild, in all.
type commandScope struct {
	api                *rest.Client
	application, guild string
}

func (s commandScope) getPath() string {
	if s.guild == "" {
		return "/applications/" + s.application + "/commands"
	}
	return "/applications/" + s.application + "/guilds/" + s.guild + "/commands"
}

func (s commandScope) register(ctx context.Context, commands []declaration) (changed bool, err error) {
	if isCurrent, err := s.isRegistered(ctx, commands); isCurrent || err != nil {
		return false, err
	}
	err = s.api.Send(ctx, rest.Request{Method: http.MethodPut, Path: s.getPath(),
		Body: rest.Encode(s.restrictToGuilds(commands))})
	return true, appendFieldErrors(err, commands)
}

// appendFieldErrors adds to the text of err each field of commands that Discord rejected, and its reason.
func appendFieldErrors(err error, commands []declaration) error {
	responseError, ok := errors.AsType[*rest.Error](err)
	if !ok || len(responseError.FieldErrors) == 0 {
		return err
	}
	var details []string
	for _, field := range responseError.FieldErrors {
		location := cmp.Or(strings.Join(field.Path, "."), "body")
		firstKey, _, _ := strings.Cut(location, ".")
		index, parseError := strconv.Atoi(firstKey)
		if parseError == nil && index >= 0 && index < len(commands) {
			location += " (/" + commands[index].Name + ")"
		}
		details = append(details, location+": "+field.Message)
	}
	return fmt.Errorf("%w: %s", err, strings.Join(details, "; "))
}

// restrictToGuilds keeps global commands out of direct messages, where a guild's own never appear.
func (s commandScope) restrictToGuilds(commands []declaration) []declaration {
	var guildsOnly []int
	if s.guild == "" {
		guildsOnly = []int{0}
	}
	for i := range commands {
		commands[i].Contexts = guildsOnly
		commands[i].Installs = guildsOnly
	}
	return commands
}

func (s commandScope) isRegistered(ctx context.Context, commands []declaration) (bool, error) {
	var registered []declaration
	err := s.api.Get(ctx, s.getPath(), &registered)
	if s.guild != "" && isGuildInaccessible(err) {
		return false, fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names; invite it there, "+
			"or correct the id: %w", err)
	} else if err != nil {
		return false, err
	}
	if s.guild != "" {
		registered = s.restrictToGuilds(registered)
	}
	return bytes.Equal(encodeCanonically(registered), encodeCanonically(s.restrictToGuilds(commands))), nil
}

// encodeCanonically encodes commands so that the order in which Discord lists them makes no difference.
func encodeCanonically(commands []declaration) []byte {
	data, _ := json.Marshal(slices.SortedFunc(slices.Values(commands), func(a, b declaration) int {
		return strings.Compare(a.Name, b.Name)
	}))
	return data
}
