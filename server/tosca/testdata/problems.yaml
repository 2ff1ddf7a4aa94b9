# Each case has one mistake, between « and ». "at" is the node and the property that the problem names.
#   whole  the file
#   text   sections, after the version line; a node "vpc" is added unless there are node_templates
#   node   nodes, beside "vpc" and an input "size" whose default is 5

# The text
- whole: "a: 1\nb: [1, 2\nc«:» 3\n"
  error: "This is not valid YAML: did not find expected ',' or ']'. Check the indentation, and put quotes round text that holds a colon or starts with a symbol."
- whole: "a:\n«\t»b: 1\n"
  error: "This is not valid YAML: found character that cannot start any token. Indent with spaces, not tabs."
- whole: "a: 中文«\x07»\n"
  error: "This is not valid YAML: control characters are not allowed (value: 7). Check the indentation, and put quotes round text that holds a colon or starts with a symbol."
- whole: "{\n\t\"中\": [1, 2,«]»\n}"
  file: .JSON
  error: "This is not valid JSON: invalid character ']' looking for beginning of value. Look for a missing or extra comma, quote or bracket."
- whole: "a: 1\n«-»--\nb: 2\n"
  error: "A second YAML document starts here. Remove the --- line, or put a Kubernetes manifest under a node's k8sManifest."
- whole: "a: «!»Ref b"
  error: "The YAML tag !Ref has no meaning in a blueprint. Write a function as a map, such as {get_input: name}, and put quotes round text that starts with !."
- whole: "a: &x [1, «*x»]"
  error: "The alias *x is inside its own anchor."
- whole: "a: {«{name}»}"
  error: "A key must be plain text, not a list or a map. Put quotes round text that starts with a bracket or a brace."
- whole: "a: {<<: «3»}"
  error: "The merge key << takes a map, or a list of maps."

# Sections
- whole: "«j»ust words"
  error: "This is not a blueprint: it has no sections. A blueprint has the line `tosca_definitions_version: huaweicloud_tosca_version_1_0`."
- whole: "«n»ode_templates: {}"
  error: "The blueprint does not say which language it is in. Write `tosca_definitions_version:` with one of: huaweicloud_tosca_version_1_0, cloud_tosca_version_1_0, tosca_simple_yaml_1_0, tosca_simple_yaml_1_1, tosca_simple_yaml_1_2, tosca_simple_yaml_1_3, tosca_2_0."
- whole: "tosca_definitions_version: «tosca_simple_yaml_1_4»\ntopology_template: {}"
  error: 'The version "tosca_simple_yaml_1_4" is not supported. Write `tosca_definitions_version:` with one of: huaweicloud_tosca_version_1_0, cloud_tosca_version_1_0, tosca_simple_yaml_1_0, tosca_simple_yaml_1_1, tosca_simple_yaml_1_2, tosca_simple_yaml_1_3, tosca_2_0.'
- whole: "«t»osca_definitions_version: huaweicloud_tosca_version_1_0"
  error: "The section node_templates is missing. Add it, with the elements to create."
- whole: "tosca_definitions_version: «alien_dsl_2_0_0»\nimports: []\ntopology_template: {}"
  error: 'The version "alien_dsl_2_0_0" is not supported. Write `tosca_definitions_version:` with one of: huaweicloud_tosca_version_1_0, cloud_tosca_version_1_0, tosca_simple_yaml_1_0, tosca_simple_yaml_1_1, tosca_simple_yaml_1_2, tosca_simple_yaml_1_3, tosca_2_0.'
- whole: "«<»?xml version='1.0'?>\n<Definitions/>"
  error: "The file is XML, and only YAML and JSON are read. Export it as YAML from the tool that made it."
- text: "description: «*»intro"
  error: "This is not valid YAML: unknown anchor 'intro' referenced. An alias *name needs an anchor &name above it. Put quotes round text that starts with *."
- text: "«ouputs»: {}"
  error: 'A blueprint has no section named "ouputs". Did you mean "outputs"?'
- text: "node_templates: «[a]»"
  error: "node_templates must be a map, not […]. Write it as indented `key: value` lines."
