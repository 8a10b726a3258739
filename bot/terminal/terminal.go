// Package terminal runs the same commands at a prompt, or from a script, with no Discord and no token.
//
// One person acts as each user in turn, and sees what Discord would show that user.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"

	"golang.org/x/term"

	"trackless/bot/app"
	"trackless/bot/handler"
	"trackless/bot/render"
	"trackless/store"
)

const (
	// guild is not a number, so that it is never taken for a Discord guild that has removed the bot.
	guild          = "terminal"
	defaultChannel = "table"
	gmUser         = "gm"
	playerUser     = "player"
)

// Config is where a game at the terminal reads and writes.
type Config struct {
	// In is interactive if it is a terminal, and is otherwise a script.
	In  *os.File
	Out io.Writer
	// OutputDirectory holds images, files and the prompt's history. It is created when first needed.
	OutputDirectory string
	Log             *slog.Logger
}

// Play runs commands until the input ends, or its user quits.
func Play(ctx context.Context, db *store.Store, config Config) (err error) {
	isInteractive := term.IsTerminal(int(config.In.Fd()))
	s := &session{
		user: gmUser, channel: defaultChannel,
		display: &display{out: config.Out, directory: config.OutputDirectory, useBold: isInteractive},
	}
	s.service, err = handler.NewService(ctx, app.Config{Store: db, Channels: s, LocalGuild: guild, Log: config.Log})
	if err != nil {
		return err
	}
	defer s.service.Close()
	s.printPosts()
	if err := s.openGame(ctx); err != nil {
		return err
	}
	if isInteractive {
		return s.runPrompt(ctx)
	}
	script := bufio.NewScanner(config.In)
	for ctx.Err() == nil && script.Scan() {
		fmt.Fprintln(config.Out, s.getPrompt()+script.Text())
		if !s.executeLine(ctx, script.Text()) {
			break
		}
	}
	return script.Err()
}

// openGame creates the sample party if there is none to resume, and prints the introduction.
func (s *session) openGame(ctx context.Context) error {
	var hasParty bool
	err := s.service.Store.Read(ctx, func(tx *store.Tx) error {
		hasParty = tx.HasPartyInChannel(guild, defaultChannel)
		return nil
	})
	if err != nil {
		return err
	}
	if hasParty {
		s.display.printText(render.TextTerminalResumed + render.TextTerminalTips)
		return nil
	}
	for _, line := range []string{
		"/party create name:The Lantern Company",
		"/party join name:Mira survival:4 trained:proficient nature:3 perception:2 player:" + playerUser,
		"/party join name:Tobin survival:1 trained:none investigation:5 history:4",
	} {
		request, err := s.parseRequest(line)
		if err != nil {
			return err
		}
		request.Responder = setupResponder{}
		if err := s.service.ExecuteCommand(ctx, request); err != nil {
			return fmt.Errorf("create the sample party: %w", err)
		}
	}
	s.display.printText(render.TextTerminalWelcome + render.TextTerminalTips)
	return nil
}
