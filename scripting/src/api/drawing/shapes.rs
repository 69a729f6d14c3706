//! Rectangles, ellipses, lines and polygons, and the colour pulses that text shares with them.

use crate::api::movement::Positive;
use crate::bind::{Builder, Call, Extent, FromLua, List, Options, ToLua, Whole, expected};
use crate::vm::{Lua, Result, Value};
use glam::DVec2;
use gondwana_formats::{Filter, limits};
use gondwana_runtime::{ColorPulse, Content, DrawingId, Pattern, PatternWrap, Points, RectStyle, Wave};

/// Declares a property that is a field of any shape's style. `$convert` makes the stored value from the given one.
macro_rules! style_field {
    ($class:ident.$field:ident) => {
        style_field!($class.$field, |value| value)
    };
    ($class:ident.$field:ident, $convert:expr) => {
        $class.property(
            stringify!($field),
            |call, id| with_style(call, id, |style| style.$field),
            |call, id, value| {
                with_style(call, id, |style| style.$field = ($convert)(value));
                Ok(())
            },
        )
    };
}

fn with_style<R>(call: Call, id: DrawingId, visit: impl FnOnce(&mut RectStyle) -> R) -> Option<R> {
    call.world().drawings[id].content.shape_style_mut().map(visit)
}

pub(super) fn add_rect(rect: &mut Builder<DrawingId>) {
    add_ellipse(rect);
    style_field!(rect.corner_radius, |Extent(radius)| radius as f32);
}

pub(super) fn add_ellipse(shape: &mut Builder<DrawingId>) {
    add_stroke(shape);
    style_field!(shape.border_color);
    style_field!(shape.stroke_align);
    shape.property(
        "pattern",
        |call, id| with_style(call, id, |style| style.pattern),
        |call, id, pattern: Option<Pattern>| {
            with_style(call, id, |style| (style.pattern, style.filled) = (pattern, style.filled || pattern.is_some()));
            Ok(())
        },
    );
    style_field!(shape.filled);
    shape.method("pulse_border", |call, id| {
        let pulse = pulse(call)?;
        call.world().drawings[id].effects_mut().border_pulse = Some(pulse);
        Ok(0)
    });
}

pub(super) fn add_polygon(polygon: &mut Builder<DrawingId>) {
    add_rect(polygon);
    add_points(polygon);
}

pub(super) fn add_line(line: &mut Builder<DrawingId>) {
    add_stroke(line);
    style_field!(line.corner_radius, |Extent(radius)| radius as f32);
    content_field!(line.property("cap"), Polyline(line) => line.cap);
    add_points(line);
}

fn add_stroke(shape: &mut Builder<DrawingId>) {
    style_field!(shape.color);
    style_field!(shape.stroke_width, |Extent(width)| width as f32);
    style_field!(shape.dash, |Extent(length)| length as f32);
    style_field!(shape.gap, |gap: Option<Extent>| gap.map(|Extent(length)| length as f32));
    add_pulses(shape);
}

pub(super) fn add_pulses(drawing: &mut Builder<DrawingId>) {
    drawing.method("pulse_color", |call, id| {
        let pulse = pulse(call)?;
        call.world().drawings[id].effects_mut().color_pulse = Some(pulse);
        Ok(0)
    });
    drawing.method("stop_pulse", |call, id| {
        let (color, border) = match call.arg::<Option<&str>>(1)? {
            None => (true, true),
            Some("color") => (true, false),
            Some("border") => (false, true),
            Some(other) => return Err(gondwana_formats::unknown_name("pulse", other, ["color", "border"]).into()),
        };
        let mut world = call.world();
        let effects = world.drawings[id].effects_mut();
        effects.color_pulse.take_if(|_| color);
        effects.border_pulse.take_if(|_| border);
        Ok(0)
    });
}

fn pulse(call: Call) -> Result<ColorPulse> {
    let options = call.options(1, &["from", "to", "period", "wave"])?;
    let (Positive(period), wave) = (options.or("period", Positive(1.0))?, options.or("wave", Wave::Sine)?);
    Ok(ColorPulse::new(options.get("from")?, options.get("to")?, period, wave))
}

