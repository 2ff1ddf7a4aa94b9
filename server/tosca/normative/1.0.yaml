data_types:
  tosca.datatypes.TimeInterval: null

capability_types:
  tosca.capabilities.Network: null
  tosca.capabilities.Storage: null

node_types:
  tosca.nodes.Storage.ObjectStorage: {name: tosca.nodes.ObjectStorage}
  tosca.nodes.Storage.BlockStorage: {name: tosca.nodes.BlockStorage}
  tosca.nodes.Container.Application:
    requirements:
      - host: {capability: Container, node: Container.Runtime, relationship: HostedOn}
