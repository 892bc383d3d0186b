std = "luajit"
max_line_length = 120
self = false
exclude_files = { "target", "std-lua/types", "examples/embed/game/types" }

-- Writable, because scripts set fields such as `neap.time.scale`.
globals = { "neap" }
-- What this LuaJIT has beyond the standard one, and what Neap adds to it.
read_globals = {
  "utf8",
  "rawlen",
  table = { fields = { "new", "clear", "pack", "unpack" } },
}

files["**/tests/**/*.lua"] = { std = "+busted" }
files["bench/love"] = { std = "+love" }
files["bench/net/love"] = { std = "+love" }
