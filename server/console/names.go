package console

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"stackwright/server/model"
)

// hyphenated joins the words of a name as it was typed, because no name may hold a space.
func hyphenated(typed string) string { return strings.Join(strings.Fields(typed), "-") }

// freeStackName suggests the first of name, name-2, name-3... that no live stack has.
func (c *Console) freeStackName(e echo.Context, name string) (string, error) {
	ctx, who := asking(e)
	taken := map[string]bool{}
	for number, pages := 1, 1; number <= pages; number++ {
		page, err := c.services.Stacks.List(ctx, who, model.StackQuery{Search: name, Paging: model.Paging{Number: number, Size: versionChoices}})
		if err != nil {
			return "", err
		}
		for _, stack := range page.Items {
			// The visitor's own stack that was planned and never deployed is taken up again.
			if stack.Status != model.CreationComplete || stack.KeepEmpty || stack.CreatedBy != who.Name {
				taken[strings.ToLower(stack.Name)] = true
			}
		}
		pages = page.Pages()
	}
	free := name
	for number := 2; taken[strings.ToLower(free)]; number++ {
		free = name + "-" + strconv.Itoa(number)
	}
	return free, nil
}
