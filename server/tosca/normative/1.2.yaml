artifact_types:
  tosca.artifacts.template: null