- text: "policies: {guard: {type: HuaweiCloud.AntiDDos.Service, targets: [«vpx»]}}"
  error: 'guard refers to "vpx", but no node has that name. Did you mean "vpc"?'
  at: guard
- text: "policies: {guard: {type: «HuaweiCloud.OBS.Bucket», targets: [vpc]}}"
  error: "guard: HuaweiCloud.OBS.Bucket is not a policy. Move it to node_templates."
  at: guard
- text: "policies: {«guard»: {type: HuaweiCloud.AntiDDos.Service}}"
  warning: "guard applies to nothing. List nodes under targets, or draw a line to one."
  at: guard
- text: "outputs: {«x»: {description: d}}"
  error: "outputs.x has no value. Add `value:` with a literal or a function."
- text: "description: a\n«description»: b"
  error: 'The key "description" is already on line 3. Remove one of the two.'

# Inputs
- text: "inputs:\n  a: {}\n  «a»: {}"
  warning: 'The input "a" overrides the one on line 4. Remove one of the two.'
- text: "inputs: {a: {type: «intger»}}"
  error: 'inputs.a has the unknown type "intger". Did you mean "integer"?'
- text: "inputs: {a: {type: «HuaweiCloud.ECS.Image.ID»}}"
  warning: 'inputs.a has the unknown type "HuaweiCloud.ECS.Image.ID", and is taken as a string. Did you mean "HuaweiCloud.ECS.Image.Id"?'
- text: "inputs: {a: {«defualt»: 1}}"
  error: 'inputs.a has an unknown key "defualt". Did you mean "default"?'
- text: "inputs: {a: {type: «enum»}}"
  error: "inputs.a is an enum with no values to choose from. List them under `constraints:` as `valid_values`."
- text: "inputs: {a: {type: integer, default: «1_000»}}"
  error: 'inputs.a must be a whole number, not "1_000".'
- text: "inputs: {a: {type: ip, default: «10.0.0.300»}}"
  error: 'inputs.a must be an IP address such as 192.168.1.10, not "10.0.0.300".'
- text: "inputs: {a: {default: «smal», constraints: {valid_values: [small, large]}}}"
  error: 'inputs.a must be one of small, large, not "smal". Did you mean "small"?'
- text: "inputs: {a: {default: «1», constraints: [{greater_than: 1}, {less_than: 2}, {less_or_equal: 1}, {equal: 1}]}}"
  error: "inputs.a must be more than 1, not 1."
- text: "inputs: {a: {type: password, default: «hunter2», constraints: {regex: '^[0-9]+$'}}}"
  error: "inputs.a must match ^[0-9]+$, and *** does not."
- text: "inputs: {a: {default: «中文», constraints: {min_length: 3}}}"
  error: "inputs.a is too short: its length must be at least 3."
- text: "inputs: {a: {default: «a!», constraints: {invalid_chars: '!?'}}}"
  warning: 'inputs.a should hold none of the characters !?, and "a!" does.'
- text: "inputs: {a: {constraints: {«in_rang»: [1, 2]}}}"
  error: 'inputs.a has the unknown constraint "in_rang". Did you mean "in_range"?'
- text: "inputs: {a: {constraints: {in_range: «[1]»}}}"
  error: "The constraint in_range of inputs.a has the wrong kind or number of values. For example: `in_range: [1, 10]`, `min_length: 3` or `valid_values: [a, b]`."
- text: "inputs: {a: {constraints: {regex: «'(a'»}}}"
  error: "The regular expression of inputs.a is not valid: missing closing ). The syntax is RE2, which has no look-around and no back-references."
- text: "inputs: {a: {constraints: {regex: «'(?=.*[A-Z]).*'»}}}"
  warning: "The regular expression of inputs.a will not be checked: invalid or unsupported Perl syntax. The syntax is RE2, which has no look-around and no back-references."

# Nodes
- node: "«vpc»: {type: HuaweiCloud.VPC.VPC}"
  at: vpc
  error: 'There is already a node named "vpc", on line 4. Give one of them another name.'
