---@meta _
-- Generated from Neap's source; edits here are lost.

---A share of a particle's life, from 0 to 1.
---@alias neap.Age number

---Where a widget sits across a row or column.
---@alias neap.Alignment "start"|"center"|"end"|"stretch"

---A place in a box.
---@alias neap.Anchor "top_left"|"top"|"top_right"|"left"|"center"|"right"|"bottom_left"|"bottom"|"bottom_right"

---A node, also one that has been destroyed.
---@alias neap.AnyNode neap.Node

---How a colour is combined with what is under it.
---@alias neap.Blend "normal"|"add"|"multiply"|"screen"

---A number from 0 to 1.
---@alias neap.Bounce number

---@alias neap.ClipDirection "forward"|"reverse"|"pingpong"|"pingpong_reverse"

---A size in pixels, from 0.01 to 10,000,000.
---@alias neap.ColliderSize number

---A size in metres, from 0.001 to 100,000.
---@alias neap.ColliderSize3d number

---`"#rrggbb"`, `"#rrggbbaa"`, or `{ r, g, b, a }` with numbers from 0 to 1. The alpha may be left out.
---@alias neap.Color string|number[]

---A component type, or a call of one with overrides.
---@alias neap.ComponentSpec neap.Component

---A component type itself.
---@alias neap.ComponentType neap.Component

---What it costs to enter a cell, from 0.001 to 1,000,000, or false for a wall.
---@alias neap.Cost neap.Positive|false

---A whole number, 1 or more.
---@alias neap.Count integer

---Metres, from 0.0001 to 10,000,000.
---@alias neap.Distance number

---How a tween gets from start to end: a name, a function of the time from 0 to 1, or the control points
---`{ x1, y1, x2, y2 }` of a cubic Bézier curve.
---@alias neap.Ease "linear"|"in_sine"|"out_sine"|"in_out_sine"|"in_quad"|"out_quad"|"in_out_quad"|"in_cubic"|"out_cubic"|"in_out_cubic"|"in_quart"|"out_quart"|"in_out_quart"|"in_quint"|"out_quint"|"in_out_quint"|"in_expo"|"out_expo"|"in_out_expo"|"in_circ"|"out_circ"|"in_out_circ"|"in_back"|"out_back"|"in_out_back"|"in_elastic"|"out_elastic"|"in_out_elastic"|"in_bounce"|"out_bounce"|"in_out_bounce"|[number, number, number, number]|function

---One number for all sides, `{ x, y }`, or `{ left, top, right, bottom }`.
---@alias neap.Edges number|number[]

---From 0 to 1.
---@alias neap.Fraction number

---A whole number of frames, 0 or more.
---@alias neap.Frames integer

---A whole number of pixels, from 0 to 16,384.
---@alias neap.Gap integer

---A whole number between -1,000,000 and 1,000,000.
---@alias neap.Layer integer

---The name of one collision layer, or a list of them.
---@alias neap.Layers string|string[]

---Screen units, or a share of the parent such as `"50%"`.
---@alias neap.Length number|string

---A whole number, 1 or more, or `math.huge` for ever.
---@alias neap.Loops number

---A number from 0 to 1e9.
---@alias neap.Magnitude number

---A number from 1e-6 to 1e9.
---@alias neap.Mass number

---Brings the value of the save `name` up by one version. It changes the value, or returns another.
---@alias neap.Migration fun(value: any, name: string): any

---A model's spec, or just its `source`.
---@alias neap.ModelForm neap.ModelSpec|string|neap.Asset

---From 0 to a million.
---@alias neap.ModelSize number

---A number that is 0 or more.
---@alias neap.NonNegative number

---The whole angle of a cone or a view, from 0.001 to 3.14 radians.
---@alias neap.Opening number

---What a machine, a tree or a watcher can belong to.
---@alias neap.Owner neap.Scope|neap.Node

---From 0.001 to 1,000: the frames in a second, or the seconds of a frame.
---@alias neap.Pace number

---From -1 (left only) to 1 (right only). The far side is turned down, and the near side stays as it is.
---@alias neap.Pan number

---A slide is named after the edge of the screen that the panel comes from.
---@alias neap.PanelEffect "none"|"fade"|"scale"|"slide_left"|"slide_right"|"slide_top"|"slide_bottom"|neap.PanelTween

