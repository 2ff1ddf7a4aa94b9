package execution

import "stackwright/server/engine"

// ToInstall gives the source and constraint of each provider that a first run of one configuration would install.
// Built-in and private providers come from elsewhere.
func ToInstall(configured []Provider) (wanted []Provider) {
	for _, needed := range needsOf(configured, &engine.State{}) {
		if effect := Touches(needed.Source); effect != TouchesCluster && effect != TouchesHosts && !engine.IsPrivate(needed.Source) {
			wanted = append(wanted, Provider{Source: needed.Source, Constraint: needed.wanted(nil)})
		}
	}
	return wanted
}
