//! The Gondwana engine's world, its tick and its renderers.
//!
//! A [`World`] is plain data that is stepped one fixed tick at a time. A [`Painter`] turns it into a display list,
//! and a [`render::Backbuffer`] turns that into pixels. Nothing here knows of Lua, windows or the clock.

mod assets;
mod base;
pub mod input;
mod loading;
mod mixer;
mod paint;
pub mod render;
mod world;

pub use assets::FrameId;
pub use assets::library::{Animation, AnimationId, Frame, Library, Shape, Sheet, SheetId, SvgId};
pub use assets::raster::{
    Cap, FontList, Fonts, OutlineStyle, Pattern, PatternWrap, RectStyle, ShadowStyle, SliceFill, Slicing, StrokeAlign,
    TextStyle,
};
pub use assets::sounds::{Playback, SoundId};
pub use base::arena::{Arena, Id};
pub use base::digest::Digest;
pub use base::easing::Easing;
pub use base::geometry::{Area, Direction, Grid};
pub use base::time::{Countdown, TIME_SLACK};
pub use loading::check::{Findings, Names, ScriptNames, Survey};
pub use loading::reload::{FileReload, Resize};
pub use loading::state::{Merging, Restored};
pub use mixer::{Cue, Mixer};
pub use paint::Painter;
pub use world::World;
pub use world::animation::Animator;
pub use world::audio::{Audio, Bus, BusId, Voice, VoiceId};
pub use world::collision::{
    Collider, CollisionFilter, CollisionRules, Contacts, Meeting, Phase, QueryFilter, RayHit, Touch,
};
pub use world::drawing::atmosphere::{
    Atmosphere, AtmosphereKind, Darkness, Emitter, Falloff, Light, LightGroup, Particle, Particles, RevealSource,
    SpawnShape, Tracking,
};
pub use world::drawing::{
    ColorPulse, Content, Drawing, DrawingEffects, DrawingId, DrawingReport, Fit, Group, ImageContent, Instance,
    InstanceId, Instances, Points, Polyline, Surface, SvgContent, Text, Transition, Typewriter, Wave,
};
pub use world::effects::{EffectCurve, EffectId, EffectKind};
pub use world::entity::{Attachment, Entity, SpritePicture};
pub use world::events::{Event, Happening, Topic, Topics};
pub use world::movement::{
    Curve, Follow, FollowId, FollowPace, FollowTarget, Integrator, MotionMode, MoveId, MoveKind, MovePace, MoveSummary,
    Mover, Platformer, PlatformerId, PlatformerSettings, StopReason,
};
pub use world::object::Object;
pub use world::origins::SpriteChoice;
pub use world::paths::Walk;
pub use world::scene::{
    CellContents, Composite, CompositeAnchor, CompositeId, Figure, Layer, LayerId, Piece, Scene, SceneId, Sprite,
    SpriteId, Tile, TileId,
};
pub use world::sprite_effects::{JiggleSettings, Pulse};
pub use world::travel::{RevealDirection, Travel};
pub use world::view::{Camera, CameraBounds, CameraFollow, Pace, View, ViewId};

/// For the engine's own crates. These names may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::assets::library::{BodyShape, locate_frame};
    pub use crate::assets::raster::text::{LARGEST_FONT, escape as escape_markup};
    pub use crate::assets::shader::{Parameter, ParameterType};
    pub use crate::base::easing::Ease;
    pub use crate::base::ramp::{Ramp, RampCurve};
    pub use crate::base::random::{Generator, noise};
    pub use crate::loading::scenes::defined_grid;
    pub use crate::paint::{Moment, Preview, Stamp};
    pub use crate::world::animation::Animated;
    pub use crate::world::audio::Origin;
    pub use crate::world::collision::ShapeChoice;
    pub use crate::world::drawing::{Playhead, Pose};
    pub use crate::world::paths::DistanceField;
    pub use crate::world::scene::rooms::{Focus, Room, RoomEvent, Rooms, SolidChoice};
    pub use crate::world::scene::{Rig, Shade, SolidCells};
    pub use crate::world::shaders::{Shader, ShaderId};
    pub use crate::world::smoothing::Smoothing;
    pub use crate::world::snapshot::Snapshot;
    pub use crate::world::timeline::Change;
    pub use crate::world::view::CanvasPaint;
}

/// The error is a finished message for the game's author, one fault to a line.
pub type Result<T> = std::result::Result<T, String>;