---Other panels of the group: the one that opened this one, those on its layer, or all.
---@alias neap.PanelReach "parent"|"layer"|"all"

---@alias neap.PanelTransition neap.PanelEffect|neap.PanelTransitionOptions

---Starts a tween on the panel's root widget, or anything else that has a handle, and returns the handle. It is
---cancelled if the panel turns round, so it should start from the values that the widget has.
---@alias neap.PanelTween fun(root: neap.Widget, is_coming: boolean): neap.Handle?

---A whole number from 0 to 2,000,000.
---@alias neap.ParticleCount integer

---Seconds above 0, or `math.huge` for no end.
---@alias neap.Patience number

---Seconds between two calls: 0.0001 or more, which bounds the calls of one frame.
---@alias neap.Period number

---A factor on a sound's speed, from 0.01 to 100: 2 is an octave up, and half as long.
---@alias neap.Pitch number

---`{ x, y }`, from `{ 0, 0 }` at the top left to `{ 1, 1 }` at the bottom right.
---@alias neap.Pivot [number, number]

---A whole number from 0 to 65535.
---@alias neap.Port integer

---A number above 0.
---@alias neap.Positive number

---A spec, or the path of a `.prefab.toml` or `.scene.toml` file that holds one.
---@alias neap.Prefab neap.Spec|string

---A number from -1e9 to 1e9. The simulation is in single precision.
---@alias neap.Quantity number

---Why something ended: its node was destroyed, it was removed from its node, its scene was unloaded,
---the manager was released, an edit took it away, or the game is ending.
---@alias neap.Reason "destroyed"|"removed"|"unloaded"|"released"|"reloaded"|"quit"

---`{ x, y, width, height }`.
---@alias neap.Rect [number, number, number, number]

---Plain text, which is never read as markup, or a list of parts.
---@alias neap.RichText string|number|(string|number|neap.TextSpan)[]

---An angle from 0 to 1.57 radians.
---@alias neap.Slope number

---Seconds, from 0.001 to 100,000.
---@alias neap.Span number

---Where the room goes that is left along a row or column.
---@alias neap.Spread "start"|"center"|"end"|"space_between"|"space_around"|"space_evenly"

---A shader that comes with the engine.
---@alias neap.StockShader "flash"|"outline"|"dissolve"|"grayscale"|"blur"|"bloom"|"vignette"|"crt"

---How a task, a graph or a queue is doing. The last three are how it ended.
---@alias neap.TaskStatus "running"|"paused"|"done"|"cancelled"|"failed"

---"start" is the left of a paragraph that runs left to right, and the right of one that runs the other way.
---@alias neap.TextAlign "start"|"end"|"left"|"center"|"right"

---How fast time runs: from 0 to 1,000.
---@alias neap.TimeScale number

---@alias neap.TreeStatus "success"|"failure"|"running"

---A vector or an array is one list of all its numbers. A vector of three or four also takes a colour.
---@alias neap.UniformValue number|boolean|string|number[]

---A factor on loudness, from 0 to 100.
---@alias neap.Volume number

---@class neap.AfterOptions
---@field unscaled boolean? Ignores time scales, but not pauses.

---@class neap.AnimationSpec
---@field sheet string|neap.Asset? An Aseprite JSON export, or an image that is a grid. Needed, but for in overrides.
---@field frame_size [neap.Count, neap.Count]? The width and height of a grid's frames, which are counted row by row.
---@field margin neap.Gap? Left of a grid and above it.
---@field spacing neap.Gap? Between a grid's frames.
---@field fps neap.Pace? By default an export's frames keep their own durations, and a grid has 10 a second.
---@field clips table<string, neap.ClipSpec>? Added to an export's tags.
---@field clip string? What plays; all frames if nil. Setting it to what it is changes nothing.
---@field frame neap.Count? The frame that shows, counted within the clip.
---@field speed neap.TimeScale? 1 by default.
---@field loops neap.Loops? In place of each clip's own.
---@field destroys boolean|neap.AnyNode? A node that is destroyed when a clip finishes; true for the animation's own.

