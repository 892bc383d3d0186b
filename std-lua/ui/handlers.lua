-- How a kind of widget takes input. `ui/router.lua` calls these before the game's fixed steps and `update`.
--
-- A press, a turn of the wheel or a key goes to one widget (that under the pointer, or the focused one) and then up
-- through its parents, until a handler gives true. It is then taken, and the game never sees it, nor its hold or its
-- release. A disabled widget gets nothing. The tables that handlers get are used again, so they must not be kept.

local handlers = {}

---The mouse, or one finger.
---@class Pointer
---@field x number In screen space.
---@field y number
---@field start_x number Where it was pressed.
---@field start_y number
---@field is_touch boolean
---@field clicks integer 2 for the second press of a double click, and so on.
---@field shift boolean

---What a press means to the UI, by the player's bindings.
---@alias Role "up"|"down"|"left"|"right"|"accept"|"back"|"next"|"previous"|"page_up"|"page_down"|"grab"

---A press of a key, or of a control of a pad or a joystick. One that was taken repeats while it is held.
---@class Key
---@field control string Such as "key:left" or "pad:dpad_left".
---@field role Role|false
---@field is_repeat boolean
---@field shift boolean
---@field ctrl boolean
---@field alt boolean
---@field super boolean

---Each is optional.
---@class Handlers
---@field focusable? boolean Whether it takes the focus, unless its `focusable` says otherwise.
---@field stands_in? fun(widget: table): boolean Whether it takes the focus if nothing inside it does.
---@field is_typing? boolean A click focuses it in any root, and it then takes all keys but the function keys.
---@field press? fun(widget: table, pointer: Pointer): boolean? The left button or a finger. True also captures it.
---@field intercept? fun(widget: table, pointer: Pointer): boolean? Like `press`, but asked before all that is in it.
---@field drag? fun(widget: table, pointer: Pointer) The captured pointer moved.
---@field release? fun(widget: table, pointer: Pointer, is_inside: boolean) It was let go.
---@field cancel? fun(widget: table) It was lost instead: to a scroll view, a modal root or another window.
---@field keeps_drag? fun(widget: table, pointer: Pointer): boolean Whether no parent may take a straying pointer away.
---@field steal? fun(widget: table, pointer: Pointer): boolean? A finger inside it has strayed. True captures it.
---@field linger? fun(widget: table, pointer: Pointer, dt: number): boolean? Something is being dragged over it.
---@field wheel? fun(widget: table, x: number, y: number): boolean? Notches right and up.
---@field key? fun(widget: table, key: Key): boolean? One that no widget takes moves the focus, or goes back.
---@field text? fun(widget: table, text: string): boolean? For the focused widget alone.
---@field focus? fun(widget: table, has_focus: boolean) Not called for a widget that has been destroyed.
---@field activate? fun(widget: table) It was clicked, tapped, or accepted while focused. Comes before `on_click`.
---@field reveal? fun(widget: table, inner: table) Something inside it got the focus, and must be brought into view.

---@type Handlers
local NONE = {}

---@type table<string, Handlers>
local by_kind = {}

---Says how the widgets whose `kind` is this take input.
---@param kind string
---@param own Handlers
function handlers.define(kind, own) by_kind[kind] = own end

---@param widget table A live one.
---@return Handlers
function handlers.of(widget) return by_kind[widget.kind] or NONE end

return handlers
