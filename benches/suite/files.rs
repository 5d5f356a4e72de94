//! Generated inputs.

use crate::Result;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

/// The folder for inputs and compiled peers. `cargo clean` removes it.
pub fn folder() -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The file called `name`, which `write` fills unless an earlier run did.
/// Change the name whenever the contents change.
pub fn input(
    name: &str,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> Result<PathBuf> {
    let path = folder()?.join(name);
    if !path.exists() {
        let draft = folder()?.join(format!("{name}.draft"));
        let mut file = BufWriter::new(File::create(&draft)?);
        write(&mut file)?;
        // Without this the system would write the file to disk during the timings.
        file.into_inner()?.sync_all()?;
        fs::rename(draft, &path)?;
    }
    Ok(path)
}
