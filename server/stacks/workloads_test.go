package stacks_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/servertest"
	"stackwright/server/testkit/kubetest"
	"stackwright/views/i18n"
)

func TestAWorkloadIsWatchedFromItsFirstRolloutToItsReplacement(t *testing.T) {
	t.Parallel()
	cluster := kubetest.Shared(t)
	namespace := cluster.Namespace(t)
	create := func(resource schema.GroupVersionResource, manifest string, args ...any) *unstructured.Unstructured {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil, manifest, args...), object))
		return must(cluster.Client.Resource(resource).Namespace(namespace).Create(t.Context(), object, metav1.CreateOptions{}))
	}
	s := servertest.Start(t)
	must(s.Environments.SetKubernetes(t.Context(), s.Admin, s.Local.ID, cluster.Kubeconfig, ""))
	inputs := map[string]string{"namespace": namespace, "password": "Marker-password1"}
	plan := s.Plan(t, model.Proposal{Name: "app", EnvironmentID: s.Local.ID, TemplateID: s.Upload(t, "job.yaml", fixture(t, "job.yaml")).ID, Inputs: inputs})
	s.Begin(t, plan)
	read := func() model.Workload {
		page := must(s.Stacks.Workloads(t.Context(), model.Actor{ID: "viewer", Roles: map[string]model.Role{s.Local.ID: model.Viewer}}, plan.StackID, model.Paging{}))
		return append(page.Items, model.Workload{})[0]
	}
	require.Eventually(t, func() bool { return read().Health == model.WorkloadNotReady }, 2*time.Minute, 100*time.Millisecond)
	requireRefusal(t, errorOf(s.Stacks.Workloads(t.Context(), model.Actor{}, plan.StackID, model.Paging{})), problem.Unauthenticated, "auth.sign_in_required")

	jobs := cluster.Client.Resource(kubetest.Jobs).Namespace(namespace)
	job := must(jobs.Get(t.Context(), "migrate", metav1.GetOptions{}))
	const pod = `{apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {batch.kubernetes.io/controller-uid: %s}}, spec: {containers: [{name: app, image: x}]}}`
	create(kubetest.Pods, pod, "unrelated", "other")
	stuck := create(kubetest.Pods, pod, "migrate-a", job.GetUID())
	require.NoError(t, cluster.SetStatus(t.Context(), kubetest.Pods, stuck, map[string]any{"containerStatuses": []any{map[string]any{
		"name": "app", "restartCount": 3, "state": map[string]any{"waiting": map[string]any{"reason": "RunContainerError", "message": "cannot run Marker-password1"}},
	}}}))
	create(kubetest.Events, `{apiVersion: v1, kind: Event, metadata: {name: e}, type: Warning, reason: Failed, message: bad marker-token, count: 2,
  involvedObject: {namespace: %s, name: migrate-a, uid: %s}}`, namespace, stuck.GetUID())
	seen := read()
	assert.Equal(t, []model.Pod{{
		Name: "migrate-a", Phase: "Pending", Containers: 1, Restarts: 3, CreatedAt: stuck.GetCreationTimestamp().Time,
		Reasons: []string{"[app]: RunContainerError: cannot run ********"},
	}}, seen.Pods)
	require.Len(t, seen.Events, 1)
	assert.Equal(t, model.ClusterEvent{Time: seen.Events[0].Time, Warning: true, Object: "migrate-a", Reason: "Failed", Message: "bad ********", Count: 2}, seen.Events[0])

	require.NoError(t, cluster.MarkReady(t.Context(), kubetest.Jobs, job))
	stack := s.Settle(t, plan.StackID).Stack
	seen = read()
	assert.Equal(t, []any{model.WorkloadComplete, "migrate"}, []any{seen.Health, seen.NodeName})

	inputs["image"] = "migrate:2"
	plan = s.Plan(t, update(stack, inputs))
	require.Equal(t, model.PlanSummary{Replace: 1}, plan.Summary)
	assert.Contains(t, i18n.English.Say(plan.Changes[0].Reason), "cannot change spec.template in place")
	forcing := slices.DeleteFunc(plan.Changes[0].Attributes, func(change model.AttributeChange) bool { return !change.ForcesReplacement })
	require.Len(t, forcing, 1)
	assert.Equal(t, "manifest.spec.template.spec.containers.0.image", forcing[0].Path)

	require.NoError(t, jobs.Delete(t.Context(), "migrate", metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}))
	assert.Equal(t, model.WorkloadMissing, read().Health)

	silent := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = silent.Close() })
	stalled := strings.Replace(string(cluster.Kubeconfig), "    server:", "    proxy-url: http://"+silent.Addr().String()+"\n    server:", 1)
	must(s.Environments.SetKubernetes(t.Context(), s.Admin, s.Local.ID, []byte(stalled), ""))
	seen = read()
	assert.Equal(t, []any{model.WorkloadUnknown, "kubernetes.too_slow"}, []any{seen.Health, seen.Trouble.Code})
}
