package console

import "github.com/labstack/echo/v4"

func (c *Console) registerPrivateProviders(*echo.Group) {}
