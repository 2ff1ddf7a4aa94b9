# Standard TOSCA that needs no account: its scripts run on the machine that runs Stackwright.
# Deploy it to the environment "local", which an admin must trust, and open the link among the stack's outputs.
tosca_definitions_version: tosca_simple_yaml_1_3
description: 无需云账号：用脚本生成一个小网站，并在本机回环地址上提供访问。##Needs no account. Scripts build a small site and serve it on this machine's loopback address.

node_types:
  example.Server:
    derived_from: tosca.nodes.WebServer
    description: 在回环地址上提供某个目录中的文件##Serves the files of a folder on the loopback address
    properties:
      port:
        type: integer
        default: 0
    attributes:
      root:
        type: string
      url:
        type: string
    interfaces:
      Standard:
        operations:
          create:
            implementation: scripts/make-root.sh
            outputs:
              root: [SELF, root]
          start:
            implementation: scripts/start.sh
            inputs:
              root: {type: string, value: {get_attribute: [SELF, root]}}
              port: {type: integer, value: {get_property: [SELF, port]}}
            outputs:
              url: [SELF, url]
          stop: scripts/stop.sh

  example.Site:
    derived_from: tosca.nodes.WebApplication
    description: 生成一个页面，并发布到其宿主的目录中##A page that is built, then published in its host's folder
    properties:
      title:
        type: string
    interfaces:
      Standard:
        inputs:
          root: {type: string, value: {get_attribute: [HOST, root]}}
        operations:
          create:
            implementation:
              primary: scripts/build.sh
              dependencies: [site/style.css]
            inputs:
              title: {type: string, value: {get_property: [SELF, title]}}
          configure: scripts/publish.sh
          delete: scripts/unpublish.sh

topology_template:
  inputs:
    title:
      type: string
      default: Hello from Stackwright
      description: 页面标题。修改后会重新生成网站##The page's heading. Changing it builds the site again
      constraints:
        - max_length: 120
    port:
      type: integer
      default: 0
      description: 127.0.0.1 上的端口，0 表示任选一个空闲端口##The port on 127.0.0.1, or 0 for any that is free
      constraints:
        - in_range: [0, 65535]

  node_templates:
    # The address localhost needs no SSH.
    this-machine:
      type: tosca.nodes.Compute
      attributes:
        private_address: localhost

    server:
      type: example.Server
      properties:
        port: {get_input: port}
      requirements:
        - host: this-machine

    site:
      type: example.Site
      properties:
        title: {get_input: title}
      requirements:
        - host: server

  outputs:
    url:
      description: 网站地址，须在运行 Stackwright 的机器上打开##The site. It opens on the machine that runs Stackwright
      value: {get_attribute: [server, url]}
