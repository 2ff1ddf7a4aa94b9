# The normative types of the Simple Profile 1.3, with the network types of its chapter 8.
# In metadata, `also` lists other accepted names, and `expected` marks a required property whose lack is only a warning.
# `example` marks a non-normative type of chapter 9, which the palette offers only to a file that already uses it.
tosca_definitions_version: tosca_simple_yaml_1_3

data_types:
  tosca.datatypes.Root: {description: "所有复合数据类型的基础。##The base of complex data types."}
  tosca.datatypes.json: {derived_from: string, description: "JSON 文本。##Text in JSON."}
  tosca.datatypes.xml: {derived_from: string, description: "XML 文本。##Text in XML."}
  tosca.datatypes.Credential:
    derived_from: Root
    description: "用于登录的凭据。##What it takes to sign in."
    properties:
      protocol: {type: string, required: false, description: "凭据适用的协议，如 ssh。##The protocol that it is for, such as ssh."}
      token_type: {type: string, default: password, description: "令牌的种类。##What kind of token it is."}
      token: {type: string, metadata: {sensitive: true}, description: "密码或令牌本身。##The password or the token itself."}
      keys: {type: map, entry_schema: string, required: false, metadata: {sensitive: true}, description: "协议所需的其他密钥。##Further keys that the protocol needs."}
      user: {type: string, required: false, description: "用户名。##The user's name."}
  tosca.datatypes.TimeInterval:
    derived_from: Root
    description: "一段时间。##A stretch of time."
    properties:
      start_time: {type: timestamp, description: "开始时刻。##When it begins."}
      end_time: {type: timestamp, description: "结束时刻。##When it ends."}
  tosca.datatypes.network.NetworkInfo:
    derived_from: Root
    metadata: {also: [NetworkInfo]}
    description: "机器所在的一个网络。##A network that a machine is in."
    properties:
      network_name: {type: string, required: false, description: "网络名称。##The network's name."}
      network_id: {type: string, required: false, description: "网络 ID。##The network's ID."}
      addresses: {type: list, entry_schema: string, required: false, description: "机器在其中的地址。##The machine's addresses in it."}
  tosca.datatypes.network.PortInfo:
    derived_from: Root
    metadata: {also: [PortInfo]}
    description: "机器的一块网卡。##A network interface of a machine."
    properties:
      port_name: {type: string, required: false, description: "网卡名称。##The interface's name."}
      port_id: {type: string, required: false, description: "网卡 ID。##The interface's ID."}
      network_id: {type: string, required: false, description: "所在网络的 ID。##The ID of its network."}
      mac_address: {type: string, required: false, description: "MAC 地址。##Its MAC address."}
      addresses: {type: list, entry_schema: string, required: false, description: "IP 地址。##Its IP addresses."}
  tosca.datatypes.network.PortDef:
    derived_from: integer
    metadata: {also: [PortDef]}
    description: "端口号。##A port number."
    constraints: [in_range: [1, 65535]]
  tosca.datatypes.network.PortSpec:
    derived_from: Root
    metadata: {also: [PortSpec]}
    description: "一条连接两端的端口。##The ports at the two ends of a connection."
    properties:
      protocol: {type: string, default: tcp, constraints: [valid_values: [udp, tcp, igmp]], description: "传输协议。##The transport."}
      target: {type: PortDef, required: false, description: "目的端口。##The port that is connected to."}
      target_range: {type: range, required: false, constraints: [in_range: [1, 65535]], description: "目的端口范围。##A range of such ports."}
      source: {type: PortDef, required: false, description: "源端口。##The port that is connected from."}
      source_range: {type: range, required: false, constraints: [in_range: [1, 65535]], description: "源端口范围。##A range of such ports."}

