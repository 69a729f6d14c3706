//! The built-in fonts. A desktop runtime keeps them deflated, which saves every shipped game half a megabyte.

#[cfg(all(feature = "shipped", not(target_family = "wasm")))]
macro_rules! built_in {
    ($file:literal) => {{
        static FONT: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| {
            let (deflated, mut font) = (include_bytes!(concat!(env!("OUT_DIR"), "/", $file)), Vec::new());
            let mut inflater = flate2::bufread::DeflateDecoder::new(&deflated[..]);
            std::io::Read::read_to_end(&mut inflater, &mut font).expect("the build has deflated it");
            font
        });
        &FONT
    }};
}

#[cfg(not(all(feature = "shipped", not(target_family = "wasm"))))]
macro_rules! built_in {
    ($file:literal) => {
        include_bytes!(concat!("../../assets/fonts/", $file))
    };
}

pub fn game_font() -> &'static [u8] {
    built_in!("DejaVuSans.ttf")
}

pub fn overlay_font() -> &'static [u8] {
    built_in!("DejaVuSansMono.ttf")
}
