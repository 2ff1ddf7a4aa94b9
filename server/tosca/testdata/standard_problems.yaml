# Each case has at most one problem, whose place is between « and ». That nodes are abstract is left out.
#   v         the version
#   text      sections after the version line
#   types     the inside of node_types, and nodes that of node_templates; more is the rest of the topology
#   property  the definition of a property p of a node n, and value what n gives it
# Codes are written without "standard.".

# Files
- {v: "2.0", text: "data_types: {D: {derived_from: integer, validation: {«$greater_then»: [$value, 0]}}}", warning: tosca.function.unknown}
- {v: "2.0", text: "«topology_template»: {node_templates: {}}", error: key.other_version}
- {v: "1.3", text: "«service_template»: {}", error: key.other_version}
- {v: "1.3", text: "«node_type»: {}", error: tosca.unknown_section}
- {v: "1.0", text: "interface_types: {I: {«operations»: {a: {}}}}", warning: key.later}
- {v: "2.0", text: "description: «[a]»", error: tosca.type.string}
- {v: "2.0", text: "description: «5»", error: tosca.type.string}
- {v: "2.0", text: "metadata: «text»", error: tosca.type.map}
- {v: "2.0", text: "metadata: {a: [1], b: {c: null}}"}
- {v: "1.3", text: "metadata: {«a»: [1], revision: 1.0}", warning: metadata.nested}
- {v: "2.0", text: "metadata: {«[a]»: b}", error: tosca.complex_key}
- {v: "2.0", text: "dsl_definitions: «[a]»", error: tosca.type.map}
- {v: "2.0", text: "«node_types»:", warning: empty}
- {v: "2.0", text: "node_types: {A: {}, «A»: {}}", error: tosca.repeated_key}
- {v: "2.0", text: "profile: p\n«service_template»: {node_templates: {}}", error: profile.has_template}
- {v: "2.0", text: "«service_template»: {inputs: {}}", error: tosca.missing_key}
- {v: "2.0", text: "repositories: {a: 'https://example.com', «b»: {description: x}}", error: tosca.missing_key}
- {v: "2.0", text: "imports: [«{url: a.yaml, profile: b}»]", error: import.shape}
- {v: "2.0", text: "imports: [«https://example.com/a.yaml»]", error: import.remote}
- {v: "2.0", text: "imports: [{url: a.yaml, repository: «r»}]", error: unknown_repository}
- {v: "2.0", text: "imports: [profile: «nope»]\nnode_types: {A: {derived_from: FromIt}}", error: import.no_profile}
- {v: "1.3", text: "imports: [«types.yaml»]", error: tosca.package.none}

# Types
- {v: "2.0", types: "A: {derived_from: B}, B: {derived_from: «A»}", error: type.cycle}
- {v: "2.0", types: "A: {derived_from: «Nope», properties: {p: {default: 1}}}", nodes: "n: {type: A, properties: {q: 1}}", error: tosca.unknown_type}
- {v: "2.0", types: "A: {version: «1.0»}", warning: value.version_number}
- {v: "1.3", types: "A: {version: «1.0»}", warning: value.version_number}
- {v: "2.0", types: "A: {version: «one»}", error: value.version}
- {v: "2.0", nodes: "n: {type: «tosca.nodes.Compute»}", error: tosca.unknown_type}
- {v: "2.0", text: "imports: [{profile: 'org.oasis-open.simple:2.0', namespace: tosca}]", nodes: "n: {type: 'tosca:Compute'}, s: {type: 'tosca:WebServer'}"}
- {v: "1.0", nodes: "a: {type: Compute}, b: {type: 'tosca:BlockStorage'}, c: {type: tosca.nodes.network.Network}"}
- {v: "1.1", nodes: "n: {type: «tosca.nodes.Abstract.Compute»}", error: type.later}
- {v: "2.0", text: "data_types: {«string»: {derived_from: integer}}", error: type.reserved}
- {v: "2.0", text: "data_types: {«D»: {description: x}}", error: data.empty}
- {v: "2.0", text: "data_types: {D: {derived_from: string, «properties»: {a: {type: string}}}}", error: data.has_properties}
- {v: "2.0", text: "data_types: {Tree: {properties: {kids: {type: list, entry_schema: Tree, required: false}}}}", property: "{type: Tree}", value: "{kids: [{kids: [{}]}]}"}
- {v: "2.0", text: "capability_types: {A: {}, B: {}}\nrelationship_types: {R: {valid_capability_types: [A]}, S: {derived_from: R, valid_capability_types: [«B»]}}", error: refine.widens}
- {v: "2.0", text: "policy_types: {P: {targets: [«Nope»]}}", error: tosca.unknown_type}
- {v: "2.0", text: "artifact_types: {A: {file_ext: «sh»}}", error: tosca.type.list}

