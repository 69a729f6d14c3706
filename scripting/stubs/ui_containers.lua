---@meta

---A widget that holds others. They are shown, hidden, disabled, moved and removed with it.
---@class gw.ui.Container: gw.ui.Fading
local Container = {}

---Puts a widget last in it, taking it from wherever it was.
---@generic T: gw.ui.Widget
---@param child T
---@return T child
function Container:add(child) end

---Takes a child out, and leaves it where it is on the surface.
---@param child gw.ui.Widget
function Container:detach(child) end

---What it holds, in order.
---@return gw.ui.Widget[]
function Container:children() end

---@class gw.ui.ContainerOptions: gw.ui.WidgetOptions
---@field children? gw.ui.Widget[]

---Makes a panel.
---@param options? gw.ui.PanelOptions
---@return gw.ui.Panel
function gw.ui.panel(options) end

---A container whose children are placed by their positions and anchors.
---@class gw.ui.Panel: gw.ui.Container
---@field filled boolean Whether it has a background, which stops the pointer. Default true.
---@field color? gw.Color Default nil: the theme's.
---@field image? gw.ui.Picture Stretched over it in place of a colour.
---@field border_color? gw.Color Default nil: the theme's.
---@field corner_radius? number Default nil: the theme's.
---@field padding? gw.ui.Padding Default nil: the theme's if it is filled, and otherwise 0.

---@class gw.ui.PanelOptions: gw.ui.ContainerOptions
---@field filled? boolean
---@field color? gw.Color
---@field image? gw.ui.Picture
---@field border_color? gw.Color
---@field corner_radius? number
---@field padding? gw.ui.Padding

---Makes a stack panel.
---@param options? gw.ui.StackPanelOptions
---@return gw.ui.StackPanel
function gw.ui.stack_panel(options) end

---A container whose visible children follow one another.
---@class gw.ui.StackPanel: gw.ui.Container
---@field filled boolean Whether it has a background, which stops the pointer. Default false, unless it is made with a colour or an image.
---@field color? gw.Color Default nil: the theme's.
---@field image? gw.ui.Picture Stretched over it in place of a colour.
---@field border_color? gw.Color Default nil: the theme's.
---@field corner_radius? number Default nil: the theme's.
---@field padding? gw.ui.Padding Default nil: the theme's if it is filled, and otherwise 0.
---@field orientation gw.ui.Orientation Default `"vertical"`.
---@field spacing? number Default nil: the theme's.
---@field align? "start"|"center"|"end"|"stretch" Where children sit across it. Default nil: a column stretches them and a row centres them.

---@class gw.ui.StackPanelOptions: gw.ui.ContainerOptions
---@field filled? boolean
---@field color? gw.Color
---@field image? gw.ui.Picture
---@field border_color? gw.Color
---@field corner_radius? number
---@field padding? gw.ui.Padding
---@field orientation? gw.ui.Orientation
---@field spacing? number
---@field align? "start"|"center"|"end"|"stretch"

---Makes a dialog.
---@param options? gw.ui.DialogOptions
---@return gw.ui.Dialog
function gw.ui.dialog(options) end

---A window with a title, text, a column of children and a row of buttons. It is centred unless placed, and dragged by its title.
---@class gw.ui.Dialog: gw.ui.Container
---@field title string|number
---@field text string|number
---@field buttons string[] Each closes it. Default `{ "OK" }`. Given only at creation.
---@field accept_button? integer|string The number or text of the button that Enter stands for. Default the first.
---@field cancel_button? integer|string The one that Escape and the close button stand for. Default nil: none.
---@field close_button boolean With neither this nor `cancel_button`, Escape does not close it. Default true.
---@field dispose_on_close boolean If false, closing only hides it. Default true.
---@field on_close? fun(event: gw.ui.CloseEvent)
---@field on fun(self: gw.ui.Dialog, event: "close", handler: fun(event: gw.ui.CloseEvent)): gw.Subscription It has closed.
---@field on fun(self: gw.ui.Dialog, event: "click"|"pointer_enter"|"pointer_leave"|"pointer_down"|"pointer_move"|"pointer_up"|"wheel"|"key"|"focus"|"blur"|"drag_start"|"drag"|"drag_end"|"show"|"hide"|"activate"|"removed"|"cancel", handler: fun(event: gw.ui.WidgetEvent)): gw.Subscription As for every widget.
local Dialog = {}

---Closes it.
---@param result? any
function Dialog:close(result) end

---@class gw.ui.DialogOptions: gw.ui.ContainerOptions
---@field title? string|number
---@field text? string|number
---@field buttons? string[]
---@field accept_button? integer|string
---@field cancel_button? integer|string
---@field close_button? boolean
---@field dispose_on_close? boolean
---@field on_close? fun(event: gw.ui.CloseEvent)

---@class gw.ui.CloseEvent
---@field target gw.ui.Dialog
---@field result any The text of the button, or what was given to `close`.
---@field index? integer The number of the button.
---@field cancelled boolean Whether it was by Escape, the close button or `cancel_button`.
