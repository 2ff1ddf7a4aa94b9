package views

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"stackwright/server/diagram"
	"stackwright/server/model"
)

func TestAPlanListsANodesStepsAsTheyRun(t *testing.T) {
	for action, expected := range map[diagram.State][]string{
		diagram.Add:    {"create", "configure", "start", "add_target", "create", scriptOperation},
		diagram.Remove: {"add_target", "start", "configure", "create", "create", scriptOperation},
	} {
		var changes []model.Change
		for _, label := range []string{"app__configure", "app__create", "app__db__store__add_target", "app__start", "db__create", "my__own"} {
			changes = append(changes, model.Change{Address: scriptOperation + "." + label, Type: scriptOperation, Action: action})
		}
		var listed []string
		for _, change := range changePage(changes, 1).Items {
			listed = append(listed, changedKind(change))
		}
		assert.Equal(t, expected, listed)
	}
}

func TestOnlyAPlainWebAddressIsALink(t *testing.T) {
	for text, link := range map[string]bool{
		"http://127.0.0.1:8080/": true, "https://[::1]/文档?a=b#c": true, "https://example.test": true,
		"javascript:alert(1)": false, "https://bank.test@other.test/": false, "http://a.test/ and more": false, "http://a.test/\n": false, "//a.test": false,
	} {
		assert.Equal(t, link, isWebAddress(text), text)
	}
}
