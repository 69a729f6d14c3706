//! The Gondwana engine's world, its tick and its renderers.
//!
//! A [`World`] is plain data that is stepped one fixed tick at a time. A [`Painter`] turns it into a display list,
//! and a [`render::Backbuffer`] turns that into pixels. Nothing here knows of Lua, windows or the clock.

mod animation;
mod arena;
mod check;
mod collision;
mod digest;
mod drawing;
mod effects;
mod entity;
mod events;
mod geometry;
pub mod input;
mod library;
mod movement;
mod object;
mod paint;
mod paths;
mod raster;
mod reload;
mod removal;
pub mod render;
mod scene;
mod sound;
mod sprite_effects;
mod state;
mod svg;
mod time;
mod view;
mod world;

pub use animation::Animator;
pub use arena::{Arena, Id};
pub use check::{Findings, Names, ScriptNames, Survey};
pub use collision::{Collider, CollisionFilter, CollisionRules, Contacts, Meeting, Phase, QueryFilter, RayHit, Touch};
pub use digest::Digest;
pub use drawing::atmosphere::{
    Atmosphere, AtmosphereKind, Darkness, Emitter, Falloff, Light, LightGroup, Particle, Particles, RevealSource,
    SpawnShape, Tracking,
};
pub use drawing::{
    ColorPulse, Content, Drawing, DrawingEffects, DrawingId, DrawingReport, Fit, Group, ImageContent, Instance,
    InstanceId, Instances, Points, Polyline, RevealDirection, Surface, SvgContent, Text, Transition, Typewriter, Wave,
};
pub use effects::{EffectCurve, EffectId, EffectKind, Travel};
pub use entity::{Attachment, Entity, SpritePicture};
pub use events::{Event, Happening, Topic, Topics};
pub use geometry::{Area, Direction, Grid};
pub use library::{Animation, AnimationId, Frame, FrameId, Library, Shape, Sheet, SheetId, SvgId};
pub use movement::{
    Curve, Easing, Follow, FollowId, FollowPace, FollowTarget, Integrator, MotionMode, MoveId, MoveKind, MovePace,
    MoveSummary, Mover, Platformer, PlatformerId, PlatformerSettings, StopReason,
};
pub use object::Object;
pub use paint::Painter;
pub use paths::Walk;
pub use raster::{
    Cap, FontList, Fonts, OutlineStyle, Pattern, PatternWrap, RectStyle, ShadowStyle, SliceFill, Slicing, StrokeAlign,
    TextStyle,
};
pub use reload::{FileReload, Resize};
pub use scene::{
    CellContents, Composite, CompositeAnchor, CompositeId, Figure, Layer, LayerId, Piece, Scene, SceneId, Sprite,
    SpriteChoice, SpriteId, Tile, TileId,
};
pub use sound::{Audio, Bus, BusId, Cue, Mixer, Playback, SoundId, Voice, VoiceId};
pub use sprite_effects::{JiggleSettings, Pulse};
pub use state::{Merging, Restored};
pub use time::{Countdown, TIME_SLACK};
pub use view::{Camera, CameraBounds, CameraFollow, Pace, View, ViewId};
pub use world::World;

/// The error is a finished message for the game's author, one fault to a line.
pub type Result<T> = std::result::Result<T, String>;
