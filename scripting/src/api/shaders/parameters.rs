//! A shader's parameters, between Lua values and the numbers that they come down to.

use crate::bind::{FromLua, Options, expected};
use crate::vm::{Lua, Result, Value};
use gondwana_formats::Color;
use gondwana_runtime::internal::ParameterType;

fn whole(value: Value, least: f64, most: f64) -> Result<f64> {
    let number = value.as_number().filter(|number| number.fract() == 0.0 && (least..=most).contains(number));
    number.ok_or_else(|| expected(&format!("a whole number from {least} to {most}"), value))
}

/// Adds the numbers of `value` to `numbers`.
pub(super) fn read(kind: &ParameterType, value: Value, numbers: &mut Vec<f64>) -> Result<()> {
    match kind {
        ParameterType::Float => {
            let number = Some(f64::from_lua(value)?).filter(|&number| (number as f32).is_finite());
            numbers.push(number.ok_or_else(|| expected("a number that an f32 can hold", value))?);
        }
        ParameterType::Signed => numbers.push(whole(value, i32::MIN.into(), i32::MAX.into())?),
        ParameterType::Unsigned => numbers.push(whole(value, 0.0, u32::MAX.into())?),
        ParameterType::Bool => numbers.push(u8::from(bool::from_lua(value)?).into()),
        ParameterType::List(count, item) if value.is_table() && value.len() == *count => {
            for index in 1..=*count {
                let read = value.lua().scope(|lua| read(item, lua.push(value).get(index), numbers));
                read.map_err(|error| format!("item {index}: {}", error.message()))?;
            }
        }
        ParameterType::List(count @ (3 | 4), item) if **item == ParameterType::Float => {
            let refusal = |_| expected(&format!("a colour or a list of {count} numbers"), value);
            let Color { r, g, b, a } = Color::from_lua(value).map_err(refusal)?;
            numbers.extend([r, g, b, a][..*count].iter().map(|&level| f64::from(level) / 255.0));
        }
        ParameterType::List(count, _) => return Err(expected(&format!("a list of {count}"), value)),
        ParameterType::Record(fields) => {
            let given = Options::read(value, &Vec::from_iter(fields.iter().map(|(name, _)| name.as_str())))?;
            for (name, kind) in fields {
                read(kind, given.get(name)?, numbers).map_err(|error| format!("{name}: {}", error.message()))?;
            }
        }
    }
    Ok(())
}

/// Takes as many of `numbers` as the value has.
pub(super) fn write<'a>(lua: Lua<'a>, kind: &ParameterType, numbers: &mut std::slice::Iter<f64>) -> Value<'a> {
    let mut next = || numbers.next().copied().unwrap_or_default();
    match kind {
        ParameterType::Float => lua.push(next()),
        ParameterType::Signed | ParameterType::Unsigned => lua.push(next() as i64),
        ParameterType::Bool => lua.push(next() != 0.0),
        ParameterType::List(count, item) => {
            let list = lua.table();
            (1..=*count).for_each(|index| lua.scope(|lua| list.set(index, write(lua, item, numbers))));
            list
        }
        ParameterType::Record(fields) => {
            let record = lua.table();
            fields
                .iter()
                .for_each(|(name, kind)| lua.scope(|lua| record.set(name.as_str(), write(lua, kind, numbers))));
            record
        }
    }
}
