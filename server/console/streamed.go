package console

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"

	"github.com/labstack/echo/v4"

	"stackwright/server/providers"
	"stackwright/views"
)

const (
	streamedFileKey = "streamedFile"
	// streamedFieldsLimit bounds all that stands before the file.
	streamedFieldsLimit = 256 << 10
)

// StreamsFile reports whether a route reads its form's file as it arrives, and bounds the request's body itself.
func StreamsFile(e echo.Context) bool {
	switch e.Path() {
	case views.NewPrivateProviderURL, privateProviderRoute + "/versions", privateVersionRoute + "/binary":
		return true
	}
	return false
}

// parseUpToFile reads a multipart form's fields as far as its file, which must come last.
func parseUpToFile(e echo.Context) error {
	request := e.Request()
	const limit = providers.MaxBinarySize + 2*streamedFieldsLimit
	if request.ContentLength > limit {
		return providers.BinaryTooLarge()
	}
	request.Body = http.MaxBytesReader(e.Response().Writer, request.Body, limit)
	parts, err := request.MultipartReader()
	if err != nil {
		return echo.ErrBadRequest
	}
	request.PostForm = url.Values{}
	const partOverhead = 1 << 10
	for room := streamedFieldsLimit; room > 0; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return echo.ErrBadRequest
		}
		if part.FileName() != "" {
			e.Set(streamedFileKey, part)
			return nil
		}
		value, err := io.ReadAll(io.LimitReader(part, int64(room)))
		if err != nil {
			return echo.ErrBadRequest
		}
		request.PostForm.Add(part.FormName(), string(value))
		room -= len(value) + partOverhead
	}
	return echo.ErrStatusRequestEntityTooLarge
}

// streamedFile is the unread file of a form that parseUpToFile has read, or nil if none was chosen.
func streamedFile(e echo.Context) *multipart.Part {
	part, _ := e.Get(streamedFileKey).(*multipart.Part)
	return part
}
