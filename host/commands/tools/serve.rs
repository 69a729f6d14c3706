//! The `serve` subcommand: the web runtime and a game's loose files on loopback, with word of each save.
//!
//! `/game` lists the files, `/game/PATH` is one of them, and `/changes/N` answers once there is a save after the Nth.

use super::pack::{Cover, web};
use crate::commands::arguments::{GamePath, Password};
use crate::commands::play::open_files;
use crate::desktop::Watcher;
use crate::desktop::messages::say;
use crate::player::{Changes, overlay_font};
use anyhow::{Context, Result, anyhow};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use gondwana_formats::{GameFiles, PackageFile};
use percent_encoding::percent_decode_str;
use serde_json::json;
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tiny_http::{Header, Request, Response, Server};

/// The same each time, since a browser keeps saves by address.
const USUAL_PORT: u16 = 8410;
/// A page that has gone is not waited on for longer.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

#[derive(Args)]
pub struct ServeOptions {
    /// A game's folder, or a bundle
    #[arg(default_value = ".", value_parser = PathBufValueParser::new().try_map(super::whole_game))]
    game: GamePath,
    /// The port on 127.0.0.1; 0 for any [default: 8410, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The web runtime, or a folder of runtimes
    #[arg(long, value_name = "PATH")]
    runtime: Option<PathBuf>,
    #[command(flatten)]
    password: Password,
}

struct Site {
    game: GameFiles,
    page: Vec<PackageFile>,
    password: Password,
    saves: Vec<Changes>,
    /// Each with the count of saves that it has seen, and when it came.
    waiting: Vec<(Request, usize, Instant)>,
}

/// Runs until it is stopped.
pub fn serve(ServeOptions { game: path, port, runtime, password }: ServeOptions) -> Result<i32> {
    let game = open_files(Some(&path), password.text())?;
    let mut page = web::page(web::read_runtime(runtime.as_deref())?, &Cover::of(&game), None)?;
    page.push(PackageFile { path: "overlay.ttf".into(), bytes: overlay_font().into(), is_program: false });
    let listen =
        |port| Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| anyhow!("cannot use port {port}: {error}"));
    let server = Arc::new(port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?);
    let woken = server.clone();
    let watcher = path.folder().map(|folder| Watcher::start(folder, &[], move || woken.unblock()));
    let watcher = watcher.transpose().context("cannot watch the game's folder")?;
    say(format_args!("http://{}/", server.server_addr()));
    let mut site = Site { game, page, password, saves: Vec::new(), waiting: Vec::new() };
    loop {
        if let Some(request) = server.recv_timeout(LONGEST_WAIT)? {
            site.answer(request);
        }
        site.saves.extend(watcher.as_ref().and_then(Watcher::take));
        site.tell_of_saves();
    }
}

impl Site {
    fn answer(&mut self, request: Request) {
        // Any other name could be a web site's, pointed at this machine in order to read the game.
        let host = request.headers().iter().find(|header| header.field.equiv("Host"));
        if !host.is_some_and(|host| matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost"))) {
            return respond(request, 403, "txt", b"open it as 127.0.0.1 or localhost".into());
        }
        let path =
            percent_decode_str(request.url().split('?').next().unwrap_or_default()).decode_utf8_lossy().into_owned();
        if let Some(seen) = path.strip_prefix("/changes/").and_then(|count| count.parse().ok()) {
            return self.waiting.push((request, seen, Instant::now()));
        }
        match self.find(&path) {
            Some((kind, bytes)) => respond(request, 200, kind, bytes),
            None => respond(request, 404, "txt", b"no such file".into()),
        }
    }

    /// The contents, with an extension that tells their type.
    fn find<'a>(&self, path: &'a str) -> Option<(&'a str, Vec<u8>)> {
        if path == "/game" {
            let (name, files, password) = (self.game.name(), self.game.all_files(), self.password.text());
            let listing = json!({ "name": name, "files": files, "password": password, "saves": self.saves.len() });
            return Some(("json", listing.to_string().into_bytes()));
        }
        if let Some(file) = path.strip_prefix("/game/") {
            let is_hidden = file.split(['/', '\\']).any(|name| name.starts_with('.'));
            return Some(("", self.game.read(file).ok().filter(|_| !is_hidden)?));
        }
        let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
        Some((name.rsplit('.').next()?, self.page.iter().find(|file| file.path == name)?.bytes.clone()))
    }

    fn tell_of_saves(&mut self) {
        let count = self.saves.len();
        for (request, seen, _) in
            self.waiting.extract_if(.., |(_, seen, came)| *seen != count || came.elapsed() > LONGEST_WAIT)
        {
            let news = self.saves.iter().skip(seen);
            let paths = Vec::from_iter(news.flat_map(|changes| changes.saved.iter().chain(&changes.deleted)));
            respond(request, 200, "json", json!({ "saves": count, "paths": paths }).to_string().into_bytes());
        }
    }
}

fn respond(request: Request, status: u16, extension: &str, bytes: Vec<u8>) {
    let kind = match extension {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "png" => "image/png",
        "txt" => "text/plain",
        _ => "application/octet-stream",
    };
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // The page may have gone.
    let _ = request.respond(headers.fold(Response::from_data(bytes).with_status_code(status), Response::with_header));
}