---@class neap.BillboardSpec
---@field image string|neap.Asset? Needed, but for in overrides.
---@field size neap.Magnitude|[neap.Magnitude, neap.Magnitude]? Width, or width and height, in metres. 1 by default.
---@field upright boolean? True turns it only about the world's y, like a tree.
---@field region neap.Rect? The part of the image, in pixels. All of it by default.
---@field color neap.Color? Multiplies the image.
---@field flip_x boolean? True swaps its left and right.
---@field flip_y boolean? True swaps its top and bottom.
---@field blend neap.Blend? "normal" by default.
---@field filter "linear"|"nearest"? As in game.toml by default. "nearest" gives sharp squares.

---@class neap.Camera3dSpec
---@field enabled boolean? False turns it off. Of those with the same viewport, the newest is used.
---@field fov neap.Opening? The radians from the view's top to its bottom. 60 degrees by default.
---@field height neap.Distance|false? Makes it orthographic, with a view that is this many metres high.
---@field near neap.Distance? The least depth that it draws. 0.1 by default.
---@field far neap.Distance? The greatest. 1,000 by default.
---@field viewport neap.Rect? The part of the screen that it fills, in fractions: `{ 0, 0, 0.5, 1 }` is the left half.
---@field target string|neap.Asset? A render target that it fills, in place of a viewport.
---@field background neap.Color? What shows where there is no sky. The screen's by default.
---@field antialias boolean? Whether edges are smoothed. True by default.
---@field follow neap.Node? The camera's node moves to this one, after every `late_update`.
---@field offset [number, number, number]? Added to the followed position, along the world's axes.
---@field smoothing neap.NonNegative? Seconds in which following closes about two thirds of the gap. 0 by default.
---@field look_at neap.Node? The camera's node then turns to this one.

---@class neap.CameraSpec
---@field enabled boolean? False turns it off. Of those with the same viewport, the newest is used.
---@field zoom neap.Positive? Screen units for each unit of the world. 1 by default.
---@field viewport neap.Rect? The part of the screen that it fills, in fractions: `{ 0, 0, 0.5, 1 }` is the left half.
---@field bounds neap.Rect? The part of the world that the view stays inside.
---@field target string|neap.Asset? A render target that it fills, in place of a viewport.
---@field background neap.Color? What its view is filled with first. The screen's by default.
---@field follow neap.Node? The camera's node moves to this one, after every `late_update`.
---@field offset [number, number]? Added to the followed position.
---@field smoothing neap.NonNegative? Seconds in which following closes about two thirds of the gap. 0 by default.

---@class neap.ClipSpec
---@field from neap.Count? Frames are counted from 1. The first by default.
---@field to neap.Count? The last frame by default.
---@field frames neap.Count[]? In place of `from` and `to`: any frames, in any order.
---@field fps neap.Pace? In place of the animation's.
---@field durations neap.Pace[]? In place of `fps`: the seconds of each frame.
---@field direction "forward"|"reverse"|"pingpong"|"pingpong_reverse"? "forward" by default.
---@field loops neap.Loops? How many times it plays, where each way of a ping-pong is one. For ever by default.

---@class neap.Collider3dSpec: neap.ColliderShape3d, neap.Surface
---@field name string? What contacts and queries call it.
---@field sensor boolean? True reports contacts, stops nothing and has no mass.
---@field one_way boolean? True stops only what comes from above.

---@class neap.ColliderSpec: neap.ColliderShape, neap.Surface
---@field name string? What contacts and queries call it.
---@field sensor boolean? True reports contacts, stops nothing and has no mass.
---@field one_way boolean? True stops only what comes from above.

---@class neap.ColorStop
---@field at neap.Age When in a particle's life the curve has this value.
---@field value neap.Color

---@class neap.ComponentOptions
---@field name string? Unique in the game, for `neap.scene.find`.
---@field mount string? Unique among the node's components, for `node:get`.

---@class neap.EmitterShape
---@field kind "circle"|"rect"? Needed, but for in overrides. A rect with only a width or a height is a line.
---@field radius neap.Magnitude? Of a circle.
---@field width neap.Magnitude? Of a rect.
---@field height neap.Magnitude? Of a rect.
---@field edge boolean? True keeps to the outline.

