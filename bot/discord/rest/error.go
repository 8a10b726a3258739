package rest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// codeBlockedByCloudflare is an error code that discordgo lacks.
const codeBlockedByCloudflare = 40333

// Error is a response other than success.
type Error struct {
	// Status is the HTTP status, and Code is Discord's own number, if it gave one.
	Status, Code int
	Message      string
	RetryAfter   time.Duration
	// FieldErrors can quote the request body, so the error's text omits them.
	FieldErrors []FieldError
	// isGlobal is whether a rate limit applies to every route.
	isGlobal bool
}

func (e *Error) Error() string {
	return fmt.Sprintf("Discord answered %q (HTTP %d, code %d)", e.Message, e.Status, e.Code)
}

// GetCode returns Discord's code for err, or zero.
func GetCode(err error) int {
	if responseError, ok := errors.AsType[*Error](err); ok {
		return responseError.Code
	}
	return 0
}

// GetStatus returns the HTTP status of err, or zero if no response came.
func GetStatus(err error) int {
	if responseError, ok := errors.AsType[*Error](err); ok {
		return responseError.Status
	}
	return 0
}

// IsAmbiguous reports whether Discord may have acted on the request that failed with err.
func IsAmbiguous(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return false
	}
	return IsRetryable(err) && GetStatus(err) != http.StatusTooManyRequests
}

// IsRetryable reports whether err is a rate limit, a server error or a failure to get any response.
func IsRetryable(err error) bool {
	status := GetStatus(err)
	return err != nil && (status == 0 || status == http.StatusTooManyRequests || status >= http.StatusInternalServerError)
}

// IsTransient reports whether the request that failed with err may succeed later unchanged. That is so unless the
// request body was rejected, or Discord gave an error code of its own: a 401, or a proxy's 403 or 404, says nothing
// about the resource.
func IsTransient(err error) bool {
	switch status := GetStatus(err); {
	case err == nil, status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge:
		return false
	case status == http.StatusUnauthorized, status == http.StatusTooManyRequests:
		return true
	default:
		return status >= http.StatusInternalServerError || GetCode(err) == 0 || GetCode(err) == codeBlockedByCloudflare
	}
}

// GetRetryAfter returns the delay that the response in err asked for, or zero.
func GetRetryAfter(err error) time.Duration {
	if responseError, ok := errors.AsType[*Error](err); ok {
		return responseError.RetryAfter
	}
	return 0
}

// ReadError decodes an unsuccessful response. It does not close the body.
func ReadError(response *http.Response) *Error {
	var body struct {
		Code       int     `json:"code"`
		Message    string  `json:"message"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
		Errors     any     `json:"errors"`
	}
	// A proxy in front of Discord answers in HTML, in which case only the status and headers count.
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<16)).Decode(&body)
	// Cloudflare limits by IP address, not by route.
	isProxyLimit := response.StatusCode == http.StatusTooManyRequests && body.RetryAfter == 0
	retryAfter := cmp.Or(time.Duration(body.RetryAfter*float64(time.Second)), parseRetryAfter(response.Header))
	return &Error{
		Status:      response.StatusCode,
		Code:        body.Code,
		Message:     cmp.Or(body.Message, http.StatusText(response.StatusCode)),
		RetryAfter:  max(0, retryAfter),
		FieldErrors: flattenFieldErrors(body.Errors, nil),
		isGlobal:    body.Global || isProxyLimit,
	}
}

// parseRetryAfter reads the Retry-After header as seconds, or as a date relative to the Date header.
func parseRetryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	retryAt, retryAtError := http.ParseTime(value)
	date, dateError := http.ParseTime(header.Get("Date"))
	if retryAtError == nil && dateError == nil {
		return retryAt.Sub(date)
	}
	return parseSeconds(value)
}

// parseSeconds parses a header, or returns zero.
func parseSeconds(header string) time.Duration {
	d, _ := time.ParseDuration(header + "s")
	return d
}

// newUnreachableError wraps a failure to get any response, without its URL.
func newUnreachableError(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return fmt.Errorf("cannot reach Discord: %w", err)
}