# Refinement
- {v: "2.0", types: "A: {properties: {p: {type: string}}}, B: {derived_from: A, properties: {p: {type: «integer»}}}", error: refine.type}
- {v: "1.3", types: "A: {properties: {p: {type: string}}}, B: {derived_from: A, properties: {p: {type: «integer»}}}", warning: refine.type}
- {v: "2.0", types: "A: {properties: {p: {type: string}}}, B: {derived_from: A, properties: {p: {required: «false»}}}", error: refine.required}
- {v: "2.0", types: "A: {properties: {p: {type: string, value: x}}}, B: {derived_from: A, properties: {«p»: y}}", error: refine.fixed}
- {v: "2.0", types: "A: {properties: {p: {type: boolean}}}, B: {derived_from: A, properties: {p: true}}", nodes: "n: {type: B, properties: {«p»: false}}", error: refine.fixed}
- {v: "2.0", types: "A: {properties: {p: {type: integer, validation: {$less_than: [$value, 9]}}}}, B: {derived_from: A, properties: {p: {validation: {$greater_than: [$value, 1]}}}}", nodes: "n: {type: B, properties: {p: «9»}}", error: tosca.breach.less_than}
- {v: "2.0", text: "capability_types: {C: {}}", types: "A: {capabilities: {c: {type: C, properties: {«p»: {type: string}}}}}", error: refine.new}
- {v: "2.0", text: "capability_types: {C: {properties: {p: {type: integer}}}, D: {derived_from: C}}", types: "A: {capabilities: {c: {type: C, properties: {p: {default: 1}}}}}, B: {derived_from: A, capabilities: {c: D}}", nodes: "n: {type: B}"}
- {v: "2.0", types: "A: {properties: {«p»: {description: x}}}", error: tosca.missing_key}
- {v: "2.0", types: "A: {properties: {p: {type: string, «constraints»: []}}}", error: key.other_version}
- {v: "2.0", types: "A: {properties: {p: {type: string, required: false, «default»: x}}}", warning: field.optional_default}
- {v: "2.0", types: "A: {attributes: {a: {type: string, «required»: true}}}", error: tosca.unknown_key}
- {v: "1.3", text: "node_types: {T: {properties: {p: {type: string, status: deprecated}}}}", nodes: "n: {type: T, properties: {«p»: x}}", warning: field.deprecated}

