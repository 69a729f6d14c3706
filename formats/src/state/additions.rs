//! What a state keeps of a scene, layer, tile or sprite beyond upstream's fields, under one key that upstream skips.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Extra;
use crate::json::about;

pub(crate) const ADDITIONS: &str = "Additions";

/// Whatever is absent is as upstream's fields leave it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct Additions {
    /// The name, where the ID or nickname cannot be it because it is blank or repeated.
    pub name: Option<String>,
    /// The ID is made up.
    pub unnamed: Option<bool>,
    pub opacity: Option<f64>,
    pub parallax_y: Option<f64>,
    pub ambient_light: Option<String>,
    /// A tile's.
    pub z_order: Option<i32>,
    pub flip_x: Option<bool>,
    pub flip_y: Option<bool>,
    pub tint: Option<String>,
    pub blend: Option<String>,
    pub bounce: Option<f64>,
    pub immovable: Option<bool>,
    pub one_way: Option<bool>,
    /// In place of the profile's. `*` stands for the groups that are not yet defined.
    pub groups: Option<Vec<String>>,
    pub collides_with: Option<Vec<String>>,
    pub animation_frame: Option<u32>,
    pub animation_paused: Option<bool>,
    /// The frame, collision type, insets and size are as written, whatever the animation, frame or layer would give.
    pub exact: Option<bool>,
}

impl Extra {
    /// Fails with the field that is wrong.
    pub fn additions(&self) -> Result<Option<Additions>, String> {
        let mut keys = self.unknown.iter().filter_map(|unknown| unknown.get("")).flatten();
        let Some((_, value)) = keys.find(|(key, _)| key == ADDITIONS) else { return Ok(None) };
        Option::<Additions>::deserialize(value).map_err(|error| {
            let is_wrong = |key: &String, value: &Value| {
                Additions::deserialize(&Value::Object([(key.clone(), value.clone())].into_iter().collect())).is_err()
            };
            match value.as_object().into_iter().flatten().find(|(key, value)| is_wrong(key, value)) {
                Some((key, _)) => about(&format!("{ADDITIONS}.{key}"), error),
                None => about(ADDITIONS, error),
            }
        })
    }
}

impl From<Additions> for Extra {
    fn from(additions: Additions) -> Self {
        let mut extra = Self::default();
        if additions != Additions::default()
            && let Ok(Value::Object(mut fields)) = serde_json::to_value(additions)
        {
            fields.retain(|_, value| !value.is_null());
            extra.unknown.get_or_insert_default().insert(String::new(), vec![(ADDITIONS.into(), fields.into())]);
        }
        extra
    }
}