artifact_types:
  tosca.artifacts.Root: {description: "所有制品类型的基础。##The base of artifact types."}
  tosca.artifacts.File: {derived_from: Root, description: "普通文件。##A plain file."}
  tosca.artifacts.Deployment: {derived_from: Root, description: "被安装的内容。##Something that is installed."}
  tosca.artifacts.Deployment.Image: {derived_from: Deployment, description: "镜像。##An image."}
  tosca.artifacts.Deployment.Image.VM: {derived_from: Deployment.Image, description: "虚拟机镜像。##The image of a virtual machine."}
  tosca.artifacts.Deployment.Image.VM.ISO: {derived_from: Deployment.Image.VM, file_ext: [iso], description: "ISO 镜像。##An ISO image."}
  tosca.artifacts.Deployment.Image.VM.QCOW2: {derived_from: Deployment.Image.VM, file_ext: [qcow2], description: "QCOW2 镜像。##A QCOW2 image."}
  tosca.artifacts.Deployment.Image.Container.Docker: {derived_from: Deployment.Image, description: "容器镜像。##A container image."}
  tosca.artifacts.Implementation: {derived_from: Root, description: "实现某个操作的文件。##A file that carries out an operation."}
  tosca.artifacts.Implementation.Bash:
    {derived_from: Implementation, mime_type: application/x-sh, file_ext: [sh], metadata: {also: [Bash]}, description: "Shell 脚本。##A shell script."}
  tosca.artifacts.Implementation.Python:
    {derived_from: Implementation, mime_type: application/x-python, file_ext: [py], metadata: {also: [Python]}, description: "Python 脚本。##A Python script."}
  tosca.artifacts.template: {derived_from: Root, description: "待填写的文件模板。##A file with blanks to fill in."}

