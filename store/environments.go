package store

import (
	"context"
	"time"

	"gorm.io/gorm/clause"
)

// Environment is a row of environments, without its sealed credentials.
type Environment struct {
	ID          string
	Name        string
	Description string
	ProjectID   string
	// ProjectIDGiven is false for a generated ProjectID.
	ProjectIDGiven   bool
	Account          string
	Region           string
	Folder           string
	Simulated        bool `gorm:"<-:create"`
	Trusted          bool
	RequiresApproval bool
	Revision         int64
	// The next five are JSON that holds no secret, or empty.
	Agencies   string
	Simulation string
	Kubernetes string
	Huawei     string
	SSH        string
	CreatedAt  time.Time
	UpdatedAt  time.Time
}

const environmentCredentials = "environments.credentials"

type seed struct{ Name string }

// SeedEnvironments stores the environments the first time it is called on a database, and never again.
func (s *Store) SeedEnvironments(ctx context.Context, environments []Environment) error {
	return s.Transaction(ctx, func(tx *Store) error {
		first := tx.writer(ctx).Clauses(clause.OnConflict{DoNothing: true}).Create(&seed{Name: "environments"})
		if first.Error != nil || first.RowsAffected == 0 {
			return first.Error
		}
		return tx.writer(ctx).Clauses(clause.OnConflict{DoNothing: true}).Create(&environments).Error
	})
}

// CreateEnvironment returns ErrDuplicate when the name or the project ID is taken.
func (s *Store) CreateEnvironment(ctx context.Context, environment *Environment) error {
	return s.writer(ctx).Create(environment).Error
}

// Environment finds an environment.
func (s *Store) Environment(ctx context.Context, id string) (Environment, error) {
	return takeOne[Environment](s.reader(ctx).Where("id = ?", id))
}

// EnvironmentOfProject finds the environment that has a project ID.
func (s *Store) EnvironmentOfProject(ctx context.Context, projectID string) (Environment, error) {
	return takeOne[Environment](s.reader(ctx).Where("project_id = ?", projectID))
}

// EnvironmentNamed finds the environment that has a name.
func (s *Store) EnvironmentNamed(ctx context.Context, name string) (Environment, error) {
	return takeOne[Environment](s.reader(ctx).Where("name = ?", name))
}

// LockEnvironment finds an environment and holds it until the transaction ends.
func (s *Store) LockEnvironment(ctx context.Context, id string) (Environment, error) {
	return takeOne[Environment](s.writer(ctx).Clauses(lockRows).Where("id = ?", id))
}

// Environments returns every environment: the simulated ones first, then by name.
func (s *Store) Environments(ctx context.Context) ([]Environment, error) {
	var environments []Environment
	err := s.reader(ctx).Order("simulated DESC, LOWER(name), name").Find(&environments).Error
	return environments, err
}

// EnvironmentCredentials opens an environment's credentials. They are nil when it has none.
func (s *Store) EnvironmentCredentials(ctx context.Context, id string) ([]byte, error) {
	row, err := takeOne[struct{ Credentials []byte }](s.reader(ctx).Table("environments").Select("credentials").Where("id = ?", id))
	if err != nil {
		return nil, err
	}
	return s.unseal(environmentCredentials, id, row.Credentials)
}

// SaveEnvironment writes back an environment that was locked in the same transaction, and seals its credentials.
// It returns ErrDuplicate when the name or the project ID is taken.
func (s *Store) SaveEnvironment(ctx context.Context, environment *Environment, credentials []byte) error {
	sealed, err := s.seal(environmentCredentials, environment.ID, credentials)
	if err != nil {
		return err
	}
	if err := s.writer(ctx).Save(environment).Error; err != nil {
		return err
	}
	return s.setSealed(ctx, "environments", "credentials", environment.ID, sealed)
}

// DeleteEnvironment removes an environment.
func (s *Store) DeleteEnvironment(ctx context.Context, id string) error {
	return mustAffect(s.writer(ctx).Delete(&Environment{}, "id = ?", id))
}
