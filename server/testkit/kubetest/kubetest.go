// Package kubetest runs a real etcd and kube-apiserver on loopback for tests. No controller or kubelet runs,
// so nothing becomes ready unless a test says so: see MarkReady and RunControllers.
package kubetest

import (
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"stackwright/server/testkit"
)

// The resources that tests read most.
var (
	Namespaces = corev1.SchemeGroupVersion.WithResource("namespaces")
	ConfigMaps = corev1.SchemeGroupVersion.WithResource("configmaps")
	Secrets    = corev1.SchemeGroupVersion.WithResource("secrets")
	Services   = corev1.SchemeGroupVersion.WithResource("services")
	Events     = corev1.SchemeGroupVersion.WithResource("events")
)

var shared struct {
	once   sync.Once
	inMain bool
	server *Server
	err    error
}

// Main is the TestMain of a package that uses Shared: it runs the tests, stops the server and exits.
func Main(m *testing.M) {
	shared.inMain = true
	code := m.Run()
	if shared.server != nil {
		shared.server.Stop()
	}
	os.Exit(code)
}

// Shared returns the test package's one server, and starts it on first use.
func Shared(tb testing.TB) *Server {
	tb.Helper()
	testkit.FirstPassOnly(tb)
	require.True(tb, shared.inMain, "add to this package: func TestMain(m *testing.M) { kubetest.Main(m) }")
	etcd, apiServer := testkit.Tool(tb, "etcd"), testkit.Tool(tb, "kube-apiserver")
	shared.once.Do(func() { shared.server, shared.err = Start(etcd, apiServer) })
	require.NoError(tb, shared.err)
	return shared.server
}

// Namespace creates a namespace for one test, and returns its name.
func (s *Server) Namespace(tb testing.TB) string {
	tb.Helper()
	created, err := s.Client.Resource(Namespaces).Create(tb.Context(), &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"generateName": "test-"},
	}}, metav1.CreateOptions{})
	require.NoError(tb, err)
	return created.GetName()
}