---@class neap.EmitterShape3d
---@field kind "sphere"|"box"|"circle"|"rect"? Needed, but for in overrides. A circle and a rect lie flat, in x and z.
---@field radius neap.Magnitude? Of a sphere or a circle.
---@field width neap.Magnitude? Of a box or a rect, along x.
---@field height neap.Magnitude? Of a box, along y.
---@field depth neap.Magnitude? Of a box or a rect, along z.
---@field edge boolean? True keeps to the surface, or the outline.

---@class neap.EnvironmentSpec
---@field ambient neap.Color|neap.Magnitude? Light from everywhere: a colour, or a level of white. 0.3 by default.
---@field sky neap.Sky|false? A gradient behind everything. It tints the ambient light.
---@field fog neap.Fog|false? Fades what is far into a colour. None by default.
---@field exposure neap.Magnitude? Multiplies all light. 1 by default.
---@field tone_mapping "neutral"|"filmic"|"none"? What becomes of bright light. "neutral" by default.

---@class neap.EveryOptions: neap.AfterOptions
---@field count neap.Count? Ends after this many calls.

---@class neap.Fog
---@field color neap.Color? By default that of the sky's horizon.
---@field near neap.Magnitude? The distance from the camera at which it begins. 0 by default.
---@field far neap.Distance? Where it hides all. 100 by default.

---@class neap.Joint3dSpec: neap.JointSettings
---@field kind "fixed"|"hinge"|"ball"|"slider"|"spring"|"rope"
---@field name string? For `body3d:joint`.
---@field to neap.Node|string? The other node, or a path of mounts to it, in which ".." is a parent. Else the world.
---@field anchor [neap.Quantity, neap.Quantity, neap.Quantity]? Where it holds this body, in its node's space.
---@field to_anchor [neap.Quantity, neap.Quantity, neap.Quantity]? In the other node's space, or the world's.
---@field axis [neap.Quantity, neap.Quantity, neap.Quantity]? In its node's space: a hinge's y, a slider's x.

---@class neap.JointSpec: neap.JointSettings
---@field kind "fixed"|"hinge"|"slider"|"spring"|"rope"
---@field name string? For `body:joint`.
---@field to neap.Node|string? The other node, or a path of mounts to it, in which ".." is a parent. Else the world.
---@field anchor [neap.Quantity, neap.Quantity]? Where it holds this body, in its node's space. The origin by default.
---@field to_anchor [neap.Quantity, neap.Quantity]? Where it holds the other, in that node's space or the world's.
---@field axis [neap.Quantity, neap.Quantity]? A slider's direction, in this node's space. `{ 1, 0 }` by default.

---@class neap.LightSpec
---@field kind "directional"|"point"|"spot"? "directional" by default, which shines in parallel like the sun.
---@field color neap.Color? White by default.
---@field intensity neap.Magnitude? 1, the default, lights white fully: for a point or a spot, at one metre.
---@field range neap.Distance? Where a point or a spot has faded to nothing. 10 by default.
---@field angle neap.Opening? The whole angle of a spot's cone, in radians. 60 degrees by default.
---@field softness neap.Fraction? The outer share of that angle, over which a spot fades. 0.25 by default.
---@field shadows boolean? Whether a directional light casts them. False by default.
---@field shadow_distance neap.Distance? How far from the camera things have shadows. 50 by default.

---@class neap.MaterialSpec: neap.PostEffectSpec
---@field subtree boolean? Also covers the descendants that have no material. True by default beside a `tilemap`.

---@class neap.ModelAnimationSpec
---@field clip string? What plays; the model is at rest if nil. Setting it to what it is changes nothing.
---@field time neap.NonNegative? The moment that shows, in seconds from the clip's beginning.
---@field speed neap.TimeScale? 1 by default.
---@field fade neap.NonNegative? The seconds that a change of clip takes. 0 by default.
---@field direction neap.ClipDirection? "forward" by default.
---@field loops neap.Loops? How many times a clip plays, where each way of a ping-pong is one. For ever by default.
---@field markers table<string, table<string, neap.NonNegative>>? By clip, the seconds of moments to announce, by name.
---@field destroys boolean|neap.AnyNode? A node that is destroyed when a clip finishes; true for the model's own.

---@class neap.ModelClip
---@field index integer Its place in the file, counted from 1.
---@field duration number In seconds.