capability_types:
  tosca.capabilities.Root: {description: "所有能力类型的基础。##The base of capability types."}
  tosca.capabilities.Node: {derived_from: Root, description: "可被其他节点依赖。##Others can depend on the node."}
  tosca.capabilities.Container: {derived_from: Root, description: "可承载其他节点。##The node can host others."}
  tosca.capabilities.Compute:
    derived_from: Container
    description: "以处理器、内存和磁盘承载其他节点。##The node hosts others with processors, memory and a disk."
    properties:
      name: {type: string, required: false, description: "计算资源的名称。##The name of the computing resource."}
      num_cpus: {type: integer, required: false, constraints: [greater_or_equal: 1], description: "处理器个数。##How many processors."}
      cpu_frequency: {type: scalar-unit.frequency, required: false, constraints: [greater_or_equal: 0.1 GHz], description: "每个处理器的主频。##The speed of each processor."}
      disk_size: {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: "本地磁盘大小。##The size of the local disk."}
      mem_size: {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 MB], description: "内存大小。##The size of the memory."}
  tosca.capabilities.Network:
    derived_from: Root
    description: "提供网络。##The node offers a network."
    properties:
      name: {type: string, required: false, description: "网络名称。##The network's name."}
  tosca.capabilities.Storage:
    derived_from: Root
    description: "提供存储。##The node offers storage."
    properties:
      name: {type: string, required: false, description: "存储名称。##The storage's name."}
  tosca.capabilities.Endpoint:
    derived_from: Root
    description: "可通过网络连接。##The node can be connected to over a network."
    properties:
      protocol: {type: string, default: tcp, description: "协议，如 http。##The protocol, such as http."}
      port: {type: PortDef, required: false, description: "监听的端口。##The port that it listens on."}
      secure: {type: boolean, required: false, default: false, description: "连接是否需要凭据。##Whether a connection needs a credential."}
      url_path: {type: string, required: false, description: "URL 中的路径。##The path in its URL."}
      port_name: {type: string, required: false, description: "绑定的网卡。##The network interface to bind to."}
      network_name: {type: string, required: false, default: PRIVATE, description: "PRIVATE、PUBLIC 或某个网络的名称。##PRIVATE, PUBLIC or the name of a network."}
      initiator: {type: string, required: false, default: source, constraints: [valid_values: [source, target, peer]], description: "由哪一端发起连接。##Which end opens the connection."}
      ports: {type: map, entry_schema: PortSpec, required: false, constraints: [min_length: 1], description: "有多个端口时，按名称列出。##Its ports by name, when it has several."}
    attributes:
      ip_address: {type: string, description: "所在机器的地址。##The address of the machine that it is on."}
  tosca.capabilities.Endpoint.Public:
    derived_from: Endpoint
    description: "可从互联网连接。##The node can be connected to from the internet."
    properties:
      network_name: {default: PUBLIC, constraints: [equal: PUBLIC]}
      floating: {type: boolean, default: false, status: experimental, description: "地址是否取自浮动地址池。##Whether the address comes from a floating pool."}
      dns_name: {type: string, required: false, status: experimental, description: "要注册的域名。##The name to register in DNS."}
  tosca.capabilities.Endpoint.Admin:
    derived_from: Endpoint
    description: "供管理员连接。##Administrators can connect to the node."
    properties:
      secure: {default: true, constraints: [equal: true]}
  tosca.capabilities.Endpoint.Database: {derived_from: Endpoint, description: "可作为数据库连接。##The node can be connected to as a database."}
  tosca.capabilities.Attachment: {derived_from: Root, description: "可挂载到机器上。##The node can be attached to a machine."}
  tosca.capabilities.OperatingSystem:
    derived_from: Root
    description: "机器的操作系统。##A machine's operating system."
    properties:
      architecture: {type: string, required: false, description: "处理器架构，如 x86_64。##The processor's architecture, such as x86_64."}
      type: {type: string, required: false, description: "系统种类，如 linux。##The kind of system, such as linux."}
      distribution: {type: string, required: false, description: "发行版，如 debian。##The distribution, such as debian."}
      version: {type: version, required: false, description: "发行版的版本。##The distribution's version."}
  tosca.capabilities.Scalable:
    derived_from: Root
    description: "节点可以有多个。##There can be several of the node."
    properties:
      min_instances: {type: integer, default: 1, description: "最少个数。##The fewest there may be."}
      max_instances: {type: integer, default: 1, description: "最多个数。##The most there may be."}
      default_instances: {type: integer, required: false, description: "部署的个数。##How many are deployed."}
  tosca.capabilities.network.Bindable: {derived_from: Node, metadata: {also: [Bindable]}, description: "可绑定网卡。##A network port can be bound to the node."}
  tosca.capabilities.network.Linkable: {derived_from: Node, metadata: {also: [Linkable]}, description: "可接入网卡。##A network port can be linked to the node."}
  tosca.capabilities.Container.Docker:
    derived_from: Container
    metadata: {example: true}
    description: "可运行 Docker 容器。##The node can run Docker containers."
    properties:
      version: {type: list, entry_schema: version, required: false, description: "支持的 Docker 版本。##The versions of Docker that it supports."}
      publish_all: {type: boolean, required: false, default: false, description: "是否发布镜像的全部端口。##Whether all of an image's ports are published."}
      publish_ports: {type: list, entry_schema: PortSpec, required: false, description: "发布到宿主上的端口。##The ports that are published on the host."}
      expose_ports: {type: list, entry_schema: PortSpec, required: false, description: "只对其他容器开放的端口。##The ports that only other containers reach."}
      volumes: {type: list, entry_schema: string, required: false, description: "容器中的挂载点。##Mount points in the container."}
      host_id: {type: string, required: false, description: "要使用的现有宿主。##An existing host to use."}
      volume_id: {type: string, required: false, description: "要使用的现有存储卷。##An existing volume to use."}

