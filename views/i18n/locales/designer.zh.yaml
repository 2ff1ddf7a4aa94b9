designer.title: "设计器"
designer.needs_script: "设计器需要 JavaScript。请为本站点启用后刷新页面。"
designer.no_engine: "没有 OpenTofu，无法部署。{{.reason}}"
designer.new_standard: "新建 OASIS TOSCA"
