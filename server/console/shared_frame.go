package console

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"

	"github.com/a-h/templ"
	"github.com/gorilla/websocket"

	"stackwright/server/model"
	"stackwright/views"
)

// tokenSlot stands for the CSRF token in a shared frame. It is random and never sent, so no user's text holds it.
var tokenSlot = rand.Text()

// sharedFrame is a frame that is encoded once, for many sockets.
type sharedFrame struct {
	// A frame with forms is the parts around its tokens. Any other is prepared whole.
	parts    [][]byte
	prepared *websocket.PreparedMessage
	// lastEvent is the newest event that the frame accounts for.
	lastEvent int64
}

func newSharedFrame(frame any, lastEvent int64) (sharedFrame, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(frame); err != nil {
		return sharedFrame{}, err
	}
	if parts := bytes.Split(encoded.Bytes(), []byte(tokenSlot)); len(parts) > 1 {
		return sharedFrame{parts: parts, lastEvent: lastEvent}, nil
	}
	prepared, err := websocket.NewPreparedMessage(websocket.TextMessage, encoded.Bytes())
	return sharedFrame{prepared: prepared, lastEvent: lastEvent}, err
}

func (s *socket) sendShared(ctx context.Context, frame sharedFrame) error {
	return s.write(ctx, func() error {
		if frame.prepared != nil {
			return s.conn.WritePreparedMessage(frame.prepared)
		}
		return s.conn.WriteMessage(websocket.TextMessage, bytes.Join(frame.parts, []byte(s.visit.CSRF)))
	})
}

// sharedHTML renders with nothing of a visit but its language and rights, so the result suits all who have the same.
func sharedHTML(ctx context.Context, visit views.Visit, component templ.Component) (string, error) {
	anyone := views.Visit{Lang: visit.Lang, Actor: model.Actor{Admin: visit.Actor.Admin, Roles: visit.Actor.Roles}, CSRF: tokenSlot}
	var html strings.Builder
	err := component.Render(views.WithVisit(ctx, anyone), &html)
	return html.String(), err
}