- node: |
    a: {type: HuaweiCloud.VPC.VPC, metadata: {Designer: {id: same}}}
    b: {type: HuaweiCloud.VPC.VPC, metadata: {Designer: {id: «same»}}}
  at: b
  error: 'b has the same id in its metadata as "a", so a stack could not tell them apart. Remove the id from the node that is the copy.'
- node: "«a»:"
  at: a
  error: "a has no type. Add one, such as `type: HuaweiCloud.VPC.VPC`."
- node: "网络: {type: «HuaweiCloud.VPC.Subent»}"
  at: 网络
  error: '网络 has the unknown type "HuaweiCloud.VPC.Subent". Did you mean "HuaweiCloud.VPC.Subnet"?'
- node: "a: {type: «OBS.Bucket»}"
  at: a
  error: 'a has the unknown type "OBS.Bucket". Did you mean "HuaweiCloud.OBS.Bucket"?'
- node: "a: {type: HuaweiCloud.VPC.Subnet, properties: {«cdir»: 192.168.1.0/24, vpcId: v}}"
  at: a cdir
  error: 'a has no property "cdir". Did you mean "cidr"?'
- node: "a: {type: HuaweiCloud.OBS.Bucket, properties: {«colour»: red}}"
  at: a colour
  error: 'a has no property "colour". Use one of: name, acl, location.'
- node: "«a»: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24}}"
  at: a vpcId
  error: "a.vpcId is required. Link the node to a HuaweiCloud.VPC.VPC, or give the value of an existing one."
- node: "a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: «unset», vpcId: v}}"
  at: a cidr
  error: 'a.cidr still has the placeholder "unset". Give it a value, or read one with get_input.'
- node: "a: {type: HuaweiCloud.VPC.EIP, properties: {bandwidth: {size: «big»}}}"
  at: a bandwidth.size
  error: 'a.bandwidth.size must be a whole number, not "big".'
- node: "a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: v, dnsList: «8.8.8.8»}}"
  at: a dnsList
  error: 'a.dnsList must be a list, not "8.8.8.8". Write each item on a line that starts with "- ".'
- node: "a: {type: HuaweiCloud.OBS.Bucket, properties: {acl: «privat»}}"
  at: a acl
  error: 'a.acl must be one of private, public-read, public-read-write, not "privat". Did you mean "private"?'
- node: "a: {type: HuaweiCloud.EVS.SharedVolume, properties: {availabilityZone: z, volumeType: «GPSSD2»}}"
  at: a volumeType
  warning: 'a.volumeType is "GPSSD2", which is none of the usual values: SSD, GPSSD, ESSD, SAS, SATA. Did you mean "GPSSD"?'
- node: "a: {type: HuaweiCloud.EVS.SharedVolume, properties: {availabilityZone: z, volumeType: SSD, size: «{get_input: size}»}}"
  at: a size
  error: 'a.size must be from 10 to 32768, not 5. The value comes from the default of the input "size".'
- node: "a: {type: HuaweiCloud.ECS.KeyPair, properties: {«bucketName»: b}}"
  at: a bucketName
  warning: "a.bucketName has no effect: the provider has nothing that corresponds to it. The deployment goes ahead without what it asks for. If you need that, set it up another way."
- node: "a: {type: HuaweiCloud.CCE.Secret, properties: {data: {k: «[hunter2]»}}}"
  at: a data.k
  error: "a.data.k must be a string, not […]. Pick one item with select."

# Networks
- node: "a: {type: HuaweiCloud.VPC.VPC, properties: {cidr: «10.0.0.5/16»}}"
  at: a cidr
  error: 'a.cidr is "10.0.0.5/16", which does not start at the first address of its range. Did you mean "10.0.0.0/16"?'
- node: "a: {type: HuaweiCloud.VPC.VPC, properties: {cidr: «100.64.0.0/16»}}"
  at: a cidr
  warning: 'a.cidr is "100.64.0.0/16", which is outside 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16.'
- node: "a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: «'10.0.1.0/24'», vpcId: {get_reference: vpc}}}"
  at: a cidr
  error: 'a.cidr is "10.0.1.0/24", which is outside vpc.cidr, "192.168.0.0/16". Choose addresses inside it, or widen vpc.cidr.'