---@class neap.NumberStop
---@field at neap.Age When in a particle's life the curve has this value.
---@field value neap.Magnitude

---@class neap.PanelTransitionOptions
---@field effect neap.PanelEffect
---@field duration neap.NonNegative? Seconds for a named effect, whatever the time scale is. 0.2 by default.
---@field ease neap.Ease? For a named effect, which goes along it backward. "out_cubic" by default.

---@class neap.Particles3dSpec: neap.EmitterSpec
---@field shape neap.EmitterShape3d? Where they are born, about the node. A point by default.
---@field direction [neap.Quantity, neap.Quantity, neap.Quantity]? In the node's space. Every way by default.
---@field spread neap.Magnitude? The whole angle of the cone about that way. 0 if there is a `direction` or `outward`.
---@field outward boolean? True makes them leave away from the shape's middle, whatever `direction` is.
---@field gravity [neap.Quantity, neap.Quantity, neap.Quantity]? An acceleration, in the particles' space.
---@field size neap.Magnitude|[neap.Magnitude, neap.Magnitude]? Their width in metres. 0.1 by default.

---@class neap.ParticlesSpec: neap.EmitterSpec
---@field shape neap.EmitterShape? Where they are born, about the node. A point by default.
---@field direction neap.Quantity? The way that they leave, as an angle in the node's space. Every way by default.
---@field spread neap.Magnitude? The whole angle of the fan about `direction`. 0 if there is a `direction` or `outward`.
---@field outward boolean? True counts `direction` from the way out of the shape's middle.
---@field gravity [neap.Quantity, neap.Quantity]? An acceleration, in the particles' space.
---@field size neap.Magnitude|[neap.Magnitude, neap.Magnitude]? Their width. By default the image's own, or 8.

---@class neap.PostEffectSpec
---@field shader neap.StockShader|string|neap.Asset? A stock shader or a WGSL file. Needed, but for in overrides.
---@field uniforms table<string, neap.UniformValue>? By their names in the shader. The others keep their defaults.
---@field textures table<string, string|neap.Asset>? Images or render targets, by their names in the shader.

---@class neap.QueryOptions
---@field mask neap.Layers? The layers that it sees: all by default.
---@field sensors boolean? True lets it see sensors too.
---@field ignore neap.AnyNode? A node whose colliders it does not see.

---@class neap.SequenceOptions: neap.TimelineOptions
---@field unscaled boolean? Ignores time scales, but not pauses.

---@class neap.ShapeSpec: neap.ShapeStyle
---@field kind "rect"|"circle"|"line"|"polygon"? Needed, but for in overrides.
---@field width neap.NonNegative? Of a rect.
---@field height neap.NonNegative? Of a rect.
---@field pivot neap.Pivot? Of a rect. The middle by default.
---@field radius neap.NonNegative? Of a circle, or of a rect's corners.
---@field points number[]? Of a line or a polygon: `{ x1, y1, x2, y2, ... }`.

---@class neap.ShapeStyle
---@field color neap.Color? White by default.
---@field stroke neap.NonNegative? The width of an outline to draw, in place of the inside.
---@field blend neap.Blend? "normal" by default.

---@class neap.SheetFrame
---@field region neap.Rect In the image.
---@field trim [number, number, number, number] The empty pixels that were cut off the left, top, right and bottom.
---@field duration number In seconds.

---@class neap.Sky
---@field top neap.Color? Straight up. Blue by default.
---@field horizon neap.Color? Pale by default.
---@field ground neap.Color? Straight down. Grey by default.

---@class neap.Slice
---@field data string? The artist's note.
---@field keys neap.SliceKey[] In the order of their frames.

---@class neap.SliceKey
---@field frame integer It holds from this frame of the sheet until the next key.
---@field bounds neap.Rect In the untrimmed frame.
---@field center neap.Rect? The middle part of a nine-slice, from the corner of `bounds`.
---@field pivot [number, number]? From the corner of `bounds`.

---@class neap.SpriteSpec: neap.SpriteStyle
---@field image string|neap.Asset? Needed, but for in overrides and on a node with an animation.

