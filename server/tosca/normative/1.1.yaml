data_types:
  tosca.datatypes.json: null
  tosca.datatypes.xml: null

# There is no capability that only hosts: Container has the processors and the memory.
capability_types:
  tosca.capabilities.Container: null
  tosca.capabilities.Compute: {name: tosca.capabilities.Container, derived_from: Root}

node_types:
  tosca.nodes.Abstract.Compute: null
  tosca.nodes.Abstract.Storage: null
  tosca.nodes.Compute: {derived_from: Root}
  tosca.nodes.Storage.ObjectStorage:
    derived_from: Root
    properties:
      name: {type: string, description: "存储的名称。##The storage's name."}
      size: {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: "初始容量。##Its size to begin with."}
      maxsize: {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: "容量上限。##The most that it may grow to."}
  tosca.nodes.Storage.BlockStorage:
    derived_from: Root
    properties:
      size: {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 1 MB], description: "新磁盘的容量。##The size of a new disk."}
      volume_id: {type: string, required: false, description: "要使用的现有磁盘。##An existing disk to use."}
      snapshot_id: {type: string, required: false, description: "用于填充磁盘的快照。##A snapshot to fill the disk from."}
