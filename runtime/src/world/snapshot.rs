//! The world's state apart from its assets and caches, so that it can be copied and gone back to.

use super::WorldState;
use super::audio::AudioState;
use crate::{FontList, World};

/// Declares the world, with each field either in the state, which a [`Snapshot`] copies, or among the assets, which
/// it leaves. The public fields are released, so the two parts cannot be structs of their own.
macro_rules! world_in_parts {
    (state { $($(#[$doc:meta])* $vis:vis $field:ident: $type:ty,)+ } assets { $($assets:tt)+ }) => {
        /// Objects are added with the `add_` methods and taken away with [`World::remove`], never through the arenas.
        pub struct World {
            $($(#[$doc])* $vis $field: $type,)+
            $($assets)+
        }

        #[derive(Clone)]
        struct WorldState {
            $($field: $type,)+
        }

        impl WorldState {
            fn of(world: &World) -> Self {
                Self { $($field: Clone::clone(&world.$field),)+ }
            }

            fn put_in(self, world: &mut World) {
                $(world.$field = self.$field;)+
            }
        }
    };
}

pub(super) use world_in_parts;

/// One moment of a world. It holds no picture, sound or font, only their ids, which stay good for the world's life.
#[derive(Clone)]
pub struct Snapshot {
    state: WorldState,
    audio: AudioState,
    default_fonts: FontList,
}

impl World {
    #[doc(hidden)]
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: WorldState::of(self), audio: self.audio.state(), default_fonts: self.default_fonts() }
    }

    /// Goes back to a snapshot of this world. What has been loaded or reloaded since stays.
    #[doc(hidden)]
    pub fn return_to(&mut self, Snapshot { state, audio, default_fonts }: Snapshot) {
        state.put_in(self);
        self.audio.return_to(audio);
        self.set_default_fonts(default_fonts);
    }
}
