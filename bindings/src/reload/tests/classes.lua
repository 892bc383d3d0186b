local driver = ...
local case, edit, eq, list = driver.case, driver.edit, driver.eq, driver.list

-- Three ways in which class libraries inherit. Each gives `class(base)` and `Class:new(...)`.
local LIBRARIES = {}

LIBRARIES["a chain of metatables"] = [[
return function(base)
  local class = setmetatable({}, base)
  for name, value in pairs(base or {}) do
    if name:find("^__") then class[name] = value end
  end
  class.__index = class
  function class:new(...) local object = setmetatable({}, self) object:init(...) return object end
  return class
end]]

LIBRARIES["copied members"] = [[
local function include(into, from)
  for name, value in pairs(from) do
    if into[name] == nil then into[name] = value end
  end
  return into
end
local function new(class, ...) local object = setmetatable({}, class) object:init(...) return object end
return function(base)
  local class = { new = new }
  class.__index = class
  return include(class, base or {})
end]]

LIBRARIES["members pushed down to subclasses"] = [[
local function push(class, name, value)
  rawget(class, "members")[name] = value
  for subclass in pairs(class.subclasses) do
    if subclass.declared[name] == nil then push(subclass, name, value) end
  end
end
return function(base)
  local members = {}
  members.__index = members
  local class = { members = members, declared = {}, subclasses = setmetatable({}, { __mode = "k" }) }
  function class:new(...) local object = setmetatable({}, members) object:init(...) return object end
  if base then
    for name, value in pairs(base.members) do
      if name ~= "__index" then members[name] = value end
    end
    base.subclasses[class] = true
  end
  return setmetatable(class, {
    __index = function(_, name) return members[name] end,
    __newindex = function(self, name, value) self.declared[name] = value push(self, name, value) end,
  })
end]]

local ANIMAL = [[
local Animal = require("class")()
Animal.legs = 4
function Animal:init(name) self.name = name end
function Animal:speak() return "..." end
function Animal:sleep() return "zz" end
return Animal]]

local DOG = [[
local Dog = require("class")(require("animal"))
function Dog:speak() return "woof" end
return Dog]]

for style, library in pairs(LIBRARIES) do
  local files = {
    class = library,
    animal = ANIMAL,
    dog = DOG,
    puppy = "return require('class')(require('dog'))",
    robot = ANIMAL:gsub("Animal", "Robot"):gsub("zz", "off"),
  }

  case("edits of a base class reach live objects, with " .. style, files, function()
    local Puppy = require("puppy")
    local rex = Puppy:new("Rex")
    edit("animal", "legs = 4", "legs = 3", "animal", "zz", "snore")
    list({ rex.legs, rex:sleep(), rex:speak() }, "3 snore woof")
    edit("animal", "return Animal", "function Animal:__tostring() return self.name end\nreturn Animal")
    eq(tostring(rex), "Rex")
    edit("animal", 'function Animal:sleep() return "snore" end', "")
    eq(rex.sleep, nil)
    eq(require("puppy"), Puppy)
    eq(getmetatable(Puppy:new()), getmetatable(rex))
  end)

  case("an override comes and goes, with " .. style, files, function()
    local rex, cat = require("puppy"):new("Rex"), require("animal"):new("Tom")
    edit("dog", 'function Dog:speak() return "woof" end', 'function Dog:sleep() return "growl" end')
    list({ rex:speak(), rex:sleep(), cat:sleep() }, "... growl zz")
  end)

  case("a class gets another base, with " .. style, files, function()
    local rex = require("dog"):new("Rex")
    edit("dog", "animal", "robot")
    list({ rex:sleep(), rex:speak(), rex.name }, "off woof Rex")
    eq(getmetatable(require("dog"):new()), getmetatable(rex))
  end)

  case("the library itself is edited, with " .. style, files, function()
    local rex = require("puppy"):new("Rex")
    edit(
      "class",
      "return function(base)",
      "return function(base)\n  local _ = base",
      "class",
      "object:init(...)",
      "object:init('Max')"
    )
    list({ rex:speak(), rex.name, require("puppy"):new().name }, "woof Rex Max")
    eq(getmetatable(require("puppy"):new()), getmetatable(rex))
  end)
end

case(
  "an object made at load gets what its constructor now sets",
  [[
local Hero = {}
Hero.__index = Hero
function Hero.new(hp) return setmetatable({ hp = hp }, Hero) end
return { hero = Hero.new(10) }]],
  function()
    local hero = require("m").hero
    hero.hp = 4
    edit("m", "hp = hp", "hp = hp, mana = hp / 2")
    list({ hero.hp, hero.mana }, "4 5")
  end
)

case(
  "a class declared by a call with a table of members",
  [[
local function class(name)
  return function(members) members.__index = members _G[name] = members end
end
class "Lamp" { watts = 40, glow = function(self) return self.watts end }]],
  function()
    require("m")
    local lamp = setmetatable({}, _G.Lamp)
    edit("m", "40", "60", "m", "self.watts", "self.watts + 1")
    eq(lamp:glow(), 61)
    eq(getmetatable(lamp), _G.Lamp)
  end
)

case("a metatable is set and taken away", "local M = {}\nreturn M", function()
  local M = require("m")
  edit("m", "return", "setmetatable(M, { __index = function(_, key) return key end })\nreturn")
  eq(M.echo, "echo")
  edit("m", "setmetatable(M,", "select(1, M,")
  eq(getmetatable(M), nil)
end)
