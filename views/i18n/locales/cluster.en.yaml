stacks.no_worker: "Waiting for a worker: none is running. An administrator can start one with “stackwright worker”."
stacks.cut_off: "The worker could not reach the database for too long, and stopped the run."
