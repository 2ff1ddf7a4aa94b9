package server_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server"
	"stackwright/server/servertest"
)

func TestHealthAnswersStrangersUnderTheContentPolicy(t *testing.T) {
	s := servertest.StartFresh(t)
	response, err := http.Get(s.URL + "/healthz")
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)

	assert.Equal(t, http.StatusOK, response.StatusCode)
	assert.Equal(t, "ok\n", string(body))
	policy := response.Header.Get("Content-Security-Policy")
	assert.Contains(t, policy, "default-src 'none'; script-src 'self';")
	assert.NotContains(t, policy, "unsafe")
}

func TestTheSetupLinkIsNewEachStartAndEndsWithTheFirstAdmin(t *testing.T) {
	fresh := servertest.StartFresh(t)
	first := fresh.SetupURL[len(fresh.URL):]
	fresh.Restart(t)
	assert.NotEqual(t, first, fresh.SetupURL[len(fresh.URL):])

	setUp := servertest.Start(t)
	setUp.Restart(t)
	assert.Empty(t, setUp.SetupURL)
}

func TestASecondServerIsKeptOffTheDataFolder(t *testing.T) {
	s := servertest.StartFresh(t)
	_, err := server.Start(t.Context(), s.Config)
	assert.ErrorContains(t, err, "another Stackwright is using")
}

func must[Value any](value Value, err error) Value {
	if err != nil {
		panic(err)
	}
	return value
}