/// A frame, or a table that has one.
impl FromLua<'_> for Pattern {
    fn from_lua(value: Value) -> Result<Self> {
        let names = ["frame", "wrap_x", "wrap_y", "scale", "offset", "filter"];
        let options = Options::read(if value.is_table() { value } else { value.lua().push(()) }, &names)?;
        let scale = match value.get("scale").is_table() {
            true => options.get::<[Positive; 2]>("scale")?.map(|Positive(scale)| scale),
            false => [options.or("scale", Positive(1.0))?.0; 2],
        };
        Ok(Self {
            frame: if value.is_table() { options.get("frame")? } else { FromLua::from_lua(value)? },
            wrap: [options.or("wrap_x", PatternWrap::Repeat)?, options.or("wrap_y", PatternWrap::Repeat)?],
            scale: scale.into(),
            offset: options.or("offset", DVec2::ZERO)?,
            filter: options.or("filter", Filter::Nearest)?,
        })
    }
}

impl ToLua for Pattern {
    fn to_lua(self, lua: Lua<'_>) -> Value<'_> {
        let table = lua.table();
        lua.scope(|lua| {
            table.set("frame", self.frame.to_lua(lua));
            table.set("wrap_x", self.wrap[0].to_lua(lua));
            table.set("wrap_y", self.wrap[1].to_lua(lua));
            table.set("scale", pair(self.scale).to_lua(lua));
            table.set("offset", pair(self.offset).to_lua(lua));
            table.set("filter", self.filter.to_lua(lua));
        });
        table
    }
}

fn pair(point: DVec2) -> List<[Whole; 2]> {
    List(point.to_array().map(Whole))
}

/// One of a point's two numbers.
#[derive(Clone, Copy, Default)]
struct Coordinate(f64);

impl FromLua<'_> for Coordinate {
    fn from_lua(value: Value) -> Result<Self> {
        let number = Some(f64::from_lua(value)?).filter(|number| number.abs() <= limits::PIXELS.into());
        number.map(Self).ok_or_else(|| expected(&format!("a number within the limit of ±{}", limits::PIXELS), value))
    }
}

impl FromLua<'_> for Points {
    fn from_lua(value: Value) -> Result<Self> {
        if value.is_table() && value.len() > Self::MOST {
            return Err(format!("{} points are past the limit of {}", value.len(), Self::MOST).into());
        }
        let pairs = Vec::<[Coordinate; 2]>::from_lua(value)?;
        Ok(Self::new(pairs.into_iter().map(|[x, y]| DVec2::new(x.0, y.0)).collect()))
    }
}

fn points(call: Call, id: DrawingId) -> Points {
    match &call.world().drawings[id].content {
        Content::Polyline(line) => line.points.clone(),
        _ => Points::default(),
    }
}

fn set_points(call: Call, id: DrawingId, points: Points) -> Result<()> {
    call.world().edit_content(id, |content| {
        if let Content::Polyline(line) = content {
            line.points = points;
        }
    });
    Ok(())
}

/// Argument 1 as a place in a list of points, from 0.
fn point_index(call: Call, points: &Points) -> Result<usize> {
    let count = points.as_slice().len();
    match usize::try_from(call.arg::<i32>(1)?) {
        Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
        _ => Err(call.bad_argument(1, &expected(&format!("the number of one of its {count} points"), call.arg(1)?))),
    }
}

fn add_points(shape: &mut Builder<DrawingId>) {
    let list = |call: Call, id| List(Vec::from_iter(points(call, id).as_slice().iter().copied().map(pair)));
    shape.property("points", list, set_points);
    shape.method("point", |call, id| {
        let points = points(call, id);
        call.returns(points.as_slice()[point_index(call, &points)?])
    });
    shape.method("set_point", |call, id| {
        let points = points(call, id);
        let (index, [Coordinate(x), Coordinate(y)]) = (point_index(call, &points)?, call.spread(2)?);
        let mut list = points.as_slice().to_vec();
        list[index] = DVec2::new(x, y);
        set_points(call, id, Points::new(list)).map(|()| 0)
    });
}
