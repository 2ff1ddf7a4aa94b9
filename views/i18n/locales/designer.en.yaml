designer.title: "Designer"
designer.needs_script: "The designer needs JavaScript. Turn it on for this site, then reload the page."
designer.no_engine: "Nothing can be deployed without OpenTofu. {{.reason}}"
designer.new_standard: "New OASIS TOSCA"
