package upload

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"time"

	"trackless/engine/model"
	"trackless/engine/panicerror"
	"trackless/store/campaignfile"
)

const (
	parserEnvironmentVariable = "TRACKLESS_PARSER"

	// maxHeapBytes, with the executable and the runtime, keeps the child under 400 MB.
	maxHeapBytes = 320 << 20
	// maxCPUSeconds leaves the parent time to store the result within a total of 10 s.
	maxCPUSeconds  = 6
	maxResultBytes = campaignfile.MaxBytes + 1<<20
	// wallTimeout is long, because a loaded host must not reject a valid file.
	wallTimeout = 2 * time.Minute
	// exitSetupFailed is the child's status if it cannot apply its limits. The Go runtime exits with 2.
	exitSetupFailed = 3
)

// Parser parses one kind of upload. Its result crosses the process boundary as JSON.
type Parser[T any] struct {
	name  string
	parse func(data []byte, parameter string) (T, error)
}

// response is the standard output of the child. At most one of the errors is set.
type response[T any] struct {
	Result        T
	UserError     *encodedUserError
	InternalError string
}

// encodedUserError is a model.UserError whose arguments keep their types in JSON.
type encodedUserError struct {
	Code model.ErrorCode
	Args []encodedArgument
}

type encodedArgument struct {
	Number *int
	Text   string
}

// Parse parses data in a child process. A file that exceeds the limits gives a user error.
func (p Parser[T]) Parse(ctx context.Context, data []byte, parameter string) (T, error) {
	var result response[T]
	ctx, cancel := context.WithTimeout(ctx, wallTimeout)
	defer cancel()
	child := exec.CommandContext(ctx, getExecutablePath(), strings.ReplaceAll(parameter, "\x00", ""))
	// The environment excludes the Discord token. Each thread and malloc arena would consume address space.
	child.Env = []string{
		parserEnvironmentVariable + "=" + p.name, "GOMAXPROCS=1", "MALLOC_ARENA_MAX=1", "GORACE=atexit_sleep_ms=0",
	}
	child.Stdin = bytes.NewReader(data)
	output, err := child.StdoutPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return result.Result, fmt.Errorf("start the %s parser: %w", p.name, err)
	}
	decodeErr := json.UnmarshalRead(io.LimitReader(output, maxResultBytes), &result, jsontext.AllowDuplicateNames(true))
	output.Close() // A child that is still writing exits on the broken pipe.
	waitErr := child.Wait()
	switch {
	case child.ProcessState.ExitCode() == exitSetupFailed:
		return result.Result, fmt.Errorf("the %s parser cannot apply its resource limits", p.name)
	case waitErr != nil:
		return result.Result, model.ErrParserLimit
	case decodeErr != nil:
		// The error's text could quote the file.
		return result.Result, fmt.Errorf("decode the result of the %s parser: %T", p.name, decodeErr)
	}
	return result.Result, result.decodeError()
}

// runChild parses standard input, writes the response and exits.
func (p Parser[T]) runChild() {
	debug.SetMemoryLimit(maxHeapBytes * 3 / 4)
	data, err := io.ReadAll(os.Stdin)
	if err != nil || applyResourceLimits() != nil {
		os.Exit(exitSetupFailed)
	}
	var result response[T]
	func() {
		defer func() {
			if value := recover(); value != nil {
				err = panicerror.FromRecovered(value)
			}
		}()
		result.Result, err = p.parse(data, os.Args[1])
	}()
	result.encodeError(err)
	if json.MarshalWrite(os.Stdout, &result, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true),
		json.OmitZeroStructFields(true)) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

func (r *response[T]) encodeError(err error) {
	userError, ok := model.AsUserError(err)
	if !ok {
		if err != nil {
			r.InternalError = err.Error()
		}
		return
	}
	r.UserError = &encodedUserError{Code: userError.Code}
	for _, arg := range userError.Args {
		encoded := encodedArgument{Text: fmt.Sprint(arg)}
		if number, isInt := arg.(int); isInt {
			encoded.Number = &number
		}
		r.UserError.Args = append(r.UserError.Args, encoded)
	}
}

func (r *response[T]) decodeError() error {
	if r.InternalError != "" {
		return errors.New(r.InternalError)
	}
	if r.UserError == nil {
		return nil
	}
	args := make([]any, len(r.UserError.Args))
	for i, arg := range r.UserError.Args {
		args[i] = arg.Text
		if arg.Number != nil {
			args[i] = *arg.Number
		}
	}
	return r.UserError.Code.With(args...)
}