---@class neap.SpriteStyle
---@field region neap.Rect? The part of the image, in pixels. All of it by default.
---@field pivot neap.Pivot? The point that sits on the position. The middle by default.
---@field color neap.Color? Multiplies the image.
---@field flip_x boolean? True swaps its left and right.
---@field flip_y boolean? True swaps its top and bottom.
---@field blend neap.Blend? "normal" by default.
---@field filter "linear"|"nearest"? As in game.toml by default. "nearest" gives sharp squares for pixel art.

---@class neap.StepOptions: neap.TimelineOptions
---@field ease neap.Ease? "linear" by default.
---@field from table? Start values, in place of the fields' own. A field that is only here ends at its own value.
---@field relative boolean? The values, `from` and `path` are added to the fields' own values.
---@field shortest boolean? `rotation`, `yaw` and `pitch` go the short way, as all do on a table without `rotation`.
---@field path number[]? `{ x1, y1, x2, y2, ... }`: `x` and `y` go through these points at an even speed.
---@field path3d number[]? `{ x1, y1, z1, x2, ... }`: the same for `x`, `y` and `z`.
---@field spline boolean? The path is a smooth curve.
---@field orient boolean? `rotation` follows the path, or `yaw` and `pitch` follow `path3d`.

---@class neap.Surface
---@field layer string? The collision layer that it is on: "default" by default.
---@field mask neap.Layers? The layers that it meets: all by default. Two colliders meet if each names the other.
---@field friction neap.Magnitude? 0.5 by default. A contact has the geometric mean of its two.
---@field bounce neap.Bounce? 0 by default. A contact has the greater of its two.
---@field density neap.Mass? The mass of 32 by 32 pixels of it, or of a cubic metre. 1 by default.

---@class neap.TextLayout
---@field font string|neap.Asset? A TTF or OTF file. The built-in font by default.
---@field size neap.Positive? The height of the em square. 16 by default.
---@field width neap.Positive? Lines wrap to stay within this.
---@field align neap.TextAlign? How the lines sit in the text's box. "start" by default.
---@field max_lines neap.Count? A text that needs more lines is cut short, and ends in an ellipsis.
---@field line_spacing neap.Positive? Multiplies the distance between lines.
---@field fallback_fonts (string|neap.Asset)[]? For characters that the font lacks, before `neap.text.fallback_fonts`.

---@class neap.TextSpan
---@field text string|number
---@field color neap.Color? The text's own by default.

---@class neap.TextSpec: neap.TextStyle
---@field text neap.RichText?

---@class neap.TextStyle: neap.TextLayout
---@field pivot neap.Pivot? The point of the box that sits on the position: on a node the middle, else the top left.
---@field color neap.Color? White by default.
---@field outline neap.NonNegative? The width of a border around the glyphs.
---@field outline_color neap.Color? Black by default.

---@class neap.TilemapSpec
---@field map string|neap.Asset? A `.tmx` or `.tmj` file that Tiled saved. Needed, but for in overrides.
---@field prefabs table<string, neap.Prefab>? What to spawn for the objects of each class.
---@field solid string[]? The layers in which every tile or object collides, also without a collision shape.
---@field collisions boolean? False makes no colliders at all.
---@field parallax boolean? False leaves the layers where they are when the camera moves.
---@field markers boolean? True draws the objects that have only a shape and no prefab, as the editor does.
---@field filter "linear"|"nearest"? As in game.toml by default. "nearest" gives sharp squares for pixel art.
---@field fonts table<string, string|neap.Asset>? For text objects, by family and style: "Lato", "Lato bold italic".

---@class neap.TimelineOptions
---@field delay neap.NonNegative? Seconds before it starts.
---@field loops neap.Loops? How many legs it plays. There and back is two.
---@field yoyo boolean? Every second leg plays backward.
---@field on_start (fun(tween: neap.Tween))? Called in its first frame after the delay.
---@field on_update (fun(tween: neap.Tween))? Called in each frame, once the fields are set.
---@field on_loop (fun(tween: neap.Tween))? Called between two legs.
---@field on_complete (fun(tween: neap.Tween))? Called at its end, unless it is cancelled.

---@class neap.TweenOptions: neap.StepOptions
---@field by_speed boolean? The second argument is a speed, in the fields' units per second.
---@field unscaled boolean? Ignores time scales, but not pauses.
