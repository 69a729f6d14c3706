//! Where a game's printed text goes. A closed pipe or a full disk loses the text, and the game goes on.

pub(crate) use system::{write_output, write_warning};

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::io::{self, Write};

    pub fn write_output(bytes: &[u8]) {
        let mut stdout = io::stdout().lock();
        let _ = stdout.write_all(bytes).and_then(|()| stdout.flush());
    }

    pub fn write_warning(line: &[u8]) {
        let _ = io::stderr().write_all(&[line, b"\n"].concat());
    }
}

#[cfg(target_family = "wasm")]
mod system {
    use std::cell::RefCell;
    use wasm_bindgen::prelude::wasm_bindgen;

    /// A longer line is passed on in pieces.
    const LONGEST_LINE: usize = 1 << 20;

    #[wasm_bindgen(js_namespace = console)]
    extern "C" {
        fn log(text: &str);
        fn warn(text: &str);
    }

    /// A browser's console takes whole lines.
    pub fn write_output(bytes: &[u8]) {
        thread_local!(static LINE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        LINE.with_borrow_mut(|line| {
            line.extend_from_slice(bytes);
            if line.pop_if(|last| *last == b'\n').is_some() || line.len() > LONGEST_LINE {
                log(&String::from_utf8_lossy(&std::mem::take(line)));
            }
        });
    }

    pub fn write_warning(line: &[u8]) {
        warn(&String::from_utf8_lossy(line));
    }
}
