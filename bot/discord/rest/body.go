package rest

import (
	"bytes"
	"context"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"time"
)

const downloadTimeout = time.Minute

// Body is a request's content, encoded once however often it is sent.
type Body struct {
	contentType string
	data        []byte
}

// File is an upload.
type File struct {
	Name string
	Data []byte
}

// Encode returns payload as JSON or, with files, as the form that Discord takes uploads in.
// It panics if payload is of a type that JSON cannot hold.
func Encode(payload any, files ...File) Body {
	data, err := json.Marshal(payload, jsonv1.OmitEmptyWithLegacySemantics(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	if len(files) == 0 {
		return Body{"application/json", data}
	}
	const partHeaderBytes = 256
	size := len(data) + partHeaderBytes
	for _, file := range files {
		size += len(file.Data) + partHeaderBytes
	}
	// Writing to a buffer cannot fail.
	buffer := bytes.NewBuffer(make([]byte, 0, size))
	form := multipart.NewWriter(buffer)
	part, _ := form.CreateFormField("payload_json")
	_, _ = part.Write(data)
	for i, file := range files {
		part, _ = form.CreateFormFile("files["+strconv.Itoa(i)+"]", file.Name)
		_, _ = part.Write(file.Data)
	}
	_ = form.Close()
	return Body{form.FormDataContentType(), buffer.Bytes()}
}

// TooLargeError is the error of a download that is over its limit.
type TooLargeError struct{ Limit int64 }

func (e TooLargeError) Error() string {
	return fmt.Sprintf("the file is larger than the limit of %d bytes", e.Limit)
}

// Download fetches an attachment of at most limit bytes. It sends no token.
func (c *Client) Download(ctx context.Context, address string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, newUnreachableError(err)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, newUnreachableError(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the file could not be fetched from Discord (HTTP %d); attach it again", response.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if err != nil {
		return nil, newUnreachableError(err)
	}
	if int64(len(data)) > limit {
		return nil, TooLargeError{limit}
	}
	return data, nil
}
