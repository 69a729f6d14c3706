//! What a state keeps of a scene, layer, tile or sprite beyond upstream's fields, under one key that upstream skips.

use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::Extra;
use crate::definitions::OutlineDef;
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

/// More of the same object. [`Additions`] is released, and cannot take more fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub struct InternalAdditions {
    /// A shape's name, or `drawn` for the frame's own.
    pub shape: Option<String>,
    pub outline: Option<OutlineDef>,
    pub map_shape: Option<bool>,
    pub ladder: Option<bool>,
    pub rotate_body: Option<bool>,
    pub max_slope: Option<f64>,
    pub pivot: Option<[f64; 2]>,
    pub scale: Option<[f64; 2]>,
    pub animation_speed: Option<f64>,
    /// What a sprite's children call it in `parent`.
    pub family: Option<u64>,
    pub parent: Option<u64>,
    pub offset: Option<[f64; 2]>,
    pub behind: Option<bool>,
    /// A tile's.
    pub value: Option<i32>,
    /// By their places in the scene.
    pub solid_layers: Option<Vec<usize>>,
}

fn fields_of(additions: impl Serialize) -> Map<String, Value> {
    if let Ok(Value::Object(fields)) = serde_json::to_value(additions) { fields } else { Map::new() }
}

impl Extra {
    fn written_additions(&self) -> Option<&Value> {
        let mut keys = self.unknown.as_ref()?.get("")?.iter();
        keys.find(|(key, _)| key == ADDITIONS).map(|(_, value)| value)
    }

    /// Reads the internal fields, or all the others.
    fn read_additions<T: DeserializeOwned>(&self, are_internal: bool) -> Result<Option<T>, String> {
        static INTERNAL: LazyLock<Map<String, Value>> = LazyLock::new(|| fields_of(InternalAdditions::default()));
        let Some(mut value) = self.written_additions().cloned() else { return Ok(None) };
        value
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|key, _| INTERNAL.contains_key(key) == are_internal));
        Option::<T>::deserialize(&value).map_err(|error| {
            let is_wrong = |key: &String, value: &Value| {
                T::deserialize(&Value::Object([(key.clone(), value.clone())].into_iter().collect())).is_err()
            };
            match value.as_object().into_iter().flatten().find(|(key, value)| is_wrong(key, value)) {
                Some((key, _)) => about(&format!("{ADDITIONS}.{key}"), error),
                None => about(ADDITIONS, error),
            }
        })
    }

    /// Fails with the field that is wrong.
    pub fn additions(&self) -> Result<Option<Additions>, String> {
        self.read_additions(false)
    }

    #[doc(hidden)]
    pub fn internal_additions(&self) -> Result<InternalAdditions, String> {
        self.read_additions(true).map(Option::unwrap_or_default)
    }

    #[doc(hidden)]
    pub fn of_additions(additions: Additions, internals: InternalAdditions) -> Self {
        let (mut extra, mut fields) = (Self::default(), Map::new());
        fields.extend((additions != Additions::default()).then(|| fields_of(additions)).into_iter().flatten());
        fields.extend((internals != InternalAdditions::default()).then(|| fields_of(internals)).into_iter().flatten());
        fields.retain(|_, value| !value.is_null());
        if !fields.is_empty() {
            extra.unknown.get_or_insert_default().insert(String::new(), vec![(ADDITIONS.into(), fields.into())]);
        }
        extra
    }

    /// Changes the additions, and drops any other unknown keys.
    #[doc(hidden)]
    pub fn edit_additions(&mut self, edit: impl FnOnce(&mut Additions)) {
        let mut additions = self.additions().ok().flatten().unwrap_or_default();
        edit(&mut additions);
        self.renew(Self::of_additions(additions, self.internal_additions().unwrap_or_default()));
    }
}

impl From<Additions> for Extra {
    fn from(additions: Additions) -> Self {
        Self::of_additions(additions, InternalAdditions::default())
    }
}
