package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"trackless/bot/message"
	"trackless/engine/model"
)

// FormatUserError returns the reply for err.
func FormatUserError(err *model.UserError) *message.EphemeralMessage {
	args := slices.Clone(err.Args)
	for i, arg := range args {
		cause, _ := arg.(error)
		if nested, ok := model.AsUserError(cause); ok {
			args[i] = Markdown(FormatUserError(nested).Text)
		}
	}
	return &message.EphemeralMessage{Text: FormatMarkdown(getErrorFormat(err.Code), args...), Color: message.ColorNotice}
}

func getErrorFormat(code model.ErrorCode) string {
	return cmp.Or(commandErrorFormats[code], gameErrorFormats[code], importErrorFormats[code])
}

var userMention = regexp.MustCompile(`<@[^&>]*>`)

// FormatErrorForJournal words a user error, or a transport's error, as a sentence that holds no user's id.
func FormatErrorForJournal(err error) string {
	if userError, ok := model.AsUserError(err); ok {
		return userMention.ReplaceAllString(FormatUserError(userError).Text, TextSomebody)
	}
	return FormatMarkdown("%s.", CapitalizeFirst(strings.TrimSuffix(err.Error(), ".")))
}
