package discordtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

// errorCode is one of Discord's JSON error codes, or an HTTP status where Discord gives code 0.
type errorCode int

const (
	unauthorized        errorCode = http.StatusUnauthorized
	routeNotFound       errorCode = http.StatusNotFound
	unknownApplication  errorCode = 10002
	unknownChannel      errorCode = 10003
	unknownGuild        errorCode = 10004
	unknownMember       errorCode = 10007
	unknownMessage      errorCode = 10008
	unknownWebhook      errorCode = 10015
	unknownInteraction  errorCode = 10062
	tooManyFiles        errorCode = 30015
	tooManyCommands     errorCode = 30032
	requestTooLarge     errorCode = 40005
	alreadyAcknowledged errorCode = 40060
	missingAccess       errorCode = 50001
	emptyMessage        errorCode = 50006
	missingPermissions  errorCode = 50013
	wrongChannelType    errorCode = 50024
	expiredToken        errorCode = 50027
	invalidForm         errorCode = 50035
	threadArchived      errorCode = 50083
	invalidJSON         errorCode = 50109
	threadLocked        errorCode = 160005
)

// apiError is the JSON body of an error response.
type apiError struct {
	Code    errorCode `json:"code"`
	Message string    `json:"message"`
	Errors  object    `json:"errors,omitempty"`

	status int
	// violation is set when a correct bot would never receive this error.
	violation bool
	detail    string
}

func newAPIError(c errorCode) *apiError {
	r := listAPIErrors()[c]
	if int(c) != r.status {
		r.Code = c
	}
	return &r
}

func listAPIErrors() map[errorCode]apiError {
	answer := func(status int, message string) apiError { return apiError{status: status, Message: message} }
	violation := func(status int, message string) apiError {
		return apiError{status: status, Message: message, violation: true}
	}
	return map[errorCode]apiError{
		unauthorized:        answer(401, "401: Unauthorized"),
		unknownChannel:      answer(404, "Unknown Channel"),
		unknownGuild:        answer(404, "Unknown Guild"),
		unknownMember:       answer(404, "Unknown Member"),
		unknownMessage:      answer(404, "Unknown Message"),
		missingAccess:       answer(403, "Missing Access"),
		missingPermissions:  answer(403, "Missing Permissions"),
		threadArchived:      answer(400, "Thread is archived"),
		threadLocked:        answer(403, "Thread is locked"),
		routeNotFound:       violation(404, "404: Not Found"),
		unknownApplication:  violation(404, "Unknown Application"),
		unknownWebhook:      violation(404, "Unknown Webhook"),
		unknownInteraction:  violation(404, "Unknown interaction"),
		tooManyFiles:        violation(400, "Maximum number of attachments in a message reached (10)"),
		tooManyCommands:     violation(400, "Maximum number of application commands reached (100)"),
		requestTooLarge:     violation(413, "Request entity too large"),
		alreadyAcknowledged: violation(400, "Interaction has already been acknowledged."),
		emptyMessage:        violation(400, "Cannot send an empty message"),
		wrongChannelType:    violation(400, "Cannot execute action on this channel type"),
		expiredToken:        violation(401, "Invalid Webhook Token"),
		invalidForm:         violation(400, "Invalid Form Body"),
		invalidJSON:         violation(400, "The request body contains invalid JSON."),
	}
}

// validator collects the field errors of a request body.
type validator struct{ fieldErrors []fieldError }

type fieldError struct{ path, message string }

// require records an error at a dotted path, such as embeds.0.title, unless ok.
func (v *validator) require(ok bool, path, format string, args ...any) {
	if !ok {
		v.fieldErrors = append(v.fieldErrors, fieldError{path, fmt.Sprintf(format, args...)})
	}
}

func (v *validator) checkCount(path string, n, minimum, maximum int) {
	v.require(minimum <= n && n <= maximum, path, "Must be between %d and %d in length, not %d.", minimum, maximum, n)
}

// checkLength checks a length in code points, and returns it.
func (v *validator) checkLength(path, text string, minimum, maximum int) int {
	n := utf8.RuneCountInString(text)
	v.checkCount(path, n, minimum, maximum)
	return n
}

func (v *validator) checkUnique(path, value string, seen *[]string) {
	v.require(!slices.Contains(*seen, value), path, "%q is used twice.", value)
	*seen = append(*seen, value)
}

func appendIndex(path string, index int) string { return fmt.Sprintf("%s.%d", path, index) }

// toAPIError returns nil if there are no field errors. Otherwise its error tree mirrors the request body.
func (v *validator) toAPIError() *apiError {
	if len(v.fieldErrors) == 0 {
		return nil
	}
	r := newAPIError(invalidForm)
	r.Errors = object{}
	for _, p := range v.fieldErrors {
		node := r.Errors
		for key := range strings.SplitSeq(p.path, ".") {
			if node[key] == nil {
				node[key] = object{}
			}
			node = node[key].(object)
		}
		leaves, _ := node["_errors"].([]object)
		node["_errors"] = append(leaves, object{"code": "BASE_TYPE_INVALID", "message": p.message})
		r.detail += fmt.Sprintf(" %s: %s", p.path, p.message)
	}
	return r
}

func newFormError(path, format string, args ...any) *apiError {
	var v validator
	v.require(false, path, format, args...)
	return v.toAPIError()
}
