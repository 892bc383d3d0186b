---@meta _
-- Generated from Neap's source; edits here are lost.

---A piece of a user interface. Its properties are fields, which can be set, bound and tweened.
---@class neap.Widget: neap.WidgetSpec
---@field focused boolean Whether it has the focus. Read-only.
---@field scroll_to fun(self: self, index: integer) Of a list: brings a row into view.
---@field kind string Such as "label".
---@field alive boolean False once it is destroyed.
---@field parent neap.Widget? The widget that it is in.
---@field [string] any The properties of its kind.
---@field max_scroll_x number Of a scroll view or a list: how far it can be scrolled. Read-only.
---@field max_scroll_y number
---@field insert fun(self: self, text: string) Of a text field: replaces the selection, as a paste does.
---@field select fun(self: self, from?: integer, to?: integer) Of a text field, in graphemes. All by default.
---@field selection fun(self: self): integer, integer Of a text field: where the selection starts and ends.
local Widget = {}

---Gives it the focus or, if it takes none, the first widget in it that does. That waits until it is on the screen.
function Widget:focus() end

---The first widget with this id: itself, or one inside it; nil if there is none.
---@param id string
---@return neap.Widget
function Widget:find(id) end

---Puts a widget into this one, and takes it from where it was. Returns it.
---@param child neap.Widget
---@param index neap.Count? Its place among the children: last by default.
---@return neap.Widget
function Widget:add(child, index) end

---Its children, as a new list.
---@return neap.Widget[]
function Widget:children() end

---Ends it, its children and their bindings. It may be called twice.
function Widget:destroy() end

---Where it is drawn, in screen space. A hidden widget has no size.
---@return number x
---@return number y
---@return number width
---@return number height
function Widget:rect() end
