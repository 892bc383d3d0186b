-- Sets up the VM and loads the part of the engine that every game uses. The rest loads on first use.

-- The defaults suit one small program; a game has a loop for each component type, and reloads them.
require("jit").opt.start(
  "maxtrace=20000",
  "maxmcode=65536",
  "sizemcode=256",
  "maxrecord=16000",
  "maxirconst=2000",
  "maxsnap=2000"
)

require("core.check")
-- In each phase, steps run in the order in which they were loaded.
require("core.managers")
require("core.passes")
require("core.sandbox")

return {}
