//! Enums, which are read by name or number and written in whichever form upstream uses.

use crate::json::{Codec, Plain, Reader, Scan, Token, Writer};
use crate::{
    AlignX, AlignY, CollisionType, CoordinateSystem, CycleType, Filter, Named, Scaling, SoundSource, SourceKind,
    Transform,
};

/// `names` are the file's names for `E::ALL`. A script's name is taken too.
fn read<E: Named>(reader: &mut Reader, token: Token, names: &[&str], value: &mut E) -> Scan {
    let found = match (&token, token.number()) {
        (_, Some(number)) => (0..names.len()).find(|&index| index as f64 == number),
        (Token::Text(text), None) => {
            // The name that `ObliqueRight` had before there were two.
            let text = if text.trim().eq_ignore_ascii_case("Oblique") { "ObliqueRight" } else { text.trim() };
            let is_named =
                |(name, value): (&&str, &E)| [name, value.name()].iter().any(|name| name.eq_ignore_ascii_case(text));
            names.iter().zip(E::ALL).position(is_named)
        }
        _ => None,
    };
    match (found, &token) {
        (Some(index), _) => *value = E::ALL[index],
        (None, Token::Text(text)) if token.number().is_none() => {
            reader.reject(crate::unknown_name(E::WHAT, text, names))
        }
        (None, _) => {
            return reader.mismatch(token, format_args!("0 to {}, or one of {}", names.len() - 1, names.join(", ")));
        }
    }
    Ok(())
}

fn by_name(writer: &mut Writer, names: &[&str], index: usize) {
    writer.text(names[index]);
}

fn by_number(writer: &mut Writer, _names: &[&str], index: usize) {
    writer.bare(index);
}

macro_rules! stored {
    ($($type:ty, $write:ident, $names:expr;)+) => {$(
        impl Codec<$type> for Plain {
            fn read(reader: &mut Reader, token: Token, value: &mut $type) -> Scan {
                const { assert!($names.len() == <$type>::ALL.len()) };
                read(reader, token, &$names, value)
            }

            fn write(writer: &mut Writer, value: &$type) {
                $write(writer, &$names, *value as usize);
            }
        }
    )+};
}

stored! {
    CollisionType, by_name, ["None", "Blocking", "Trigger"];
    CycleType, by_name, ["Simple", "Repeating", "PingPong"];
    AlignX, by_name, ["Left", "Center", "Right"];
    AlignY, by_name, ["Top", "Middle", "Bottom"];
    SourceKind, by_name, ["LooseDefinitionFile", "PackedDefinitionFile"];
    SoundSource, by_name, ["LooseFile", "PackedAsset", "Uri"];
    Filter, by_name, ["nearest", "linear"];
    Scaling, by_name, ["fit", "integer", "stretch"];
    CoordinateSystem, by_number, [
        "Orthogonal", "IsometricRhombic", "IsometricAxial", "HexAxialFlatTop", "HexAxialPointedTop",
        "ObliqueRight", "ObliqueLeft", "Staggered",
    ];
    Transform, by_number, [
        "Identity", "Rotate90", "Rotate180", "Rotate270",
        "FlipHorizontal", "FlipVertical", "FlipDiagonal", "FlipAntiDiagonal",
    ];
}