interface_types:
  tosca.interfaces.Root: {description: "所有接口类型的基础。##The base of interface types."}
  tosca.interfaces.node.lifecycle.Standard:
    derived_from: Root
    metadata: {also: [Standard, Lifecycle.Standard]}
    description: "节点的生命周期。##The life of a node."
    operations:
      create: {description: "最先运行，用于安装节点。##Runs first, to install the node."}
      configure: {description: "在 create 之后运行，用于设置节点。##Runs after create, to set the node up."}
      start: {description: "最后运行，用于启动节点。##Runs last, to start the node."}
      stop: {description: "移除或替换节点时运行，用于撤销 start。##Undoes start when the node is removed or replaced."}
      delete: {description: "在 stop 之后运行，用于撤销 create。##Undoes create, after stop."}
  tosca.interfaces.relationship.Configure:
    derived_from: Root
    metadata: {also: [Configure, Relationship.Configure]}
    description: "把关系两端连接起来的步骤。##The steps that join the two ends of a relationship."
    operations:
      pre_configure_source: {description: "配置源节点之前，在源节点上运行。##Runs on the source before it is configured."}
      pre_configure_target: {description: "配置源节点之前，在目标节点上运行。##Runs on the target before the source is configured."}
      post_configure_source: {description: "配置源节点之后，在源节点上运行。##Runs on the source after it is configured."}
      post_configure_target: {description: "配置源节点之后，在目标节点上运行。##Runs on the target after the source is configured."}
      add_target: {description: "两端都启动后，在源节点上运行。##Runs on the source once both ends have started."}
      add_source: {description: "两端都启动后，在目标节点上运行。##Runs on the target once both ends have started."}
      target_changed: {description: "用于目标节点变化时。部署不会调用它。##Is meant for a change of the target. A deployment does not call it."}
      remove_target: {description: "撤销 add_target。##Undoes add_target."}
      remove_source: {description: "撤销 add_source。##Undoes add_source."}

relationship_types:
  tosca.relationships.Root:
    description: "所有关系类型的基础。##The base of relationship types."
    attributes: &identity
      tosca_id: {type: string, description: "唯一标识。##What identifies it."}
      tosca_name: {type: string, description: "在蓝图中的名称。##Its name in the blueprint."}
      state: {type: string, default: initial, description: "所处的生命周期阶段。##Where it is in its life."}
    interfaces:
      Configure: {type: Configure}
  tosca.relationships.DependsOn: {derived_from: Root, valid_target_types: [Node], description: "源节点在目标节点之后部署。##The source is deployed after the target."}
  tosca.relationships.HostedOn: {derived_from: Root, valid_target_types: [Container], description: "源节点运行在目标节点上。##The source runs on the target."}
  tosca.relationships.ConnectsTo:
    derived_from: Root
    valid_target_types: [Endpoint]
    description: "源节点通过网络连接目标节点。##The source talks to the target over a network."
    properties:
      credential: {type: Credential, required: false, description: "源节点登录所用的凭据。##What the source signs in with."}
  tosca.relationships.AttachesTo:
    derived_from: Root
    valid_target_types: [Attachment]
    description: "源节点挂载目标存储。##The source mounts the target's storage."
    properties:
      location: {type: string, constraints: [min_length: 1], metadata: {expected: true}, description: "挂载点。##Where it is mounted."}
      device: {type: string, required: false, description: "设备名，如 /dev/vdb。##The device, such as /dev/vdb."}
  tosca.relationships.RoutesTo: {derived_from: ConnectsTo, description: "源节点把流量转发给目标节点。##The source passes traffic on to the target."}
  tosca.relationships.network.LinksTo:
    {derived_from: DependsOn, valid_target_types: [Linkable], metadata: {also: [LinksTo]}, description: "网卡接入网络。##A port is in a network."}
  tosca.relationships.network.BindsTo:
    {derived_from: DependsOn, valid_target_types: [Bindable], metadata: {also: [BindsTo]}, description: "网卡属于机器。##A port belongs to a machine."}

