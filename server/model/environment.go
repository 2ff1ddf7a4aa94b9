package model

import (
	"strings"
	"time"

	"stackwright/server/problem"
)

// Environment is where stacks go.
type Environment struct {
	ID          string
	Name        string
	Description string
	ProjectID   string
	// ProjectIDGiven is false when ProjectID was generated, and so means nothing to Huawei Cloud.
	ProjectIDGiven bool
	Account        string
	Region         string
	Folder         string
	// Simulated never changes after creation.
	Simulated bool
	Trusted   bool
	// RequiresApproval holds each plan until a second person approves it.
	RequiresApproval bool
	// Revision rises with each change that could alter a plan.
	Revision   int64
	Simulation Simulation
	// Kubernetes, Huawei and SSH describe the connections, and are nil where there is none.
	Kubernetes *KubernetesConnection
	Huawei     *HuaweiConnection
	SSH        *SSHConnection
	Agencies   []Agency
	Stacks     int
	CreatedAt  time.Time
	UpdatedAt  time.Time
}

// Agency is what one provider acts as in an environment's account, assumed with the management credential.
// Its JSON is a released format.
type Agency struct {
	// Provider is a canonical source.
	Provider string `json:"provider"`
	Name     string `json:"name"`
	// AccountName is set for an agency of IAM 3, which is found by it. Any other is found by the environment's account ID.
	AccountName string `json:"accountName,omitempty"`
}

// ManagementCredential is what may be shown of the keys with which environments assume their agencies.
type ManagementCredential struct {
	// AccessKeyHint is empty while there are no keys.
	AccessKeyHint string
	UpdatedAt     time.Time
	// Users names the environments that have an agency.
	Users []string
}

// Grid asks for a simulated environment for each pair of a made-up account and a region.
// Refusals name the fields "prefix", "accounts", "regions" and "folder".
type Grid struct {
	// Prefix starts each name, as in PREFIX-01-cn-north-4.
	Prefix   string
	Accounts int
	Regions  []string
	Folder   string
	Pace     time.Duration
}

// Simulation tunes a simulated environment.
type Simulation struct {
	// Pace is roughly how long one resource takes.
	Pace     time.Duration `json:"pace"`
	Failures []FailureRule `json:"failures,omitempty"`
}

// FailureRule makes chosen simulated resources fail.
type FailureRule struct {
	// Match is a resource type, or text that the resource's name contains.
	Match string `json:"match"`
	// Operation is "create", "update" or "delete"; empty means all three.
	Operation string `json:"operation,omitempty"`
	Message   string `json:"message,omitempty"`
	// Hang makes the change happen and then never answer, even when cancelled, instead of failing.
	Hang bool `json:"hang,omitempty"`
}

// KubernetesConnection is what may be shown of a kubeconfig.
type KubernetesConnection struct {
	Context  string   `json:"context"`
	Contexts []string `json:"contexts"`
	Server   string   `json:"server"`
}

// HuaweiConnection is what may be shown of Huawei Cloud keys.
type HuaweiConnection struct {
	// AccessKeyHint is the last four characters of the access key.
	AccessKeyHint string `json:"accessKeyHint"`
}

// SSHConnection is what may be shown of the key with which scripts reach their hosts.
type SSHConnection struct {
	// PublicKey is a line for a host's authorized_keys.
	PublicKey   string `json:"publicKey"`
	Fingerprint string `json:"fingerprint"`
	User        string `json:"user,omitempty"`
	Port        int    `json:"port"`
}

// SSHSettings is what an admin types or uploads for an SSH connection. Refusals name the fields "privateKey",
// "passphrase", "user", "port" and "knownHosts".
type SSHSettings struct {
	// PrivateKey is blank to keep the stored key and its passphrase.
	PrivateKey []byte
	Passphrase string
	// User and Port serve a host that names none. Both may be blank.
	User, Port string
	KnownHosts string
}

// ConnectionCheck is the outcome of trying a connection.
type ConnectionCheck struct {
	OK      bool
	Message problem.Message
}

// SimulatedResource is one thing that a simulated environment holds.
type SimulatedResource struct {
	ID        string
	Type      string
	Name      string
	StackID   string
	StackName string
	CreatedAt time.Time
}

// SimulatedDetail is a simulated resource with its attributes, in order of name.
type SimulatedDetail struct {
	SimulatedResource
	// ImportID is what an import of the resource takes.
	ImportID   string
	Attributes []SimulatedAttribute
}

// AttributeKind says how a simulated attribute's value is written.
type AttributeKind string

// The kinds of attribute. A bool is "true" or "false"; lists and maps are JSON.
const (
	AttributeText   AttributeKind = "text"
	AttributeNumber AttributeKind = "number"
	AttributeBool   AttributeKind = "bool"
	AttributeJSON   AttributeKind = "json"
)

// SimulatedAttribute is one value of a simulated resource.
type SimulatedAttribute struct {
	// Name is a path, such as "tags" or "network[0].uuid".
	Name string
	Kind AttributeKind
	// Value is empty when the attribute is not set, or is Secret.
	Value    string
	Secret   bool
	Editable bool
}

// EnvironmentSettings is what an admin types to describe an environment.
// Refusals name the fields "name", "description", "projectId", "account", "region", "folder" and "trusted".
type EnvironmentSettings struct {
	Name        string
	Description string
	// ProjectID is the Huawei Cloud project's. When blank, one is generated.
	ProjectID string
	Account   string
	Region    string
	Folder    string
	// Simulated is read only at creation.
	Simulated        bool
	Trusted          bool
	RequiresApproval bool
}

// Settings returns the environment's present settings, to fill a form with.
func (e Environment) Settings() EnvironmentSettings {
	settings := EnvironmentSettings{
		Name: e.Name, Description: e.Description, Account: e.Account, Region: e.Region, Folder: e.Folder,
		Simulated: e.Simulated, Trusted: e.Trusted, RequiresApproval: e.RequiresApproval,
	}
	if e.ProjectIDGiven {
		settings.ProjectID = e.ProjectID
	}
	return settings
}

// SomeNames lists the first few of many names, such as the stacks that stand in the way of a deletion.
func SomeNames(names []string) string {
	const shown = 10
	if len(names) > shown {
		return strings.Join(names[:shown], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
