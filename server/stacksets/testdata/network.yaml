tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  cidr:
    type: string
    default: 10.0.0.0/16
node_templates:
  network:
    type: HuaweiCloud.VPC.VPC
    properties:
      cidr: {get_input: cidr}
