package discordtest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
)

// request is a REST request whose body has been read.
type request struct {
	*http.Request
	payload      []byte
	files        []File // each ID is the n of files[n]
	specErr      error
	responseLost bool
}

// readRequest reads and validates the body. It is slow, so it runs outside the lock.
func (s *Server) readRequest(route Route, r *http.Request) (*request, *apiError) {
	req := &request{Request: r}
	if r.Method == http.MethodGet || r.Method == http.MethodDelete {
		return req, nil
	}
	var err error
	switch kind, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind {
	case "application/json":
		req.payload, err = readAll(r.Body, r.ContentLength)
	case "multipart/form-data":
		err = req.readParts(multipart.NewReader(r.Body, params["boundary"]), s.config.Light)
	default:
		return req, newFormError("content_type", "%q is neither JSON nor a multipart form.", kind)
	}
	if err != nil {
		apiErr := newFormError("body", "%v", err)
		// A client disconnect is no violation.
		apiErr.violation = !errors.Is(err, io.ErrUnexpectedEOF) && r.Context().Err() == nil
		return req, apiErr
	}
	if s.config.Spec != nil {
		req.specErr = s.config.Spec.validatePayload(route, req.payload)
	}
	return req, nil
}

func readAll(r io.Reader, expected int64) ([]byte, error) {
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(expected, 0), maxFileSize)+bytes.MinRead))
	_, err := buffer.ReadFrom(r)
	return buffer.Bytes(), err
}

func (r *request) readParts(parts *multipart.Reader, light bool) error {
	r.payload = []byte("{}")
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF means that the form is truncated.
			return nil
		}
		if err != nil {
			return err
		}
		if part.FormName() == "payload_json" {
			r.payload, err = io.ReadAll(part)
		} else {
			err = r.readFile(part, light)
		}
		if err != nil {
			return err
		}
	}
}

func (r *request) readFile(part *multipart.Part, light bool) error {
	index, ok := strings.CutPrefix(part.FormName(), "files[")
	if !ok || part.FileName() == "" {
		return errors.New("each part must be payload_json, or files[n] with a filename")
	}
	var data bytes.Buffer
	var sink io.Writer = &data
	if light {
		sink = io.Discard
	}
	size, err := io.Copy(sink, part)
	r.files = append(r.files, File{
		ID: strings.TrimSuffix(index, "]"), Name: part.FileName(), Size: int(size), Data: data.Bytes(),
	})
	return err
}

func (r *request) isV10() bool { return strings.HasPrefix(r.URL.Path, "/api/v10/") }

func decodeJSON(data []byte, target any) *apiError {
	err := json.Unmarshal(data, target)
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return newAPIError(invalidJSON)
	}
	if err != nil {
		return newFormError("body", "%v", err)
	}
	return nil
}