# Values
- {v: "2.0", property: "{type: string}", value: "«0.1»", error: tosca.type.string}
- {v: "1.3", property: "{type: string}", value: "«0.1»", warning: tosca.type.string}
- {v: "2.0", property: "{type: string}", value: "«null»", error: tosca.type.string}
- {v: "2.0", property: "{type: string}", value: "$$HOME"}
- {v: "2.0", property: "{type: integer}", value: "«'1'»", error: tosca.type.integer}
- {v: "2.0", property: "{type: integer}", value: "«1.0»", error: tosca.type.integer}
- {v: "2.0", property: "{type: integer}", value: "«9223372036854775808»", error: value.too_large}
- {v: "2.0", property: "{type: integer, validation: {$in_range: [$value, [0, 0xFFFF]]}}", value: "0o17"}
- {v: "2.0", property: "{type: float}", value: "10"}
- {v: "2.0", property: "{type: float}", value: "-.inf"}
- {v: "2.0", property: "{type: boolean}", value: "«True»", error: tosca.type.boolean}
- {v: "2.0", property: "{type: boolean}", value: "«1»", error: tosca.type.boolean}
- {v: "2.0", property: "{type: bytes}", value: "aGk="}
- {v: "2.0", property: "{type: bytes}", value: "«not base64!»", error: value.format}
- {v: "2.0", property: "{type: nil}", value: "null"}
- {v: "2.0", property: "{type: nil}", value: "«x»", error: value.nil}
- {v: "2.0", property: "{type: timestamp}", value: "'2016-12-31T23:59:60Z'"}
- {v: "2.0", property: "{type: timestamp}", value: "«'2001-12-14 21:59:43 -5'»", error: value.timestamp}
- {v: "1.3", property: "{type: timestamp}", value: "«2023-02-30»", error: value.timestamp}
- {v: "2.0", property: "{type: timestamp, validation: {$less_than: [$value, '2020-01-01T00:00:00Z']}}", value: "'2020-01-01T07:00:00+08:00'"}
- {v: "1.3", property: "{type: version, constraints: [greater_or_equal: 1.10.0]}", value: "«1.9.0»", error: tosca.breach.at_least}
- {v: "1.3", property: "{type: version, constraints: [less_than: 1.0.0]}", value: "1.0.0.beta-2"}
- {v: "1.3", property: "{type: range}", value: "«[4, 1]»", error: value.range}
- {v: "1.3", property: "{type: range, constraints: [in_range: [1, 9]]}", value: "«[2, UNBOUNDED]»", error: tosca.breach.in_range}
- {v: "1.3", property: "{type: scalar-unit.size}", value: "«10»", error: value.scalar}
- {v: "1.3", property: "{type: scalar-unit.size}", value: "«10 GHz»", error: value.unit}
- {v: "1.3", property: "{type: scalar-unit.size, constraints: [valid_values: [1 GiB]]}", value: "1024mib"}
- {v: "1.3", property: "{type: scalar-unit.bitrate, constraints: [less_than: 2 Kbps]}", value: "«1 KBps»", error: tosca.breach.less_than}
- {v: "1.3", property: "{type: string, constraints: [pattern: '[a-z]+']}", value: "«abc1»", error: tosca.breach.regex}
- {v: "2.0", property: "{type: string, validation: {$matches: [$value, '[a-z]+']}}", value: "abc1"}
- {v: "1.3", property: "{type: string, constraints: [«longer»: 1]}", value: "x", error: tosca.constraint.unknown}
- {v: "1.3", property: "{type: integer, constraints: [min_length: «1»]}", value: "1", error: constraint.type}
- {v: "1.3", property: "{type: integer, constraints: [in_range: «[1]»]}", value: "1", error: tosca.constraint.operands}
- {v: "2.0", property: "{type: integer, validation: {$equal: [$value, «x»]}}", value: "1", error: constraint.type}
- {v: "2.0", property: "{type: integer, validation: «[1]»}", value: "1", error: function.not_condition}
- {v: "1.3", property: "{type: json}", value: "«'{'»", error: value.format}
- {v: "2.0", property: "{type: string, «entry_schema»: string}", value: "x", error: schema.misplaced}
- {v: "2.0", property: "{type: map, key_schema: «integer», entry_schema: string}", value: "{}", error: schema.key}
- {v: "2.0", property: "{type: map, entry_schema: string}", value: "{«1»: x}", error: tosca.type.string}
- {v: "2.0", property: "{type: map, entry_schema: {type: list, entry_schema: integer}}", value: "{a: [1, «x»]}", error: tosca.type.integer}
- {v: "1.3", property: "{type: Credential}", value: "{token: abc}"}
- {v: "1.3", property: "{type: Credential}", value: "{«tokn»: abc}", error: tosca.unknown_property}
- {v: "2.0", text: "data_types: {R: {properties: {low: {type: float}, high: {type: float}}, validation: {$less_than: [$value: [low], $value: [high]]}}}", property: "{type: R}", value: "«{low: 2, high: 1}»", error: value.invalid}
- {v: "2.0", types: "A: {properties: {a: {type: integer, validation: {$less_than: [$value, $get_property: [SELF, b]]}}, b: {type: integer, validation: {$greater_than: [$value, $get_property: [SELF, a]]}}}}", nodes: "n: {type: A, properties: {a: 1, b: 2}}"}

