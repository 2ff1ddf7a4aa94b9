package api

import "stackwright/server/auth"

func sendMetrics(c *call) error {
	if err := c.admit(); err != nil {
		return err
	}
	if err := auth.MustBeAdmin(c.actor); err != nil {
		return err
	}
	c.Metrics.ServeHTTP(c.echo.Response(), c.echo.Request())
	return nil
}
