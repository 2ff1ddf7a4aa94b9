tosca_definitions_version: tosca_simple_yaml_1_3

relationship_types:
  test.Uses:
    derived_from: tosca.relationships.DependsOn
    interfaces:
      Configure:
        inputs:
          journal: {type: string, value: {get_input: journal}}
        operations:
          pre_configure_source: {implementation: scripts/note.sh, inputs: {note: {type: string, value: pre_configure_source}}}
          pre_configure_target: {implementation: scripts/note.sh, inputs: {note: {type: string, value: pre_configure_target}}}
          post_configure_source: {implementation: scripts/note.sh, inputs: {note: {type: string, value: post_configure_source}}}
          post_configure_target:
            implementation: scripts/grant.sh
            outputs:
              account: [SOURCE, account]
          add_target: {implementation: scripts/note.sh, inputs: {note: {type: string, value: add_target}}}
          add_source: {implementation: scripts/note.sh, inputs: {note: {type: string, value: add_source}}}
          remove_target: {implementation: scripts/note.sh, inputs: {note: {type: string, value: remove_target}}}

node_types:
  test.Part:
    derived_from: tosca.nodes.SoftwareComponent
    attributes:
      port: {type: integer}
      account: {type: string}
      key: {type: string, metadata: {sensitive: "true"}}
    interfaces:
      Standard:
        inputs:
          journal: {type: string, value: {get_input: journal}}

topology_template:
  inputs:
    address: {type: string, default: localhost}
    journal: {type: string}
    greeting: {type: string, default: hello}
    password: {type: string, metadata: {sensitive: "true"}}

  outputs:
    port:
      value: {get_attribute: [db, port]}

  node_templates:
    machine:
      type: tosca.nodes.Compute
      attributes:
        private_address: {get_input: address}

    db:
      type: test.Part
      requirements:
        - host: machine
      artifacts:
        schema: {type: tosca.artifacts.File, file: schema.sql}
      interfaces:
        Standard:
          operations:
            create:
              implementation: scripts/db-create.sh
              inputs: {schema: {get_artifact: [SELF, schema]}}
              outputs: {key: [SELF, key]}
            start:
              implementation: scripts/db-start.sh
              outputs: {port: [SELF, port]}
            stop:
              implementation: scripts/note.sh
              inputs: {note: {concat: [db stop on, " ", {get_attribute: [SELF, port]}]}}
            delete: {implementation: scripts/note.sh, inputs: {note: db delete}}

    app:
      type: test.Part
      requirements:
        - host: machine
        - dependency: {node: db, relationship: test.Uses}
      interfaces:
        Standard:
          operations:
            create: {implementation: scripts/note.sh, inputs: {note: app create}}
            configure:
              implementation: scripts/app-configure.sh
              inputs:
                greeting: {get_input: greeting}
                password: {get_input: password}
                settings: {ports: [{get_attribute: [db, port]}], debug: true}
            start:
              implementation: scripts/note.sh
              inputs: {note: {concat: [app start as, " ", {get_attribute: [SELF, account]}]}}
            stop: {implementation: scripts/note.sh, inputs: {note: app stop}}
            delete: {implementation: scripts/note.sh, inputs: {note: app delete}}
