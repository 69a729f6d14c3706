//! A game's icon, at whatever size a system asks for.

use gondwana_formats::{Fault, GameFiles, Image, Manifest, Pixel};

pub struct Icon(Image);

impl Icon {
    /// Nothing if `game.json` names none.
    pub fn load(files: &GameFiles, manifest: &Manifest) -> Result<Option<Self>, Fault> {
        manifest.icon.as_ref().map(|path| Image::decode(path, &files.read(path)?, None).map(Self)).transpose()
    }

    /// Centred in a square. Each pixel is the mean of those that it covers, so pixel art stays sharp as it grows.
    pub fn square(&self, side: u32) -> Image {
        let (Self(source), mut square) = (self, Image::filled(side, side, Pixel::CLEAR));
        let [width, height, side] = [source.width(), source.height(), side].map(i64::from);
        let longest = width.max(height);
        let covered = |at: i64, length: i64| {
            let edge = |at: i64| at * longest / side - (longest - length) / 2;
            edge(at)..edge(at + 1).max(edge(at) + 1)
        };
        for (index, pixel) in (0..).zip(square.pixels_mut()) {
            let (mut sums, mut count) = ([0_u64; 4], 0);
            for y in covered(index / side, height) {
                for x in covered(index % side, width) {
                    count += 1;
                    if (0..width).contains(&x) && (0..height).contains(&y) {
                        let channels = source.pixels()[(y * width + x) as usize].channels();
                        sums.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += u64::from(channel));
                    }
                }
            }
            *pixel = Pixel::from_channels(sums.map(|sum| (sum / count) as u8));
        }
        square
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_icon_is_centred_and_stays_sharp_or_is_averaged() {
        let icon = Icon(Image::filled(4, 2, Pixel::WHITE));
        let column =
            |side: u32| Vec::from_iter(icon.square(side).pixels().chunks(side as usize).map(|row| row[0].alpha()));
        assert_eq!((column(8), column(1)), (vec![0, 0, 255, 255, 255, 255, 0, 0], vec![127]));
    }
}
