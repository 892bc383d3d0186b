---@meta _
-- The words of specs, which only files run by `neap test` have.

---Groups tests. `body` declares them.
---@param name string
---@param body function
function describe(name, body) end

---A test, which gets an engine of its own. Without a body it is pending.
---@param name string
---@param body? function
function it(name, body) end

---A test that is not run. Inside a test, gives that one up.
---@param name? string
---@param body? function
function pending(name, body) end

---Runs before each test of this group, and before all `before_each` hooks.
---@param hook function
function setup(hook) end

---Runs after each test of this group, and after all `after_each` hooks.
---@param hook function
function teardown(hook) end

---Runs before each test of this group, after the hooks of the groups around it.
---@param hook function
function before_each(hook) end

---Runs after each test of this group, whether or not it passed.
---@param hook function
function after_each(hook) end

---Inside a test: runs `fn` when the test ends, whether or not it passed.
---@param fn function
function finally(fn) end

context, insulate, test = describe, describe, it
lazy_setup, strict_setup, lazy_teardown, strict_teardown = setup, setup, teardown, teardown

---A chain of words that ends in a check. Words join with `.` or `_`, as in `is_not.equal` and `is_not_nil`.
---@class spec.Assert
---@field is spec.Assert
---@field are spec.Assert
---@field has spec.Assert
---@field is_not spec.Assert
---@field are_not spec.Assert
---@field has_no spec.Assert
---@field equal fun(expected: any, got: any, message?: string) Compares with `==`.
---@field same fun(expected: any, got: any, message?: string) Compares tables by their contents.
---@field near fun(expected: number, got: any, tolerance: number, message?: string)
---@field is_true fun(got: any, message?: string)
---@field is_false fun(got: any, message?: string)
---@field is_nil fun(got: any, message?: string)
---@field is_not_nil fun(got: any, message?: string)
---@field is_boolean fun(got: any, message?: string)
---@field is_number fun(got: any, message?: string)
---@field is_string fun(got: any, message?: string)
---@field is_table fun(got: any, message?: string)
---@field is_function fun(got: any, message?: string)
---@field is_userdata fun(got: any, message?: string)
---@field is_thread fun(got: any, message?: string)
---@field truthy fun(got: any, message?: string)
---@field falsy fun(got: any, message?: string)
---@field unique fun(list: table, by_contents?: boolean, message?: string)
---@field matches fun(pattern: string, got: any, init?: integer, plain?: boolean): ...: string
---@field has_error fun(fn: function, expected?: any, message?: string): any `expected` is the whole error.
---@field error_matches fun(fn: function, pattern: string, init?: integer, plain?: boolean): ...: string
---@field message fun(message: string): spec.Assert
---@field spy fun(spy: any): spec.SpyAssert
---@field stub fun(stub: any): spec.SpyAssert
---@field [string] any
---@overload fun(value: any, message?: any, ...: any): any
assert = {}

---@class spec.SpyAssert
---@field was spec.SpyAssert
---@field was_not spec.SpyAssert
---@field called fun(times?: integer)
---@field called_at_least fun(times: integer)
---@field called_at_most fun(times: integer)
---@field called_with fun(...: any)
---@field returned_with fun(...: any)
---@field [string] any

---Stand-ins for values in `called_with` and `same`: `match._`, `match.is_number()` and the like.
---@type table<string, any>
match = {}

---Functions that record their calls.
---@class spec.Spies
---@field new fun(fn?: function): any
---@field on fun(object: table, key: any): any Replaces `object[key]` with a spy on it.
---@field is_spy fun(value: any): boolean
---@overload fun(fn?: function): any
spy = {}

---Replaces `object[key]` with a spy that returns `...`, or calls it if that is one function.
---@class spec.Stubs
---@field new fun(object?: table, key?: any, ...: any): any
---@overload fun(object?: table, key?: any, ...: any): any
stub = {}

---Puts a spy, or a stub, on every function in a table.
---@class spec.Mocks
---@field new fun(object: table, as_stubs?: boolean): any
---@field revert fun(object: table): any
---@field clear fun(object: table): any
---@overload fun(object: table, as_stubs?: boolean): any
mock = {}
