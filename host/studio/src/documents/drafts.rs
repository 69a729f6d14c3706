//! Unsaved work, kept outside the game so that it outlasts a kill. A draft is a line of JSON, and then either a
//! definition file or a bundle of the entries that have changed.

use super::disk::{Disk, Trouble};
use super::document::{Document, Entries, Format, Snapshot, State, amendments};
use gondwana_formats::{Archive, write_atomically};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    path: String,
    /// The checksum of the file that was being edited.
    base: Option<u32>,
}

#[derive(Clone)]
pub struct Drafts(pub PathBuf);

fn open(file: &Path) -> io::Result<(Header, impl Read + use<>)> {
    let (mut reader, mut line) = (BufReader::new(fs::File::open(file)?), String::new());
    reader.read_line(&mut line)?;
    match serde_json::from_str::<Header>(&line)? {
        header if header.version == VERSION => Ok((header, reader)),
        Header { version, .. } => Err(io::Error::other(format!("its version is {version}; expected {VERSION}"))),
    }
}

impl Drafts {
    fn file(&self, path: &str) -> PathBuf {
        let [forward, backward] =
            [path.into(), String::from_iter(path.chars().rev())].map(|text| crc32fast::hash(text.as_bytes()));
        self.0.join(format!("{forward:08x}{backward:08x}.draft"))
    }

    /// The paths of the documents that have one.
    pub fn paths(&self) -> Vec<String> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path());
        let drafts = files.filter(|file| file.extension().is_some_and(|ending| ending == "draft"));
        drafts.filter_map(|file| Some(open(&file).ok()?.0.path)).collect()
    }

    pub fn write(&self, disk: &Disk, snapshot: &Snapshot) -> Result<(), Trouble> {
        let path = &snapshot.path;
        let header =
            Header { version: VERSION, path: path.clone(), base: snapshot.on_disk.as_deref().map(crc32fast::hash) };
        let body = match &snapshot.format {
            Format::Definitions(kind) => kind.written(snapshot.state.members()),
            Format::Bundle(archive) => Archive::empty(path)?.amended(
                &amendments(snapshot.state.entries()),
                disk.lock_of(path, archive),
                &|_| {},
            )?,
        };
        let written = serde_json::to_vec(&header).map_err(io::Error::from).and_then(|header| {
            fs::create_dir_all(&self.0)?;
            write_atomically(&self.file(path), &[&header[..], b"\n", &body].concat())
        });
        written.map_err(|error| Trouble::at(path, format_args!("cannot keep a draft in {}: {error}", self.0.display())))
    }

    pub fn remove(&self, path: &str) {
        drop(fs::remove_file(self.file(path)));
    }

    /// Opens a document with whatever was left unsaved in it, and says whether there was any.
    ///
    /// A draft that cannot be read is set aside under another name, with a warning.
    pub fn open(&self, disk: &Disk, path: &str) -> Result<(Document, bool), Trouble> {
        let (file, opened) = (self.file(path), Document::open(disk, path));
        if !file.exists() || matches!(opened, Err(Trouble::Locked(_))) {
            return Ok((opened?, false));
        }
        let mut document = opened.or_else(|_| Document::absent(disk, path))?;
        match self.read(disk, &document) {
            Ok((base, state)) => {
                let found = disk.read(path)?;
                document.recover(state, base == found.as_deref().map(crc32fast::hash));
                document.note_found(found);
                Ok((document, true))
            }
            Err(why) => {
                let aside = file.with_extension("damaged");
                drop(fs::rename(&file, &aside));
                let mut document = Document::open(disk, path)?;
                let message = format!("unsaved work could not be recovered, and is in {}: {why}", aside.display());
                document.warnings.push(gondwana_formats::Fault::new(path, message));
                Ok((document, false))
            }
        }
    }

    fn read(&self, disk: &Disk, document: &Document) -> Result<(Option<u32>, State), Trouble> {
        let (path, mut body) = (&document.path, Vec::new());
        let header = open(&self.file(path)).and_then(|(header, mut rest)| rest.read_to_end(&mut body).map(|_| header));
        let base = header.map_err(|error| Trouble::at("", error))?.base;
        let Some(kind) = document.kind() else {
            let archive = disk.unlock(path, &body)?;
            let entry =
                |it: &gondwana_formats::ArchiveEntry| Ok(((it.kind, it.name.clone()), archive.read_entry(it)?.into()));
            let entries = archive.entries().iter().map(entry).collect::<Result<Entries, String>>();
            return Ok((base, State::Bundle(entries.map_err(|why| Trouble::at("", why))?)));
        };
        Ok((base, State::Definitions(kind.parse("", &body, &mut Vec::new())?)))
    }
}
