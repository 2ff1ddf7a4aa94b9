// Package wire holds the requests and replies of the operations under /api, for the server and its clients alike.
//
// A request's fields travel in the path where it names them, in the query on GET and DELETE, and otherwise in the
// JSON body. Times are RFC 3339, files are base64, and texts are in the language that Accept-Language asks for.
// Any failure answers an Error.
//
//	GET    /api/me                                                      Identity
//	GET    /api/keys                                                    Keys
//	POST   /api/keys                               NewKey           201 CreatedKey
//	DELETE /api/keys/{access_key}                  KeyRef           204
//	GET    /api/audit                              AuditQuery           Traces
//
//	GET    /api/environments                                            Environments
//	POST   /api/environments                       NewEnvironment   201 Environment
//	GET    /api/environments/{environment}         EnvironmentRef       Environment
//	PATCH  /api/environments/{environment}         EnvironmentChange    Environment
//	DELETE /api/environments/{environment}         EnvironmentRef   204
//
//	GET    /api/templates                          TemplateQuery        Templates
//	POST   /api/templates/{template_name}/versions Push                 Pushed
//	GET    /api/templates/{template_name}/content  TemplateRef          TemplateContent
//
// S is /api/environments/{environment}/stacks/{stack_name}.
//
//	GET    /api/stacks                             StackQuery           Stacks
//	GET    S                                       StackRef             StackSummary
//	DELETE S                                       StackRef         204 (only a stack that was never deployed)
//	GET    S/resources                             StackRef             Resources
//	GET    S/outputs                               StackRef             Outputs
//	POST   S/outputs/{output_name}/reveal          OutputRef            Value
//	GET    S/events                                EventQuery           Events
//	GET    S/events/stream                         StreamQuery          server-sent events: see StreamQuery
//	POST   S/cancel                                Cancellation     202
//	POST   S/rollback                              StackRef         202 Applied
//	POST   S/drift                                 StackRef         202
//	GET    S/drift                                 DriftQuery           Drift
//	POST   S/plans                                 Proposal         202 Plan
//	GET    S/plans                                 PlanQuery            Plans
//
//	GET    /api/approvals                                               Plans
//	GET    /api/plans/{plan_id}                    PlanDetailQuery      PlanDetail
//	POST   /api/plans/{plan_id}/approve            PlanRef          204
//	POST   /api/plans/{plan_id}/apply              Application      202 Applied
//	DELETE /api/plans/{plan_id}                    PlanRef          204
package wire