- node: "a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, gateway: «192.168.2.1», vpcId: v}}"
  at: a gateway
  error: 'a.gateway is "192.168.2.1", which is outside cidr, "192.168.1.0/24". Choose addresses inside it, or widen cidr.'
- node: |
    a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: {get_reference: vpc}}}
    b: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: «192.168.0.0/20», vpcId: {get_attribute: [vpc, refID]}}}
    elsewhere: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: v}}
    never: {type: HuaweiCloud.VPC.Subnet, condition: false, properties: {cidr: 192.168.1.0/24, vpcId: v}}
  at: b cidr
  error: 'b.cidr is "192.168.0.0/20", which overlaps "192.168.1.0/24" of "a". Give each its own range.'
- node: |
    net: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: v}}
    a: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, nics: [{subnetId: {get_reference: net}, ipAddress: «10.0.0.1»}]}}
  at: a nics.0.ipAddress
  error: 'a.nics.0.ipAddress is "10.0.0.1", which is outside net.cidr, "192.168.1.0/24". Choose addresses inside it, or widen net.cidr.'

# Rules across properties
- node: "«a»: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, nics: [subnetId: s]}}"
  at: a imageId
  error: "a needs one of imageId, imageName. Give it a value, or read one with get_input."
- node: "a: {type: HuaweiCloud.VPC.SecurityGroupRule, properties: {securityGroupId: g, remoteIpPrefix: 0.0.0.0/0, remoteSecurityGroupId: «g»}}"
  at: a remoteSecurityGroupId
  error: "a.remoteSecurityGroupId and remoteIpPrefix cannot both apply. Remove one of the two."
- node: "a: {type: HuaweiCloud.VPC.SecurityGroupRule, properties: {securityGroupId: g, protocol: tcp, minPort: «90», maxPort: 80}}"
  at: a minPort
  error: "a.minPort is 90, but cannot be more than maxPort, 80."
- node: "a: {type: HuaweiCloud.VPC.SecurityGroupRule, properties: {securityGroupId: g, minPort: «22»}}"
  at: a minPort
  error: "a.minPort can be set only together with protocol."
- node: |
    l: {type: HuaweiCloud.ULB.Listener, properties: {loadBalancerId: b, protocol: TCP, port: 80}}
    a: {type: HuaweiCloud.ULB.Pool, properties: {listenerId: {get_reference: l}, protocol: «HTTP»}}
  at: a protocol
  error: 'a.protocol is "HTTP", but must be the same as l.protocol, "TCP".'

# References
- node: "a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: {get_reference: «vcp»}}}"
  at: a vpcId
  error: 'a.vpcId refers to "vcp", but no node has that name. Did you mean "vpc"?'
- node: "a: {type: HuaweiCloud.VPC.SecurityGroupRule, properties: {securityGroupId: {get_reference: «vpc»}}}"
  at: a securityGroupId
  error: 'a.securityGroupId cannot refer to "vpc", which is a HuaweiCloud.VPC.VPC. Refer to a node of type HuaweiCloud.VPC.SecurityGroup.'
- node: |
    net: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: v}}
    a: {type: HuaweiCloud.ULB.LoadBalancer, properties: {subnetId: {get_attribute: [net, «refID»]}}}
  at: a subnetId
  warning: "a.subnetId needs the attribute neutron_subnet_id, not refID. Write it as `get_attribute: [net, neutron_subnet_id]`."
- text: "outputs: {x: {value: {get_attribute: [vpc, «refId»]}}}"
  warning: 'outputs.x gets nothing: "vpc" has no attribute "refId". Did you mean "refID"?'
- node: "a: {type: HuaweiCloud.OBS.Bucket, requirements: [dependency: {node: «gone»}]}"
  at: a
  error: 'a refers to "gone", but no node has that name. Add it under node_templates, or correct the name.'
- node: "a: {type: HuaweiCloud.OBS.Bucket, requirements: [«dependancy»: {node: vpc}]}"
  at: a
  warning: 'a has no property "dependancy", so this requirement only sets the order. Did you mean "dependency"?'
