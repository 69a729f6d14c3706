//! Turning a game's folder into a bundle, and a bundle back into a folder.

mod choosing;
mod pack;
mod references;
mod unpack;

pub use pack::Shipment;
pub(crate) use references::redirect;
pub use unpack::unpack;
