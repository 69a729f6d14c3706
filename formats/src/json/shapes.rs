//! Points, sizes and rectangles. Each is read from text, a list or an object, and written in upstream's one form.

use super::codec::whole;
use super::{Codec, Plain, Reader, Scan, Token, Writer};
use crate::Rect;

/// `"x, y"`.
pub(crate) struct Point;
/// `"w, h"`.
pub(crate) struct Size;
/// `{"X": 1.5, "Y": 2.0}`.
pub(crate) struct PointF;

struct Shape {
    /// The keys of the object form, in the order of the others. Any further key is ignored.
    keys: &'static [&'static str],
    expected: &'static str,
}

const POINT: Shape = Shape { keys: &["X", "Y", "IsEmpty"], expected: r#"two whole numbers, as "x, y""# };
const POINT_F: Shape = Shape { keys: POINT.keys, expected: r#"two numbers, as {"X": 1.5, "Y": 2}"# };
const SIZE: Shape =
    Shape { keys: &["Width", "Height", "IsEmpty"], expected: r#"two whole numbers, as "width, height""# };
const RECTANGLE: Shape = Shape {
    keys: &["X", "Y", "Width", "Height", "IsEmpty"],
    expected: r#"four whole numbers, as "x, y, width, height""#,
};

impl Shape {
    fn read<T: Copy + Default, const N: usize>(
        &self,
        reader: &mut Reader,
        token: Token,
        convert: fn(f64) -> Option<T>,
        values: &mut [T; N],
    ) -> Scan
    where
        Plain: Codec<T>,
    {
        *values = [T::default(); N];
        match &token {
            Token::Text(text) => {
                let parts = text.splitn(N + 1, ',').map(|part| part.trim().parse().ok().and_then(convert));
                let parts = parts.collect::<Option<Vec<T>>>().and_then(|parts| parts.try_into().ok());
                reader.store(token, parts, values, self.expected)
            }
            Token::List => {
                let mut count = 0;
                reader.items(token, |reader, token| {
                    count += 1;
                    <Plain as Codec<T>>::read(reader, token, values.get_mut(count - 1).unwrap_or(&mut T::default()))
                })?;
                if count != N {
                    reader.reject(format_args!("expected {}, found a list of {count}", self.expected));
                }
                Ok(())
            }
            Token::Object => reader.fields(token, self.keys, &mut |reader, key, token| match self.keys[..N]
                .iter()
                .position(|&known| known == key)
            {
                Some(index) => <Plain as Codec<T>>::read(reader, token, &mut values[index]),
                None => reader.scanner.skip(token),
            }),
            _ => reader.mismatch(token, self.expected),
        }
    }

    /// These are written as text, which has no room for an object's unknown keys, so those go with their warning.
    fn read_whole<const N: usize>(&self, reader: &mut Reader, token: Token, values: &mut [i32; N]) -> Scan {
        reader.extra_of(|reader| self.read(reader, token, whole, values)).map(drop)
    }
}

impl Codec<[i32; 2]> for Point {
    fn read(reader: &mut Reader, token: Token, point: &mut [i32; 2]) -> Scan {
        POINT.read_whole(reader, token, point)
    }

    fn write(writer: &mut Writer, [x, y]: &[i32; 2]) {
        writer.text(&format!("{x}, {y}"));
    }
}

impl Codec<[i32; 2]> for Size {
    fn read(reader: &mut Reader, token: Token, size: &mut [i32; 2]) -> Scan {
        SIZE.read_whole(reader, token, size)
    }

    fn write(writer: &mut Writer, size: &[i32; 2]) {
        Point::write(writer, size);
    }
}

impl Codec<Rect> for Plain {
    fn read(reader: &mut Reader, token: Token, rect: &mut Rect) -> Scan {
        let mut parts = [0; 4];
        RECTANGLE.read_whole(reader, token, &mut parts)?;
        *rect = Rect::new(parts[0], parts[1], parts[2], parts[3]);
        Ok(())
    }

    fn write(writer: &mut Writer, Rect { x, y, w, h }: &Rect) {
        writer.text(&format!("{x}, {y}, {w}, {h}"));
    }
}

impl Codec<[f64; 2]> for PointF {
    fn read(reader: &mut Reader, token: Token, point: &mut [f64; 2]) -> Scan {
        POINT_F.read(reader, token, Some, point)
    }

    fn write(writer: &mut Writer, point: &[f64; 2]) {
        writer.object(|writer| {
            writer.field("IsEmpty", |writer| writer.bare(*point == [0.0, 0.0]));
            writer.field("X", |writer| Plain::write(writer, &point[0]));
            writer.field("Y", |writer| Plain::write(writer, &point[1]));
        });
    }
}
