tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  note:
    default: first
  dns:
    default: 10.0.0.2
  password:
    type: password
node_templates:
  network: # It has no name, so one is generated, which an update must keep.
    type: HuaweiCloud.VPC.VPC
    properties: {cidr: 10.0.0.0/16}
  firewall:
    type: HuaweiCloud.VPC.SecurityGroup
    properties:
      name: {concat: [shop-, {get_input: note}]}
  subnet:
    type: HuaweiCloud.VPC.Subnet
    properties:
      name: shop-subnet
      cidr: 10.0.1.0/24
      gateway: 10.0.1.1
      dnsList: [{get_input: dns}]
      vpcId: {get_reference: network}
  database:
    type: HuaweiCloud.RDS.MySQL
    properties:
      name: shop-database
      vpcId: {get_reference: network}
      subnetId: {get_reference: subnet}
      securityGroupId: {get_reference: firewall}
      availabilityZone: cn-north-4a
      flavor: rds.mysql.n1.large.2
      dbPort: 3306
      dbRootPassword: {get_input: password}
      dataStore: {dbtype: MySQL, version: '8.0'}
      volume: {volumetype: ULTRAHIGH, size: 40}
outputs:
  login:
    value: {concat: ['root:', {get_input: password}]}