- node: "a: {type: HuaweiCloud.OBS.Bucket, requirements: «{dependency: vpc}»}"
  at: a
  error: "The requirements of a must be a list in which each item names a node. Write each as `- dependency: {node: NAME}`, or with a property's name in place of dependency."
- node: |
    a: {type: HuaweiCloud.OBS.Bucket, requirements: [dependency: b]}
    b: {type: HuaweiCloud.OBS.Bucket, requirements: [dependency: c]}
    c: {type: HuaweiCloud.OBS.Bucket, properties: {name: «{get_reference: a}»}}
  at: c name
  error: "These nodes wait for each other: a → b → c → a. Remove one of these references."
- node: |
    off: {type: HuaweiCloud.VPC.VPC, condition: {cond_eq: [{get_input: size}, 6]}}
    a: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.1.0/24, vpcId: «{get_reference: off}»}}
  at: a vpcId
  warning: 'a.vpcId needs "off", which is not created because its condition is false. Give both nodes the same condition, or choose another value with cond_if.'

# Functions
- node: "a: {type: HuaweiCloud.OBS.Bucket, properties: {name: {get_input: «sizes»}}}"
  at: a name
  error: 'a.name reads the input "sizes", which is not declared. Did you mean "size"?'
- text: "outputs: {x: {value: {get_input: «HuaweiCloud.region»}}}"
  error: 'outputs.x reads the input "HuaweiCloud.region", which is not declared. Did you mean "HuaweiCloud.Region"?'
- node: "a: {type: HuaweiCloud.OBS.Bucket, properties: {name: {«contat»: [a, b]}}}"
  at: a name
  error: 'a.name calls "contat", which is not a function. Did you mean "concat"?'
- node: "a: {type: HuaweiCloud.CCE.Pod, properties: {k8sManifest: {spec: {hostname: {«get_imput»: size}}}}}"
  at: a k8sManifest.spec.hostname
  error: 'a.k8sManifest.spec.hostname calls "get_imput", which is not a function. Did you mean "get_input"?'
- text: "outputs: {x: {value: «{split: [a]}»}}"
  error: "outputs.x calls split with the wrong arguments. Write it as `split: [delimiter, text]`."
- text: "outputs: {x: {value: «{select: [2, [a, b]]}»}}"
  error: "outputs.x selects item 2 of a list that has 2. The first item is number 0."
- text: "outputs: {x: {value: {split: [«''», a]}}}"
  error: "outputs.x splits text by an empty delimiter. Write it as `split: [',', text]`."
- text: "mappings: {sizes: {small: {cpu: 1}}}\noutputs: {x: {value: {get_in_map: [«size», {get_input: HuaweiCloud.Region}, cpu]}}}"
  error: 'outputs.x looks up "size", which is not in mappings. Did you mean "sizes"?'
- text: "mappings: {sizes: {small: {cpu: 1}}}\noutputs: {x: {value: {get_in_map: [sizes, small, «ram»]}}}"
  error: 'outputs.x looks up "ram", which is not in mappings.sizes.small. Add it under mappings.sizes.small, or correct the name.'
- node: "a: {type: HuaweiCloud.VPC.VPC, properties: {cidr: {cond_if: [true, 10.0.0.0/8, «nonsense»]}}}"
  at: a cidr
  error: 'a.cidr must be an address range such as 192.168.1.0/24, not "nonsense".'
- text: "conditions: {is_big: true}\nnode_templates: {a: {type: HuaweiCloud.VPC.VPC, condition: «is-big»}}"
  at: a
  error: 'a uses the condition "is-big", which is not declared. Did you mean "is_big"?'
- text: "conditions: {a: {cond_not: b}, b: {cond_not: «a»}}"
  error: "These conditions are defined by each other: a → b → a. Remove one of these references."

# What cannot wait for the deployment
- text: "conditions: {a: «{cond_eq: [{get_reference: vpc}, x]}»}"
  error: "conditions.a has a condition that would be known only during the deployment. Take it from a literal, an input or a mapping, not from another node."