# Scalars of 2.0
- {v: "2.0", property: "{type: «scalar»}", value: "1 m", error: scalar.abstract}
- {v: "2.0", text: "data_types: {«L»: {derived_from: scalar}}", error: tosca.missing_key}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, «units»: {km: 1000}}}", error: scalar.no_base}
- {v: "2.0", text: "data_types: {«L»: {derived_from: scalar, units: {m: 1, metre: 1}}}", error: tosca.missing_key}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, units: {m: 1}, canonical_unit: «km»}}", error: value.unit}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, data_type: «string», units: {m: 1}}}", error: scalar.data_type}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, data_type: integer, units: {m: 1, cm: «0.01»}}}", error: tosca.type.integer}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, units: {m: 1}}, M: {derived_from: L, data_type: «integer»}}", error: refine.fixed}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, units: {m: 1}}, M: {derived_from: L, units: {km: 1000}}}", property: "{type: M}", value: "1e3 km"}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, units: {m: 1}}}", property: "{type: L}", value: "«1m»", error: value.scalar}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, units: {m: 1}}}", property: "{type: L}", value: "«1 M»", error: value.unit}
- {v: "2.0", text: "data_types: {L: {derived_from: scalar, data_type: integer, units: {B: 1}}}", property: "{type: L}", value: "«1.5 B»", error: tosca.type.integer}

# Functions
- {v: "2.0", property: "{type: map, entry_schema: string}", value: "{«$a»: b, c: d}", error: function.malformed}
- {v: "2.0", property: "{type: string}", value: "«$HOME»", warning: undeployable.function}
- {v: "2.0", property: "{type: string}", value: "«$value»", error: function.context}
- {v: "2.0", property: "{type: integer}", value: "«$relationship_index»", error: function.context}
- {v: "2.0", property: "{type: string}", value: "{$get_input: «nope»}", error: tosca.unknown_input}
- {v: "2.0", property: "{type: integer}", value: "«{$get_input: s}»", more: "inputs: {s: {type: string}}", error: value.input_type}
- {v: "2.0", property: "{type: string}", value: "{$concat: [a, «1»]}", error: tosca.type.string}
- {v: "2.0", property: "{type: boolean}", value: "«{$not: [true, false]}»", error: tosca.function.arguments}
- {v: "2.0", property: "{type: boolean}", value: "«{$equal: [1, a]}»", error: function.types}
- {v: "2.0", property: "{type: float}", value: "«{$quotient: [1, 0]}»", error: tosca.batch.arithmetic}
- {v: "2.0", property: "{type: string}", value: "«{$get_property: [SELF, p]}»", error: value.cycle}
- {v: "2.0", property: "{type: string}", value: "{$get_property: [«TARGET», p]}", error: path.keyword}
- {v: "2.0", property: "{type: string}", value: "{$get_property: [SELF, CAPABILITY, «c», p]}", error: requirement.no_capability}
- {v: "2.0", text: "functions: {«f»: {description: x}}", error: tosca.missing_key}
- {v: "2.0", text: "functions: {f: {signatures: [arguments: [integer]]}}", types: "A: {properties: {p: {type: string, default: «{$f: [x]}»}}}", error: tosca.function.arguments}
- {v: "1.3", property: "{type: string}", value: "{«get_inptu»: x}", error: tosca.function.unknown}
- {v: "1.3", property: "{type: string}", value: "«{token: [a_b, _]}»", error: tosca.function.arguments}
- {v: "1.3", property: "{type: string}", value: "{token: [a_b, _, «'1'»]}", error: value.count}
- {v: "1.3", property: "{type: string}", value: "{get_input: [i, «0»]}", more: "inputs: {i: {type: string}}", error: path.no_part}
- {v: "1.3", property: "{type: string}", value: "{get_attribute: [«HOST», private_address]}", error: path.no_host}
- {v: "1.3", property: "{type: string}", value: "{get_attribute: [«SOURCE», state]}", error: path.keyword}
- {v: "1.3", property: "{type: string}", value: "{get_artifact: [SELF, «a»]}", error: path.no_artifact}
- {v: "1.3", property: "{type: string}", value: "«{get_operation_output: [SELF, Standard, make, x]}»", error: workflow.unknown_operation}
- {v: "1.3", nodes: "n: {type: Compute}", more: "outputs: {o: {value: {get_attribute: [n, «nope»]}}}", error: path.no_attribute}
- {v: "1.3", nodes: "n: {type: Compute}", more: "outputs: {o: {value: {get_property: [n, host, «cpus»]}}}", error: path.no_property}
- {v: "1.3", nodes: "n: {type: Compute}", more: "outputs: {o: {value: {get_attribute: [«HOST», state]}}}", error: path.keyword}
- {v: "1.3", nodes: "n: {type: Compute, attributes: {private_address: a}}", more: "outputs: {o: {value: «{get_attribute: [n, public_address]}»}}", warning: attribute.never_set}
- {v: "1.3", more: "outputs: {«o»: {description: x}}", warning: tosca.missing_key}

