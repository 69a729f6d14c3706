//! The enums that files and scripts share. Each is declared in the order that files number it.

/// An enum whose values have snake_case names.
pub trait Named: Copy + 'static {
    /// What the enum is called in messages.
    const WHAT: &'static str;
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The value of that name, or a message that offers the nearest one.
    fn from_name(name: &str) -> Result<Self, String> {
        let values = Self::ALL.iter().copied();
        let found = values.clone().find(|value| value.name() == name);
        found.ok_or_else(|| crate::unknown_name(Self::WHAT, name, values.map(Self::name)))
    }
}

/// Declares an enum that implements [`Named`].
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident as $what:literal { $($(#[$mark:meta])* $value:ident = $text:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $(#[$meta])*
        $vis enum $name { $($(#[$mark])* $value),+ }

        impl $crate::Named for $name {
            const WHAT: &'static str = $what;
            const ALL: &'static [Self] = &[$(Self::$value),+];

            fn name(self) -> &'static str {
                match self { $(Self::$value => $text),+ }
            }
        }
    };
}

named_enum! {
    #[derive(Default)]
    pub enum CollisionType as "collision type" { #[default] None = "none", Blocking = "blocking", Trigger = "trigger" }
}

named_enum! {
    #[derive(Default)]
    pub enum CycleType as "animation mode" { #[default] Simple = "simple", Repeating = "repeating", PingPong = "ping_pong" }
}

named_enum! {
    #[derive(Default)]
    pub enum AlignX as "horizontal alignment" { Left = "left", #[default] Center = "center", Right = "right" }
}

named_enum! {
    #[derive(Default)]
    pub enum AlignY as "vertical alignment" { Top = "top", Middle = "middle", #[default] Bottom = "bottom" }
}

named_enum! {
    #[derive(Default)]
    pub enum CoordinateSystem as "coordinate system" {
        #[default]
        Orthogonal = "orthogonal",
        IsometricRhombic = "isometric_rhombic",
        IsometricAxial = "isometric_axial",
        HexFlat = "hex_flat",
        HexPointed = "hex_pointed",
        ObliqueRight = "oblique_right",
        ObliqueLeft = "oblique_left",
        Staggered = "staggered",
    }
}

named_enum! {
    /// One of the eight orientations of a picture. Rotations are clockwise.
    #[derive(Default)]
    pub enum Transform as "transform" {
        #[default]
        Identity = "identity",
        Rotate90 = "rotate90",
        Rotate180 = "rotate180",
        Rotate270 = "rotate270",
        FlipHorizontal = "flip_horizontal",
        FlipVertical = "flip_vertical",
        FlipDiagonal = "flip_diagonal",
        FlipAntiDiagonal = "flip_anti_diagonal",
    }
}

named_enum! {
    /// How a scaled or rotated picture is sampled.
    #[derive(Default)]
    pub enum Filter as "filter" { #[default] Nearest = "nearest", Linear = "linear" }
}

named_enum! {
    /// How the frame goes into the window.
    #[derive(Default)]
    pub enum Scaling as "scaling mode" { #[default] Fit = "fit", Integer = "integer", Stretch = "stretch" }
}