- node: "a: {type: HuaweiCloud.VPC.EIP, properties: {instances: «{get_attribute: [vpc, refName]}»}}"
  at: a instances
  error: "a.instances is a count, so it cannot wait for the deployment. Take it from a literal, an input or a mapping, not from another node."
- text: "mappings: {m: {a: {b: c}}}\noutputs: {x: {value: {get_in_map: [m, «{get_reference: vpc}», b]}}}"
  error: "outputs.x has a mapping key that would be known only during the deployment. Take it from a literal, an input or a mapping, not from another node."

# Impossible topologies
- node: |-
    other: {type: HuaweiCloud.VPC.VPC}
    net: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.0.0/24, vpcId: {get_reference: vpc}}}
    a: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, vpcId: «{get_reference: other}», nics: [{subnetId: {get_reference: net}}]}}
  at: a vpcId
  error: 'a.vpcId refers to "other", but net.vpcId refers to "vpc". Refer to the same node in both.'
- node: |-
    net: {type: HuaweiCloud.VPC.Subnet, properties: {cidr: 192.168.0.0/24, vpcId: one}}
    a: {type: HuaweiCloud.RDS.MySQL, properties: {flavor: f, vpcId: «two», subnetId: {get_reference: net}, securityGroupId: g,
      dbRootPassword: Abcd1234x, availabilityZone: z, dataStore: {version: "8.0"}, volume: {volumetype: ESSD, size: 40}}}
  at: a vpcId
  error: 'a.vpcId is "two", but must be the same as net.vpcId, "one".'
- node: |-
    disk: {type: HuaweiCloud.EVS.SharedVolume, properties: {availabilityZone: y, volumeType: SSD}}
    a: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, nics: [{subnetId: n}], instances: 2,
      availabilityZone: «z», mountedVolumes: [{volumeId: {get_reference: disk}}]}}
  at: a availabilityZone
  error: 'a.availabilityZone is "z", but must be the same as disk.availabilityZone, "y".'
- node: |-
    disk: {type: HuaweiCloud.EVS.NonSharedVolume, properties: {availabilityZone: y, volumeType: SSD}}
    a: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, nics: [{subnetId: n}], instances: 2,
      mountedVolumes: [{volumeId: «{get_reference: disk}»}]}}
  at: a mountedVolumes.0.volumeId
  error: 'a.mountedVolumes.0.volumeId gives "disk" to several instances, but it can have only one user. Give each its own, or use a type that can be shared.'
- node: |-
    disk: {type: HuaweiCloud.EVS.NonSharedVolume, properties: {availabilityZone: y, volumeType: SSD}}
    a: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, nics: [{subnetId: n}], mountedVolumes: [{volumeId: {get_reference: disk}}]}}
    b: {type: HuaweiCloud.ECS.CloudServer, properties: {flavor: f, imageId: i, nics: [{subnetId: n}], mountedVolumes: [{volumeId: «{get_reference: disk}»}]}}
  at: b mountedVolumes.0.volumeId
  error: 'b.mountedVolumes.0.volumeId uses "disk", which can have only one user and already has "a". Give each its own, or use a type that can be shared.'

# Manifests
- node: "a: {type: HuaweiCloud.CCE.Deployment, properties: {k8sManifest: {kind: «Service»}}}"
  at: a k8sManifest.kind
  error: 'a.k8sManifest.kind must be one of Deployment, not "Service".'
- node: "a: {type: HuaweiCloud.CCE.Service, properties: {k8sManifest: {spec: {ports: [{port: 80, «nodeport»: 30080}]}}}}"
  at: a k8sManifest.spec.ports.0.nodeport
  warning: 'a.k8sManifest.spec.ports.0 has the unknown field "nodeport", which is likely to be refused at deployment. Did you mean "nodePort"?'
- node: "a: {type: HuaweiCloud.CCE.Job, properties: {k8sManifest: {spec: {template: {spec: {containers: [{ports: [{«protocal»: TCP}]}]}}}}}}"
  at: a k8sManifest.spec.template.spec.containers.0.ports.0.protocal
  warning: 'a.k8sManifest.spec.template.spec.containers.0.ports.0 has the unknown field "protocal", which is likely to be refused at deployment. Did you mean "protocol"?'