# Nodes
- {v: "1.3", nodes: "«n»: {properties: {}}", error: tosca.missing_key}
- {v: "1.3", nodes: "n: {type: Compute, capabilities: {«hots»: {}}}", error: capability.unknown}
- {v: "1.3", nodes: "n: {type: Compute, capabilities: {host: {properties: {num_cpus: «0»}}}}", error: tosca.breach.at_least}
- {v: "1.3", nodes: "n: {type: Compute, attributes: {«adress»: x}}", error: unknown_attribute}
- {v: "1.3", nodes: "n: {type: Compute, capabilities: {scalable: {properties: {max_instances: 2, default_instances: «3»}}}}", error: count.bounds}
- {v: "1.3", nodes: "n: {type: Compute, occurrences: [1, 2], instance_count: «3»}", error: count.bounds}
- {v: "2.0", types: "A: {}", nodes: "n: {type: A, count: «-1»}", error: value.count}
- {v: "2.0", types: "A: {}", nodes: "«n»: {type: A, count: 20001}", error: tosca.limit.resources}
- {v: "2.0", types: "A: {}", nodes: "n: {type: A, directives: [create, «make»]}", error: tosca.breach.valid_values}
- {v: "2.0", types: "A: {properties: {p: {type: string}}}", nodes: "«n»: {type: A, directives: [select]}", warning: undeployable.directive}
- {v: "2.0", types: "A: {}", nodes: "a: {type: A}, b: {copy: a}, c: {copy: «b»}", error: copy.of_copy}
- {v: "1.3", nodes: "a: {type: Root, instance_count: 2, requirements: [dependency: «a»]}", warning: tosca.cycle}
- {v: "2.0", nodes: "b: {copy: «a»}", error: copy.unknown}

