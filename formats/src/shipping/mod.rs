//! Turning a game's folder into a bundle, and a bundle back into a folder.

mod choosing;
mod pack;
mod package;
mod references;
mod unpack;

pub use pack::Shipment;
pub use package::PackageFile;
pub(crate) use references::redirect;
pub use unpack::unpack;
