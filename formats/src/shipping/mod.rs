//! Turning a game's folder into a bundle, and a bundle back into a folder.

mod choosing;
mod pack;
mod package;
mod references;
mod unpack;

pub use pack::Shipment;
pub(crate) use pack::start_entry;
pub use package::PackageFile;
pub(crate) use references::redirect;
pub use references::{Reference, Referring, Visit};
pub use unpack::unpack;