# Requirements
- {v: "2.0", text: &related "capability_types: {C: {properties: {room: {type: integer, default: 1}}}, D: {}}\nrelationship_types: {R: {}, S: {}}", types: "A: {requirements: [«r»: {capability: C}]}", error: tosca.missing_key}
- {v: "2.0", text: *related, types: "A: {requirements: [r: {capability: C, relationship: R, count_range: «[2, 1]»}]}", error: value.range}
- {v: "2.0", text: *related, types: "A: {requirements: [r: {capability: C, relationship: R, count_range: [1, 2]}]}, B: {derived_from: A, requirements: [r: {count_range: «[0, 2]»}]}", error: refine.range}
- {v: "2.0", text: *related, types: "A: {requirements: [r: {capability: «d», node: T, relationship: R}]}, T: {capabilities: {c: C}}", error: tosca.unknown_type}
- {v: "2.0", text: *related, types: &ends "A: {requirements: [r: {capability: C, relationship: R, count_range: [1, 1]}]}, T: {capabilities: {c: C}}, U: {capabilities: {d: D}}", nodes: "a: {type: A}, t: {type: T}"}
- {v: "2.0", text: *related, types: *ends, nodes: "«a»: {type: A}", warning: requirement.unassigned}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [r: {node: «T»}]}", warning: requirement.unfulfilled}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [r: «u»]}, u: {type: U}", error: requirement.no_capability}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [r: t, «r»: t]}, t: {type: T}", error: requirement.count}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [«r»: {node: t, optional: true}]}, t: {type: T}", error: requirement.count}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [r: t, «q»: t]}, t: {type: T}", error: requirement.unknown}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [r: {node: t, relationship: «S»}]}, t: {type: T}", error: refine.type}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A, requirements: [r: {node: «t», allocation: {room: 2}}]}, t: {type: T}", warning: requirement.unfulfilled}
- {v: "1.3", nodes: "a: {type: Root, requirements: [dependency: «b»]}", error: tosca.unknown_node}
- {v: "1.3", nodes: "a: {type: Root, requirements: [dependency: b]}, b: {type: Root, requirements: [dependency: «a»]}", warning: tosca.cycle}
- {v: "1.3", nodes: "a: {type: Root, requirements: [«uses»: {node: b, relationship: DependsOn}]}, b: {type: Root}", warning: requirement.unknown}
- {v: "1.3", nodes: "«a»: {type: WebServer}, b: {type: Compute}, c: {type: Compute}", warning: requirement.ambiguous}
- {v: "1.3", nodes: "a: {type: Compute, requirements: [local_storage: {node: b, relationship: r}]}, b: {type: BlockStorage, properties: {name: b}}", more: "relationship_templates: {r: {type: AttachesTo, properties: {location: «''»}}}", error: tosca.breach.min_length}

# Interfaces and artifacts
- {v: "2.0", text: "interface_types: {I: {«a»: {}}}", error: tosca.unknown_key}
- {v: "2.0", text: "interface_types: {I: {operations: {a: {outputs: {o: «[SELF, x]»}}}}}", error: operation.in_type}
- {v: "2.0", text: &face "interface_types: {I: {operations: {a: {inputs: {i: {type: integer, value: 1}, j: {type: integer}}}}}}", types: "A: {interfaces: {i: {type: I, operations: {«b»: {}}}}}", error: operation.unknown}
- {v: "2.0", text: *face, types: "A: {interfaces: {«i»: {}}}", error: tosca.missing_key}
- {v: "2.0", text: *face, types: &faced "A: {interfaces: {i: {type: I}}}", nodes: "n: {type: A, interfaces: {i: {operations: {a: {inputs: {«i»: 2}}}}}}", error: refine.fixed}
- {v: "2.0", text: *face, types: *faced, nodes: "n: {type: A, interfaces: {i: {operations: {a: {inputs: {j: «x», extra: y}}}}}}", error: tosca.type.integer}
- {v: "2.0", text: *face, types: *faced, nodes: "n: {type: A, interfaces: {i: {operations: {a: {outputs: {o: [SELF, «x»]}}}}}}", error: path.no_attribute}
- {v: "2.0", text: *face, types: *faced, nodes: "n: {type: A, interfaces: {«k»: {}}}", error: interface.unknown}
- {v: "1.3", nodes: "n: {type: Root, interfaces: {Standard: {«craete»: {}}}}", error: operation.unknown}
- {v: "1.0", nodes: "n: {type: Root, interfaces: {tosca.interfaces.node.lifecycle.Standard: {create: «a.sh»}}}", warning: tosca.package.none}
- {v: "1.3", nodes: "n: {type: Root, interfaces: {Standard: {create: «play.yml»}}}", warning: artifact.not_script}
- {v: "1.3", nodes: "n: {type: Root, artifacts: {a: {type: Deployment.Image.VM, file: «a.qcow2»}}}", warning: artifact.image}
- {v: "1.3", nodes: "n: {type: Root, artifacts: {«a»: {type: File}}}", error: tosca.missing_key}
- {v: "1.3", nodes: "n: {type: Root, artifacts: {a: {type: File, file: «'https://example.com/a'»}}}", warning: artifact.remote}