node_types:
  tosca.nodes.Compute:
    derived_from: Abstract.Compute
    metadata: {title: "机器##Machine", icon: server, category: compute}
    description: "一台机器。给出地址后，其上承载的节点通过 SSH 在那里运行脚本。##A machine. Give it an address, and what it hosts runs its scripts there over SSH."
    attributes:
      private_address: {type: string, description: "内网地址。没有公网地址时，脚本在这里运行。##Its private address, where scripts run if it has no public one."}
      public_address: {type: string, description: "公网地址，脚本在这里运行。localhost 表示本机。##Its public address, where scripts run. localhost is this machine."}
      networks: {type: map, entry_schema: NetworkInfo, description: "所在的网络。##The networks that it is in."}
      ports: {type: map, entry_schema: PortInfo, description: "网卡。##Its network interfaces."}
    requirements:
      - local_storage: {capability: Attachment, node: BlockStorage, relationship: AttachesTo, occurrences: [0, UNBOUNDED]}
    capabilities:
      host: {type: Compute, valid_source_types: [SoftwareComponent]}
      endpoint: Endpoint.Admin
      os: OperatingSystem
      scalable: Scalable
      binding: Bindable
  tosca.nodes.SoftwareComponent:
    derived_from: Root
    metadata: {title: "软件组件##Software component", icon: package, category: function}
    description: "由脚本安装到机器上的软件。##Software that scripts install on a machine."
    properties:
      component_version: {type: version, required: false, description: "软件的版本。##The software's version."}
      admin_credential: {type: Credential, required: false, description: "管理员的凭据。##What its administrator signs in with."}
    requirements:
      - host: {capability: Container, node: Compute, relationship: HostedOn}
  tosca.nodes.WebServer:
    derived_from: SoftwareComponent
    metadata: {title: "Web 服务器##Web server", icon: globe, category: integration}
    description: "承载 Web 应用的软件。##Software that hosts web applications."
    capabilities:
      data_endpoint: Endpoint
      admin_endpoint: Endpoint.Admin
      host: {type: Compute, valid_source_types: [WebApplication]}
  tosca.nodes.WebApplication:
    derived_from: Root
    metadata: {title: "Web 应用##Web application", icon: app-window, category: function}
    description: "运行在 Web 服务器上的应用。##An application that runs on a web server."
    properties:
      context_root: {type: string, required: false, description: "应用在服务器上的 URL 路径。##Its URL path on the server."}
    capabilities:
      app_endpoint: Endpoint
    requirements:
      - host: {capability: Container, node: WebServer, relationship: HostedOn}
  tosca.nodes.DBMS:
    derived_from: SoftwareComponent
    metadata: {title: "数据库服务器##Database server", icon: database-zap, category: database}
    description: "承载数据库的软件。##Software that hosts databases."
    properties:
      root_password: {type: string, required: false, metadata: {sensitive: true}, description: "管理员密码。##The administrator's password."}
      port: {type: integer, required: false, description: "监听的端口。##The port that it listens on."}
    capabilities:
      host: {type: Compute, valid_source_types: [Database]}
  tosca.nodes.Database:
    derived_from: Root
    metadata: {title: "数据库##Database", icon: database, category: database}
    description: "数据库服务器上的一个数据库。##One database on a database server."
    properties:
      name: {type: string, metadata: {expected: true}, description: "数据库名称。##The database's name."}
      port: {type: integer, required: false, description: "连接所用的端口。##The port to connect to."}
      user: {type: string, required: false, description: "管理它的用户。##The user who manages it."}
      password: {type: string, required: false, metadata: {sensitive: true}, description: "该用户的密码。##That user's password."}
    capabilities:
      database_endpoint: Endpoint.Database
    requirements:
      - host: {capability: Container, node: DBMS, relationship: HostedOn}
  tosca.nodes.Storage.ObjectStorage:
    derived_from: Abstract.Storage
    metadata: {title: "对象存储##Object storage", icon: archive, category: storage, also: [ObjectStorage, tosca.nodes.ObjectStorage]}
    description: "按名称存放对象的存储。##A store of objects by name."
    properties:
      maxsize: {type: scalar-unit.size, required: false, constraints: [greater_or_equal: 0 GB], description: "容量上限。##The most that it may grow to."}
    capabilities:
      storage_endpoint: Endpoint
  tosca.nodes.Storage.BlockStorage:
    derived_from: Abstract.Storage
    metadata: {title: "块存储##Block storage", icon: hard-drive, category: storage, also: [BlockStorage, tosca.nodes.BlockStorage]}
    description: "挂载到机器上的磁盘。##A disk to attach to a machine."
    properties:
      size: {default: 1 MB, constraints: [greater_or_equal: 1 MB]}
      volume_id: {type: string, required: false, description: "要使用的现有磁盘。##An existing disk to use."}
      snapshot_id: {type: string, required: false, description: "用于填充磁盘的快照。##A snapshot to fill the disk from."}
    capabilities:
      attachment: Attachment
  tosca.nodes.Container.Runtime:
    derived_from: SoftwareComponent
    metadata: {title: "容器运行时##Container runtime", icon: boxes, category: container}
    description: "运行容器的软件。##Software that runs containers."
    capabilities:
      host: {type: Compute, valid_source_types: [Container.Application]}
      scalable: Scalable
  tosca.nodes.Container.Application:
    derived_from: Root
    metadata: {title: "容器应用##Container application", icon: container, category: container}
    description: "在容器中运行的应用。##An application that runs in a container."
    requirements:
      - host: {capability: Container, node: Container.Runtime, relationship: HostedOn}
      - storage: {capability: Storage}
      - network: {capability: Endpoint}
  tosca.nodes.LoadBalancer:
    derived_from: Root
    metadata: {title: "负载均衡器##Load balancer", icon: split, category: balancer}
    description: "把请求分发给多个应用。##Spreads requests over several applications."
    properties:
      algorithm: {type: string, required: false, status: experimental, description: "分发请求的方式。##How it spreads them."}
    capabilities:
      client: Endpoint.Public
    requirements:
      - application: {capability: Endpoint, relationship: RoutesTo, occurrences: [0, UNBOUNDED]}
  tosca.nodes.network.Network:
    derived_from: Root
    metadata: {title: "网络##Network", icon: network, category: network, also: [Network]}
    description: "一个逻辑网络。##A logical network."
    properties:
      ip_version: {type: integer, required: false, default: 4, constraints: [valid_values: [4, 6]], description: "IP 协议版本。##The version of IP."}
      cidr: {type: string, required: false, description: "地址范围。##Its address range."}
      start_ip: {type: string, required: false, description: "可分配的第一个地址。##The first address to hand out."}
      end_ip: {type: string, required: false, description: "可分配的最后一个地址。##The last address to hand out."}
      gateway_ip: {type: string, required: false, description: "网关地址。##The gateway's address."}
      network_name: {type: string, required: false, description: "新建或现有网络的名称。##The name of a new or an existing network."}
      network_id: {type: string, required: false, description: "现有网络的 ID。##The ID of an existing network."}
      segmentation_id: {type: string, required: false, description: "VLAN 或隧道的编号。##The number of its VLAN or tunnel."}
      network_type: {type: string, required: false, description: "承载方式，如 vlan。##What carries it, such as vlan."}
      physical_network: {type: string, required: false, description: "底层的物理网络。##The physical network under it."}
      dhcp_enabled: {type: boolean, required: false, default: true, description: "是否提供 DHCP。##Whether it has DHCP."}
    capabilities:
      link: Linkable
  tosca.nodes.network.Port:
    derived_from: Root
    metadata: {title: "网卡##Network port", icon: ethernet-port, category: network, also: [Port]}
    description: "把一台机器接入一个网络。##Puts a machine in a network."
    properties:
      ip_address: {type: string, required: false, description: "固定地址。##A fixed address."}
      order: {type: integer, default: 0, constraints: [greater_or_equal: 0], description: "在机器各网卡中的序号。##Its place among the machine's interfaces."}
      is_default: {type: boolean, required: false, default: false, description: "默认路由是否经过它。##Whether the default route goes through it."}
      ip_range_start: {type: string, required: false, description: "可取的第一个地址。##The first address that it may take."}
      ip_range_end: {type: string, required: false, description: "可取的最后一个地址。##The last address that it may take."}
    requirements:
      - link: {capability: Linkable, relationship: LinksTo}
      - binding: {capability: Bindable, relationship: BindsTo}
  tosca.nodes.Root:
    metadata: {title: "节点##Node", icon: box, category: provider}
    description: "最简单的节点：只有生命周期，脚本在本机运行。##The plainest node: only a lifecycle, whose scripts run on this machine."
    attributes: *identity
    capabilities:
      feature: Node
    requirements:
      - dependency: {capability: Node, node: Root, relationship: DependsOn, occurrences: [0, UNBOUNDED]}
    interfaces:
      Standard: {type: Standard}
  tosca.nodes.Abstract.Compute:
    derived_from: Root
    metadata: {title: "抽象计算资源##Abstract compute", icon: cpu, category: compute}
    description: "不涉及存储和网络的计算资源。##Computing, with no word of storage or networks."
    capabilities:
      host: Compute
  tosca.nodes.Abstract.Storage:
    derived_from: Root
    metadata: {title: "抽象存储##Abstract storage", icon: cylinder, category: storage, also: [AbstractStorage]}
    description: "任何种类的存储。##Storage of any kind."
    properties:
      name: {type: string, metadata: {expected: true}, description: "存储的名称。##The storage's name."}
      size: {type: scalar-unit.size, default: 0 MB, constraints: [greater_or_equal: 0 MB], description: "初始容量。##Its size to begin with."}
  tosca.nodes.DBMS.MySQL:
    derived_from: DBMS
    metadata: {example: true}
    description: "MySQL 服务器。##A MySQL server."
    properties:
      port: {default: 3306}
      root_password: {required: true, metadata: {expected: true}}
    capabilities:
      host: {valid_source_types: [Database.MySQL]}
  tosca.nodes.Database.MySQL:
    derived_from: Database
    metadata: {example: true}
    description: "MySQL 服务器上的一个数据库。##One database on a MySQL server."
    requirements:
      - host: {node: DBMS.MySQL}
  tosca.nodes.WebServer.Apache: {derived_from: WebServer, metadata: {example: true}, description: "Apache Web 服务器。##An Apache web server."}
  tosca.nodes.WebServer.Nodejs:
    derived_from: WebServer
    metadata: {example: true}
    description: "Node.js Web 服务器。##A Node.js web server."
    properties:
      github_url: {type: string, required: false, description: "应用代码所在的仓库。##The repository of the application's code."}
  tosca.nodes.WebApplication.WordPress:
    derived_from: WebApplication
    metadata: {example: true}
    description: "WordPress 站点。##A WordPress site."
    properties:
      admin_user: {type: string, required: false, description: "管理员的用户名。##The administrator's name."}
      admin_password: {type: string, required: false, metadata: {sensitive: true}, description: "管理员密码。##The administrator's password."}
      db_host: {type: string, required: false, description: "数据库的地址。##The database's address."}
    requirements:
      - database_endpoint: {capability: Endpoint.Database, node: Database, relationship: ConnectsTo}
  tosca.nodes.Container.Application.Docker:
    derived_from: Container.Application
    metadata: {example: true}
    description: "在 Docker 容器中运行的应用。##An application that runs in a Docker container."
    requirements:
      - host: {capability: Container.Docker}

group_types:
  tosca.groups.Root:
    description: "把若干节点归为一组，供策略使用。##Gathers nodes for policies to apply to."
    interfaces:
      Standard: {type: Standard}

policy_types:
  tosca.policies.Root: {metadata: {title: "策略##Policy"}, description: "所有策略类型的基础。##The base of policy types."}
  tosca.policies.Placement:
    {derived_from: Root, metadata: {title: "放置策略##Placement policy", icon: map-pin, category: security}, description: "规定节点放在哪里。##Says where nodes go."}
  tosca.policies.Scaling:
    {derived_from: Root, metadata: {title: "伸缩策略##Scaling policy", icon: scaling, category: security}, description: "规定节点何时增减。##Says when there are more or fewer nodes."}
  tosca.policies.Update:
    {derived_from: Root, metadata: {title: "更新策略##Update policy", icon: refresh-cw, category: security}, description: "规定节点如何更新。##Says how nodes are updated."}
  tosca.policies.Performance:
    {derived_from: Root, metadata: {title: "性能策略##Performance policy", icon: gauge, category: security}, description: "规定节点须达到的性能。##Says how well nodes must perform."}
