package terminal

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"trackless/bot/app"
	"trackless/bot/command"
	"trackless/bot/render"
	"trackless/bot/scheduler"
	"trackless/engine/model"
)

// session is who is typing, and in which channel.
type session struct {
	service       *app.Service
	display       *display
	user, channel string

	postsMutex sync.Mutex
	posts      []post
}

func (s *session) getPrompt() string {
	if s.channel == defaultChannel {
		return s.user + "> "
	}
	return s.user + " in #" + s.channel + "> "
}

// executeLine runs one line, and reports whether to continue.
func (s *session) executeLine(ctx context.Context, line string) bool {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF"))
	word, rest, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(line, "/")), " ")
	name := strings.TrimLeft(rest, " @#")
	switch {
	case line == "" || line[0] == '#':
	case word == "quit" || word == "exit":
		return false
	case (word == "seat" || word == "channel") && name == "":
		s.display.printText(render.TextTerminalNameMissing)
	case word == "seat":
		s.user = name
		s.display.removePrivateControls()
	case word == "channel":
		s.channel = name
		s.display.controls = nil
	default:
		err := s.executeCommand(ctx, line)
		if userError, ok := model.AsUserError(err); ok {
			s.display.printText(render.FormatUserError(userError).Text)
		} else if err != nil {
			s.display.printText(render.FormatMarkdown("%s.", err))
		}
	}
	return true
}

func (s *session) executeCommand(ctx context.Context, line string) error {
	// No scheduler runs between lines, so the timers that are due run first.
	err := scheduler.RunTimers(ctx, s.service)
	s.printPosts()
	if err != nil {
		return err
	}
	request, err := s.parseRequest(line)
	if err != nil {
		return err
	}
	s.display.restartNumbering = true
	defer s.printPosts()
	return s.service.ExecuteCommand(ctx, request)
}

func (s *session) newRequest() command.Request {
	return command.Request{Guild: guild, Channel: s.channel, User: s.user, Responder: responder{display: s.display}}
}

// parseRequest parses a command, or the press of a button.
func (s *session) parseRequest(line string) (request command.Request, err error) {
	request = s.newRequest()
	if label, isPress := strings.CutPrefix(line, "press "); isPress || unicode.IsDigit(rune(line[0])) {
		request.CustomID, request.SelectedValue, err = s.display.findControl(strings.TrimSpace(label))
		return request, err
	}
	spec, options, err := command.ParseLine(s.service.Specs(), line)
	request.Command = spec.Name
	request.Options = options
	for _, o := range spec.Options {
		switch value, isGiven := options[o.Name]; {
		case !isGiven:
		case o.Type == command.File:
			request.Attachment, err = openAttachment(value)
		case o.Type == command.User || o.Type == command.Channel:
			options[o.Name] = strings.ToLower(strings.TrimLeft(value, "@#"))
		}
	}
	return request, err
}

func openAttachment(path string) (*command.Attachment, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, model.ErrFileNotFound.With(path)
	}
	return &command.Attachment{
		Name: filepath.Base(path), Size: info.Size(),
		Fetch: func(context.Context, int64) ([]byte, error) { return os.ReadFile(path) },
	}, nil
}