# Groups, policies, workflows and substitution
- {v: "2.0", text: "group_types: {G: {members: [A]}}", types: "A: {}, B: {}", nodes: "b: {type: B}", more: "groups: {g: {type: G, members: [«b»]}}", error: tosca.link.wrong_target}
- {v: "1.3", nodes: "n: {type: Root}", more: "groups: {g: {type: tosca.groups.Root, members: [«m»]}}", error: tosca.unknown_node}
- {v: "1.3", nodes: "n: {type: Root}", more: "groups: {g: {type: Root, members: [n]}}, policies: [«p»: {type: Placement, targets: [g, n]}]", warning: undeployable.policy}
- {v: "2.0", text: "policy_types: {P: {triggers: {«t»: {event: e}}}}", error: tosca.missing_key}
- {v: "2.0", text: "policy_types: {P: {triggers: {t: {event: e, action: [«run»: x]}}}}", error: tosca.unknown_key}
- {v: "1.3", nodes: "n: {type: Root}", more: "workflows: {w: {steps: {s: {target: n, activities: [call_operation: Standard.start], on_success: [«t»]}}}}", error: workflow.unknown_step, undeployable: true}
- {v: "2.0", types: "A: {}", nodes: "n: {type: A}", more: "workflows: {w: {steps: {s: {target: n, activities: [inline: «v»]}}}}", error: workflow.unknown, undeployable: true}
- {v: "2.0", types: "A: {}", nodes: "n: {type: A}", more: "workflows: {w: {steps: {s: {target: n, activities: [call_operation: «i.a»]}}}}", error: workflow.unknown_operation, undeployable: true}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A}", more: "«substitution_mappings»: {node_type: A, requirements: [[r, 1]: [a, r]]}", warning: undeployable.substitution}
- {v: "2.0", text: *related, types: *ends, nodes: "a: {type: A}, b: {type: A}", more: "substitution_mappings: {node_type: A, requirements: [r: [a, r], «r»: [b, r]]}", error: substitution.too_many, undeployable: true}
- {v: "2.0", text: *related, types: *ends, nodes: "t: {type: T}", more: "inputs: {i: {type: integer}}, substitution_mappings: {node_type: T, properties: {[CAPABILITY, c, room]: i}, capabilities: {«x»: [t, c]}}", error: substitution.unknown, undeployable: true}

# The catalog
- {v: "1.3", nodes: "n: {type: «HuaweiCloud.VPC.VPC»}", error: tosca.unknown_type}
- {v: "1.3", text: &catalog "imports: [stackwright.catalog]", nodes: "n: {type: HuaweiCloud.VPC.VPC, properties: {cidr: «ten»}}", error: tosca.format.cidr}
- {v: "1.3", text: *catalog, nodes: "n: {type: «HuaweiCloud.AOS.Stack»}", error: catalog.composite}
- {v: "1.3", text: *catalog, nodes: "b: {type: HuaweiCloud.OBS.Bucket}, s: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24}, requirements: [vpcId: «b»]}", error: tosca.link.wrong_target}
- {v: "1.3", text: *catalog, nodes: "v: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.0.0.0/16}}, s: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: «192.168.1.0/24»}, requirements: [vpcId: v]}", error: tosca.check.inside}
