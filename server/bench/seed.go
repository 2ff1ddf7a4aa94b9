package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gorm.io/driver/sqlite"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/stacks"
	"stackwright/store"
)

const (
	seededEnvironments = 10
	eventsPerStack     = 100
)

// seeded is a data folder of many stacks.
type seeded struct {
	// The viewer has a role in 3 of the environments.
	admin, viewer auth.Session
	environmentID string
	// stackID is the stack with the long history, whose newest event is lastEvent.
	stackID   string
	lastEvent int
}

// seed deploys one stack for real, and copies its rows until there are so many stacks with 100 events for each.
func (b *bench) seed(ctx context.Context, dataDir string, count int) (s seeded, err error) {
	err = b.install(ctx, dataDir, func(in *installation) error {
		admin, roles := in.admin.Actor, map[string]model.Role{}
		for i := range seededEnvironments {
			settings := model.EnvironmentSettings{Name: fmt.Sprint("team-", i), Simulated: true, RequiresApproval: i%2 == 0}
			environment, err := in.Environments.Create(ctx, admin, settings)
			if err != nil {
				return err
			}
			if len(roles) < 3 {
				roles[environment.ID], s.environmentID = model.Viewer, environment.ID
			}
		}
		sessions, userErr := in.addUser(ctx, "viewer", roles, 1)
		_, paceErr := in.Environments.SetSimulation(ctx, admin, in.sandbox.ID, model.Simulation{})
		plan, planErr := in.planNetworks(ctx, "original", 10)
		if err := errors.Join(userErr, paceErr, planErr); err != nil {
			return err
		}
		s.admin, s.viewer, s.stackID = in.admin, sessions[0], plan.StackID
		if _, err := in.Stacks.Apply(ctx, admin, plan.ID, stacks.ApplyOptions{}); err != nil {
			return err
		}
		err := in.Stacks.Track(ctx, admin, plan.StackID, 0, func([]model.Event) error { return nil }, func(now model.Snapshot) error {
			switch status := now.Stack.Status; {
			case status.Busy():
				return nil
			case status != model.DeploymentComplete:
				return fmt.Errorf("the stack to copy is %s: %v", status, now.Stack.StatusMessage)
			}
			return io.EOF
		})
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
	if err != nil {
		return s, err
	}
	db, err := sql.Open(sqlite.DriverName, filepath.Join(dataDir, store.DatabaseFile)+"?_synchronous=OFF&_cache_size=-200000")
	if err != nil {
		return s, err
	}
	defer db.Close()
	db.SetMaxOpenConns(1) // the temporary tables belong to the connection
	s.lastEvent, err = multiply(ctx, db, s.stackID, count)
	return s, err
}

// multiply gives a tenth of all events to the original stack, with runs and plans to match, and returns their number.
// Of the copies, which share its configuration, a tenth have failed and a tenth are busy.
func multiply(ctx context.Context, db *sql.DB, stackID string, count int) (longest int, err error) {
	c := &copier{ctx: ctx, db: db}
	ordinary := eventsPerStack * 9 / 10
	longest = count*eventsPerStack - (count-1)*ordinary
	var each int
	if err := db.QueryRowContext(ctx, "SELECT COUNT(*) FROM events").Scan(&each); err != nil {
		return 0, err
	}
	c.exec("PRAGMA journal_mode = OFF")
	for _, table := range []string{"stacks", "plans", "runs", "resources", "events"} {
		c.exec("CREATE TEMP TABLE original_%[1]s AS SELECT * FROM %[1]s", table)
	}
	c.exec("UPDATE original_plans SET artifact = NULL, masked = NULL")
	c.exec("CREATE TEMP TABLE numbers (n INTEGER PRIMARY KEY)")
	c.exec("WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < %d) INSERT INTO numbers SELECT n FROM up", longest)

	copyOf := func(column string) string { return "printf('%08d', n) || substr(" + column + ", 9)" }
	earlier := func(column string) string {
		return "strftime('%Y-%m-%d %H:%M:%f+00:00', " + column + ", -n || ' minutes')"
	}
	copies := fmt.Sprintf("numbers CROSS JOIN original_%%s WHERE n < %d", count)
	c.insert("stacks", copies, map[string]string{
		"id": copyOf("id"), "name": "'stack-' || n", "template_name": "'networks'", "last_event": fmt.Sprint(ordinary), "updated_at": earlier("updated_at"),
		"environment_id": fmt.Sprintf("(SELECT id FROM environments WHERE name = 'team-' || (n / 10 %% %d))", seededEnvironments),
		"status":         fmt.Sprintf("CASE n %% 10 WHEN 1 THEN '%s' WHEN 2 THEN '%s' ELSE status END", model.DeploymentFailed, model.DeploymentInProgress),
	})
	c.insert("resources", copies, map[string]string{"stack_id": copyOf("stack_id"), "physical_id": copyOf("physical_id")})
	c.insert("plans", copies, map[string]string{"id": copyOf("id"), "stack_id": copyOf("stack_id")})
	c.insert("runs", copies, map[string]string{"id": copyOf("id"), "stack_id": copyOf("stack_id"), "plan_id": copyOf("plan_id")})

	history := fmt.Sprintf("numbers CROSS JOIN original_%%s WHERE n < %d", longest/each)
	c.insert("plans", history, map[string]string{"id": "'old-' || " + copyOf("id"), "name": "'plan-' || n", "created_at": earlier("created_at")})
	c.insert("runs", history, map[string]string{"id": "'old-' || " + copyOf("id"), "created_at": earlier("created_at")})

	// A log is the original's events over and over.
	c.exec(`CREATE TEMP TABLE log AS SELECT n AS line, original_events.* FROM numbers JOIN original_events ON number = (n - 1) %% %d + 1 ORDER BY n`, each)
	c.exec("CREATE TEMP TABLE short_events AS SELECT * FROM log WHERE line <= %d", ordinary)
	c.exec("ALTER TABLE log RENAME TO long_events")
	c.insert("events", fmt.Sprintf("numbers CROSS JOIN short_%%s WHERE n < %d", count),
		map[string]string{"stack_id": copyOf("stack_id"), "run_id": copyOf("run_id"), "number": "line"})
	c.insert("events", fmt.Sprintf("long_%%s WHERE line > %d", each), map[string]string{"number": "line"})
	c.exec("UPDATE stacks SET last_event = %d WHERE id = '%s'", longest, stackID)
	if c.err != nil {
		return 0, c.err
	}
	var events int
	if err = db.QueryRowContext(ctx, "SELECT COUNT(*) FROM events").Scan(&events); err == nil && events != count*eventsPerStack {
		err = fmt.Errorf("seeded %d events for %d stacks", events, count)
	}
	return longest, err
}

// copier runs statements until one fails.
type copier struct {
	ctx context.Context
	db  *sql.DB
	err error
}

func (c *copier) exec(format string, values ...any) {
	if c.err == nil {
		_, c.err = c.db.ExecContext(c.ctx, fmt.Sprintf(format, values...))
	}
}

// insert copies rows into a table, with expressions in place of some columns. In from, %s stands for the table's name.
func (c *copier) insert(table, from string, changed map[string]string) {
	var names string
	if c.err == nil {
		c.err = c.db.QueryRowContext(c.ctx, "SELECT group_concat(name) FROM pragma_table_info(?)", table).Scan(&names)
	}
	columns := strings.Split(names, ",")
	for i, name := range columns {
		if expression, found := changed[name]; found {
			columns[i] = expression
		}
	}
	c.exec("INSERT INTO %s (%s) SELECT %s FROM %s", table, names, strings.Join(columns, ", "), fmt.Sprintf(from, table))
}
